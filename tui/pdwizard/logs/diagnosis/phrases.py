"""Finds a few thousand phrases in a large block without trying each on every line.

A log repeats a small vocabulary. A phrase is looked for only if all of its words are in the block's vocabulary.
"""

import re
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

_LETTERS_ONLY = bytes(byte if chr(byte) in string.ascii_lowercase else ord(" ") for byte in range(256))


@cache
def _pieces_and_words(pattern: str) -> tuple[tuple[bytes, ...], tuple[bytes, ...]]:
    text = pattern.encode().lower()
    words = sorted(set(re.findall(rb"[a-z]+", text)), key=len, reverse=True)
    return tuple(filter(None, text.split(b" ... "))), tuple(words)


@dataclass(frozen=True, eq=False)
class Phrase:
    pieces: tuple[bytes, ...]
    words: tuple[bytes, ...]

    @classmethod
    def of(cls, pattern: str) -> "Phrase":
        return cls(*_pieces_and_words(pattern))

    @property
    def weight(self) -> int:
        return sum(map(len, self.pieces))

    def is_in(self, line: bytes) -> bool:
        at = 0
        for piece in self.pieces:
            if (at := line.find(piece, at)) < 0:
                return False
            at += len(piece)
        return True

    def line_starts(self, block: bytes) -> Iterator[int]:
        """Where the lines that hold it begin. The block ends with a newline."""
        longest, end = max(self.pieces, key=len), 0
        while (at := block.find(longest, end)) >= 0:
            start, end = block.rfind(b"\n", 0, at) + 1, block.find(b"\n", at) + 1
            if self.is_in(block[start:end]):
                yield start

    def outer_line_starts(self, block: bytes) -> list[int]:
        """Where the first and the last of those lines begin."""
        first = next(self.line_starts(block), None)
        if first is None:
            return []
        longest, start = max(self.pieces, key=len), len(block)
        while True:
            at = block.rfind(longest, 0, start)
            start, end = block.rfind(b"\n", 0, at) + 1, block.find(b"\n", at) + 1
            if self.is_in(block[start:end]):
                return [first, start]


def says(line: bytes, phrases: Iterable[Phrase]) -> bool:
    """Whether a lower-case line holds any of them."""
    return any(phrase.is_in(line) for phrase in phrases)


def possible(phrases: Iterable[Phrase], block: bytes) -> list[Phrase]:
    """The phrases that a lower-case block might hold."""
    shapes = set(block.translate(None, string.digits.encode()).split(b"\n"))  # Most lines differ only in numbers.
    vocabulary = b" ".join(set(b" ".join(shapes).translate(_LETTERS_ONLY).split()))
    has_word = cache(vocabulary.__contains__)
    return [phrase for phrase in phrases if all(map(has_word, phrase.words))]
