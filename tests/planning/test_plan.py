import pytest
import yaml

from support.cli import HOSTS, flags_of, hosts, pdwizard, plan

PD = "minimax-m3-mtt-1p1d"
SMALL = "qwen3-vl-2b-mtt"


def by_id(planned):
    return {process["id"]: process | {"flags": flags_of(process["argv"])} for process in planned["processes"]}


def test_more_instances_and_nodes_are_ranked_and_routed():
    got = by_id(plan(PD, *hosts(6), "--instances", "prefill=2", "--instances", "decode=2", "--nodes", "decode=2"))
    assert [process["host"] for process in got.values()] == [*HOSTS[:6], HOSTS[0]]
    last = got["decode-1-rank1"]["flags"]
    assert (last["nnodes"], last["node-rank"], last["dist-init-addr"]) == (["2"], ["1"], ["192.0.2.5:29772"])
    assert got["router"]["flags"]["prefill"] == ["http://192.0.2.1:24586", "9999", "http://192.0.2.2:24586", "9999"]
    assert got["router"]["flags"]["decode"] == ["http://192.0.2.3:23457", "http://192.0.2.5:23457"]


def test_the_router_follows_a_workers_ports():
    got = by_id(
        plan(PD, *hosts(2), "--set", "prefill.port=7000", "--set", "prefill.disaggregation_bootstrap_port=7001")
    )
    assert got["router"]["flags"]["prefill"] == ["http://192.0.2.1:7000", "7001"]


@pytest.mark.parametrize("change", [("--nodes", "2"), ("--set", "nnodes=2")])
def test_a_one_host_preset_can_span_nodes(change):
    rank1 = by_id(plan("qwen3-vl-32b-mtt", *hosts(2), *change, "--nic", "eth1"))["server-rank1"]
    assert rank1["flags"]["dist-init-addr"] == ["192.0.2.1:50122"]
    assert (rank1["flags"]["nnodes"], rank1["flags"]["node-rank"]) == (["2"], ["1"])
    assert rank1["env"]["MCCL_SOCKET_IFNAME"] == rank1["env"]["GLOO_SOCKET_IFNAME"] == "eth1"


def test_several_plain_servers_get_a_router():
    planned = plan("minimax-m3-mtt", *hosts(2), "--instances", "2")
    assert by_id(planned)["router"]["flags"]["worker-urls"] == ["http://192.0.2.1:30000", "http://192.0.2.2:30000"]
    assert planned["endpoint"] == "http://192.0.2.1:30001"


def test_flags_and_variables_can_be_changed_added_and_removed():
    changes = [
        "tp=4",
        "decode.tp-size=2",
        "trust-remote-code=null",
        "new-switch",
        "decode.cuda-graph-bs-decode=1 2",
        "x=[1, 2]",
    ]
    words = [word for change in changes for word in ("--set", change)]
    got = by_id(plan(PD, *hosts(2), *words, "--env", "A=b=c", "--env", "decode.MCCL_PROTOS=null"))
    assert got["prefill"]["argv"].count("--tp-size") == 1
    assert (got["prefill"]["flags"]["tp-size"], got["decode"]["flags"]["tp-size"]) == (["4"], ["2"])
    assert "trust-remote-code" not in got["decode"]["flags"]
    assert got["decode"]["flags"]["new-switch"] == []
    assert got["decode"]["flags"]["cuda-graph-bs-decode"] == got["decode"]["flags"]["x"] == ["1", "2"]
    assert "new-switch" not in got["router"]["flags"]
    assert got["router"]["env"] == {"A": "b=c"}
    assert (got["decode"]["unset"], got["prefill"]["unset"]) == (["MCCL_PROTOS"], [])


