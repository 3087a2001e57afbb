"""As much of torch as a small all_reduce uses, simulated. A host gets a copy, so it stands alone.

The ranks do meet at rank 0's address, and add their numbers up there. No card and no collective library takes part.
"""

import socket
import sys
import time
from datetime import timedelta
from types import SimpleNamespace
from typing import TextIO
from urllib.parse import urlsplit

_others: list[TextIO] = []
_group = SimpleNamespace(rank=0)


class Tensor:
    """All its elements are equal."""

    def __init__(self, value: float) -> None:
        self.value = value

    def max(self) -> "Tensor":
        return self

    min = max

    def item(self) -> float:
        return self.value


def full(_shape: tuple[int], value: float, **_options: object) -> Tensor:
    return Tensor(value)


def _init_process_group(_backend: str, init_method: str, rank: int, world_size: int, timeout: timedelta) -> None:
    url = urlsplit(init_method)
    place, seconds = (url.hostname or "", url.port or 0), timeout.total_seconds()
    _group.rank = rank
    socket.setdefaulttimeout(seconds)
    if rank == 0:
        with socket.create_server(place, backlog=world_size) as store:
            _others.extend(store.accept()[0].makefile("rw") for _other in range(world_size - 1))
        return
    deadline = time.monotonic() + seconds
    while not _others:
        try:
            _others.append(socket.create_connection(place).makefile("rw"))
        except ConnectionRefusedError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _all_reduce(tensor: Tensor) -> None:
    if _group.rank == 0:
        tensor.value += sum(float(other.readline()) for other in _others)
    for other in _others:
        print(tensor.value, file=other, flush=True)
    if _group.rank:
        tensor.value = float(_others[0].readline())


float32 = "float32"
npu = musa = SimpleNamespace(set_device=lambda _card: None)
distributed = SimpleNamespace(
    init_process_group=_init_process_group, new_group=lambda **_options: None, all_reduce=_all_reduce
)
if __name__ == "torch":
    sys.modules["torch.distributed"] = distributed  # type: ignore[assignment]
