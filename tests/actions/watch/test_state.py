"""From the hosts' reports to the word on the screen, from a table."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdwizard.actions.watch.state import ending, is_settled, unwatched, waiting
from pdwizard.base.run import Failure
from pdwizard.base.status import ProcessReport
from support.records import member, record, status

IDS = ["prefill", "decode-rank0", "decode-rank1"]
MEMBERS = [member(name) for name in IDS]
ANSWERED = {"answer": "Paris"}
GONE = dict.fromkeys(IDS, "stopped")


@pytest.mark.parametrize(
    ("fields", "lives", "unhealthy", "launching", "states", "whole"),
    [
        (ANSWERED, {}, (), False, "ready ready ready", "ready"),
        (ANSWERED, {}, ["decode-rank0"], False, "ready degraded degraded", "degraded"),
        (ANSWERED, {"decode-rank1": "exited"}, (), False, "ready degraded failed", "degraded"),
        (ANSWERED, dict.fromkeys(IDS, "lost"), (), False, "failed failed failed", "failed"),
        (ANSWERED, {"prefill": "unknown"}, (), False, "unknown ready ready", "unknown"),
        (ANSWERED, {"prefill": "stopped"}, (), False, "stopped ready ready", "degraded"),
        (ANSWERED, GONE, (), False, "stopped stopped stopped", "stopped"),
        (ANSWERED | {"stopped": True}, GONE | {"prefill": "exited"}, (), False, "failed stopped stopped", "stopped"),
        ({}, {"prefill": "absent"}, ["decode-rank0"], True, "waiting starting starting", "starting"),
        ({}, {}, (), True, "ready ready ready", "starting"),
        ({}, {"prefill": "exited"}, (), True, "failed ready ready", "failed"),
        ({}, {}, (), False, "ready ready ready", "ready"),
        ({}, {}, ["prefill"], False, "starting ready ready", "degraded"),
        ({"failure": Failure(process="prefill", reason="r")}, GONE, (), False, "failed stopped stopped", "failed"),
    ],
)
def test_the_state_of_each_process_and_of_the_whole(fields, lives, unhealthy, launching, states, whole):
    found = status(record(MEMBERS, **fields), lives, dict.fromkeys(unhealthy, "unhealthy"), launching=launching)
    assert ([process.state for process in found.processes], found.state) == (states.split(), whole)


LIVES = st.dictionaries(st.sampled_from(IDS), st.sampled_from(["absent", "exited", "stopped", "lost", "unknown"]))
FAULTS = st.dictionaries(st.sampled_from(IDS[:2]), st.sampled_from(["unhealthy", "hung", "broken", "silent"]))


@given(LIVES, FAULTS, st.sampled_from([{}, ANSWERED]), st.booleans())
def test_ready_and_stopped_say_no_more_than_the_hosts_did(lives, faults, fields, stopped):
    state = status(record(MEMBERS, stopped=stopped, **fields), lives, faults).state
    assert (state == "ready") == (not lives and not faults)
    assert state != "stopped" or (len(lives) == len(IDS) and "unknown" not in lives.values())


@pytest.mark.parametrize(
    ("report", "words"),
    [
        (ProcessReport("exited", exit_code=1), "it exited with code 1"),
        (ProcessReport("exited", exit_code=128), "it exited with code 128"),
        (ProcessReport("exited", exit_code=137), "it was killed by signal 9"),
        (ProcessReport("exited", exit_code=255), "it exited with code 255"),
        (ProcessReport("lost"), "it is gone and left no exit code"),
        (ProcessReport("stopped"), "it was stopped from elsewhere"),
    ],
)
def test_how_a_process_ended(report, words):
    assert ending(report) == words


def test_a_status_is_news_unless_it_only_waits_for_hosts():
    run = record(MEMBERS, **ANSWERED)
    assert is_settled(waiting(record(MEMBERS)))
    assert not is_settled(unwatched(run))
    assert is_settled(unwatched(run, "no route"))
    assert not is_settled(status(run, {"prefill": "unknown"}))
    assert is_settled(status(run, {"prefill": "unknown", "decode-rank0": "exited"}))
