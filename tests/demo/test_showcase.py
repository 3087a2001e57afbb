"""The practice cluster as `pdwizard demo` has it."""

import json
import urllib.request

import pytest

from pdwizard.actions.watch import queries
from pdwizard.base.errors import InputError
from pdwizard.console.steps import check
from pdwizard.demo.cluster import practice_cluster
from pdwizard.ui.app import WizardApp
from support.stories import drive, hidden
from support.system import eventually

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
CUES = ("What kind of machines", "Type to search", "needs 4 hosts", "Enter goes on", "--model-path", "Deploy?")


@pytest.fixture
def demo(loopback):
    with practice_cluster() as cluster:
        yield cluster


def fetch(member, path, port=None, method="GET"):
    request = urllib.request.Request(f"http://{member.address}:{port or member.port}{path}", method=method)
    with DIRECT.open(request, timeout=10) as reply:
        return reply.read().decode()


def open_requests(worker):
    return json.loads(fetch(worker, "/v1/loads"))["aggregate"]["total_reqs"]


def test_six_enters_reach_a_2p2d_whose_traffic_follows_drains_and_faults(demo):
    steps = [step for cue in CUES for step in (f"see:{cue}", "enter")]
    drive(WizardApp(demo), *steps, "see:● ready  minimax", "see:req/s")
    (run,) = demo.runs.readable(print)
    assert [member.id for member in run.members] == ["prefill-0", "prefill-1", "decode-0", "decode-1", "router"]
    router, drained, crashed = map(run.member, ("router", "decode-0", "decode-1"))

    def holders():
        with demo.fleet(run) as fleet:
            return [len(card.holders) for card in queries.cards(fleet, run, crashed.host)]

    eventually(lambda: open_requests(drained) > 5)
    assert "sglang:generation_tokens_total" in fetch(drained, "/metrics")
    assert holders() == [1] * 8

    (entry,) = [one for one in json.loads(fetch(router, "/workers"))["workers"] if drained.address in one["url"]]
    fetch(router, f"/workers/{entry['id']}", method="DELETE")
    eventually(lambda: open_requests(drained) == 0, seconds=30)
    assert 'status_code="502"' not in fetch(router, "/metrics", 29000)

    demo.inject_fault(run, crashed, "crash")
    eventually(lambda: 'status_code="502"' in fetch(router, "/metrics", 29000))
    assert holders() == [0] * 8
    with pytest.raises(InputError, match="decode-1 is not running"):
        demo.inject_fault(run, crashed, "hang")


def test_one_910c_host_lacks_the_weights_and_after_staging_both_pass_every_check_and_the_fabric_test(demo):
    to_check = ("see:What kind of machines", "down down enter", "see:Type to search", "enter", "see:needs 2", "enter")
    staging = (
        "see:is blocked",
        "see:Fix (f does it)",
        "f",
        "see:lacks 3 files, 256 MiB",
        "enter",
        "see:Every host has it all",
        "enter",
    )
    fabric = ("see:Enter goes on", "t", "see:hccn_tool pings", "enter", "see:in Gbit/s", "see:fabric-all-reduce")
    drive(WizardApp(demo), *to_check, *staging, *fabric, hidden("✗"), "escape", "see:Enter goes on")
    answers = demo.first_answers(demo.catalog.recipes["kimi-k2.6-w4a8-910c-1p1d"], None)
    findings = check(demo, demo.plan(answers))
    assert {finding.status for finding in findings} == {"pass"}
    assert any("16 x Ascend910" in finding.message for finding in findings)
