"""Reads a streamed chat reply, and tells a model's reasoning from its answer."""

import json
import re
from dataclasses import dataclass
from typing import Any

_OPENING = re.compile(r"<(?:\w{1,9}:)?think>|\[THINK]|◁think▷")
_CLOSING = re.compile(r"</(?:\w{1,9}:)?think>|\[/THINK]|◁/think▷")
_BARE_CLOSING = re.compile(f"(?<!`)(?:{_CLOSING.pattern})")  # After a backtick, the model is quoting the tag.


@dataclass(frozen=True)
class Piece:
    """What one line of the reply says."""

    content: str = ""
    reasoning: str = ""
    tool_calls: tuple[Any, ...] = ()
    finish_reason: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
    error: str = ""
    is_last: bool = False


def read_piece(line: bytes) -> Piece:
    data = line.removeprefix(b"data:").strip()
    if data == b"[DONE]":
        return Piece(is_last=True)
    document = _document(data)
    match document.get("choices"):
        case [dict() as choice, *_]:
            pass
        case _:
            choice = {}
    message = _mapping(choice.get("delta") or choice.get("message"))
    usage = _mapping(document.get("usage"))
    calls = message.get("tool_calls")
    return Piece(
        content=_text(message.get("content")),
        reasoning=_text(message.get("reasoning_content") or message.get("reasoning")),
        tool_calls=tuple(calls) if isinstance(calls, list) else (),
        finish_reason=_text(choice.get("finish_reason")),
        input_tokens=_count(usage.get("prompt_tokens")),
        output_tokens=_count(usage.get("completion_tokens")),
        error=_error(document),
    )


def _document(data: bytes) -> dict[str, Any]:
    try:
        return _mapping(json.loads(data.decode(errors="replace")))
    except (ValueError, RecursionError):
        return {}


def _error(document: dict[str, Any]) -> str:
    match document:
        case {"error": {"message": str(message)}} | {"error": str(message)}:
            return _text(message)
        case {"object": "error", "message": str(message)}:
            return _text(message)
    return ""


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    if not isinstance(value, str):
        return ""
    # JSON can spell half a character, which could be neither shown nor saved.
    return value.encode(errors="replace").decode()


def _count(value: object) -> int | None:
    return value if type(value) is int and 0 <= value < 10**12 else None


def split_thinking(content: str) -> tuple[str, str]:
    """The reasoning and the answer, from a server that has no reasoning parser and so leaves the tags in."""
    text = content.lstrip()
    if opening := _OPENING.match(text):
        reasoning, *answer = _CLOSING.split(text[opening.end() :], maxsplit=1)
        return reasoning, "".join(answer)
    # Some chat templates put the opening tag at the end of the prompt, so only the closing one is generated.
    closing = _BARE_CLOSING.search(text)
    if closing and not _OPENING.search(text, 0, closing.start()):
        return text[: closing.start()], text[closing.end() :]
    return "", content
