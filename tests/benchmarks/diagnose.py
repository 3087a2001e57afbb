"""`pdwizard diagnose` on a large log, and beside a plain loop on a smaller one: diagnose.py [MEGABYTES]."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LINES = (
    "[{time} TP{rank}] Prefill batch, #new-seq: {a}, #new-token: {b}, #cached-token: {c}, token usage: 0.{a}, "
    "#running-req: {a}, #queue-req: 0, cuda graph: False, input throughput (token/s): {b}.{a}",
    "[{time} TP{rank}] Decode batch, #running-req: {a}, #token: {c}, token usage: 0.{a}, #retracted-req: 0, "
    "npu graph: True, gen throughput (token/s): {b}.{a}, #queue-req: 0",
    '[{time}] INFO:     192.0.2.{a}:{b} - "POST /v1/chat/completions HTTP/1.1" 200 OK',
    "[{time}] Finish: obj=GenerateReqInput(rid='{id}', stream=True), out={{'e2e_latency': {a}.{b}, 'error': None}}",
    "[{time}] WARNING: the request {id} was aborted: the client closed the connection after a timeout",
)
FAULT = "[2026-01-02 00:00:00 TP3] RuntimeError: NPU out of memory. Tried to allocate 2.00 GiB\n"
COMPARED_MEGABYTES = 50  # The plain loop takes a quarter of an hour for each gigabyte.


def write_log(path, size):
    """A serving log in which no two lines are the same, with its one fault at the very end."""
    rng, count = random.Random(0), 0
    with path.open("w") as log:
        while log.tell() < size:
            stamp = f"2026-01-01 {count // 3600 % 24:02}:{count // 60 % 60:02}:{count % 60:02}"
            for line in rng.choices(LINES, (3, 8, 4, 4, 1), k=1000):
                a, b, c, rid = rng.randrange(99), rng.randrange(9999), rng.randrange(999999), rng.randbytes(16).hex()
                log.write(line.format(time=stamp, rank=a % 8, a=a, b=b, c=c, id=rid) + "\n")
            count += 1
        log.write(FAULT)


def plain_loop(path):
    """Given every advantage: each line is lowered once, and each pattern is a compiled, case-sensitive regex."""
    from pdwizard.store.catalog import load_failures

    patterns = [pattern.lower().split(" ... ") for failure in load_failures().failures for pattern in failure.patterns]
    searches = [re.compile(".*".join(map(re.escape, pieces))).search for pieces in patterns]
    hits = 0
    with open(path, errors="replace") as log:
        for line in map(str.lower, log):
            for search in searches:
                if search(line):
                    hits += 1
    print(json.dumps({"patterns": len(searches), "hits": hits}))


def measure(*words):
    start = time.monotonic()
    process = subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE)
    out = process.stdout.read()
    usage = os.wait4(process.pid, 0)[2]
    return json.loads(out), time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def diagnose(log, megabytes):
    write_log(log, megabytes * 10**6)
    found, wall, cpu, memory = measure("-m", "pdwizard", "diagnose", log, "--json")
    assert [diagnosis["id"] for diagnosis in found["diagnoses"]] == ["oom"]
    print(f"diagnose, {megabytes} MB: {wall:.1f} s ({cpu:.1f} s CPU), peak {memory:.0f} MB", flush=True)
    return wall, cpu


def main(megabytes="1000"):
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "big.log")
        diagnose(log, int(megabytes))
        wall, cpu = diagnose(log, COMPARED_MEGABYTES)
        plain, plain_wall, plain_cpu, _memory = measure(__file__, "--plain", log)
        assert plain["hits"]
    print(f"plain loop, {plain['patterns']} patterns, the same log: {plain_wall:.1f} s ({plain_cpu:.1f} s CPU)")
    print(f"ratio, with start-up: {plain_wall / wall:.1f}x by the clock, {plain_cpu / cpu:.1f}x by CPU")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--plain"]:
        plain_loop(sys.argv[2])
    else:
        main(*sys.argv[1:])
