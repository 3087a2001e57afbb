"""Paramiko's connection, made quiet when idle and safe to share. Its private parts are used only here."""

import contextlib
import logging
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from typing import Any

import paramiko
from paramiko.agent import AgentSSH
from paramiko.common import MSG_CHANNEL_CLOSE, cMSG_GLOBAL_REQUEST
from paramiko.packet import Packetizer
from paramiko.pkey import PublicBlob

from pdwizard.base.background import in_background
from pdwizard.parsers.terminal import one_line
from pdwizard.transport.certificates import SUFFIX
from pdwizard.transport.patience import Limits, Patience

BROKEN = (OSError, EOFError, paramiko.SSHException)
_Base: Any = paramiko.Transport  # The type stubs leave out what is private.
_CURVE25519, _CURVE25519_OLD_NAME = "curve25519-sha256", "curve25519-sha256@libssh.org"
_POLL_SECONDS = 0.1

# Paramiko logs a traceback for each failed handshake; we report those as errors of our own.
logging.getLogger("paramiko").addHandler(logging.NullHandler())
logging.getLogger("paramiko").propagate = False


class ChannelRefused(paramiko.SSHException):
    pass


class SlowLogin(paramiko.SSHException):
    """The server exchanged keys, and then kept us waiting."""


class _Packetizer(Packetizer):
    last_heard = float("-inf")

    def __init__(self, pipe: Any) -> None:
        super().__init__(pipe)
        self.news = threading.Event()

    def read_message(self) -> Any:
        message = super().read_message()
        self.last_heard = time.monotonic()
        self.news.set()
        return message

    def start_handshake(self, timeout: float) -> None:
        """We keep the time ourselves; paramiko's timer thread would outlive a failed handshake."""


class _Gate:
    """Stands in for one channel's transport, and lets nothing out after that channel's CLOSE.

    Paramiko sends outside the channel's lock, so data can follow a CLOSE, and sshd then drops the whole connection.
    """

    def __init__(self, link: "Link") -> None:
        self._link, self._lock, self._is_shut = link, threading.RLock(), False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._link, name)

    def _send_user_message(self, message: paramiko.Message) -> None:
        with self._lock:
            if not self._is_shut:
                self._is_shut = message.asbytes()[0] == MSG_CHANNEL_CLOSE
                _Base._send_user_message(self._link, message)


