"""Paramiko's connection, made quiet when idle and safe to share. Its private parts are overridden only here."""

import contextlib
import logging
import socket
import threading
from typing import Any

import paramiko
from paramiko.common import MSG_CHANNEL_CLOSE
from paramiko.packet import Packetizer

from pdwizard.parsers.terminal import one_line

CONNECT_SECONDS = 7
BROKEN = (OSError, EOFError, paramiko.SSHException)
_Base: Any = paramiko.Transport  # The type stubs leave out what is private.

# Paramiko logs a traceback for each failed handshake; we report those as errors of our own.
logging.getLogger("paramiko").addHandler(logging.NullHandler())
logging.getLogger("paramiko").propagate = False


class ChannelRefused(paramiko.SSHException):
    pass


class _Packetizer(Packetizer):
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

    def __init__(self, pipe: socket.socket | paramiko.Channel) -> None:
        super().__init__(pipe, packetizer_class=_Packetizer)
        self.key_types = list(self.get_security_options().key_types)
        self.offered_key_types: list[str] = []
        self.farewell = ""
        self._pipe, self._opening = pipe, threading.local()
        self._refusals: dict[int, str] = {}
        security = self.get_security_options()
        security.kex = sorted(security.kex, key=lambda name: not name.startswith("curve25519"))
        security.ciphers = sorted(security.ciphers, key=lambda name: "-gcm" not in name)

    @property
    def preferred_keys(self) -> tuple[str, ...]:
        return tuple(self.key_types)

    def channel(self, timeout: float, to: tuple[str, int] | None = None) -> paramiko.Channel:
        """A session, or a tunnel `to` an address."""
        self._opening.number = None
        try:
            channel = self.open_channel("direct-tcpip" if to else "session", to, ("127.0.0.1", 0), timeout=timeout)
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
