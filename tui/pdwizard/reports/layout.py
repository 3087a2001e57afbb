"""Columns."""

from collections.abc import Sequence

from rich.cells import cell_len

from pdwizard.parsers.terminal import printable


def table(rows: Sequence[Sequence[str]]) -> str:
    """Columns are padded by terminal cells, so Chinese lines up."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join(printable(line).rstrip() for line in lines)
