"""What the operator's terminal can do."""

import os
import sys


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def is_dumb() -> bool:
    """It cannot move its cursor, so it gets plain lines."""
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")
