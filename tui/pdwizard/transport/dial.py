"""A stream of bytes to an SSH server: over TCP, or through a ProxyCommand."""

import contextlib
import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any


class Resources:
    """Like an ExitStack, but any thread may close it, and what is added afterwards is closed at once."""

    def __init__(self) -> None:
        self.closed = threading.Event()
        self._lock = threading.RLock()
        self._stack = contextlib.ExitStack()

    def add(self, close: Callable[[], object]) -> None:
        with self._lock:
            self._stack.callback(close)
            if self.closed.is_set():
                self._stack.close()
                raise ConnectionAbortedError

    def clear(self) -> None:
        with self._lock:
            self._stack.close()

    def close(self) -> None:
        self.closed.set()
        self.clear()


def dial(hostname: str, port: int, deadline: float, resources: Resources) -> socket.socket:
    addresses = _look_up(hostname, port, deadline)
    failure: OSError = TimeoutError()
    for number, (family, kind, protocol, _name, address) in enumerate(addresses):
        try:
            connection = _kept(socket.socket(family, kind, protocol), resources)
            connection.settimeout(max((deadline - time.monotonic()) / (len(addresses) - number), 0.1))
            connection.connect(address)
        except OSError as error:
            failure = error
            continue
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection
    raise failure


def _kept(connection: socket.socket, resources: Resources) -> socket.socket:
    def close() -> None:
        with connection, contextlib.suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)  # Closing alone wakes nobody who waits on it.

    resources.add(close)
    return connection


def _look_up(hostname: str, port: int, deadline: float) -> Sequence[Any]:
    """A name is looked up on a thread, because the resolver takes no time limit."""
    with contextlib.suppress(OSError, UnicodeError):
        return socket.getaddrinfo(hostname, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)
    outcome: list[Sequence[Any] | OSError] = []

    def attempt() -> None:
        try:
            outcome.append(socket.getaddrinfo(hostname, port, type=socket.SOCK_STREAM))
        except (OSError, UnicodeError) as error:
            outcome.append(error if isinstance(error, OSError) else OSError(str(error)))

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(deadline - time.monotonic())
    result = outcome[0] if outcome else TimeoutError()
    if isinstance(result, OSError):
        raise result
    return result


def spawn(command: Sequence[str], complaints: int, resources: Resources) -> socket.socket:
    ours, theirs = socket.socketpair()
    with theirs:
        _kept(ours, resources)
        ends = theirs.fileno()
        proxy = subprocess.Popen(command, stdin=ends, stdout=ends, stderr=complaints, start_new_session=True)

    def end() -> None:
        with contextlib.suppress(OSError):
            os.killpg(proxy.pid, signal.SIGKILL)  # It may be a script with children.
        proxy.wait()

    resources.add(end)
    return ours
