"""Breaks lines by terminal cells. Rich could, but it breaks only at spaces, and `--help` cannot wait for its import."""

import re
from unicodedata import east_asian_width

_HAN, _OPENS, _CLOSES = "\u3400-\u9fff", "（“《", "，。、；：？！）”》…"
WORD = re.compile(rf"\s*(?:[{_OPENS}]*(?:[^\s{_HAN}{_OPENS}{_CLOSES}]+|\S))[{_CLOSES}]*\s*")
"""What no line break splits: a word, or one Chinese character, with the punctuation that clings to it."""


def cells(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def wrapped(text: str, width: int, first: str = "", rest: str = "") -> str:
    """`first` and `rest` go in front of the first line and the others."""
    lines, is_empty = [first], True
    for word in WORD.findall(text):
        if not is_empty and cells(lines[-1] + word.rstrip()) > width:
            lines.append(rest)
        lines[-1], is_empty = lines[-1] + word, False
    return "\n".join(line.rstrip() for line in lines)