def test_the_text_shows_each_values_origin():
    out = pdwizard("plan", PD, *hosts(2), "--nic", "eth1", "--set", "decode.page-size=64").out
    rows = {" ".join(line.split()) for line in out.splitlines()}
    assert {
        "operator --page-size 64",
        "site GLOO_SOCKET_IFNAME=eth1",
        "role --port 23457",
        "derived --node-rank 0",
    } <= rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_hostfile_as_people_write_it(encoding, tmp_path):
    text = "# 主机\r\n192.0.2.1 slots=8\r\n\r\n  # spare\r\n192.0.2.2 nic=eth2  # decode\r\n\r\n"
    (tmp_path / "hostfile").write_bytes(text.encode(encoding))
    got = by_id(plan(PD, "--hostfile", tmp_path / "hostfile"))
    assert [process["host"] for process in got.values()] == ["192.0.2.1", "192.0.2.2", "192.0.2.1"]
    assert got["decode"]["env"]["GLOO_SOCKET_IFNAME"] == "eth2"


def test_spare_hosts_and_unused_answers_are_named():
    warnings = "\n".join(plan("minimax-m3-mtt", *hosts(2), "--nic", "eth0")["warnings"])
    assert "Not used: 192.0.2.2" in warnings
    assert "nic that you gave has no effect" in warnings


def test_yaml_scalars_stay_as_written(tmp_path):
    (tmp_path / "d.yaml").write_text(
        f"preset: {SMALL}\nflags:\n  a: on\n  b: 8.10\n  c: 010\n  d: 'true'\n  e: True\n"
        "  f: {n: 0.80, s: '1', t: true}\n"
        "env:\n  A: true\n  B: 1:30\n"
    )
    server = by_id(plan(tmp_path / "d.yaml"))["server"]
    assert [server["flags"][name] for name in "abcde"] == [["on"], ["8.10"], ["010"], ["true"], []]
    assert server["flags"]["f"] == ['{"n": 0.8, "s": "1", "t": true}']
    assert (server["env"]["A"], server["env"]["B"]) == ("true", "1:30")


