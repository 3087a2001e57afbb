"""Times one streamed answer. Only its first and last events are parsed, so that one core can follow thousands."""

from __future__ import annotations

import json
from collections import deque
from typing import Any

BROKEN, NO_TEXT, GIVEN_UP = "the stream broke off", "no text came", "the server gave the request up"
_TEXT_KEYS = ("content", "reasoning_content", "reasoning", "tool_calls")
_LAST_EVENTS = 6  # The finish, the usage, an error and [DONE] are among them.
_COMPLAINT_LENGTH = 2000  # The client cuts it further, once it has masked the key.


class Chunks:
    """Takes HTTP's chunked framing off."""

    def __init__(self) -> None:
        self.has_ended = False
        self._unread = b""

    def feed(self, data: bytes) -> bytes:
        data = self._unread + data
        pieces = []
        start = 0
        while start < len(data) and not self.has_ended:
            line_end = data.find(b"\r\n", start)
            if line_end < 0:
                break
            size = int(data[start:line_end].partition(b";")[0], 16)
            end = line_end + 2 + size
            if len(data) < end + 2:
                break
            pieces.append(data[line_end + 2 : end])
            start = end + 2
            self.has_ended = size <= 0
        self._unread = data[start:]
        return b"".join(pieces)


class Stream:
    def __init__(self) -> None:
        self.first: float | None = None
        self.status = 0
        self._chunks: Chunks | None = None
        self._unread = b""
        self._events = 0
        self._latest: deque[tuple[float, bytes]] = deque(maxlen=_LAST_EVENTS)
        self._now = 0.0

    def take(self, data: bytes, now: float) -> bool:
        """Returns whether more is to come."""
        if not data:
            return False
        self._now = now
        try:
            if not self.status:
                data = self._after_head(data)
            if self._chunks:
                data = self._chunks.feed(data)
        except (ValueError, IndexError):  # It is not HTTP.
            return False
        self._unread += data
        if self.status == 200:
            self._take_lines()
        return not (self._chunks and self._chunks.has_ended)

    def _take_lines(self) -> None:
        *lines, self._unread = self._unread.split(b"\n")
        events = [line for line in lines if line.startswith(b"data:")]
        self._events += len(events)
        self._latest.extend((self._now, line) for line in events[-_LAST_EVENTS:])
        if self.first is None and any(_has_text(_document(line)) for line in events):
            self.first = self._now

    def _after_head(self, data: bytes) -> bytes:
        head, gap, body = (self._unread + data).partition(b"\r\n\r\n")
        if not gap:
            self._unread = head
            return b""
        self._unread = b""
        self.status = int(head.split(maxsplit=2)[1])
        if b"transfer-encoding:chunked" in head.lower().replace(b" ", b""):
            self._chunks = Chunks()
        return body

    def result(self, asked: int) -> dict[str, Any]:
        """`asked` is the request's `max_tokens`. A router may end a broken stream with status 200 and [DONE]."""
        if self.status not in (0, 200):
            return {"error": f"HTTP {self.status}: {self._unread.decode(errors='replace')[:_COMPLAINT_LENGTH]}"}
        usage: dict[str, Any] = {}
        finish = None
        last = 0.0
        for moment, line in [*self._latest, (self._now, self._unread)]:
            event = _document(line)
            if event.get("error") or event.get("object") == "error":
                return {"error": _complaint(event)}
            usage = _mapping(event.get("usage")) or usage
            if finish is None:
                finish = _choice(event).get("finish_reason") or None
                last = moment
        if finish is None:
            return {"error": BROKEN}
        if finish in ("abort", "error"):
            return {"error": GIVEN_UP}
        if self.first is None and asked > 1:  # A single token may be blank.
            return {"error": NO_TEXT}
        return {"first": self.first or last, "last": last, **self._counts(usage, asked, finish)}

    def _counts(self, usage: dict[str, Any], asked: int, finish: str) -> dict[str, Any]:
        tokens = _count(usage.get("completion_tokens"))
        guess = asked if finish == "length" else max(self._events - 2, 1)  # Less the finish and [DONE].
        return {
            "input_tokens": _count(usage.get("prompt_tokens")),
            "cached_tokens": _count(_mapping(usage.get("prompt_tokens_details")).get("cached_tokens")),
            "tokens": tokens or guess,
            "is_counted": bool(tokens),
        }


def _document(line: bytes) -> dict[str, Any]:
    try:
        return _mapping(json.loads(line[line.index(b"{") :].decode(errors="replace")))
    except (ValueError, RecursionError):
        return {}


def _choice(event: dict[str, Any]) -> dict[str, Any]:
    choices = event.get("choices")
    if choices and isinstance(choices, list):
        return _mapping(choices[0])
    return {}


def _has_text(event: dict[str, Any]) -> bool:
    delta = _mapping(_choice(event).get("delta"))
    return any(delta.get(key) for key in _TEXT_KEYS)


def _complaint(event: dict[str, Any]) -> str:
    error = event.get("error") or event
    return str(_mapping(error).get("message") or error)[:_COMPLAINT_LENGTH]


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(value: object) -> int:
    return value if isinstance(value, int) and 0 < value < 10**12 else 0
