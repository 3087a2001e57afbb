"""What `watch` prints."""

from pathlib import Path

from pdwizard.actions.healing.cure import hands_off
from pdwizard.actions.healing.incidents import Incident, Kind
from pdwizard.actions.healing.sentry import Orders
from pdwizard.actions.watch.routing import control_of
from pdwizard.base.i18n import N_, _
from pdwizard.base.run import Run

_WORDS: dict[Kind, str] = {
    "watching": N_("is being watched"),
    "dead": N_("is dead"),
    "hung": N_("is hung"),
    "broken": N_("is broken"),
    "unhealthy": N_("is unhealthy"),
    "silent": N_("is silent"),
    "out": N_("takes no requests"),
    "recovered": N_("works again"),
    "host-silent": N_("is out of reach"),
    "host-back": N_("answers again"),
    "changing": N_("is being changed"),
    "interrupted": N_("has a change that was interrupted"),
    "changed": N_("has no change under way"),
    "stopped": N_("has been stopped"),
    "taken-out": N_("is out of the router"),
    "evidence": N_("has its evidence saved"),
    "replacing": N_("is being replaced"),
    "replaced": N_("has been replaced, and serves"),
    "admitted": N_("is back in the router"),
    "heal-failed": N_("could not be replaced"),
    "waiting": N_("is left alone for now"),
    "gave-up": N_("is GIVEN UP"),
    "notify-failed": N_("could not be reported by --notify"),
}
_BAD = ("dead", "hung", "broken", "unhealthy", "host-silent", "heal-failed", "gave-up", "notify-failed")
_DOUBTFUL = ("silent", "out", "interrupted", "waiting")
_GOOD = ("recovered", "host-back", "replaced", "admitted")


def mark(incident: Incident) -> str:
    for sign, kinds in (("✗", _BAD), ("▲", _DOUBTFUL), ("✓", _GOOD)):
        if incident.event in kinds:
            return sign
    return "·"


def sentence(incident: Incident) -> str:
    subject = " @ ".join(filter(None, [incident.instance, incident.host])) or incident.name
    text = f"{subject} {_(_WORDS[incident.event])}"
    if not incident.detail:
        return text
    return _("{what}: {detail}").format(what=text, detail=" ".join(incident.detail.split()))


def line(incident: Incident) -> str:
    return f"{incident.time[:19].replace('T', ' ')}  {mark(incident)} {sentence(incident)}"


def healing(run: Run, orders: Orders) -> str:
    """What `--heal` will do to the hosts."""
    text = _(
        "An instance that is dead, hung or broken is replaced without asking, up to {tries} times, once its evidence "
        "is saved. One that is busy or loading is left alone."
    )
    lines = [text.format(tries=orders.tries)]
    if run.routers and control_of(run) is None:
        lines.append("▲ " + _("Its router cannot take an instance out, so requests fail until that is replaced."))
    if reason := hands_off(run):
        lines.append("▲ " + _("For now it replaces nothing: {reason}.").format(reason=reason))
    return "\n".join(lines)


def saved_unit(path: Path) -> str:
    text = _(
        "Saved as {path}. As root, `systemctl enable --now` with that path starts it, now and at boot. "
        "It logs in with no agent and no password."
    )
    return text.format(path=path)
