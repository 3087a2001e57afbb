"""Answers the client's calls, each on a thread, and ends with all that it started once the client has gone."""

from __future__ import annotations

import itertools
import json
import os
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any, Callable, NoReturn

MARK = "@pd agent "
LEASE_SECONDS = 20
_BEAT_SECONDS = 0.5
_PIECE_BYTES = 1 << 16

meters: dict[str, Callable[[], int]] = {}
"""Counts, such as of bytes, which go to the client with every beat."""
tidying: list[Callable[[], object]] = []
"""Called before the end."""

_speaking = threading.Lock()
_leaving = threading.RLock()
_blocks: dict[int, queue.Queue[bytes]] = {}
_tickets = itertools.count()
_last_heard = 0.0
_output = 1


class Refusal(Exception):
    """The client words each `kind`, in the operator's language."""

    def __init__(self, kind: str, detail: object = "") -> None:
        super().__init__(kind, detail)
        self.kind = kind
        self.detail = str(detail)


def on_thread(work: Callable[..., object], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()


def ask_block(number: int, offset: int, size: int) -> bytes:
    """A piece of a file from the client's own machine. Empty if it cannot be read there."""
    ticket = next(_tickets)
    answer = _blocks[ticket] = queue.Queue()
    _say(ticket=ticket, block=[number, offset, size])
    return answer.get()


def serve() -> NoReturn:
    global _output
    _output = os.dup(1)
    quiet = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):  # A library's progress bar must not break into a report.
        os.dup2(quiet, descriptor)
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_signal: _leave())
    _note_life()
    on_thread(_keep_lease)
    on_thread(_beat)
    try:
        _listen()
    finally:
        _leave()


def _listen() -> None:
    for line in sys.stdin.buffer:
        _note_life()
        if not line.strip():
            continue
        request = json.loads(line)
        if "leave" in request:
            return
        if "ticket" in request:
            _blocks.pop(request["ticket"]).put(_read(request["bytes"]))
        else:
            on_thread(_answer, request)


def _read(size: int) -> bytes:
    """In pieces, so that a slow link keeps the lease."""
    pieces = []
    for start in range(0, size, _PIECE_BYTES):
        pieces.append(sys.stdin.buffer.read(min(_PIECE_BYTES, size - start)))
        _note_life()
    return b"".join(pieces)


def _answer(request: dict[str, Any]) -> None:
    function = getattr(sys.modules[request["module"]], request["function"])
    try:
        _say(id=request["id"], result=function(*request["arguments"], **request["options"]))
    except Refusal as refusal:
        _say(id=request["id"], kind=refusal.kind, detail=refusal.detail)
    except OSError as error:
        _say(id=request["id"], kind="system", detail=error.strerror or str(error), path=str(error.filename or ""))
    except Exception as error:  # noqa: BLE001 - the client waits for an answer, whatever went wrong
        _say(id=request["id"], kind="other", detail=f"{type(error).__name__}: {error}")


def _say(**report: object) -> None:
    data = f"\n{MARK}{json.dumps(report)}\n".encode()
    try:
        with _speaking:
            while data:
                data = data[os.write(_output, data) :]
    except OSError:
        _leave()


def _note_life() -> None:
    global _last_heard
    _last_heard = time.monotonic()


def _keep_lease() -> None:
    while time.monotonic() - _last_heard < LEASE_SECONDS:
        time.sleep(1)
    _leave()


def _beat() -> None:
    while True:
        _say(meters={key: count() for key, count in list(meters.items())})
        time.sleep(_BEAT_SECONDS)


def _leave() -> NoReturn:
    with _leaving:
        while tidying:
            with suppress(OSError):
                tidying.pop()()
        os._exit(0)