class Link(paramiko.Transport):
    _active_check_timeout = None  # The reader sleeps until data comes or `close` wakes it.
    packetizer: _Packetizer

    def __init__(self, pipe: socket.socket | paramiko.Channel, limits: Limits) -> None:
        super().__init__(pipe, packetizer_class=_Packetizer)
        self.banner_timeout = self.auth_timeout = limits.login
        self._limits = limits
        self.key_types = list(self.get_security_options().key_types)
        self.offered_key_types: list[str] = []
        self.farewell = ""
        self._pipe, self._opening = pipe, threading.local()
        self._refusals: dict[int, str] = {}
        security = self.get_security_options()
        if _CURVE25519_OLD_NAME in security.kex and _CURVE25519 not in security.kex:
            # RFC 8731 gave the same exchange its standard name, which paramiko lacks.
            self._kex_info = _Base._kex_info | {_CURVE25519: _Base._kex_info[_CURVE25519_OLD_NAME]}
            security.kex = [_CURVE25519, *security.kex]
        security.kex = sorted(security.kex, key=lambda name: not name.startswith("curve25519"))
        security.ciphers = sorted(security.ciphers, key=lambda name: "-gcm" not in name)

    @property
    def preferred_keys(self) -> tuple[str, ...]:
        return tuple(self.key_types)

    @property
    def last_heard(self) -> float:
        return self.packetizer.last_heard

    def exchange_keys(self, patience: Patience) -> None:
        done = threading.Event()
        self.start_client(done)
        while not done.wait(_POLL_SECONDS) and self.is_active():
            if patience.is_over(self.last_heard):
                raise TimeoutError
        if not self.is_active():
            raise self.get_exception() or EOFError

    @contextlib.contextmanager
    def watched_by_tcp(self) -> Iterator[None]:
        """An sshd that waits for DNS or PAM answers nothing, but its kernel does. That tells it from a dead link."""
        self._set_tcp(TCP_KEEPIDLE=1, TCP_KEEPINTVL=1, TCP_USER_TIMEOUT=int(self._limits.reply * 1000))
        try:
            yield
        finally:
            self._set_tcp()

    def _set_tcp(self, **options: int) -> None:
        if not isinstance(self._pipe, socket.socket) or not hasattr(socket, "TCP_USER_TIMEOUT"):
            return
        with contextlib.suppress(OSError):  # It is closed, or leads to a ProxyCommand.
            self._pipe.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, bool(options))
            for name, value in ({"TCP_USER_TIMEOUT": 0} | options).items():
                self._pipe.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)

    def ping(self) -> None:
        """What ssh sends for ServerAliveInterval. Any answer will do, and a refusal is the usual one."""
        message = paramiko.Message()
        message.add_byte(cMSG_GLOBAL_REQUEST)
        message.add_string("keepalive@openssh.com")
        message.add_boolean(True)
        _Base._send_user_message(self, message)

    def await_service(self) -> None:
        """Sshd accepts a login first, and only then runs PAM's session modules. It serves nothing until they end."""
        deadline = time.monotonic() + self._limits.login
        self.packetizer.news.clear()
        self.ping()
        while not self.packetizer.news.wait(_POLL_SECONDS):
            if not self.is_active():
                raise self.get_exception() or EOFError
            if time.monotonic() > deadline:
                raise SlowLogin

    def tunnel(self, to: tuple[str, int], patience: Patience) -> paramiko.Channel:
        # What this link carries for others says nothing of the host at the far end.
        return _opened(lambda: self._channel(to), patience.is_over)

    def session(self, command: str) -> paramiko.Channel:
        def start() -> paramiko.Channel:
            channel = self._channel(None)
            channel.set_combine_stderr(True)
            channel.exec_command(command)
            return channel

        patience = Patience(self._limits.reply, self._limits.login)
        return _opened(start, lambda: patience.is_over(self.last_heard))

    def _channel(self, to: tuple[str, int] | None) -> paramiko.Channel:
        self._opening.number = None
        kind = "direct-tcpip" if to else "session"
        try:
            channel = self.open_channel(kind, to, ("127.0.0.1", 0), timeout=self._limits.login)
        except paramiko.SSHException:
            # Paramiko keeps one error for all threads, and drops the server's reason.
            if (reason := self._refusals.pop(self._opening.number, None)) is not None:
                raise ChannelRefused(reason) from None
            if self.is_active():
                raise TimeoutError from None
            raise
        channel.transport = _Gate(self)  # type: ignore[assignment]
        return channel

    def close(self) -> None:
        with contextlib.suppress(*BROKEN):
            if isinstance(self._pipe, socket.socket):
                self._pipe.shutdown(socket.SHUT_RDWR)
            else:
                self._pipe.close()
        self.settle(1)
        with contextlib.suppress(*BROKEN):
            super().close()

    def settle(self, seconds: float) -> None:
        """Waits for a reader that is on its way out."""
        with contextlib.suppress(RuntimeError):  # It has not started, or it is this thread.
            self.join(seconds)

    def _next_channel(self) -> int:
        self._opening.number = number = int(_Base._next_channel(self))
        return number

    def _parse_channel_open_failure(self, message: paramiko.Message) -> None:
        fields = paramiko.Message(message.get_remainder())
        number, _code = fields.get_int(), fields.get_int()
        self._refusals[number] = one_line(fields.get_binary().decode(errors="replace"))
        _Base._parse_channel_open_failure(self, message)

    def _parse_kex_init(self, message: paramiko.Message) -> None:
        fields = paramiko.Message(message.get_remainder())
        _cookie, _exchanges, self.offered_key_types = fields.get_bytes(16), fields.get_list(), fields.get_list()
        _Base._parse_kex_init(self, message)

    def _parse_disconnect(self, message: paramiko.Message) -> None:
        _code, self.farewell = message.get_int(), one_line(message.get_binary().decode(errors="replace"))


def agent_keys(connection: socket.socket) -> list[paramiko.PKey]:
    """Lists the keys of the agent on this socket. Paramiko's public `Agent` knows only $SSH_AUTH_SOCK."""
    agent: Any = AgentSSH()
    agent._connect(connection)
    for key in agent.get_keys():
        if key.name.endswith(SUFFIX):  # Paramiko would offer the bare key under the certificate's name.
            key.public_blob = PublicBlob(key.name, key.blob)
            key.inner_key = None
    return list(agent.get_keys())


def _opened(open_channel: Callable[[], paramiko.Channel], give_up: Callable[[], bool]) -> paramiko.Channel:
    """On another thread, because paramiko's own waits have a fixed limit or none."""
    opening = in_background(open_channel)
    while not futures.wait([opening], _POLL_SECONDS).done:
        if give_up():
            opening.add_done_callback(_close_latecomer)
            raise TimeoutError
    return opening.result()


def _close_latecomer(opening: futures.Future[paramiko.Channel]) -> None:
    with contextlib.suppress(*BROKEN):
        opening.result().close()
