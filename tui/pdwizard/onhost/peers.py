"""Files from host to host, by HTTPS with ranges. Each end must show this run's certificate."""

from __future__ import annotations

import http.client
import os
import re
import socket
import ssl
import time
from contextlib import ExitStack, closing, suppress
from http.server import BaseHTTPRequestHandler
from typing import Any, Iterator

from pdwizard.onhost.session import Refusal, on_thread
from pdwizard.onhost.shelves import CHUNK_BYTES, Shelf, shelves
from pdwizard.onhost.sockets import bound, reason

_REPLY_SECONDS = 8
_PATIENCE_SECONDS = 25
_READER_SECONDS = 120
"""How long a host may take over one chunk, as when its disk is flushing."""
_UNFED = 502
"""It could not reach those before it. Were each host to find that out again, a long chain would take long to fail."""
_listeners: list[socket.socket] = []


def _context(protocol: ssl._SSLMethod, secret: dict[str, str]) -> ssl.SSLContext:
    """OpenSSL takes a key only from a path. A pipe has one, and keeps the key off the disk."""
    context = ssl.SSLContext(protocol)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_REQUIRED
    context.load_verify_locations(cadata=secret["certificate"])
    with ExitStack() as stack:
        paths = []
        for text in (secret["certificate"], secret["key"]):
            reading, writing = os.pipe()
            stack.callback(os.close, reading)
            with open(writing, "w") as pipe:
                pipe.write(text)
            paths.append(f"/proc/self/fd/{reading}")
        context.load_cert_chain(*paths)
    return context


class _Handler(BaseHTTPRequestHandler):
    timeout = _READER_SECONDS

    def do_GET(self) -> None:
        asked = re.fullmatch(r"/(\w+)/(\d+) bytes=(\d+)-", f"{self.path} {self.headers['Range']}")
        if not (asked and asked[1] in shelves):
            self.send_error(404)
            return
        shelf, number = shelves[asked[1]], int(asked[2])
        if not shelf.will_have(number):
            self.send_error(_UNFED if getattr(shelf.failure, "kind", "") in ("no-peer", "no-feeder") else 404)
            return
        self.send_response(206)
        self.end_headers()
        for chunk in shelf.follow(number, int(asked[3])):
            self.wfile.write(chunk)


def offer(address: str, port: int, secret: dict[str, str]) -> int:
    """Serves this host's shelves until `withdraw`. Returns the port."""
    if not _listeners:
        listener = bound(address, port)
        listener.listen(128)
        _listeners.append(listener)
        on_thread(_accept, listener, _context(ssl.PROTOCOL_TLS_SERVER, secret))
    return int(_listeners[0].getsockname()[1])


def withdraw() -> None:
    while _listeners:
        with _listeners.pop() as listener:
            listener.shutdown(socket.SHUT_RDWR)


def _accept(listener: socket.socket, context: ssl.SSLContext) -> None:
    while listener in _listeners:
        with suppress(OSError):
            on_thread(_serve, context, *listener.accept())


def _serve(context: ssl.SSLContext, connection: socket.socket, caller: Any) -> None:
    connection.settimeout(_REPLY_SECONDS)
    with connection, suppress(OSError), context.wrap_socket(connection, server_side=True) as secure:
        _Handler(secure, caller, None)  # type: ignore[arg-type]
        secure.unwrap()  # Some builds of Python take a bare end of the stream for an error.


class _GivenUp(http.client.HTTPException):
    """The peer answers, and will not have that file."""


class Peers:
    """The hosts before this one in the chain, the nearest first. One that fails is passed over."""

    def __init__(self, peers: list[dict[str, Any]], secret: dict[str, str]) -> None:
        self._peers = peers
        self._context = _context(ssl.PROTOCOL_TLS_CLIENT, secret)
        self._failures: dict[str, str] = {}
        self._given_up: set[str] = set()

    def chunks(self, shelf: Shelf, number: int, offset: int) -> Iterator[bytes]:
        answered = time.monotonic()
        while offset < shelf.size(number) and not shelf.failure:
            peer = self._nearest()
            try:
                for chunk in self._get(peer, number, offset):
                    offset += len(chunk)
                    yield chunk
                    answered = time.monotonic()
                answered = time.monotonic()
            except (OSError, http.client.HTTPException) as error:
                self._failures[peer["key"]] = f"{peer['address']}:{peer['port']} ({reason(error)})"
                if isinstance(error, _GivenUp):
                    self._given_up.add(peer["key"])
                if len(self._given_up) == len(self._peers):
                    raise Refusal("no-feeder") from None
                if time.monotonic() - answered > _PATIENCE_SECONDS:
                    raise Refusal("no-peer", ", ".join(list(self._failures.values())[:3])) from None

    def distrust_nearest(self) -> None:
        self._failures[self._nearest()["key"]] = "sha256"

    def _nearest(self) -> dict[str, Any]:
        for peer in self._peers:
            if peer["key"] not in self._failures:
                return peer
        time.sleep(1)  # The link may come back.
        self._failures.clear()
        return self._peers[0]

    def _get(self, peer: dict[str, Any], number: int, offset: int) -> Iterator[bytes]:
        link = http.client.HTTPSConnection(peer["address"], peer["port"], timeout=_REPLY_SECONDS, context=self._context)
        with closing(link):
            link.request("GET", f"/{peer['key']}/{number}", headers={"Range": f"bytes={offset}-"})
            with link.getresponse() as reply:
                if reply.status == _UNFED:
                    raise Refusal("no-feeder")
                if reply.status != 206:
                    raise _GivenUp(f"HTTP {reply.status}")
                yield from iter(lambda: reply.read(CHUNK_BYTES), b"")
