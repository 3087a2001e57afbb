"""Calls the functions of `onhost/` on a host. The process there lasts only while we keep it company."""

import itertools
import json
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.hosts.shell import refusal
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError, PdwizardError
from pdwizard.base.facts import Output
from pdwizard.base.i18n import _
from pdwizard.onhost import commands
from pdwizard.onhost.session import MARK
from pdwizard.render.agent import HOST_MODULES, NO_PYTHON, modules

P = ParamSpec("P")
R = TypeVar("R")
_SILENCE_SECONDS = 12  # Of the link.
_STALL_SECONDS = 60  # Of the agent, which beats twice a second.
_START_SECONDS = 300  # The vendor's set_env.sh imports torch twice.
_PARTING_SECONDS = 5
_KEPT_BYTES = 1 << 16


class Refused(HostError):
    """The agent still runs, but could not do that. Its caller may word each `kind` better."""

    def __init__(self, host: Host, kind: str, detail: str, path: str = "") -> None:
        reason = _(detail) if kind == "system" else detail
        super().__init__(f"{path}: {reason}" if path else reason, where=host.label)
        self.kind = kind
        self.detail = detail


class NoPython(HostError):
    """No interpreter there is new enough, or has the package that was asked for."""


class Cancelled(PdwizardError):
    """Not a host's fault, so it ends the whole work."""

    def __init__(self) -> None:
        super().__init__(_("Interrupted."))


class Agent:
    """Safe to call from many threads."""

    def __init__(self, fleet: Fleet, host: Host, script: str, names: Sequence[str]) -> None:
        self.host = host
        self.meters: dict[str, int] = {}
        self.read_block: Callable[[int, int, int], bytes] = lambda _number, _offset, _size: b""
        """Gives the agent a piece of a file of this machine's."""
        self._calls: dict[int, Future[Any]] = {}
        self._ids = itertools.count()
        self._lock = threading.Lock()
        self._end: PdwizardError | None = None
        self._shell = fleet.open_direct(host.outside, script)
        self._listening = in_background(self._listen)
        self._send(modules(names))

    def call(self, function: Callable[P, R], *arguments: P.args, **options: P.kwargs) -> R:
        answer: Future[R] = Future()
        with self._lock:
            if self._end:
                raise self._end
            number = next(self._ids)
            self._calls[number] = answer
        name = {"module": function.__module__, "function": function.__name__}
        self._send({"id": number, **name, "arguments": arguments, "options": options})
        return answer.result()

    def run(self, seconds: float, *words: object) -> Output:
        return Output(**self.call(commands.run, list(map(str, words)), seconds))

    def close(self) -> None:
        """Returns once it has tidied up, unless the link is gone; it then does so by itself."""
        self._fail(Cancelled())
        in_background(self._send, {"leave": True})
        wait([self._listening], _PARTING_SECONDS)
        self._shell.discard()

    def _send(self, value: object, data: bytes = b"") -> None:
        self._shell.send_bytes(json.dumps(value).encode() + b"\n" + data)

    def _fail(self, error: PdwizardError) -> None:
        with self._lock:
            self._end = self._end or error
            while self._calls:
                self._calls.popitem()[1].set_exception(self._end)

    def _listen(self) -> None:
        try:
            self._take_reports()
        except HostError as error:
            self._fail(error)
        finally:
            self._fail(HostError(_("pdwizard's process there has ended"), where=self.host.label))

    def _take_reports(self) -> None:
        unread = noise = b""
        patience = _START_SECONDS
        while data := self._shell.wait(self.host, time.monotonic() + patience, _SILENCE_SECONDS):
            *lines, unread = (unread + data).split(b"\n")
            for line in filter(None, lines):
                if line.startswith(MARK.encode()):
                    patience = _STALL_SECONDS
                    self._take(json.loads(line[len(MARK) :]))
                else:
                    noise = noise[-_KEPT_BYTES:] + line + b"\n"
        if data is None:
            raise self._shell.silent(self.host, patience)
        status = self._shell.status()
        if status == NO_PYTHON:
            fix = _("Install python3 there, or name an interpreter with --python.")
            raise NoPython(_("it has no Python 3.7 or later"), where=self.host.label, fix=fix)
        if status > 0 and patience == _START_SECONDS:
            raise refusal(self.host, status, noise + unread)

    def _take(self, report: dict[str, Any]) -> None:
        if "meters" in report:
            self.meters = report["meters"]
        elif "block" in report:
            in_background(self._send_block, report["ticket"], *report["block"])
        else:
            self._answer(report)

    def _answer(self, report: dict[str, Any]) -> None:
        with self._lock:
            answer = self._calls.pop(report.pop("id"), None)
        if answer and "result" in report:
            answer.set_result(report["result"])
        elif answer:
            answer.set_exception(Refused(self.host, **report))

    def _send_block(self, ticket: int, number: int, offset: int, size: int) -> None:
        block = b""
        with suppress(OSError):
            block = self.read_block(number, offset, size)
        self._send({"ticket": ticket, "bytes": len(block)}, block)


class Agents:
    """One for each script on each host. Closing them, from any thread, makes every call raise `Cancelled`."""

    def __init__(self, fleet: Fleet, names: Sequence[str] = HOST_MODULES) -> None:
        """`names` are the modules that each is sent."""
        self.fleet = fleet
        self._names = names
        self._agents: dict[tuple[Host, str], Future[Agent]] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def on(self, host: Host, script: str, fleet: Fleet | None = None) -> Agent:
        with self._lock:
            if self._is_closed:
                raise Cancelled
            if (host, script) not in self._agents:
                self._agents[host, script] = in_background(Agent, fleet or self.fleet, host, script, self._names)
            starting = self._agents[host, script]
        return starting.result()

    def dismiss(self, host: Host, script: str) -> None:
        with self._lock:
            starting = self._agents.pop((host, script), None)
        if starting:
            _close(starting)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        wait([in_background(_close, starting) for starting in self._agents.values()], _PARTING_SECONDS + 1)


def _close(starting: Future[Agent]) -> None:
    if starting.exception() is None:
        starting.result().close()
