"""Connections to a set of hosts, used from many threads at once."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import closing
from typing import TypeVar

from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError, InputError
from pdwizard.base.i18n import _
from pdwizard.parsers.replies import chatter
from pdwizard.render import container
from pdwizard.render.quoting import framed
from pdwizard.transport import Channel, Transport

T = TypeVar("T")
R = TypeVar("R")
_OPEN_SECONDS, _BEAT_SECONDS = 8, 3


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
        self._users, self._lock = 0, threading.Lock()

    def transport(self, host: Host) -> Transport:
        key = (host.name, host.user, host.port)
        try:
            return self._transports.get(key) or self._transports.setdefault(key, self._connect(host))
        except InputError as error:  # The SSH config has changed since the plan was made.
            raise HostError(f"{error.where}: {error.message}", where=host.label, fix=error.fix) from None

    def open(self, host: Host, script: str, timeout: float = _OPEN_SECONDS) -> Channel:
        """Starts a script, inside the host's container if it has one. What is sent later reaches it on descriptor 3."""
        channel = self.transport(host).open(min(timeout, _OPEN_SECONDS))
        channel.send(framed(container.inside(host, script)).encode())
        return channel

    def stream(self, host: Host, script: str, timeout: float) -> Iterator[bytes]:
        """Its output as it comes. A line goes out every few seconds, by which a script knows that we are still here."""
        with closing(self.open(host, script, timeout)) as channel:
            deadline, beat, end = time.monotonic() + timeout, time.monotonic() + _BEAT_SECONDS, b""
            while (data := channel.receive(max(min(beat, deadline) - time.monotonic(), 0.01))) != b"":
                if time.monotonic() >= deadline:
                    raise self.silent(host, timeout)
                if time.monotonic() >= beat:
                    channel.send(b"\n")
                    beat = time.monotonic() + _BEAT_SECONDS
                end = (end + (data or b""))[-65536:]
                yield data or b""
            if status := channel.status():
                raise refusal(host, status, end)

    def run(self, host: Host, script: str, timeout: float) -> bytes:
        return b"".join(self.stream(host, script, timeout))

    def silent(self, host: Host, seconds: float) -> HostError:
        self.transport(host).reset()
        message = _("no reply within {seconds:g} s").format(seconds=seconds)
        return HostError(message, where=host.label, fix=_("Check the host and the network, then try again."))

    def __enter__(self) -> "Fleet":
        """Its connections stay open until the last user has left."""
        with self._lock:
            self._users += 1
        return self

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._users -= 1
            for transport in [] if self._users else list(self._transports.values()):
                transport.close()


def refusal(host: Host, status: int, output: bytes) -> HostError:
    if host.container and status == container.GONE:
        message = _("the container {name} is not running").format(name=host.container)
        return ContainerGone(message, where=host.label, fix=_("Start it, or name another."))
    if b"No space left on device" in output or b"Disk quota exceeded" in output:
        message = _("the disk that holds ~/.local/state/pdwizard is full")
        return HostError(message, where=host.label, fix=_("Free some space there; old run folders can go."))
    return HostError(chatter(output) or _("exit code {code}").format(code=status), where=host.label)
