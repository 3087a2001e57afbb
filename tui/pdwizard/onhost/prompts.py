"""The prompts of a load. They are made on the host, so that long ones do not cross the operator's link."""

from __future__ import annotations

import os
import random
from typing import Any

# Common words, which most tokenizers take as one token each.
_WORDS = """
the and for with from into over under after before city river house road field market school garden window table
morning night winter summer water light stone paper story letter number color music friend family child teacher
doctor farmer ship train bridge tower forest island mountain village king horse bird fish tree flower bread milk
walk run find keep open close build carry bring leave watch listen write read speak learn begin finish wait turn
old new small large long short warm cold bright dark quiet early late green red blue white strong soft deep
""".split()  # noqa: SIM905
_SLACK = 4096
_REQUEST = "\nContinue this text at length."


class Generated:
    """After the shared prefix, each starts differently, so that no prefix cache answers for the model."""

    def __init__(self, longest: int, shared: int, seed: int) -> None:
        self._random = random.Random()
        self._words = self._random.choices(_WORDS, k=longest + _SLACK)
        self._shared = shared
        self._prefix = random.Random(seed).choices(_WORDS, k=shared)

    def messages(self, length: int) -> list[dict[str, Any]]:
        start = self._random.randrange(_SLACK)
        own = self._words[start : start + max(length - self._shared, 0)]
        text = " ".join([*self._prefix[:length], _tag(), *own])
        return [{"role": "user", "content": text + _REQUEST}]


class Given:
    """The operator's own conversations."""

    def __init__(self, conversations: list[list[dict[str, Any]]], may_be_cached: bool) -> None:
        self._conversations = conversations
        self._may_be_cached = may_be_cached

    def messages(self, index: int) -> list[dict[str, Any]]:
        first, *rest = self._conversations[index]
        if self._may_be_cached:
            return [first, *rest]
        content = first.get("content") or ""
        if isinstance(content, str):
            content = f"{_tag()} {content}"
        else:
            content = [{"type": "text", "text": _tag()}, *content]
        return [{**first, "content": content}, *rest]


def _tag() -> str:
    return os.urandom(4).hex()
