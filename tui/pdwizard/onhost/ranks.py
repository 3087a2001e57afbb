"""This host's ranks of an all_reduce. The deadline is kept here, since a collective's own can be half an hour."""

from __future__ import annotations

import json
import os
import socket
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import Any, Callable

from pdwizard.onhost.commands import end, start
from pdwizard.onhost.rank import STEP
from pdwizard.onhost.session import on_thread

_KEPT_LINES = 40
_IMPORT_SECONDS = 240
_changed = threading.Condition()
_ranks: list[_Rank] = []


class _Rank:
    def __init__(self, source: str, job: dict[str, Any], env: dict[str, str]) -> None:
        self.child = start([sys.executable, "-B", "-c", source, json.dumps(job)], env)
        self.step = ""
        self.has_ended = False
        """By itself."""
        self.is_stopped = False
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
            self.has_ended = not self.is_stopped
            _changed.notify_all()


def _states_once(ranks: list[_Rank], is_over: Callable[[], bool], seconds: float) -> list[dict[str, Any]]:
    with _changed:
        _changed.wait_for(is_over, seconds)
        return [{"step": rank.step, "has_ended": rank.has_ended, "text": "\n".join(rank.lines)} for rank in ranks]


def load(source: str, jobs: list[dict[str, Any]], variables: dict[str, str], seconds: float) -> list[dict[str, Any]]:
    """Up to where each rank has its card. Importing torch can take minutes, which do not count towards `seconds`."""
    stop()
    _ranks.extend(_Rank(source, job, {**os.environ, **variables}) for job in jobs)
    _states_once(_ranks, lambda: all(rank.step or rank.has_ended for rank in _ranks), _IMPORT_SECONDS)
    return _states_once(_ranks, lambda: all(rank.step != "loaded" or rank.has_ended for rank in _ranks), seconds)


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
    """Over once all have the sum, or one has failed, or `stop` is called."""
    waiting = list(_ranks)
    for number, rank in enumerate(_ranks, first_rank):
        # A little less than ours, so that a library that does keep to it can say what it waited for.
        meeting = {"url": url, "rank": number, "world": world, "seconds": seconds * 0.75}
        assert rank.child.stdin
        with suppress(BrokenPipeError):
            rank.child.stdin.write(json.dumps(meeting).encode() + b"\n")
            rank.child.stdin.flush()

    def is_over() -> bool:
        has_failed = any(rank.has_ended or rank.is_stopped for rank in waiting)
        return has_failed or all(rank.step == "large" for rank in waiting)

    return _states_once(waiting, is_over, seconds)


def stop() -> None:
    with _changed:
        ended = list(_ranks)
        _ranks.clear()
        for rank in ended:
            rank.is_stopped = not rank.has_ended
        _changed.notify_all()
    for rank in ended:
        end(rank.child)
