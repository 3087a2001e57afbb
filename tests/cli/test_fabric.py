"""`check --fabric` on practice hosts, whose card tools and torch are simulated. Real links are in the lab."""

import socket

import pytest

from pdwizard.actions.fabric.links import Links
from pdwizard.demo import device_tables, equipment
from support.cli import pdwizard
from support.corpus import SHARED, needs_corpus
from support.fabric import of_fabric, troubles
from support.planting import SITE, THREE, roce

SMALL = (*THREE, *SITE, "--nodes", "3", "--set", "tp-size=6", "--set", "dp-size=1")
ASCEND = ("glm-5-w4a8-910b", *SMALL, "--source", f"~/{equipment.SET_ENV}")
A3 = ("glm-5.1-w4a8-910c-2node", *ASCEND[1:])
MTT = ("minimax-m3-mtt", *SMALL, "--draft-path", "~/model", "--env", "MCCL_IB_GID_INDEX=3")
LAST = "127.0.7.3"


@pytest.fixture
def site(hosts, monkeypatch):
    monkeypatch.setattr("pdwizard.actions.fabric.links.STREAM_SECONDS", 0.01)
    for host in hosts:
        links = f"link status: UP\nipaddr:192.0.2.{host.number}$2\nnet health status: Success\n"
        host.write(tool(host, "hccn_tool"), f'#!/bin/sh\necho "{links}"\n')
        for hardware in ("mtt", "910b"):
            equipment.answer_fabric_tests(host, hardware)
        roce(3)(host)
    return hosts


def tool(host, name):
    return host.home / ".virtualenvs/sglang-default/bin" / name


def before_all(host, name, line):
    first, _newline, rest = tool(host, name).read_text().partition("\n")
    tool(host, name).write_text(f"{first}\n{line}\n{rest}")


def check(target, *words):
    return pdwizard("check", *target, "--fabric", "--json", *words)


def of_cards(ran):
    """The speed of a busy machine's loopback is not under test."""
    return [one for one in of_fabric(ran) if one["status"] != "pass" and one["check"] != "fabric-speed"]


def passed(ran):
    return {one["check"] for one in of_fabric(ran) if one["status"] == "pass"}


def test_healthy_910b_hosts_pass_and_it_says_first_what_it_starts(site):
    ran = pdwizard("check", *ASCEND, "--fabric", "--all")
    assert ran.err.index("An all_reduce (hccl) on each instance's ranks") < ran.err.index("Trying connections")
    assert "\n2 127.0.7.2  " in ran.out
    for name in ("reach", "interface", "mtu", "cards", "all-reduce"):
        assert f"✓ pass  fabric-{name} @ 127.0.7.1, 127.0.7.2, {LAST}" in ran.out


def test_a_stream_that_breaks_is_said_to_with_its_error(site, monkeypatch):
    def measure(links, way, seconds):
        if seconds and LAST in (way.source.label, way.target.label):
            return {"error": "Connection reset by peer"}
        return real_measure(links, way, 0) | {"bits_per_second": 1e9}

    real_measure = Links._measure
    monkeypatch.setattr(Links, "_measure", measure)
    (finding,) = [one for one in of_fabric(check(ASCEND)) if one["status"] != "pass"]
    assert finding["message"] == f"a TCP stream breaks before its speed is known, on every link of {LAST}"
    assert f"127.0.7.1 → {LAST}: the stream broke: Connection reset by peer" in finding["evidence"]


def test_a_card_that_nobody_reaches_is_named(site):
    silent = device_tables.hccn_ping(0)
    for host in site:
        host.add_answer("hccn_tool", "192.0.2.31", silent)
    site[2].add_answer("hccn_tool", "1 -ping", silent)
    (finding,) = of_cards(check(ASCEND))
    assert (finding["host"], finding["status"]) == (LAST, "fail")
    assert finding["message"] == f"the cards' pings get no answer, on every link of {LAST} (card 1)"


