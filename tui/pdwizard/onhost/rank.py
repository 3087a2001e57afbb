"""One rank of a small all_reduce, as a program of its own. It names each step that it has passed."""

from __future__ import annotations

import json
import os
import sys
import threading
import time
from datetime import timedelta
from importlib import import_module
from typing import Any

STEP = "@pd step "
STEPS = ("loaded", "card", "joined", "small", "large")
LARGE_BYTES = 4 << 20


def _passed(step: str) -> None:
    print(f"\n{STEP}{step}", flush=True)


def _end_with_parent() -> None:
    while os.read(0, 1):
        pass
    os._exit(1)


def _main(job: dict[str, Any]) -> None:
    torch = import_module("torch")
    distributed = import_module("torch.distributed")
    if job["plugin"]:
        import_module(job["plugin"])
    _passed("loaded")

    device = "cpu"
    if job["device"]:
        getattr(torch, job["device"]).set_device(job["card"])
        device = f"{job['device']}:{job['card']}"
        torch.full((1,), 1.0, device=device).max().item()
    _passed("card")

    meeting = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    rank, world = meeting["rank"], meeting["world"]
    patience = timedelta(seconds=meeting["seconds"])
    distributed.init_process_group(
        job["backend"], init_method=meeting["url"], rank=rank, world_size=world, timeout=patience
    )
    if job["device"]:  # The engines keep such a group beside that of the cards.
        distributed.new_group(backend="gloo", timeout=patience)
    _passed("joined")

    expected = world * (world + 1) / 2
    for step, size in (("small", 4), ("large", LARGE_BYTES)):
        tensor = torch.full((size // 4,), rank + 1.0, dtype=torch.float32, device=device)
        distributed.all_reduce(tensor)
        lowest, highest = tensor.min().item(), tensor.max().item()
        if not lowest == highest == expected:
            sys.exit(f"WrongSum: expected {expected}, got {lowest} to {highest}")
        _passed(step)
    time.sleep(meeting["seconds"])  # The others may still need this one. The parent ends us all.


if __name__ == "__main__":
    _main(json.loads(sys.argv[1]))
