"""vLLM's wiring against the vendors' pages, and a launch with simulated servers."""

import json

import pytest

from support.cli import flags_of, hosts, pdwizard, plan

BIG, PACKED, MUSA_PD = "deepseek-r1-w8a8-vllm-910c-2p1d", "qwen2.5-vl-7b-vllm-910b-1p1d", "qwen3-8b-vllm-mtt-1p1d"
SIZES = {"prefill": {"dp_size": 2, "tp_size": 8}, "decode": {"dp_size": 32, "tp_size": 1}}


def by_id(*words):
    return {
        one["id"]: {name: " ".join(value) for name, value in flags_of(one["argv"]).items()} | one["env"] | one
        for one in plan(*words)["processes"]
    }


def connector(process):
    return json.loads(process["kv-transfer-config"])


def test_the_reference_layout_of_36_servers_and_a_proxy():
    found = by_id(BIG, *hosts(4))
    assert len(found) == 37
    assert found["decode-rank17"]["argv"][1:5] == [
        "-m",
        "vllm.entrypoints.cli.main",
        "serve",
        "/data/models/DeepSeek-R1-W8A8",
    ]
    keys = (
        "host",
        "port",
        "data-parallel-size",
        "data-parallel-rank",
        "data-parallel-address",
        "ASCEND_RT_VISIBLE_DEVICES",
    )
    assert [found["decode-rank17"][key] for key in keys] == ["192.0.2.4", "7101", "32", "17", "192.0.2.3", "1"]
    assert [found["prefill-1-rank1"][key] for key in keys] == [
        "192.0.2.2",
        "7101",
        "2",
        "1",
        "192.0.2.2",
        "8,9,10,11,12,13,14,15",
    ]
    for name, role, port in (
        ("prefill-0-rank1", "producer", 36000),
        ("prefill-1-rank0", "producer", 36100),
        ("decode-rank31", "consumer", 36200),
    ):
        assert connector(found[name]) == {
            "kv_connector": "MooncakeConnectorV1",
            "kv_role": f"kv_{role}",
            "kv_port": str(port),
            "kv_connector_extra_config": SIZES,
        }
    proxy = found["router"]
    assert proxy["argv"][1].endswith("/load_balance_proxy_server_example.py")
    assert (proxy["prefiller-hosts"], proxy["prefiller-ports"]) == (
        "192.0.2.1 192.0.2.1 192.0.2.2 192.0.2.2",
        "7100 7101 7100 7101",
    )
    assert proxy["decoder-ports"].split() == [str(port) for port in range(7100, 7116)] * 2


def test_the_connector_follows_a_change_of_size():
    found = by_id(BIG, *hosts(3), "--nodes", "decode=1", "--processes", "decode=8", "--set", "decode.tp=2")
    assert connector(found["prefill-0-rank0"])["kv_connector_extra_config"]["decode"] == {"dp_size": 8, "tp_size": 2}
    assert found["decode-rank7"]["cards"] == [14, 15]


def test_several_nodes_with_whole_ranks_on_each():
    head, other = by_id("deepseek-r1-w8a8-vllm-910b-2node", *hosts(2)).values()
    assert not {"headless", "data-parallel-start-rank", "nnodes"} & head.keys()
    wanted = {"headless": "", "data-parallel-size-local": "2", "data-parallel-start-rank": "2"}
    assert other.items() >= (wanted | {"data-parallel-address": "192.0.2.1", "HCCL_IF_IP": "192.0.2.2"}).items()
    assert other["cards"] == list(range(8))


def test_one_rank_over_several_nodes():
    head, other = by_id("glm-5.2-fp8-vllm-mtt-2node", *hosts(2)).values()
    assert (head["node-rank"], "headless" in head) == ("0", False)
    assert other.items() >= {"nnodes": "2", "node-rank": "1", "master-addr": "192.0.2.1", "headless": ""}.items()


