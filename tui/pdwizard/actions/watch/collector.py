"""Runs a `Watcher` in a process of its own. In a flood its threads would otherwise starve the keyboard."""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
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


class Collector:
    def __init__(self, workspace: Workspace, run: Run, copies: Copies, emit: Emit) -> None:
        self._run, self._emit, self._closed = run, emit, False
        self._process = subprocess.Popen(
            [sys.executable, "-c", f"import sys; sys.path[:] = {sys.path!r}; from {__name__} import serve; serve()"],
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
        self._send("reach back")

    def refresh(self) -> None:
        """Look at the hosts now, and report in the language that is chosen now."""
        self._send("refresh")

    def close(self) -> None:
        self._closed = True
        self._process.terminate()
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


def serve() -> None:
    """The other process. It ends with its input, so it cannot outlive the dashboard."""
    waiting: dict[object, Event] = {}
    woken = threading.Condition()

    def emit(event: Event) -> None:
        with woken:  # Only the latest of each kind is worth sending.
            waiting[type(event), getattr(event, "process", None) or getattr(event, "host", None)] = event
            woken.notify()

    def obey() -> None:
        with suppress(EOFError, OSError):
            while message := _receive():
                watcher.reaching_back |= message == "reach back"
                in_background(lambda: emit(Changed(watcher.refresh())))
        os._exit(0)

    with suppress(OSError):
        os.nice(10)
    workspace, run, copies = _receive()
    with closing(Watcher(workspace, run, emit, copies=copies, with_cards=True)) as watcher:
        watcher.start()
        in_background(obey)
        while True:
            with woken:
                woken.wait_for(lambda: waiting, 5)
                events = [
                    one
                    for one in waiting.values()
                    if not isinstance(one, Changed) or is_settled(one.status) or one.status.run.id != run.id
                ]
                waiting.clear()
            watcher.raise_if_broken()
            if events:
                sys.stdout.buffer.write(pickle.dumps(events))
                sys.stdout.buffer.flush()
            time.sleep(_BATCH_SECONDS)
