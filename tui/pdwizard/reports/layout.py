"""Columns and lines, by terminal cells."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from pdwizard.parsers.terminal import printable

_HAN, _OPENS, _CLOSES = "\u3400-\u9fff", "（“《", "，。、；：？！）”》…"
WORD = re.compile(rf"\s*(?:[{_OPENS}]*(?:[{_HAN}]|[^\s{_HAN}{_OPENS}{_CLOSES}]+)|\S)[{_CLOSES}]*\s*")
"""What no line break splits: a word, or one Chinese character, with the punctuation that clings to it."""


def table(rows: Sequence[Sequence[str]]) -> str:
    """Columns are padded by terminal cells, so Chinese lines up."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join(printable(line).rstrip() for line in lines)


def wrapped(text: str, width: int, first: str = "", rest: str = "") -> str:
    """Like `textwrap.fill`, but by terminal cells, and Chinese needs no space to break at."""
    lines, is_empty = [first], True
    for word in WORD.findall(text):
        if not is_empty and cell_len(lines[-1] + word.rstrip()) > width:
            lines.append(rest)
        lines[-1], is_empty = lines[-1] + word, False
    return "\n".join(line.rstrip() for line in lines)
