"""Listening on the fabric address."""

from __future__ import annotations

import ipaddress
import socket
from typing import Any

from pdwizard.onhost.session import Refusal


def listening_place(address: str, port: int) -> tuple[socket.AddressFamily, Any]:
    """Debian gives a host's own name a loopback address, where the others would not find it."""
    family, _kind, _protocol, _name, place = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
    if place[0] != address and address != "localhost" and ipaddress.ip_address(place[0]).is_loopback:
        return socket.AF_INET, ("", port)
    return family, place


def bound(address: str, port: int = 0, kind: socket.SocketKind = socket.SOCK_STREAM) -> socket.socket:
    try:
        family, place = listening_place(address, port)
        listener = socket.socket(family, kind)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, kind == socket.SOCK_STREAM)
        listener.bind(place)
    except OSError as error:
        raise Refusal("listen", error.strerror) from None
    return listener


def reason(error: BaseException) -> str:
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
