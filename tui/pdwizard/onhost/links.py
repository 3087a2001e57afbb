"""Tries the way to another host: a connection, the largest packet, and a stream."""

from __future__ import annotations

import errno
import json
import os
import select
import socket
import struct
import time
from contextlib import suppress
from typing import Any

from pdwizard.onhost.session import on_thread
from pdwizard.onhost.sockets import bound, reason

_REPLY_SECONDS = 4
_WARM_UP_SHARE = 0.4
_BURST_BYTES = 1 << 16
"""Several full packets, and no load."""
_SMALL_PACKET = 256
_LARGEST_PACKET = 16_000
_NO_FRAGMENTS = 2
_OPTIONS = {socket.AF_INET: (socket.IPPROTO_IP, 14, 10, 28), socket.AF_INET6: (socket.IPPROTO_IPV6, 24, 23, 48)}
"""The level, Linux's numbers for the options MTU and MTU_DISCOVER, and the bytes of a datagram's headers."""


def listen(address: str, token: str) -> int:
    """Answers those who know the token, for as long as we run. Returns the port."""
    listener = bound(address)
    listener.listen(16)
    datagrams = bound(address, kind=socket.SOCK_DGRAM)
    on_thread(_acknowledge, datagrams, token.encode())
    on_thread(_accept, listener, datagrams.getsockname()[1], token.encode())
    return int(listener.getsockname()[1])


def _acknowledge(datagrams: socket.socket, token: bytes) -> None:
    while True:
        with suppress(OSError):
            data, sender = datagrams.recvfrom(_LARGEST_PACKET)
            if data.startswith(token):
                datagrams.sendto(b"%d" % len(data), sender)


def _accept(listener: socket.socket, datagram_port: int, token: bytes) -> None:
    while True:
        with suppress(OSError):
            on_thread(_answer, listener.accept()[0], datagram_port, token)


def _answer(link: socket.socket, datagram_port: int, token: bytes) -> None:
    link.settimeout(_REPLY_SECONDS * 4)
    with link, link.makefile("rb") as reader, suppress(OSError, ValueError):
        if reader.read(len(token)) != token:
            return
        _send(link, {"mtu": _mtu(link), "port": datagram_port})
        reader.read(_BURST_BYTES)
        _send(link, {})
        seconds = float(reader.readline(32))
        _receive_for(link, seconds * _WARM_UP_SHARE)
        _send(link, _receive_for(link, seconds))
        _receive_for(link, _REPLY_SECONDS)  # To close with data unread could lose that answer.


def _receive_for(link: socket.socket, seconds: float) -> float:
    """Bits a second."""
    buffer = bytearray(1 << 20)
    began, count = time.monotonic(), 0
    while time.monotonic() - began < seconds:
        size = link.recv_into(buffer)
        if not size:
            break
        count += size
    return 8 * count / (time.monotonic() - began)


def _send(link: socket.socket, value: object) -> None:
    link.sendall(json.dumps(value).encode() + b"\n")


def _mtu(link: socket.socket) -> int:
    level, option, _discovery, _headers = _OPTIONS[link.family]
    return link.getsockopt(level, option)


def ssh_ports() -> list[int]:
    """The one by which the client came, if it came by SSH."""
    return [int(port) for port in os.environ.get("SSH_CONNECTION", "").split()[3:4]]


def knock(address: str, port: int) -> str:
    """Why no connection was made; empty if one was."""
    try:
        socket.create_connection((address, port), _REPLY_SECONDS).close()
    except OSError as error:
        return reason(error)
    return ""


def measure(address: str, port: int, token: str, seconds: float) -> dict[str, Any]:
    """With no `seconds`, it sends no stream. The result has what was learnt before any step that failed."""
    found: dict[str, Any] = {}
    try:
        with socket.create_connection((address, port), _REPLY_SECONDS) as link, link.makefile("rb") as reader:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # Nothing trails after.
            link.sendall(token.encode())
            theirs = json.loads(reader.readline())
            found.update(mtu=_mtu(link), their_mtu=theirs["mtu"])
            found["largest"] = _largest_packet(link, theirs["port"], token, min(found["mtu"], theirs["mtu"]))
            link.sendall(bytes(_BURST_BYTES))
            json.loads(reader.readline())
            found["carries_bursts"] = True
            if seconds:
                link.sendall(b"%f\n" % seconds)
                _stream(link, seconds + _REPLY_SECONDS)
                found["bits_per_second"] = json.loads(reader.readline())
    except (OSError, ValueError) as error:
        found["error"] = reason(error)
    return found


def _stream(link: socket.socket, most_seconds: float) -> None:
    """Until the other end gives its figure."""
    data = bytes(1 << 20)
    deadline = time.monotonic() + most_seconds
    while time.monotonic() < deadline:
        readable, writable, _broken = select.select([link], [link], [], 0.1)
        if readable:
            return
        if writable:
            link.send(data)


def _largest_packet(link: socket.socket, port: int, token: str, mtu: int) -> int | None:
    """The largest that arrives, if larger ones vanish. None if all do arrive, or no datagram does."""
    level, _option, discovery, headers = _OPTIONS[link.family]

    def arrives(size: int, seconds: float) -> bool:
        payload = token.encode().ljust(size - headers)
        for _try in range(3):
            probe.send(payload)
            while select.select([probe], [], [], seconds)[0]:
                if int(probe.recv(32)) == len(payload):
                    return True
        return False

    with socket.socket(link.family, socket.SOCK_DGRAM) as probe:
        probe.setsockopt(level, discovery, _NO_FRAGMENTS)
        passing, lost = _SMALL_PACKET, min(mtu, _LARGEST_PACKET)
        try:
            probe.connect((link.getpeername()[0], port, *link.getpeername()[2:]))
            if arrives(lost, 0.3) or not arrives(passing, 0.3) or arrives(lost, 0.3):
                return None
            while lost - passing > 1:
                size = (passing + lost) // 2
                if arrives(size, 0.04):
                    passing = size
                else:
                    lost = size
        except OSError as error:
            # A router has told the kernel of a smaller MTU, which TCP then follows; or datagrams are refused.
            if error.errno in (errno.EMSGSIZE, errno.ECONNREFUSED, errno.EHOSTUNREACH, errno.EPERM, errno.EACCES):
                return None
            raise
    return passing
