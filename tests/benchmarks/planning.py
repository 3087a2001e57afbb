"""`plan` of 1,000 hosts beside 250. Linear growth is 4x, and it fails above 5x. Start-up is left out of both."""

import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.cli import pdwizard
from support.paths import PLAYBOOK

FEW, MANY = 250, 1000
RUNS = 3
MOST_GROWTH = 5

LAYOUTS = {
    "SGLang, a decode a host": lambda n: ("minimax-m3-mtt-1p1d", "--instances", f"decode={n - 1}", "--json"),
    "The same as text, with an image": lambda n: ("minimax-m3-mtt-1p1d", f"--instances=decode={n - 1}", "--image=i"),
    "SGLang, one decode on all": lambda n: ("minimax-m3-mtt-1p1d", "--nodes", f"decode={n - 1}", "--json"),
    "vLLM, several processes a host": lambda n: (
        *("minimax-m2.7-w8a8-vllm-910c-1p1d", "--instances", f"decode={n - 1}", "--json"),
    ),
    "MindIE, one server on all": lambda n: ("deepseek-r1-w8a8-mindie-910b-2node", "--nodes", n, "--json"),
    "omni-infer, a prefill a host": lambda n: (
        *("openpangu-2.0-flash-910c-1p1d", "--instances", f"prefill={n - 1}", "--playbook", PLAYBOOK, "--json"),
    ),
}


def cpu_seconds(layout, hosts):
    start = time.process_time()
    ran = pdwizard("plan", *layout(hosts), "--hosts", f"node[1-{hosts}]")
    assert ran.code == 0, ran.err
    return time.process_time() - start


def main():
    growths = []
    for title, layout in LAYOUTS.items():
        cpu_seconds(layout, 2)  # Imports, and reads the catalog.
        rounds = [(cpu_seconds(layout, FEW), cpu_seconds(layout, MANY)) for _run in range(RUNS)]
        few, many = map(statistics.median, zip(*rounds, strict=True))
        growths.append(many / few)
        print(f"plan, {title}: {few:.2f} s for {FEW} hosts, {many:.2f} s for {MANY} ({many / few:.1f}x)", flush=True)
    assert max(growths) <= MOST_GROWTH


if __name__ == "__main__":
    main()
