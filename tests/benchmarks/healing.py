"""How soon `watch --heal` takes a faulty decode out of the router, and whether it leaves a full load alone. Needs root.

The router is the real sglang-router. The workers are simulated.
"""

import contextlib
import os
import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.machines import Machines
from support.rolling import Watch, deploy_rollable, routed, traffic
from support.system import eventually
from support.truth import NAME

FAULTS = {
    "killed": (3, lambda decode: decode.kill()),
    "hung, with /health at 200": (2, lambda decode: decode.steer("hang")),
    "hung, with a stuck scheduler": (2, lambda decode: decode.steer("stall")),
}
"""How often each is tried, and how."""
ROUTER_ALONE_SECONDS = 65
FULL_LOAD_SECONDS = 600


def seconds_until_out(machines, strike, most):
    """None if it is still listed then."""
    strike(machines.the("decode", 3))
    began = time.monotonic()
    with contextlib.suppress(AssertionError):
        eventually(lambda: "decode@3" not in routed(machines), most)
        return time.monotonic() - began
    return None


def with_the_router_alone(machines, operator):
    deploy_rollable(operator, 1, 2)
    with traffic(machines, patience=5) as load:
        seconds = seconds_until_out(machines, FAULTS["killed"][1], ROUTER_ALONE_SECONDS)
    assert seconds is None
    print(f"With no watch, a killed decode is still listed after {ROUTER_ALONE_SECONDS} s.", end=" ")
    print(f"{len(load.losses)} of {load.sent} requests were lost.")


def with_a_watch(machines, operator, name):
    count, strike = FAULTS[name]
    deploy_rollable(operator, 1, 2)
    times, lost = [], []
    for _turn in range(count):
        watch = Watch(operator, "--heal")
        with traffic(machines, patience=5) as load:
            time.sleep(random.uniform(3, 18))  # To any point between two exams.
            times.append(seconds_until_out(machines, strike, 120))
            watch.tells("replaced", "decode-1")
        watch.end()
        lost.append(len(load.losses))
    print(f"A decode that is {name}: out after {', '.join(f'{time:.1f}' for time in times)} s; requests lost: {lost}")


def at_full_load(machines, operator):
    """Two decodes carry 8 requests a second. 200 clients wait, so a new request has no turn for about 25 s."""
    first = deploy_rollable(operator, 1, 2, options=("--set", "decode.max-running-requests=4"))
    watch = Watch(operator, "--heal")
    with traffic(machines, rate=20, patience=120) as load:
        time.sleep(FULL_LOAD_SECONDS)
        conditions = [process["condition"] for process in operator("status", NAME, "--json").json["processes"]]
    events = [event for event, _instance in watch.end()]
    print(f"{FULL_LOAD_SECONDS} s at full load: {len(machines.running() - first)} restarts; events: {events};", end=" ")
    print(f"{len(load.losses)} of {load.sent} requests lost; conditions at the end: {conditions}")


def main():
    parts = [
        with_the_router_alone,
        *(lambda *lab, name=name: with_a_watch(*lab, name) for name in FAULTS),
        at_full_load,
    ]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("XDG_STATE_HOME", None)
        machines = Machines(Path(folder), 3)
        try:
            for number, part in enumerate(parts):
                part(machines, machines.operator(Path(folder, f"operator{number}")))
                machines.reset()
        finally:
            machines.close()


if __name__ == "__main__":
    main()
