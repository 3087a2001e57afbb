"""Opens bash on a host: on this machine, or over SSH."""

from typing import Protocol


class Channel(Protocol):
    """One `bash -s`, with its error output merged. Every method but `close` raises `HostError` if the host is lost."""

    def send(self, data: bytes) -> None: ...

    def receive(self, timeout: float) -> bytes | None:
        """What has come; empty once bash has ended, and None if nothing came in time."""

    def status(self) -> int:
        """Bash's exit code, once it has ended."""

    def close(self) -> None: ...


class Transport(Protocol):
    def open(self, timeout: float) -> Channel:
        """Connects first if need be. Safe to call from many threads."""

    def reset(self) -> None:
        """The link has gone silent: drop it, so that the next `open` connects afresh."""

    def close(self) -> None: ...