def test_roles_on_one_host_get_their_own_cards_and_ports():
    found = by_id(
        PACKED, "--instances", "prefill=2", "--env", "ASCEND_RT_VISIBLE_DEVICES=4,5,6", "--set", "decode.port=13800"
    )
    workers = [one for one in found.values() if one["role"] != "router"]
    assert [(one["ASCEND_RT_VISIBLE_DEVICES"], one["port"], connector(one)["kv_port"]) for one in workers] == [
        ("4", "13700", "30000"),
        ("5", "13701", "30100"),
        ("6", "13800", "30200"),
    ]


def test_musa_routes_through_the_images_proxy_or_through_vllm_router():
    proxy = by_id(MUSA_PD)["router"]
    assert proxy["argv"][1].startswith("/vllm-workspace/third_party/vllm/examples/")
    assert flags_of(proxy["argv"]) == {
        "prefill": ["http://127.0.0.1:8100", "8998"],
        "decode": ["http://127.0.0.1:8200"],
        "port": ["8000"],
    }
    router = by_id(MUSA_PD, "--program", "router=vllm_router.launch_router")["router"]
    assert (router["kv-connector"], router["prefill"]) == ("mooncake", "http://127.0.0.1:8100 8998")


def test_nixl_gets_a_side_channel_that_other_hosts_reach():
    decode = by_id("smollm2-135m-vllm-cpu-1p1d", *hosts(2))["decode"]
    assert (decode["VLLM_NIXL_SIDE_CHANNEL_HOST"], connector(decode)["kv_role"]) == ("192.0.2.2", "kv_consumer")


def test_the_layerwise_connector_brings_its_own_proxy():
    config = 'kv-transfer-config={"kv_connector": "MooncakeLayerwiseConnector", "kv_port": 36000}'
    planned = plan(BIG, *hosts(4), "--set", config)
    assert (planned["findings"], "layerwise" in planned["processes"][-1]["argv"][1]) == ([], True)
    assert (
        "all interfaces"
        in plan(BIG, *hosts(4), "--set", config, "--set", "router.host=0.0.0.0")["findings"][0]["message"]
    )


@pytest.mark.parametrize(
    ("change", "written"),
    [
        ((), "no-enable-prefix-caching"),
        (("--set", "enable-prefix-caching"), "enable-prefix-caching"),
        (("--set", "no-enable-prefix-caching=null"), None),
    ],
)
def test_a_switch_and_its_opposite_are_one_flag(change, written):
    found = by_id("qwen3-8b-fp8-vllm-mtt", *change)["server"]
    assert [name for name in found if "prefix-caching" in name] == [written] * bool(written)


FOUR = BIG, *hosts(4)
TWO_NODES = "deepseek-r1-w8a8-vllm-910b-2node", *hosts(2)
HYBRID = "deepseek-v4-flash-w8a8-vllm-910c-1p1d", *hosts(2)
EXTRA = "kv-transfer-config.kv_connector_extra_config"


@pytest.mark.parametrize(
    ("target", "change", "status", "said"),
    [
        (FOUR, "--set decode.data-parallel-size=16", "fail", "must equal its processes, 32"),
        (FOUR, "--set decode.data-parallel-size=64", "warn", "must equal its processes, 32"),
        (FOUR, "--set decode.kv-transfer-config=null", "warn", "it has no KV connector"),
        (FOUR, "--set decode.kv-transfer-config.kv_connector=MultiConnector", "warn", "another KV connector"),
        (FOUR, "--set kv-transfer-config.kv_role=kv_producer", "warn", "must be kv_consumer"),
        ((MUSA_PD,), "--set kv-transfer-config.kv_role=kv_producer", "fail", "must be kv_consumer"),
        (FOUR, f"--set {EXTRA}.decode.dp_size=16", "fail", "decode: the connector's sizes for decode are not DP 32"),
        (FOUR, f"--set {EXTRA}.decode.dp_size=16", "warn", "prefill: the connector's sizes for decode are not DP 32"),
        (FOUR, "--set decode.tensor-parallel-size=16", "fail", "MooncakeConnectorV1 needs a prefill TP no smaller"),
        (HYBRID, "--set decode.tp=8 --processes decode=2", "fail", "MooncakeHybridConnector needs a prefill TP"),
        (FOUR, "--program router=/my/layerwise_proxy.py", "warn", "go only with each other"),
        (TWO_NODES, "--set data-parallel-size-local=1", "warn", "do not add up"),
        (TWO_NODES, "--set data-parallel-size=3", "warn", "divide one another"),
        (TWO_NODES, "--program server=my.wrapper", "warn", "only `vllm serve`"),
    ],
)
def test_a_rule_fails_only_where_the_source_asserts_it(target, change, status, said):
    findings = plan(*target, *change.split())["findings"]
    assert {finding["status"] for finding in findings if said in finding["message"]} == {status}


