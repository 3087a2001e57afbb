"""Globs, regular expressions, braces and escapes."""

import re
from itertools import pairwise

import regex

from pdwizard.importing.bash.lexer import piece_end
from pdwizard.importing.bash.trace import MOST_WORDS

_RANGE = re.compile(r"(-?\d{1,9})\.\.(-?\d{1,9})(?:\.\.-?(\d{1,9}))?")
_ESCAPE = re.compile(r"(?:\\(?:x[0-9a-fA-F]{1,2}|[0-7]{1,3}))+|\\u[0-9a-cA-CefEF][0-9a-fA-F]{3}|\\.", re.DOTALL)
_LETTERS = dict(zip("abeEfnrtv\\'\"", "\a\b\x1b\x1b\f\n\r\t\v\\'\"", strict=True))
SECONDS = 1
"""For one match: the pattern is the script's, and may never end."""


def from_glob(text: str) -> str:
    def piece(found: re.Match[str]) -> str:
        if len(found[0]) > 2:
            return "[^" + found[0][2:] if found[0][1] == "!" else found[0]
        return {"*": ".*", "?": "."}.get(found[0]) or re.escape(found[0])

    return re.sub(r"(?s)\[(?:\[:\w+:\]|[^]])+\]|.", piece, text)


def from_basic(text: str) -> str:
    """In grep's and sed's basic syntax, a backslash makes these signs special."""
    return re.sub(r"\\.|[|(){}+?]", lambda one: one[0][-1] if one[0][1:] in list("|(){}+?") else _plain(one[0]), text)


def _plain(text: str) -> str:
    return text if len(text) == 2 else "\\" + text


def matches(pattern: str, text: str) -> bool:
    return bool(regex.fullmatch(pattern, text, regex.DOTALL, timeout=SECONDS))


def trimmed(text: str, pattern: str, operator: str) -> str:
    """`#`, `##`, `%` and `%%`."""
    lengths = range(min(len(text), 4096) + 1)
    for length in reversed(lengths) if len(operator) == 2 else lengths:
        cut = length if operator[0] == "#" else len(text) - length
        gone, kept = (text[:cut], text[cut:])[:: 1 if operator[0] == "#" else -1]
        if matches(pattern, gone):
            return kept
    return text


def unescaped(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        if re.match(r"\\(x[0-9a-fA-F]|[0-7])", found[0]):
            codes = (int(one[1:], 16) if one[0] == "x" else int(one, 8) % 256 for one in found[0].split("\\")[1:])
            return bytes(codes).decode(errors="replace").replace("\0", "")
        return chr(int(found[0][2:], 16)) if len(found[0]) == 6 else _LETTERS.get(found[0][1], found[0])

    return _ESCAPE.sub(plain, text)


def braces(word: str) -> list[str]:
    """`a{1..3}` and `a{b,c}`. Raises OverflowError past the limit."""
    opened: list[list[int]] = []
    at = 0 if "{" in word else len(word)
    while at < len(word):
        if word[at] == "{":
            opened.append([at])
        elif word[at] == "," and opened:
            opened[-1].append(at)
        elif word[at] == "}" and opened and (choices := _choices(word, [*opened.pop(), at])):
            start = choices[0]
            found: list[str] = []
            for choice in choices[1]:
                found += braces(word[:start] + choice + word[at + 1 :])
                if len(found) > MOST_WORDS:
                    raise OverflowError
            return found
        at = piece_end(word, at)
    return [word]


def _choices(word: str, marks: list[int]) -> tuple[int, list[str]] | None:
    parts = [word[start + 1 : end] for start, end in pairwise(marks)]
    if len(parts) > 1:
        return marks[0], parts
    if not (found := _RANGE.fullmatch(parts[0])):
        return None
    first, last = int(found[1]), int(found[2])
    sign, width = (
        1 if first <= last else -1,
        max(len(end) * bool(re.match(r"0\d", end)) for end in found.groups("")[:2]),
    )
    numbers = range(first, last + sign, sign * (int(found[3] or 1) or 1))
    return marks[0], [str(number).zfill(width) for number in numbers[: MOST_WORDS + 1]]
