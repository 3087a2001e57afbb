"""Reads a whole chat reply, streamed or not, for a test to judge."""

import json
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pdwizard.parsers.chat import Piece, read_piece, split_thinking

_NUMBER = re.compile(r"(?:(?<![0-9a-zA-Z])-)?[0-9]+(?:\.[0-9]+)?")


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
    """By meaning, not bytes. Case, width and spacing do not count, and a number is compared as a number."""
    text, expected = _normal(text), _normal(expected)
    if _NUMBER.fullmatch(expected):
        return Decimal(expected) in map(Decimal, _NUMBER.findall(text))
    if len(expected) > 1:  # The choice A is not the word a.
        text, expected = text.casefold(), expected.casefold()
    parts = re.findall(r"[a-zA-Z]+|[0-9]+|\S", expected)
    pattern = _not_beside(expected[:1], "<!") + " ?".join(map(re.escape, parts)) + _not_beside(expected[-1:], "!")
    return re.search(pattern, text) is not None


def _not_beside(end: str, lookaround: str) -> str:
    """So that no is not found in not, nor 3 kg in 13 kg."""
    for kind in ("[a-zA-Z]", "[0-9]"):
        if re.fullmatch(kind, end):
            return f"(?{lookaround}{kind})"
    return ""


def _normal(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())
    return re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", spaced)


def json_in(text: object) -> Any:
    """None if it is not JSON."""
    try:
        return json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        return None