def test_saved_answers_plan_the_same_and_overwrite_nothing(tmp_path):
    words = [
        PD,
        *hosts(3),
        "--nodes",
        "decode=2",
        "--set",
        "dtype=null",
        "--env",
        "router.A=010",
        "--without",
        "short-prefill",
    ]
    assert plan(*words, "--save", tmp_path / "d.yaml") == plan(tmp_path / "d.yaml")
    assert "d-2.yaml" in pdwizard("plan", SMALL, "--save", tmp_path / "d.yaml").err
    assert yaml.safe_load((tmp_path / "d.yaml").read_text()).items() >= {"format": 1, "preset": PD}.items()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["minimax-m3-mtt-1p2d"], ["unknown preset", f"Did you mean {PD}?"]),
        ([PD], ["needs 2 hosts (1 prefill, 1 decode), but got 0", "--hosts"]),
        ([PD, "--hosts", "a,a:22"], ["hosts", "same host"]),
        ([PD, "--hosts", "a,A:22"], ["hosts", "A:22", "Name each host once"]),
        ([PD, "--hosts", "a,a"], ["a is named twice"]),
        ([SMALL, "--hosts", ""], ["--hosts", "empty"]),
        ([SMALL, "--hosts=-oProxyCommand=x"], ["--hosts", "not a host name"]),
        ([SMALL, "--hosts", "[workers]"], ["--hosts", "not a host name"]),
        ([PD, "--hosts", "local,localhost"], ["same host"]),
        ([SMALL, "--save", "/"], ["this is a folder"]),
        ([SMALL, "--env", "run_dir=/x"], ["launch script uses"]),
        (["qwen3-vl-30b-a3b-mtt", "--env", "MUSA_VISIBLE_DEVICES=0,0"], ["2 cards"]),
        ([SMALL, "--hostfile", "/no/file"], ["/no/file", "No such file"]),
        ([SMALL, "--hosts", "a", "--ssh-config", "/no/config"], ["/no/config"]),
        ([SMALL, "--ssh-port", "70000"], ["--ssh-port", "65535 or less"]),
        ([SMALL, "--hosts", "a", "--model-path", "models/x"], ["--model-path", "start it with /"]),
        ([SMALL, "--name", "../x"], ["--name", "not a name"]),
        ([SMALL, "--set", "decode.tp-size=2"], ["no role 'decode'", "server"]),
        ([SMALL, "--set", "tp-size=two"], ["server.tp-size", "whole number"]),
        ([SMALL, "--set", "=1"], ["--set", "decode.tp-size=8"]),
        ([SMALL, "--env", "NOT A NAME=1"], ["--env", "not a variable name"]),
        ([SMALL, "--with", "tuning"], ["no option 'tuning'"]),
        ([SMALL, *hosts(2), "--nodes", "2"], ["2 nodes cannot share", "server.tp-size"]),
        ([PD, *hosts(2), "--nodes", "0"], ["--nodes", "decode=2"]),
        ([PD, *hosts(2), "--set", "router.port=24586"], ["router.port", "prefill.port"]),
        ([PD, *hosts(2), "--set", "tp-size=16"], ["MUSA_VISIBLE_DEVICES", "16 cards"]),
        (["glm-5-w4a8-910b", *hosts(2), "--nodes", "2"], ["over lo", "--nic"]),
    ],
)
def test_bad_input_names_the_place_and_the_fix(words, said):
    ran = pdwizard("plan", *words)
    assert (ran.code, ran.out) == (2, "")
    assert all(text in ran.err for text in said), ran.err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("hosts: [a, b\nnic: x", "d.yaml:3: this is not valid YAML"),
        ("nic: a\nnic: b", "d.yaml:3: 'nic' appears twice"),
        ("modle_path: /x", "d.yaml:2: modle_path: unknown key\nFix: Did you mean model_path?"),
        ("roles:\n  decode:\n    nodes: two", "d.yaml:4: roles.decode.nodes: 'two' does not fit here"),
        ("roles:\n  decode:\n    node: 2", "Did you mean nodes?"),
        ("hosts: a", "d.yaml:2: hosts: 'a' does not fit here\nFix: Write a list"),
        ("hosts: [a]", "d.yaml:2: hosts: minimax-m3-mtt-1p1d needs 2 hosts"),
        ("hosts: [a, b]\nroles:\n  decode:\n    flags:\n      port: x", "d.yaml:6: roles.decode.flags.port"),
        ("format: 2", "d.yaml:2: format: this release reads format 1, not 2"),
        ("flags: &a\n  x: *a", "levels"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(text, said, tmp_path):
    (tmp_path / "d.yaml").write_text(f"preset: {PD}\n{text}\n")
    ran = pdwizard("plan", tmp_path / "d.yaml")
    assert ran.code == 2
    assert said in ran.err


@pytest.mark.parametrize(
    "change",
    [
        ("--set", "api-key=hunter2"),
        ("--env", "MODELSCOPE_TOKEN=hunter2"),
        ("--env", "WANDB_KEY=hunter2"),
        ("--env", "https_proxy=http://me:hunter2@proxy:3128"),
        ("--set", 'model-loader-extra-config={"password": "hunter2"}'),
    ],
)
def test_a_secret_is_neither_written_nor_echoed(change, tmp_path):
    ran = pdwizard("export", SMALL, *change, "-o", tmp_path / "out")
    assert ran.code == 2
    assert "hunter2" not in ran.out + ran.err
    assert not (tmp_path / "out").exists()


def test_names_that_only_look_like_secrets():
    changes = [
        "--env",
        "BYTES_PER_TOKEN=4",
        "--env",
        "SSL_KEY=/etc/k.pem",
        "--set",
        "max-total-tokens=9",
        "--set",
        "think-end-token=x",
    ]
    assert plan(SMALL, *changes)["processes"][0]["env"]["BYTES_PER_TOKEN"] == "4"
