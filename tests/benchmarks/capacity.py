"""Whether a sweep of 1P1D advises the split of four hosts that is then measured to be the best. Needs root.

The router is the real sglang-router. The workers are simulated, with three known capacities. Each split is deployed,
and its capacity is found without the sweep: by halving, with plain loads at fixed rates.
"""

import contextlib
import math
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import timed
from support.lab import Lab
from support.timed import NAME, QUICK, speeds

CAPACITIES = {
    "prefill-bound": speeds(prefill_tokens=2000, step=0.025, step_per_stream=0.0005),
    "even": speeds(prefill_tokens=3500, step=0.025, step_per_stream=0.0015),
    "decode-bound": speeds(prefill_tokens=8000, step=0.025, step_per_stream=0.003),
}
LOAD = "--input-tokens", 256, "--output-tokens", 24, "--ttft-ms", 1500, "--tpot-ms", 60
SPLITS = (1, 3), (2, 2), (3, 1)
SWEEP_SECONDS = 150
LEVEL_SECONDS = 40
RATES = 4, 40
HALVINGS = 5


@contextlib.contextmanager
def deployed(lab, capacity, prefills, decodes):
    counts = "--instances", f"prefill={prefills}", "--instances", f"decode={decodes}"
    site = *lab.site(prefills + decodes), "--nic", "bond0", "--set", "router.mini-lb=null"
    up = lab.pdwizard("up", "minimax-m3-mtt-1p1d", *site, *counts, *CAPACITIES[capacity], *QUICK)
    assert up.code == 0, up.err
    yield
    assert lab.pdwizard("down", NAME, "--yes").code == 0


def highest_rate(lab):
    """The middle of the last bracket, which is 7% wide. A load that ends with a queue has left it unfinished."""
    low, high = RATES
    for seed in range(HALVINGS):
        rate = math.sqrt(low * high)
        sizes = "--rate", f"{rate:.2f}", "--requests", round(rate * LEVEL_SECONDS), "--seconds", LEVEL_SECONDS + 3
        (level,) = lab.pdwizard("bench", NAME, *LOAD, *sizes, "--seed", seed, "--json").json["levels"]
        if level["within_limits"]:
            low = rate
        else:
            high = rate
            time.sleep(3)  # For the requests that were cut off.
    return math.sqrt(low * high)


def trial(capacity):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Lab(Path(folder), 4)) as lab:
        os.environ["HOME"] = folder
        lab.equip_as_mtt()
        for host in lab.hosts:
            timed.install(host.files)
        with deployed(lab, capacity, 1, 1):
            began = time.monotonic()
            words = "bench", NAME, "--sweep", *LOAD, "--for-hosts", 4, "--seconds", SWEEP_SECONDS
            swept = lab.pdwizard(*words, timeout=2 * SWEEP_SECONDS)
            seconds = time.monotonic() - began
            print(f"{capacity}, swept in {seconds:.0f} s of {SWEEP_SECONDS}:\n{swept.out}", flush=True)
            advice = lab.pdwizard("bench", NAME, "--show", "last", "--json").json["advice"]
        rates = {}
        for split in SPLITS:
            with deployed(lab, capacity, *split):
                rates[split] = highest_rate(lab)
    return seconds, advice, rates


def main():
    with ProcessPoolExecutor(len(CAPACITIES)) as pool:  # They mostly wait.
        results = dict(zip(CAPACITIES, pool.map(trial, CAPACITIES), strict=True))
    faults = []
    for capacity, (seconds, advice, rates) in results.items():
        split = advice["prefill"], advice["decode"]
        error = advice["requests_per_second"] / rates[split] - 1
        measured = ", ".join(f"{prefills}P{decodes}D {rate:.1f}" for (prefills, decodes), rate in rates.items())
        print(f"{capacity}: advised {split[0]}P{split[1]}D at {advice['requests_per_second']:.1f} requests a second")
        print(f"  ({advice['low']:.1f} to {advice['high']:.1f}), {error:+.0%} off. Measured: {measured}.")
        if split != max(rates, key=rates.get) or abs(error) > 0.15 or seconds > SWEEP_SECONDS:
            faults.append(capacity)
    assert faults == []


if __name__ == "__main__":
    main()
