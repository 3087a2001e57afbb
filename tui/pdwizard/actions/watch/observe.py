"""Asks a deployment's hosts, once, how it is."""

from collections.abc import Sequence
from dataclasses import replace

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.records.lookup import Lookup, Say, look_up
from pdwizard.actions.watch import queries, routing
from pdwizard.actions.watch.exam import examine
from pdwizard.actions.watch.figures.meter import measure
from pdwizard.actions.watch.state import Observation, assess
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.i18n import _
from pdwizard.base.run import Leftover, Member, Run, by_host
from pdwizard.base.status import ProcessReport, Status

_METER_SECONDS = 1.5


def current_status(
    workspace: Workspace, run: Run, *, quick: bool = False, metered: bool = False, say: Say | None = None
) -> Status:
    """The status of the newest record of this name, which another machine may have written."""
    with workspace.fleet(run):
        # Both at once, so that a silent host is waited for only once.
        looking = in_background(look_up, workspace, run, say)
        seen = observe(workspace, run, quick=quick, metered=metered)
        lookup = looking.result()
        newest = lookup.run or run
        if (newest.id, newest.members, newest.leftovers) != (run.id, run.members, run.leftovers):
            seen = observe(workspace, newest, quick=quick, metered=metered)
    return assess(newest, seen, is_claimed=lookup.is_claimed(workspace, run.name))


def status(
    workspace: Workspace, run: Run, *, quick: bool = False, metered: bool = False, lookup: Lookup | None = None
) -> Status:
    """The status of this very record. Only with its `lookup` does it know of another machine's claim."""
    seen = observe(workspace, run, quick=quick, metered=metered)
    return assess(run, seen, is_claimed=(lookup or Lookup(run)).is_claimed(workspace, run.name))


def observe(workspace: Workspace, run: Run, *, quick: bool = False, metered: bool = False) -> Observation:
    """Looks at the processes and their health. Unless `quick`, each instance is also asked for a token.

    If `metered`, the traffic is measured before that.
    """
    seen = Observation()

    def ask(host: Host) -> None:
        seen.reports.update(queries.look(fleet, run, host))
        heads = [member for member in run.on(host) if member.is_head and queries.is_running(seen.reports, member)]
        seen.vitals.update(queries.health(fleet, run, heads))

    with workspace.fleet(run) as fleet:
        leftovers = in_background(find_leftovers, fleet, run)
        measuring = None
        if metered and not run.later_text:  # A later release may have an engine that this one lacks.
            measuring = in_background(measure, workspace, run, _METER_SECONDS)
        list(each(run.hosts, ask))
        add_router_list(fleet, run, seen)
        if measuring:
            seen.traffic = measuring.result()
        if not quick:
            add_exam(fleet, run, seen)
        seen.leftovers = leftovers.result()
    return without_given_up(run, seen)


def add_router_list(fleet: Fleet, run: Run, seen: Observation) -> None:
    if seen.reports[run.entry].is_running:
        seen.router_list = routing.router_list(fleet, run)


def add_exam(fleet: Fleet, run: Run, seen: Observation, seconds: int | None = None) -> None:
    """Examines the instances that are whole and healthy, and adds the results to what was seen."""
    entry = seen.reports[run.entry]
    lacking = {member.head for member in run.members if not queries.is_running(seen.reports, member)}
    fit = {head for head, vitals in seen.vitals.items() if vitals and not vitals.is_faulty and head not in lacking}
    if fit or entry.is_there:
        results = examine(fleet, run, fit, seconds)
        seen.vitals |= {head: vitals for head, vitals in results.vitals.items() if head in fit}
        seen.serving = results.serving
    if entry.life == "unknown":
        seen.serving = None
    elif not entry.is_there:
        seen.serving = False


def dead_if_all_of_a_role(fleet: Fleet, run: Run, heads: Sequence[Member]) -> Member | None:
    """One of these heads, if it and all the others of its role among them have ended."""
    reports = queries.look_at_all(fleet, run, list(by_host(heads)))
    may_run = {head.role for head in heads if reports[head.id].life in ("running", "unknown")}
    return next((head for head in heads if head.role not in may_run), None)


def find_leftovers(fleet: Fleet, run: Run) -> tuple[Leftover, ...]:
    """Those whose host answers again, and still has something of ours."""

    def is_there(leftover: Leftover) -> bool:
        reports = queries.look(fleet, run.of_leftover(leftover), leftover.host).values()
        if any(report.life == "unknown" for report in reports):
            return False
        return leftover.own_containers or any(report.is_there for report in reports)

    found = [leftover for leftover, outcome in each(run.leftovers, is_there) if outcome is True]
    return tuple(leftover for leftover in run.leftovers if leftover in found)


def without_given_up(run: Run, seen: Observation) -> Observation:
    """The operator has said that these hosts are gone, so their silence is no news."""
    given_up = {member.stem for leftover in run.leftovers if leftover.run == run.id for member in leftover.members}
    reports = dict(seen.reports)
    for member in run.members:
        if member.stem in given_up and member.id in reports and reports[member.id].life == "unknown":
            reports[member.id] = ProcessReport("stopped", error=_("its host was given up"))
    return replace(seen, reports=reports)
