"""From the replies to one request, to the server that is at fault."""

import pytest

from pdwizard.actions.watch.verdicts import Evidence, Trial, of_router, of_worker
from pdwizard.base.status import Vitals
from pdwizard.parsers.replies import Reply
from support.records import member

PREFILL, DECODE = member("prefill"), member("decode")
TOKEN = Reply(200, '{"choices": [{"message": {"content": "Paris"}}]}')
ERROR = Reply(500, "KVTransferError")
FULL = Reply(503, "The request queue is full.")
LATE = Reply(timed_out=True)
STILL = {"prefill": False, "decode": False}


@pytest.mark.parametrize(
    ("replies", "known", "conditions"),
    [
        ((TOKEN, ERROR), {}, ("healthy", "broken")),
        ((ERROR, LATE), {}, ("broken", "healthy")),
        ((ERROR, ERROR), {}, ("broken", "broken")),
        ((TOKEN, LATE), {}, ("healthy", "hung")),
        ((TOKEN, LATE), {"moved": {}}, ("healthy", "silent")),
        ((LATE, LATE), {"moved": STILL | {"decode": True}}, ("healthy", "busy")),
        ((LATE, FULL), {"moved": STILL | {"decode": True}}, ("healthy", "busy")),
        ((LATE, LATE), {"soloists": {"prefill"}}, ("healthy", "hung")),
        ((LATE, LATE), {"soloists": {"decode"}}, ("hung", "healthy")),
        ((LATE, LATE), {"soloists": {"prefill", "decode"}}, ("hung", "hung")),
        ((LATE, None), {}, ("healthy", None)),
    ],
)
def test_a_pair_that_failed(replies, known, conditions):
    trial = Trial((PREFILL, DECODE), dict(zip(("prefill", "decode"), replies, strict=True)))
    evidence = Evidence(**{"answered": (), "moved": STILL, "seconds": 20} | known)
    found = [of_worker(head, trial, evidence) for head in trial.heads]
    assert tuple(vitals and vitals.condition for vitals in found) == conditions


@pytest.mark.parametrize(
    ("reply", "workers", "condition"),
    [
        (ERROR, ("answering", "broken"), "healthy"),
        (LATE, ("answering", "silent"), "healthy"),
        (LATE, ("healthy", "busy"), "busy"),
        (LATE, ("answering", "answering"), "hung"),
        (ERROR, ("answering", "answering"), "broken"),
        (ERROR, ("healthy", "healthy"), "silent"),
    ],
)
def test_a_router_is_at_fault_only_if_its_workers_answer(reply, workers, condition):
    assert of_router(reply, list(map(Vitals, workers)), Evidence((), {}, 20)).condition == condition
