"""Requests lost and time taken by each change, rolling and as a stop and a start. Needs root.

The router is the real sglang-router. The workers are simulated, and load in about a second.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.machines import Machines
from support.rolling import RUST_ROUTER, address, addresses, shape, traffic
from support.truth import NAME, OTHER_TIMEOUT, TOO_MUCH_MEMORY, YES, deploy

PREFILL_FLAG = ("--set", "prefill.watchdog-timeout=9")


def anew(prefills, decodes, *numbers):
    return ["down", NAME, "--yes"], ["up", NAME, *shape(prefills, decodes), "--hosts", addresses(*numbers), *YES]


CHANGES = {
    "a decode flag, 2P2D": (
        (2, 2),
        [["up", NAME, *OTHER_TIMEOUT, *YES]],
        [["up", NAME, *OTHER_TIMEOUT, "--at-once", *YES]],
    ),
    "a prefill flag, 2P2D": (
        (2, 2),
        [["up", NAME, *PREFILL_FLAG, *YES]],
        [["up", NAME, *PREFILL_FLAG, "--at-once", *YES]],
    ),
    "1P1D to 2P2D": (
        (1, 1),
        [["scale", NAME, "prefill=2", "decode=2", "--hosts", addresses(3, 4), *YES]],
        anew(2, 2, 1, 3, 2, 4),
    ),
    "2P2D to 2P3D": ((2, 2), [["scale", NAME, "decode=3", "--hosts", address(5), *YES]], anew(2, 3, 1, 2, 3, 4, 5)),
    "2P3D to 1P1D": ((2, 3), [["scale", NAME, "prefill=1", "decode=1", *YES]], anew(1, 1, 1, 3)),
    "a host moved, 1P1D": ((1, 1), [["drain", NAME, address(2), "--to", address(3), *YES]], anew(1, 1, 1, 3)),
    "a bad version and back, 2P2D": (
        (2, 2),
        [["up", NAME, *TOO_MUCH_MEMORY, *YES]],
        [["up", NAME, *TOO_MUCH_MEMORY, "--at-once", *YES], ["rollback", NAME, "--at-once", "--yes"]],
    ),
}
"""The shape to start from, then the commands of each way."""


def measure(machines, home, counts, commands):
    operator = machines.operator(home)
    deploy(operator, *range(1, sum(counts) + 1), options=(*RUST_ROUTER, *shape(*counts)))
    with traffic(machines) as load:
        began = time.monotonic()
        for words in commands:
            operator(*words, timeout=300)
        seconds = time.monotonic() - began
    assert operator("status", NAME).code == 0
    machines.reset()
    return len(load.losses), load.sent, seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("XDG_STATE_HOME", None)
        machines = Machines(Path(folder), 5)
        print("5 requests a second, each a second long, every other one streamed.")
        try:
            for number, (name, (counts, *ways)) in enumerate(CHANGES.items()):
                homes = [Path(folder, f"operator{number}-{way}") for way in range(2)]
                rolling, stopping = (
                    measure(machines, home, counts, way) for home, way in zip(homes, ways, strict=True)
                )
                figures = "rolling lost {} of {} in {:.1f} s; stop and start lost {} of {} in {:.1f} s"
                print(f"{name}: {figures.format(*rolling, *stopping)}; {rolling[2] / stopping[2]:.1f}x the time")
        finally:
            machines.close()


if __name__ == "__main__":
    main()
