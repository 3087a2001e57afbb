"""The state machine on the model of the hosts. `python -m states` runs it on real ones."""

from dataclasses import replace
from itertools import cycle

import pytest

from states.machine import run_sequence
from states.model import ModelHosts
from states.steps import CHANGING_CALLS, Down, Drain, Fault, Mishap, Restart, Rollback, Scale, Up
from states.world import World

CHANGED = (Up(), Up("other decode"))
HISTORIES = {
    "first up": (Up(),),
    "change": CHANGED,
    "move": (Up(), Up("moved decode")),
    "restart": (Up(), Restart(role="decode")),
    "rollback": (*CHANGED, Rollback()),
    "down": (Up(), Down()),
}
"""The last command of each is the one that is interrupted."""
TWO_DECODES = Up("rust router", hosts="two decodes")
ROLLS = {
    "flags": (TWO_DECODES, Up("other decode")),
    "bad version": (TWO_DECODES, Up("cannot start")),
    "spare": (Up("rust router", spare=3), Up("other decode")),
    "restart": (TWO_DECODES, Restart(role="decode")),
    "grow": (Up("rust router"), Scale("prefill", 2, host=3)),
    "shrink": (TWO_DECODES, Scale("decode", 1)),
    "drain": (Up("rust router"), Drain(1, to=3)),
}


@pytest.fixture
def hosts(tmp_path):
    return ModelHosts(tmp_path)


@pytest.mark.parametrize("seed", range(12))
def test_a_seeded_sequence_keeps_every_promise(seed, hosts, tmp_path):
    world = World(hosts, tmp_path)
    run_sequence(world, seed, length=6)
    assert len(world.taken) > 1


@pytest.mark.parametrize("history", HISTORIES.values(), ids=HISTORIES)
def test_a_kill_after_any_step_keeps_every_promise(history, hosts, tmp_path):
    *earlier, command = history
    world = World(hosts, tmp_path)
    world.take(*earlier)
    go_back = world.bookmark()
    world.take(command)
    steps = [(call, nth + 1) for call in CHANGING_CALLS for nth in range(world.calls[call])]
    assert len(steps) >= 6
    for call, nth in steps:
        go_back()
        world.take_and_ask(replace(command, fault=Fault("kill", "after", call, nth)))
        assert world.tally["fault: kill"] == 1
        world.close()


@pytest.mark.parametrize("history", ROLLS.values(), ids=ROLLS)
def test_a_roll_that_is_interrupted_after_any_step_serves_and_is_finished_or_undone(history, hosts, tmp_path):
    """The kinds of interruption, and the two ways on, take turns."""
    launch, command = history
    world = World(hosts, tmp_path)
    world.take(launch)
    go_back = world.bookmark()
    first = world.served[0]
    world.take(command)
    last = world.served[-1]
    steps = [(call, nth + 1) for call in ("publish", "admin", "stop", "start") for nth in range(world.calls[call])]
    assert len(steps) >= 8
    for (call, nth), what, finish in zip(steps, cycle(["kill", "ctrl-c", "kill", "lost links", "kill"]), cycle([0, 1])):
        go_back()
        gaps = world.gaps
        world.take(replace(command, fault=Fault(what, "after", call, nth)), Up(finish=bool(finish)))
        if command == Up("cannot start"):  # Finishing it fails too.
            world.take(Up())
        assert (world.gaps, world.tally[f"fault: {what}"]) == (gaps, 1), world.taken
        assert world.is_settled(first, last), world.taken


@pytest.mark.parametrize(
    "sequence",
    [
        (Up(), Mishap("crash", 0), Mishap("hang", 0), Up()),
        (Up(), Up("other hosts", fault=Fault("ctrl-c", "after", "fetch"))),
        (Up(fault=Fault("kill", "after", "start")), Restart(instance="prefill")),
    ],
    ids=["a hang beside a dead partner", "a late ctrl-c", "a restart beside one that was never started"],
)
def test_a_sequence_that_is_easy_to_get_wrong(sequence, hosts, tmp_path):
    world = World(hosts, tmp_path)
    world.take(*sequence)
    world.close()
    assert world.tally["steps"] == len(sequence)
