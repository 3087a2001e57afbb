"""What the operator's terminal can do, and plain lines written to it."""

import os
import sys
from collections.abc import Iterable


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def is_dumb() -> bool:
    """It cannot move its cursor, so it gets plain lines."""
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


def print_lines(prefix: str, lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{prefix}{line}\n" for line in lines)
    sys.stdout.flush()
