"""A state, and whether a deployment serves, as coloured words."""

from rich.text import Text

from pdwizard.base.findings import Verdict
from pdwizard.base.i18n import _
from pdwizard.base.status import State, Status
from pdwizard.reports.wording import badge

_COLOURS = {
    "green": ("ready", "pass"),
    "yellow": ("starting", "degraded", "warn", "unknown"),
    "red": ("failed", "fail"),
}


def coloured(state: State | Verdict) -> Text:
    colour = next((colour for colour, states in _COLOURS.items() if state in states), "dim")
    return Text.assemble((badge(state), f"bold {colour}"))


def serving(status: Status) -> Text:
    """Empty where the state says it all."""
    if status.serving:
        return Text(_("serving"), "bold green")
    if status.serving is False and status.state != "stopped":
        return Text(_("NOT SERVING"), "bold red")
    if status.state == "ready":
        return Text(_("asking whether it serves"), "dim")
    return Text()
