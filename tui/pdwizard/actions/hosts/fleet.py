"""Connections to a set of hosts, used from many threads at once."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import closing, suppress
from typing import TypeVar

from pdwizard.actions.hosts.shell import Shell, refusal
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError, InputError
from pdwizard.base.i18n import _
from pdwizard.transport import NoFreeSession, Transport

_END_BYTES = 1 << 16
T = TypeVar("T")
R = TypeVar("R")


def each(items: Sequence[T], work: Callable[[T], R]) -> Iterator[tuple[T, R | HostError]]:
    """Work on all at once, and yield each result as it comes. One host's failure is only that host's."""
    futures = {in_background(work, item): item for item in items}
    for future in as_completed(futures):
        error = future.exception()
        yield futures[future], error if isinstance(error, HostError) else future.result()


class Fleet:
    def __init__(self, connect: Callable[[Host], Transport]) -> None:
        self._connect = connect
        self._transports: dict[object, Transport] = {}
        self._idle: dict[Transport, list[Shell]] = defaultdict(list)
        self._users, self._lock = 0, threading.Lock()

    def transport(self, host: Host) -> Transport:
        key = (host.name, host.user, host.port)
        try:
            return self._transports.get(key) or self._transports.setdefault(key, self._connect(host))
        except InputError as error:  # The SSH config has changed since the plan was made.
            raise HostError(f"{error.where}: {error.message}", where=host.label, fix=error.fix) from None

    def open(self, host: Host, script: str) -> Shell:
        """Starts a script, inside the host's container if it has one. What is sent later reaches it on descriptor 3."""
        shell = self._shell(host)
        shell.start(host, script)
        return shell

    def open_direct(self, host: Host, script: str) -> Shell:
        """As `open`, in a shell of its own, so that any bytes reach the script at the link's speed."""
        shell = self._shell(host, is_direct=True)
        shell.start(host, script)
        return shell

    def _shell(self, host: Host, *, is_direct: bool = False) -> Shell:
        """On a host with no free session, a shell that is kept may come free before any session does."""
        transport = self.transport(host)
        idle = self._idle[transport]
        deadline = time.monotonic() + transport.limits.login
        while time.monotonic() < deadline:
            if shell := _take_ready(idle):
                if not is_direct:
                    return shell
                shell.discard()
            with suppress(NoFreeSession):
                return Shell(transport, transport.open(0.2), None if is_direct else idle.append)
        raise HostError(
            _("no SSH session came free within {seconds:g} s").format(seconds=transport.limits.login),
            where=host.label,
            fix=_("Try again when less is running on it, and check MaxSessions in its sshd_config."),
        )

    def stream(self, host: Host, script: str, timeout: float) -> Iterator[bytes]:
        """Its output as it comes. The login does not count towards `timeout`."""
        with closing(self.open(host, script)) as shell:
            deadline, end = time.monotonic() + timeout, b""
            while (data := shell.receive(1)) != b"":
                if time.monotonic() >= deadline:
                    raise shell.silent(host, timeout)
                end = (end + (data or b""))[-_END_BYTES:]
                yield data or b""
            if status := shell.status():
                raise refusal(host, status, _whole_lines(end))

    def run(self, host: Host, script: str, timeout: float) -> bytes:
        return b"".join(self.stream(host, script, timeout))

    def __enter__(self) -> "Fleet":
        """Its connections stay open until the last user has left."""
        with self._lock:
            self._users += 1
        return self

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._users -= 1
            if self._users:
                return
            for transport in list(self._transports.values()):
                while shell := _take_ready(self._idle[transport]):
                    shell.discard()
                transport.close()


def _whole_lines(end: bytes) -> bytes:
    """A report that has lost its start would be shown as a complaint, with its text unmasked."""
    if len(end) < _END_BYTES:
        return end
    return end.partition(b"\n")[2]


def _take_ready(idle: list[Shell]) -> Shell | None:
    with suppress(IndexError):
        while not (shell := idle.pop()).is_ready():
            shell.discard()
        return shell
    return None
