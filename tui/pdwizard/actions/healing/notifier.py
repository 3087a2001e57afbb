"""Hands each incident to the operator's command. A slow or broken command never holds the watch up."""

import json
import os
import queue
import signal
import subprocess
from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import asdict

from pdwizard.actions.healing.incidents import Incident
from pdwizard.base.background import in_background
from pdwizard.base.errors import reason_of
from pdwizard.base.i18n import _

COMMAND_SECONDS = 30
_MOST_WAITING = 100
_LAST_SECONDS = 5


def as_line(incident: Incident) -> str:
    fields = asdict(incident)
    return json.dumps({"time": fields.pop("time"), **fields})


class Notifier:
    def __init__(self, command: str, complain: Callable[[str], None]) -> None:
        self._command = command
        self._complain = complain
        self._waiting: queue.SimpleQueue[Incident | None] = queue.SimpleQueue()
        self._sender = in_background(self._send_all)

    def send(self, incident: Incident) -> None:
        if self._waiting.qsize() < _MOST_WAITING:
            self._waiting.put(incident)
        else:
            self._complain(_("it is {count} events behind, so this one was dropped").format(count=_MOST_WAITING))

    def close(self) -> None:
        """Gives those that wait a moment to go out."""
        self._waiting.put(None)
        wait([self._sender], _LAST_SECONDS)

    def _send_all(self) -> None:
        while incident := self._waiting.get():
            if problem := self._run(as_line(incident)):
                self._complain(problem)

    def _run(self, line: str) -> str:
        """What went wrong, if anything. Its own output is not shown, since it may quote a webhook's address."""
        quiet = subprocess.DEVNULL
        try:
            process = subprocess.Popen(
                self._command, shell=True, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
            )
        except OSError as error:
            return reason_of(error)
        try:
            process.communicate(f"{line}\n".encode(), timeout=COMMAND_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            return _("no reply within {seconds:g} s").format(seconds=COMMAND_SECONDS)
        if process.returncode:
            return _("it exited with code {code}").format(code=process.returncode)
        return ""
