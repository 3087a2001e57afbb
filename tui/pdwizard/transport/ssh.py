"""A host over SSH. An unknown host key is raised for a front end to ask about; secrets come from `Credentials`."""

import contextlib
import threading
import time
import weakref

import paramiko

from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.transport import NoFreeSession
from pdwizard.transport.connection import Connection
from pdwizard.transport.credentials import Credentials
from pdwizard.transport.link import BROKEN, ChannelRefused, Link
from pdwizard.transport.patience import CONNECT_SECONDS
from pdwizard.transport.ssh_config import Target

MAX_SESSIONS = 10  # sshd's default.
_PAUSE_SECONDS = 0.1


class SshChannel:
    def __init__(self, link: Link, channel: paramiko.Channel, label: str, places: threading.Semaphore) -> None:
        self._link, self._channel, self._label = link, channel, label
        self._leave = weakref.finalize(self, places.release)  # Once, and even if nobody closes it.

    def send(self, data: bytes) -> None:
        with contextlib.suppress(*BROKEN):  # `receive` will tell.
            self._channel.settimeout(CONNECT_SECONDS)
            self._channel.sendall(data)

    def receive(self, timeout: float) -> bytes | None:
        self._channel.settimeout(timeout)
        try:
            return self._channel.recv(1 << 20)
        except TimeoutError:
            return None
        except BROKEN:
            raise _lost(self._label) from None

    def ping(self) -> None:
        with contextlib.suppress(*BROKEN):  # `receive` will tell.
            self._link.ping()

    def heard_since(self, moment: float) -> bool:
        return self._link.last_heard >= moment

    def status(self) -> int:
        if (status := self._channel.recv_exit_status()) < 0:
            self._link.settle(0.2)  # A dying link ends its channels before it counts as inactive.
            if not self._link.is_active():
                raise _lost(self._label)
        return status

    def close(self) -> None:
        with contextlib.suppress(*BROKEN):
            self._channel.close()
        self._leave()


def _lost(label: str) -> HostError:
    return HostError(
        _("the connection was lost"), where=label, fix=_("Check the host and the network, then try again.")
    )


class SshTransport:
    def __init__(self, target: Target, credentials: Credentials) -> None:
        self._target, self._credentials = target, credentials
        self.limits = target.limits
        self._lock = threading.Lock()
        self._connection: Connection | None = None
        self._places = threading.Semaphore(MAX_SESSIONS)

    def connect(self) -> None:
        connection, _places = self._current()
        connection.link()

    def _current(self) -> tuple[Connection, threading.Semaphore]:
        """The connection, or a new one if the last is spent, with its count of free sessions."""
        with self._lock:
            if self._connection is None or self._connection.is_spent:
                if self._connection:
                    self._connection.close()
                self._connection = Connection(self._target, self._credentials)
                self._places = threading.Semaphore(MAX_SESSIONS)
            return self._connection, self._places

    def open(self, timeout: float) -> SshChannel:
        """The time that connecting takes, questions included, does not count towards `timeout`."""
        connection, places = self._current()
        link = connection.link()
        deadline = time.monotonic() + timeout
        while link.is_active():
            if places.acquire(timeout=_PAUSE_SECONDS):
                try:
                    return SshChannel(link, link.session("bash -s"), self._target.label, places)
                except ChannelRefused:  # Its limit is lower, or it still counts a session that we have closed.
                    places.release()
                    time.sleep(_PAUSE_SECONDS)
                except BROKEN as error:
                    places.release()
                    if isinstance(error, TimeoutError):
                        connection.distrust_jumps()
                        link.close()
                    break
            if time.monotonic() >= deadline:
                raise NoFreeSession
        raise _lost(self._target.label)

    def reset(self) -> None:
        if connection := self._connection:
            connection.distrust_jumps()
        self.close()

    def close(self) -> None:
        with self._lock:
            connection, self._connection = self._connection, None
        if connection:
            connection.close()
