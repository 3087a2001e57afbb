"""A state, and whether a deployment serves, as coloured words."""

from rich.text import Text

from pdwizard.base.acceptance import Grade
from pdwizard.base.findings import Verdict
from pdwizard.base.i18n import _
from pdwizard.base.status import ProcessStatus, State, Status
from pdwizard.reports.wording import badge

_COLOURS = {
    "green": ("ready", "pass"),
    "yellow": ("starting", "degraded", "warn", "unknown"),
    "red": ("failed", "fail"),
}


def coloured(state: State | Verdict | Grade) -> Text:
    colour = next((colour for colour, states in _COLOURS.items() if state in states), "dim")
    return Text.assemble((badge(state), f"bold {colour}"))


def condition(process: ProcessStatus) -> Text:
    """Its state, or a plainer word for what is wrong with it."""
    if process.is_dead and process.state == "failed":
        return Text.assemble(("✗ " + _("dead"), "bold red"))
    if process.is_faulty and process.vitals:
        word = {"hung": _("hung"), "broken": _("broken")}.get(process.vitals.condition, _("unhealthy"))
        return Text.assemble(("✗ " + word, "bold red"))
    return coloured(process.state)


def stall_badge() -> Text:
    return Text.assemble(("▲ " + _("stalled"), "bold yellow"))


def serving(status: Status) -> Text:
    """Empty where the state says it all."""
    if status.serving:
        return Text(_("serving"), "bold green")
    if status.serving is False and status.state != "stopped":
        return Text(_("NOT SERVING"), "bold red")
    if status.state == "ready":
        return Text(_("asking whether it serves"), "dim")
    return Text()
