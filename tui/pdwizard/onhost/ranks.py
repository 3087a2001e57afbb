"""This host's ranks of an all_reduce. The deadline is kept here, since a collective's own can be half an hour."""

from __future__ import annotations

import json
import os
import socket
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any

from pdwizard.onhost.commands import end, start
from pdwizard.onhost.rank import STEP
from pdwizard.onhost.session import on_thread

_KEPT_LINES = 40
_changed = threading.Condition()
_ranks: list[_Rank] = []


class _Rank:
    def __init__(self, source: str, job: dict[str, Any], env: dict[str, str]) -> None:
        self.child = start([sys.executable, "-B", "-c", source, json.dumps(job)], env)
        self.step = ""
        self.has_ended = False
        self.lines: deque[str] = deque(maxlen=_KEPT_LINES)
        on_thread(self._read)

    def _read(self) -> None:
        for data in self.child.stdout or ():
            line = data.decode(errors="replace").rstrip()
            with _changed:
                if line.startswith(STEP):
                    self.step = line[len(STEP) :]
                elif line:
                    self.lines.append(line[:1000])
                _changed.notify_all()
        with _changed:
            self.has_ended = True
            _changed.notify_all()


def _wait_for(step: str, seconds: float) -> list[dict[str, Any]]:
    with _changed:
        _changed.wait_for(lambda: all(rank.step == step or rank.has_ended for rank in _ranks), seconds)
        return [{"step": rank.step, "has_ended": rank.has_ended, "text": "\n".join(rank.lines)} for rank in _ranks]


def load(source: str, jobs: list[dict[str, Any]], variables: dict[str, str], seconds: float) -> list[dict[str, Any]]:
    """Importing torch can take a minute, which must not count as the network's."""
    stop()
    _ranks.extend(_Rank(source, job, {**os.environ, **variables}) for job in jobs)
    return _wait_for("loaded", seconds)


def free_port(wanted: int) -> int:
    """The launch's own, if it is free: a firewall may treat it apart."""
    with socket.socket() as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind(("", wanted))
        except OSError:
            trial.bind(("", 0))
        return int(trial.getsockname()[1])


def reduce(url: str, first_rank: int, world: int, seconds: float) -> list[dict[str, Any]]:
    deadline = time.monotonic() + seconds
    for number, rank in enumerate(_ranks, first_rank):
        # A little less than ours, so that a library that does keep to it can say what it waited for.
        meeting = {"url": url, "rank": number, "world": world, "seconds": seconds * 0.75}
        assert rank.child.stdin
        with suppress(BrokenPipeError):
            rank.child.stdin.write(json.dumps(meeting).encode() + b"\n")
            rank.child.stdin.flush()
    return _wait_for("large", deadline - time.monotonic())


def stop() -> None:
    while _ranks:
        end(_ranks.pop().child)
