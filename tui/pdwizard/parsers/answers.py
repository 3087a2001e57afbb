"""Reads a whole chat reply, streamed or not, for a test to judge."""

import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from pdwizard.parsers.chat import Piece, read_piece, split_thinking


@dataclass(frozen=True)
class Answer:
    content: str = ""
    reasoning: str = ""
    tool_calls: tuple[Any, ...] = ()
    finish_reason: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
    pieces: int = 0
    """Of a stream: the events that had text."""
    error: str = ""
    is_cut: bool = False
    """Our own time was up, which says nothing of the server."""

    @property
    def said(self) -> str:
        """Without any reasoning that was left in it."""
        return split_thinking(self.content)[1].strip()

    @property
    def has_thought(self) -> bool:
        return bool(self.reasoning.strip() or split_thinking(self.content)[0].strip())


def read_answer(body: str) -> Answer:
    events = [line for line in body.split("\n") if line.startswith("data:")]
    pieces = [read_piece(line.encode()) for line in events or [body]]
    return Answer(
        content="".join(piece.content for piece in pieces),
        reasoning="".join(piece.reasoning for piece in pieces),
        tool_calls=tuple(call for piece in pieces for call in piece.tool_calls),
        finish_reason=_last(pieces, "finish_reason") or "",
        input_tokens=_last(pieces, "input_tokens"),
        output_tokens=_last(pieces, "output_tokens"),
        pieces=sum(bool(piece.content or piece.reasoning) for piece in pieces) if events else 0,
        error=_last(pieces, "error") or "",
    )


def _last(pieces: list[Piece], name: str) -> Any:
    return next((getattr(piece, name) for piece in reversed(pieces) if getattr(piece, name)), None)


def mentions(text: str, expected: str) -> bool:
    """By meaning, not bytes: case, width, spacing and a number's commas do not count, and 12 is not in 112 or 12.5."""
    wanted = _normal(expected)
    before = r"(?<![a-z])" if wanted[:1].isalpha() and wanted[:1].isascii() else ""
    after = r"(?![a-z])" if wanted[-1:].isalpha() and wanted[-1:].isascii() else ""
    if wanted[:1].isdigit():
        before = r"(?<!\d)(?<!\d\.)"
    if wanted[-1:].isdigit():
        after = r"(?!\d|\.0*[1-9])"
    return re.search(before + re.escape(wanted) + after, _normal(text)) is not None


def _normal(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", " ".join(folded.split()))


def json_in(text: object) -> Any:
    """None if it is not JSON."""
    try:
        return json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        return None
