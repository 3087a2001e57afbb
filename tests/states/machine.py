"""The state machine. No choice depends on what a command did, so a seed gives the same steps on any hosts."""

from dataclasses import replace

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from states.steps import (
    CLIENTS,
    FLAGS,
    HOSTS,
    INTERRUPTIONS,
    Down,
    Drain,
    Fault,
    Mishap,
    Restart,
    Rollback,
    Scale,
    Status,
    Up,
)

_LAUNCH = {"show": 2, "poll": 8, "ask": 6, "claim": 2, "put": 1, "publish": 9, "stop": 1, "start": 2, "fetch": 1}
_LAUNCH |= {"list": 4, "admin": 2}
_USUAL_CALLS = {Down: {"claim": 2, "poll": 2, "publish": 4, "stop": 2}, Status: {"show": 2, "poll": 2, "ask": 4}}

_who = {"client": st.sampled_from(CLIENTS), "at_once": st.sampled_from([False, False, True])}
_mishaps = st.builds(Mishap, st.sampled_from(["crash", "hang", "recovery"]), st.integers(0, 3))
_ups = st.builds(Up, finish=st.booleans(), **_who)
_flag_changes = st.builds(Up, st.sampled_from(list(FLAGS)), **_who)
_host_changes = st.builds(Up, st.sampled_from(list(HOSTS)), **_who)
_restarts = st.one_of(
    st.builds(Restart, role=st.sampled_from([None, "prefill", "decode", "router"]), **_who),
    st.builds(Restart, instance=st.sampled_from(["prefill", "decode", "decode-1"]), **_who),
)
_rollbacks = st.builds(Rollback, st.sampled_from([None, 1, None, 2, None, 3]), **_who)
_hosts = st.integers(1, 4)
_scalings = st.builds(Scale, st.sampled_from(["decode", "prefill"]), st.sampled_from([2, 1, 2, 3]), _hosts, **_who)
_drains = st.builds(Drain, _hosts, st.one_of(st.none(), _hosts), **_who)
_first_ups = st.sampled_from(
    [Up(), Up("rust router"), Up("rust router", hosts="two decodes"), Up("rust router", spare=3)]
)
_downs = st.builds(Down, **_who)
_commands = st.one_of(
    _downs, _ups, _flag_changes, _host_changes, _restarts, _rollbacks, _scalings, _drains, st.builds(Status, **_who)
)


@st.composite
def _with_fault(draw, commands):
    """Three commands in four get one, at a call that such a command usually makes."""
    command = draw(commands)
    kind = draw(st.sampled_from([*INTERRUPTIONS, "kill", *["other client"] * 3, "mishap", *[None] * 4]))
    if kind is None:
        return command
    what = kind
    if kind == "mishap":
        what = draw(_mishaps)
    if kind == "other client":
        (other,) = set(CLIENTS) - {command.client}
        what = replace(draw(_commands), client=other)
    counts = _USUAL_CALLS.get(type(command), _LAUNCH)
    call = draw(st.sampled_from([*counts, *counts.keys() & {"publish"}]))
    moment = draw(st.sampled_from(["before", "after"]))
    return replace(command, fault=Fault(what, moment, call, draw(st.integers(1, counts[call]))))


class _Deployment(RuleBasedStateMachine):
    def __init__(self, take):
        super().__init__()
        self._take = take

    @initialize(launch=st.one_of(_first_ups, _first_ups, _with_fault(_first_ups)))
    def launch(self, launch):
        self._take(launch)

    @rule(command=_with_fault(_ups))
    def up(self, command):
        self._take(command)

    @rule(command=_with_fault(_flag_changes))
    def change_flags(self, command):
        self._take(command)

    @rule(command=_with_fault(_host_changes))
    def change_hosts(self, command):
        self._take(command)

    @rule(command=_with_fault(_restarts))
    def restart(self, command):
        self._take(command)

    @rule(command=_with_fault(_rollbacks))
    def rollback(self, command):
        self._take(command)

    @rule(command=_with_fault(_scalings))
    def scale(self, command):
        self._take(command)

    @rule(command=_with_fault(_drains))
    def drain(self, command):
        self._take(command)

    @rule(command=_with_fault(_downs))
    def down(self, command):
        self._take(command)

    @rule(mishap=_mishaps)
    def befall(self, mishap):
        self._take(mishap)


def run_sequence(world, number, length):
    """Takes the steps that this seed gives, and raises `Violation` if a promise is broken.

    Hypothesis is not told of one, since it would replay the sequence, and a race need not go the same way twice.
    """
    errors = []

    def take(step):
        try:
            if not errors:
                world.take_and_ask(step)
        except Exception as error:  # noqa: BLE001 - it is raised again below
            errors.append(error)

    takers = iter([lambda _step: None, take])  # Hypothesis's first example is its simplest, whatever the seed.
    options = settings(
        max_examples=2,
        stateful_step_count=length,
        phases=[Phase.generate],
        derandomize=False,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(number)(lambda: _Deployment(next(takers))), settings=options)
    if errors:
        raise errors[0]
    world.close()
