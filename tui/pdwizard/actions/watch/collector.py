"""Runs a `Watcher` in a process of its own. In a flood its threads would otherwise starve the keyboard."""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from pdwizard.actions.events import Changed, Emit, Event
from pdwizard.actions.watch.state import is_settled, unwatched
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.actions.workspace import Workspace
from pdwizard.base import i18n
from pdwizard.base.background import in_background
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.logs.copies import Copies

_BATCH_SECONDS = 0.1
_EXAM_SECONDS = 30
_NICENESS = 10
_START_CPU_SECONDS = 3
_REACH_BACK = "reach back"
_REFRESH = "refresh"
_COLLECT_LESS = "import gc; gc.set_threshold(20_000)"
"""As the command line does. At the usual 700, a tenth of the start goes on collections that find nothing."""


class Collector:
    def __init__(self, workspace: Workspace, run: Run, copies: Copies, emit: Emit) -> None:
        self._run = run
        self._emit = emit
        self._closed = False
        program = f"{_COLLECT_LESS}; import sys; sys.path[:] = {sys.path!r}; from {__name__} import serve; serve()"
        self._process = subprocess.Popen(
            [sys.executable, "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            env=os.environ | {"MALLOC_ARENA_MAX": "1"},  # With a heap for each thread, a flood makes it creep.
        )
        in_background(self._listen)
        self._send((workspace, run, (copies.folder, copies.most)))

    def reach_back(self) -> None:
        """Fetch the logs' earlier lines too."""
        self._send(_REACH_BACK)

    def refresh(self) -> None:
        """Look at the hosts now, and report in the language that is chosen now."""
        self._send(_REFRESH)

    def close(self) -> None:
        self._closed = True
        self._process.kill()
        self._process.wait()

    def _send(self, message: object) -> None:
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.write(pickle.dumps((i18n.language(), message)))
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                for event in pickle.load(self._process.stdout):
                    self._emit(event)
        if not self._closed:
            self._emit(Changed(unwatched(self._run, _("it is no longer watched; open the dashboard again"))))


def _receive() -> Any:
    language, message = pickle.load(sys.stdin.buffer)
    i18n.choose(language)
    return message


class _Outbox:
    """Holds events between two batches. Only the latest of each kind and subject is worth sending."""

    def __init__(self) -> None:
        self._events: dict[object, Event] = {}
        self._has_events = threading.Condition()

    def put(self, event: Event) -> None:
        subject = getattr(event, "process", None) or getattr(event, "host", None)
        with self._has_events:
            self._events[type(event), subject] = event
            self._has_events.notify()

    def take(self, seconds: float) -> list[Event]:
        with self._has_events:
            self._has_events.wait_for(lambda: self._events, seconds)
            events = list(self._events.values())
            self._events.clear()
        return events


def serve() -> None:
    """Runs in the other process. It ends with its input, so it cannot outlive the dashboard."""
    workspace, run, copies = _receive()
    outbox = _Outbox()
    watcher = Watcher(
        workspace, run, outbox.put, copies=copies, with_cards=True, with_traffic=True, exam_seconds=_EXAM_SECONDS
    )
    with closing(watcher):
        watcher.start()
        in_background(_obey, watcher, outbox)
        in_background(_give_way)
        while True:
            events = [event for event in outbox.take(5) if _is_news(event, run)]
            watcher.raise_if_broken()
            if events:
                sys.stdout.buffer.write(pickle.dumps(events))
                sys.stdout.buffer.flush()
            time.sleep(_BATCH_SECONDS)


def _give_way() -> None:
    """To the keyboard, once it has done more work than a start takes. On a busy machine, that start would crawl."""
    while time.process_time() < _START_CPU_SECONDS:
        time.sleep(0.5)
    with suppress(OSError):
        os.setpriority(os.PRIO_PGRP, 0, _NICENESS)
        Path("/proc/self/autogroup").write_text(str(_NICENESS))  # Between sessions, Linux heeds only this.


def _obey(watcher: Watcher, outbox: _Outbox) -> None:
    with suppress(EOFError, OSError):
        while message := _receive():
            if message == _REACH_BACK:
                watcher.reaching_back = True
            in_background(lambda: outbox.put(Changed(watcher.refresh())))
    os._exit(0)


def _is_news(event: Event, run: Run) -> bool:
    if not isinstance(event, Changed):
        return True
    is_replaced = not event.status.run.is_laid_out_as(run)
    return is_replaced or is_settled(event.status)
