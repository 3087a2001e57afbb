"""Opens bash on a host: on this machine, or over SSH."""

from typing import Protocol

from pdwizard.transport.patience import Limits


class NoFreeSession(Exception):
    """The host has as many sessions open as it allows."""


class Channel(Protocol):
    """One `bash -s`, with its error output merged. Every method but `close` raises `HostError` if the host is lost."""

    def send(self, data: bytes) -> None: ...

    def receive(self, timeout: float) -> bytes | None:
        """What has come; empty once bash has ended, and None if nothing came in time."""

    def ping(self) -> None:
        """Asks the link, not bash, for a sign of life, and does not wait for it."""

    def heard_since(self, moment: float) -> bool:
        """Whether anything at all has come over the link since this `time.monotonic()`."""

    def status(self) -> int:
        """Bash's exit code, once it has ended."""

    def close(self) -> None: ...


class Transport(Protocol):
    limits: Limits

    def connect(self) -> None:
        """Logs in, unless it has, and opens no session."""

    def open(self, timeout: float) -> Channel:
        """Connects first if need be, then waits up to `timeout` for a free session. Safe to call from many threads."""

    def reset(self) -> None:
        """The link has gone silent: drop it, so that the next `open` connects afresh."""

    def close(self) -> None: ...
