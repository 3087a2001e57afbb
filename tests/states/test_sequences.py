"""The state machine on the model of the hosts. `python -m states` runs it on real ones."""

from dataclasses import replace

import pytest

from states.machine import run_sequence
from states.model import ModelHosts
from states.steps import CHANGING_CALLS, Down, Fault, Mishap, Restart, Rollback, Up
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
    world.take(*history)
    steps = [(call, nth + 1) for call in CHANGING_CALLS for nth in range(world.calls[call])]
    assert len(steps) >= 6
    for call, nth in steps:
        world = World(hosts, tmp_path)
        world.take(*earlier)
        world.take_and_ask(replace(command, fault=Fault("kill", "after", call, nth)))
        assert world.tally["fault: kill"] == 1
        world.close()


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