@pytest.mark.parametrize(
    ("target", "change"),
    [
        (TWO_NODES, "--set nnodes=2"),
        (FOUR, f"--set {EXTRA}.prefill.pp_size=1"),
        (("qwen3-8b-fp8-vllm-mtt",), "--processes 2 --set data-parallel-size=1"),
    ],
)
def test_a_layout_that_vllm_takes_has_no_finding(target, change):
    assert plan(*target, *change.split())["findings"] == []


def test_a_dense_model_runs_as_independent_servers_on_one_node():
    first, second, router = by_id("qwen3-8b-fp8-vllm-mtt", "--processes", "2", "--set", "dp=1").values()
    assert (first["cards"], second["cards"]) == ([0], [1])
    assert "data-parallel-rank" not in second
    assert router["worker-urls"] == "http://127.0.0.1:8000 http://127.0.0.1:8001"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ((BIG, *hosts(4), "--processes", "decode=17"), "up to 16"),
        (("qwen3-vl-2b-mtt", "--processes", "2"), "cannot run 2 processes"),
        ((BIG, *hosts(4), "--set", "kv-transfer-config=[1"), "prefill.kv-transfer-config: this is not a JSON object"),
        ((BIG, *hosts(4), "--set", 'kv-transfer-config={"kv_connector": "MooncakeConnectorV1"}'), "kv_port"),
        ((PACKED, "--env", "ASCEND_RT_VISIBLE_DEVICES=3"), "does not list the 2 cards"),
        ((PACKED, "--nodes", "decode=2"), "on one host"),
        ((PACKED, "--instances", "prefill=2", "--set", "decode.port=13701"), "port 13701"),
    ],
)
def test_bad_input(words, said):
    ran = pdwizard("plan", *words)
    assert (ran.code, said in ran.err) == (2, True), ran.err


def test_a_short_name_overrides_the_presets_long_one():
    server = by_id("qwen3-32b-w8a8-vllm-910b", "--set", 'cc={"mode": 0}')["server"]
    assert (server["compilation-config"], "cc" in server) == ('{"mode": 0}', False)


def test_decode_makes_room_for_prefill_on_one_host():
    found = by_id(PACKED, "--instances", "prefill=2")
    assert [one["port"] for one in found.values()] == ["13700", "13701", "13702", "8080"]
    found = by_id(PACKED, "--processes", "prefill=2", "--processes", "decode=2")
    assert [(one["port"], one.get("data-parallel-rpc-port")) for one in found.values()][:4] == [
        ("13700", None),
        ("13701", None),
        ("13702", "29551"),
        ("13703", "29551"),
    ]


def test_a_dotted_flag_changes_one_key():
    found = by_id(PACKED, "--set", "kv-transfer-config.kv_port=31000", "--set", "decode.cc.cudagraph_mode=NONE")
    assert [connector(found[role])["kv_port"] for role in ("prefill", "decode")] == ["31000", "31100"]
    assert [name for name in found["decode"] if "." in name] == ["compilation-config.cudagraph_mode"]


def test_a_misspelt_connector_is_a_warning():
    warnings = plan(PACKED, "--set", "kv-transfer-config.kv_connector=MooncakeConectorV1")["warnings"]
    assert sum("Did you mean MooncakeConnectorV1?" in text for text in warnings) == 1
