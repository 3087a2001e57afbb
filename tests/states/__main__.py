"""Runs seeded sequences, and prints what was done and what was broken. Real hosts need root."""

import argparse
import multiprocessing
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

from states.machine import run_sequence
from states.model import ModelHosts
from states.real import RealHosts
from states.world import Violation, World
from support.machines import Machines
from support.system import collect_less


def read_options():
    parser = argparse.ArgumentParser(prog="python -m states", description=__doc__)
    parser.add_argument("--hosts", choices=["real", "model"], default="real")
    parser.add_argument("--sequences", type=int, default=10)
    parser.add_argument("--length", type=int, default=4, help="steps in each, before its closing rollback and down")
    parser.add_argument("--seed", type=int, default=0, help="of the first; each further sequence has the next")
    parser.add_argument("--workers", type=int, default=3, help="each has four hosts of its own")
    return parser.parse_args()


def work(options, seeds, results):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pdwizard-states-")))
        os.environ["HOME"] = str(folder)
        if options.hosts == "real":
            hosts = RealHosts(stack.enter_context(closing(Machines(folder))))
        else:
            hosts = ModelHosts(folder)
        collect_less()
        for number in iter(seeds.get, None):
            results.put((number, *one_sequence(hosts, folder, number, options.length)))


def one_sequence(hosts, folder, number, length):
    tally = Counter(sequences=1)
    try:
        run_sequence(World(hosts, folder, tally), number, length)
    except Violation as violation:
        return tally + Counter(violations=1), str(violation)
    except Exception:  # noqa: BLE001 - it is counted and shown, and the other sequences go on
        return tally + Counter(errors=1), traceback.format_exc()
    return tally, None


def main():
    options = read_options()
    began = time.monotonic()
    context = multiprocessing.get_context("fork")
    seeds, results = context.Queue(), context.Queue()
    workers = [context.Process(target=work, args=(options, seeds, results)) for _worker in range(options.workers)]
    for worker in workers:
        worker.start()
    for number in [*range(options.seed, options.seed + options.sequences), *[None] * len(workers)]:
        seeds.put(number)

    total = Counter()
    for _sequence in range(options.sequences):
        number, tally, complaint = results.get(timeout=600)
        total += tally
        print(f"seed {number}: {complaint or 'ok'}", file=sys.stderr, flush=True)
    for worker in workers:
        worker.join()

    faults = sorted(name for name in total if name.startswith("fault"))
    print(f"{options.hosts} hosts, seeds from {options.seed}, {time.monotonic() - began:.0f} s")
    for name in ("sequences", "steps", "commands", *faults, "violations", "errors"):
        print(f"{total[name]:6} {name}")
    return 1 if total["violations"] or total["errors"] else 0


sys.exit(main())