def test_one_lost_packet_is_tried_again_and_lasting_loss_is_a_warning(site):
    lossy = device_tables.hccn_ping(2).strip()
    before_all(site[0], "hccn_tool", f'[ "$3" = -ping ] && mkdir ~/once$2 2>/dev/null && exec echo "{lossy}"')
    assert of_cards(check(ASCEND)) == []
    site[0].add_answer("hccn_tool", "192.0.2.20", lossy)
    assert {(one["status"], one["message"]) for one in of_cards(check(ASCEND))} == {
        ("warn", "some of the cards' pings are lost, between 127.0.7.1 (card 0) and 127.0.7.2 (card 0)")
    }


def test_a_tool_that_refuses_is_unknown_and_no_bad_card(site):
    site[1].add_answer("hccn_tool", "-ping", "hccn_tool is busy, please try again.\n")
    assert {(one["host"], one["status"]) for one in of_cards(check(ASCEND))} == {("127.0.7.2", "unknown")}


def test_within_a_super_pod_the_ping_is_over_hccs_and_between_pods_it_is_not(site):
    for host, pod in zip(site, (1, 1, 2), strict=True):
        equipment.join_super_pod(host, pod)
        host.add_answer("hccn_tool", "-hccs_ping", device_tables.hccn_ping(0, over_hccs=True))
    found = of_cards(check(A3))
    assert {one["host"] for one in found} == {"127.0.7.1", "127.0.7.2"}
    assert "-hccs_ping 192.0.2.2: 3 packets transmitted, 0 received" in found[0]["evidence"]


def test_rdma_is_tried_with_the_engines_gid(site):
    before_all(site[0], "ib_write_bw", 'echo "$*" >>~/writes')
    ran = check(MTT)
    assert of_cards(ran) == []
    assert {"fabric-rdma", "fabric-mtlink", "fabric-all-reduce"} <= passed(ran)
    assert "-d mlx5_0 -x 3 -p " in (site[0].home / "writes").read_text()


@pytest.mark.parametrize(
    ("output", "status", "words"),
    [
        (" Failed status-transport retry counter exceeded (12): wr_id 0 syndrom 0x81\n", "fail", "get no answer"),
        (device_tables.ib_write_bw(90), "warn", "much slower"),
        (device_tables.ib_write_bw(mtu=1024), "warn", "smaller MTU"),
    ],
    ids=["silent", "slow", "small MTU"],
)
def test_a_bad_rdma_path_names_its_host(site, output, status, words):
    site[2].add_tool("ib_write_bw", output)
    for host in site[:2]:
        host.add_answer("ib_write_bw", LAST, output)
    (finding,) = of_cards(check(MTT))
    assert (finding["check"], finding["host"], finding["status"]) == ("fabric-rdma", LAST, status)
    assert words in finding["message"]


def test_mtlink_that_is_not_configured_warns_and_a_missing_tool_is_unknown(site):
    site[2].add_answer("mthreads-gmi", "mtlink", "the requested operation is not available on target device\n")
    tool(site[0], "ib_write_bw").unlink()
    found = {(one["check"], one["host"], one["status"]) for one in of_cards(check(MTT))}
    assert found == {("fabric-mtlink", LAST, "warn"), ("fabric-rdma", "127.0.7.1", "unknown")}


def in_torch(host, code):
    file = host.site_packages / "torch/__init__.py"
    file.write_text(file.read_text() + code)


def test_a_wrong_sum_is_narrowed_down_to_its_host(site):
    in_torch(site[2], "def full(shape, value, **options): return Tensor(value + 1)\n")
    (finding,) = of_cards(check(ASCEND))
    assert (finding["host"], finding["message"]) == (LAST, "all_reduce gives a wrong sum")


def test_a_card_that_cannot_be_opened_is_named_and_the_others_end_at_the_deadline(site, monkeypatch):
    monkeypatch.setattr("pdwizard.actions.fabric.collective.deadline_of", lambda _plan: 4)
    in_torch(site[2], "npu.set_device = lambda card: card == 1 and time.sleep(600)\n")
    (finding,) = of_cards(check(ASCEND))
    assert (finding["host"], finding["message"]) == (LAST, "a card cannot be used (card 1)")
    assert "still waiting at the deadline" in finding["evidence"]


