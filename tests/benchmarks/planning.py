"""`plan` of 1,000 hosts beside 250. Linear growth is 4x, and it fails above 5x. Start-up is left out of both."""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.cli import pdwizard

FEW, MANY = 250, 1000
RUNS = 5
MOST_GROWTH = 5

LAYOUTS = {
    "SGLang, a decode on each": "minimax-m3-mtt-1p1d --instances decode={others} --json",
    "the same as text, with an image": "minimax-m3-mtt-1p1d --instances decode={others} --image image",
    "SGLang, one decode on all": "minimax-m3-mtt-1p1d --nodes decode={others} --set decode.tp-size={others} --json",
    "vLLM, a decode on each": "smollm2-135m-vllm-cpu-1p1d --instances decode={others} --json"
    " --env VLLM_NIXL_SIDE_CHANNEL_PORT=5600",
    "MindIE, one server on all": "deepseek-r1-w8a8-mindie-910b-2node --nodes {hosts} --json",
    "omni-infer, a prefill on each": "openpangu-2.0-flash-910c-1p1d --instances prefill={others} --json",
}


def cpu_seconds(layout, hosts):
    words = layout.format(hosts=hosts, others=hosts - 1).split()
    start = time.process_time()
    ran = pdwizard("plan", *words, "--hosts", f"node[1-{hosts}]")
    assert ran.code == 0, ran.err
    return time.process_time() - start


def main():
    growths = []
    for title, layout in LAYOUTS.items():
        cpu_seconds(layout, 2)  # Imports, and reads the catalog.
        rounds = [(cpu_seconds(layout, FEW), cpu_seconds(layout, MANY)) for _run in range(RUNS)]
        few, many = map(min, zip(*rounds, strict=True))  # Noise only ever adds.
        growths.append(many / few)
        print(f"plan, {title}: {few:.2f} s for {FEW} hosts, {many:.2f} s for {MANY} ({many / few:.1f}x)", flush=True)
    assert max(growths) <= MOST_GROWTH


if __name__ == "__main__":
    main()
