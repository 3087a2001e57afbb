"""What can be done to a deployment as it stands. Both wizards offer this one menu, in the same words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pdwizard.actions.deploy.change import Change, Pace, spares_of
from pdwizard.actions.deploy.comparison import to_mend
from pdwizard.actions.deploy.restarts import instances_to_restart, roles_to_restart
from pdwizard.actions.deploy.versions import to_go_back_to, undoing_command
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.watch.routing import router_of
from pdwizard.base.i18n import _
from pdwizard.base.run import Run, by_host, by_instance
from pdwizard.base.status import Status
from pdwizard.base.wording import some
from pdwizard.engines.control import FixedRouter
from pdwizard.planning.metrics import can_add_metrics
from pdwizard.reports import runs
from pdwizard.reports.layout import table
from pdwizard.reports.standing import silent_hosts

Deed = Literal[
    "go round",
    "mend",
    "finish",
    "stop",
    "roll back",
    "edit flags",
    "edit hosts",
    "restart",
    "restart one",
    "scale",
    "drain",
    "switch router",
    "metrics",
    "watch",
    "history",
    "crashes",
    "prune",
    "verify",
    "bench",
    "sweep",
    "results",
    "bundle",
    "prometheus",
]


@dataclass(frozen=True)
class Item:
    label: str
    deed: Deed
    roles: tuple[str, ...] = ()
    """Those to restart. With none, all."""
    version: int | None = None
    """The one to roll back to."""


def menu(status: Status) -> list[Item]:
    """What its state calls for comes first."""
    if status.is_changing or status.run.later_text:
        return list(_readings(status))
    prune = Item(_("Free the room that old logs take…"), "prune")
    return [*_remedies(status), *_changes(status.run), *_while_serving(status.run), *_readings(status), prune]


def ways_round(name: str, silent: Sequence[str]) -> str:
    text = _(
        "{name} may still be running on {hosts}, which cannot be reached. Nothing was changed. Try again when that "
        "host is back. If it is gone for good, name a spare in its place, or stop the rest."
    )
    return text.format(name=name, hosts=some(silent))


def other_paces(change: Change) -> dict[str, Pace]:
    """What else the operator may choose for a rolling change, by label."""
    paces: dict[str, Pace] = {}
    if change.moves_to_spares:
        paces[_("In place…")] = "in place"
    if change.steps and change.stop and change.command not in ("scale", "drain"):
        paces[_("At once…")] = "at once"
    return paces


def counts_of(run: Run) -> str:
    """As `scale` takes them."""
    return " ".join(f"{role}={count}" for role, count in run.instance_counts.items())


def host_lines(run: Run) -> dict[str, str]:
    """By label: each host, with the instances that it has."""
    rows = {host.label: (host.label, some(list(by_instance(here)))) for host, here in by_host(run.members).items()}
    return dict(zip(rows, table(list(rows.values())).splitlines(), strict=True))


def scale_hosts_hint(run: Run) -> str:
    text = _("Where new instances go, or whose instances are removed. If empty: its spares ({spares}), or the newest.")
    return text.format(spares=some(spares_of(run)) or _("none"))


def as_asked(change: Change) -> str:
    """For a change that has nothing to do."""
    warnings = [f"▲ {warning}" for warning in change.warnings]
    return "\n".join([*warnings, _("It is already running as asked. Nothing was changed.")])


def before_stop(run: Run, give_up: Sequence[str]) -> str:
    lines = [runs.stopping(run)]
    if run.intent:
        lines.insert(0, runs.unfinished(run.intent))
    if give_up:
        lines += ["", runs.giving_up(give_up)]
    return "\n".join(lines)


def _remedies(status: Status) -> Iterator[Item]:
    run = status.run
    if silent := silent_hosts(status):
        yield Item(_("Go on without {hosts}, which is silent…").format(hosts=some(silent, 2)), "go round")
    elif run.intent:
        yield from _ways_out(run)
    elif status.state in ("failed", "degraded") and not run.stopped:
        yield Item(_mending(status), "mend")
    if status.leftovers:
        hosts = list(dict.fromkeys(leftover.host.label for leftover in status.leftovers))
        yield Item(_("Stop what is left on {hosts}").format(hosts=some(hosts, 2)), "stop" if run.stopped else "mend")


def _mending(status: Status) -> str:
    faulty = list(dict.fromkeys(member.instance_id for member in to_mend(status)))
    if faulty:
        return _("Mend it: replace {instances}").format(instances=some(faulty, 3))
    return _("Mend it: ask each instance again")


def _ways_out(run: Run) -> Iterator[Item]:
    """Of a change that was interrupted."""
    if run.intent and run.intent.command == "down":
        yield Item(_("Finish the stop"), "stop")
        yield Item(_("Undo it: start what was stopped"), "mend")
        return
    yield Item(_("Finish the change"), "finish")
    command = undoing_command(run)
    version = to_go_back_to(run)
    if command == "rollback" and version:
        label = _("Undo it: back to version {number}").format(number=version.number)
        yield Item(label, "roll back", version=version.number)
    elif command == "down":
        yield Item(_("Undo it: stop what was started"), "stop")


def _changes(run: Run) -> Iterator[Item]:
    if run.version_numbered(run.version):
        yield Item(_("Change flags or variables"), "edit flags")
        yield Item(_("Change hosts or paths"), "edit hosts")
    yield Item(_("Start it again") if run.stopped else _("Restart all"), "restart")
    for role in roles_to_restart(run):
        yield Item(_("Restart {role}").format(role=role), "restart", roles=(role,))
    if instances_to_restart(run):
        yield Item(_("Restart one instance…"), "restart one")


def _while_serving(run: Run) -> Iterator[Item]:
    if run.stopped:
        return
    if not launcher_of(run).restarts_together:
        yield Item(_("Add or remove instances…"), "scale")
        yield Item(_("Drain a host…"), "drain")
    router = router_of(run)
    if isinstance(router, FixedRouter) and router.switch:
        yield Item(_("Switch to a router that allows changes with no downtime"), "switch router")
    if can_add_metrics(run):
        yield Item(_("Switch metrics on, for all the traffic figures"), "metrics")
    yield Item(_("Watch it, and heal it…"), "watch")


def _readings(status: Status) -> Iterator[Item]:
    run = status.run
    if run.versions:
        yield Item(_("History and rollback…"), "history")
    if run.crashes:
        yield Item(_("Read the log of a crash…"), "crashes")
    if status.state == "ready":
        yield Item(_("Acceptance tests…"), "verify")
        yield Item(_("Load test…"), "bench")
        yield Item(_("Find its capacity, and the best P:D split…"), "sweep")
    yield Item(_("Show and compare earlier load tests…"), "results")
    yield Item(_("Export for Prometheus and Grafana"), "prometheus")
    yield Item(_("Save a support bundle"), "bundle")