def test_beside_a_workload_only_the_light_tests_run_unless_asked(site):
    site[2].add_tool("npu-smi", device_tables.npu_smi(uses={7: device_tables.Use(4242, 0.9, 50)}))
    in_torch(site[0], "open(__import__('os').path.expanduser('~/ranks'), 'a').write(str(sys.argv[1:]))\n")
    ran = check(ASCEND, "--yes")
    assert f"In use: {LAST} (card 7)" in ran.err
    assert {place for place, status in troubles(ran).items() if status == "unknown"} == {
        ("fabric-speed", LAST),
        ("fabric-all-reduce", LAST),
    }
    assert {"fabric-reach", "fabric-mtu", "fabric-cards"} <= passed(ran)
    assert "hccl" not in (site[0].home / "ranks").read_text()
    assert not [link for link in ran.json["fabric"] if link["to"] == LAST and link["bits_per_second"]]
    assert "fabric-all-reduce" in passed(check(ASCEND, "--even-if-busy"))
    assert "hccl" in (site[0].home / "ranks").read_text()


def test_a_server_on_the_plans_port_is_a_workload_too(site):
    with socket.create_server(("127.0.7.1", 30000)):
        assert "In use: 127.0.7.1 (port 30000)" in check(("smollm2-135m-cpu", *SMALL)).err


def test_a_fabric_check_can_be_ignored(site):
    site[0].add_answer("hccn_tool", "-ping", device_tables.hccn_ping(0))
    assert {(one["status"], one["ignored"]) for one in of_cards(check(ASCEND, "--ignore", "fabric-cards"))} == {
        ("warn", True)
    }


LAYOUTS = {
    "gloo": {"collective faults": "no-interface, loopback, store, mesh, stall"},
    "hccl-test": {"all_reduce": "23.8 GB/s at 67108864 B"},
    "hccn-hccs-ping": {"ping": "2/3 received"},
    "hccn-ping-loss": {"ping": "2/3 received"},
    "hccn-ping-ok": {"ping": "3/3 received"},
    "hccn-roce-test": {"bandwidth": "196.0 Gbit/s", "RDMA MTU": "4096"},
    "hccn-small": {
        "vnic": "up 192.0.2.199",
        "PFC priorities": "4",
        "RoCE errors": "0",
        "Super Pod ID": "0, Server Index 4",
    },
    "host-ping-mtu": {"ping": "0/2 received", "local MTU": "9000"},
    "ib-write-bw": {"bandwidth": "42.3 Gbit/s", "RDMA MTU": "4096", "RDMA faults": "no-answer, no-server"},
    "mooncake-bench": {"Mooncake": "0.06 GB/s"},
    "no-rdma": {"RDMA faults": "no-device"},
}


@needs_corpus
def test_every_layout_from_the_field_reads_right():
    files = sorted((SHARED / "field/fabric").glob("*.txt"))
    read = {file.stem: pdwizard("scan", "--from", file, "--json").json["hosts"][0]["network"] for file in files}
    assert read == LAYOUTS


@pytest.mark.parametrize(
    "line",
    [
        "RuntimeError: [tcp/unbound_buffer.cc:78] Timed out waiting 10000ms for recv operation to complete",
        "RuntimeError: Gloo connectFullMesh failed with [gloo/transport/tcp/pair.h:311] Connect timeout [none]",
        "DistStoreError: Timed out after 11 seconds waiting for clients. 1/2 clients joined.",
        "RuntimeError: EI0006: Getting socket times out.",
    ],
)
def test_a_collective_that_timed_out_suggests_it(line, tmp_path):
    (tmp_path / "log").write_text(line + "\n")
    assert "check --fabric" in pdwizard("diagnose", tmp_path / "log", "--json").json["diagnoses"][0]["fix"]
