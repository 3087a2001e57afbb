"""A state as a coloured symbol and word."""

from rich.text import Text

from pdwizard.base.findings import Verdict
from pdwizard.base.status import State
from pdwizard.reports.wording import badge

_COLOURS = {
    "green": ("ready", "pass"),
    "yellow": ("starting", "degraded", "warn", "unknown"),
    "red": ("failed", "fail"),
}


def coloured(state: State | Verdict) -> Text:
    colour = next((colour for colour, states in _COLOURS.items() if state in states), "dim")
    return Text.assemble((badge(state), f"bold {colour}"))
