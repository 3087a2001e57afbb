"""`down`: stops a deployment under its claim, and records only what its hosts showed."""

from collections.abc import Collection
from dataclasses import replace

from pdwizard.actions.deploy import past
from pdwizard.actions.deploy.situation import giving_up, labels_named
from pdwizard.actions.deploy.stopping import GRACE_SECONDS, Stopped, not_stopped, stop_leftover, take_down
from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.records.journal import Journal, Superseded, journal_of
from pdwizard.actions.records.lookup import Say, look_up
from pdwizard.actions.records.precedence import after_healing, is_healing
from pdwizard.actions.watch import queries
from pdwizard.actions.watch.state import Observation, assess
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError
from pdwizard.base.history import intent
from pdwizard.base.i18n import _
from pdwizard.base.run import Crash, Run
from pdwizard.base.wording import some


def stop(
    workspace: Workspace,
    run: Run,
    grace: int = GRACE_SECONDS,
    say: Say = lambda _text: None,
    give_up: Collection[str] = (),
) -> Stopped:
    """Stops all that it can reach. It is complete if every other host is in `give_up`, or was given up before."""
    agreed = labels_named(run, give_up)
    if is_healing(workspace.runs.reload(run)):
        after_healing(workspace, look_up(workspace, run))
    with workspace.fleet(run) as fleet, journal_of(workspace, run, say=say) as journal:
        run = _newest(run, journal)
        agreed |= {leftover.host.label for leftover in run.leftovers if leftover.run == run.id and run.stopped}
        if not run.stopped:
            crashes = _crashes(fleet, run, journal.silent)
            stopping = intent("down", run.version, "stopping", [member.stem for member in run.members])
            run = journal.save(run.model_copy(update={"intent": stopping, "crashes": crashes}))

        run, lines = _stop_leftovers(fleet, run, grace, journal.silent)
        stopped = take_down(workspace, run, grace, say, skip=journal.silent)
        lines += stopped.lines
        silent = [label for label in journal.silent if label in run.labels]
        given_up = [label for label in silent if label in agreed]
        failed = [label for label in silent if label not in agreed]
        lines += [not_stopped(run, label, journal.silent[label]) for label in failed]
        if failed:
            lines.append(_("If a host is gone for good, {options}.").format(options=giving_up(failed)))
        is_complete = stopped.complete and not failed
        if is_complete:
            ended = {"stopped": True, "strays": False, "intent": None, "failure": None}
            journal.save(run.model_copy(update=ended | {"leftovers": past.leftovers(run, given_up)}))
        elif stopped.lines:  # The next stop may find nothing of ours running, and must still do the launcher's part.
            journal.save(run.model_copy(update={"strays": True}))
    if is_complete and given_up:
        lines.append(_("Given up, and not seen to stop: {hosts}.").format(hosts=some(given_up)))
    return replace(stopped, lines=lines or [_("Nothing is left running.")], complete=is_complete, silent=tuple(failed))


def _newest(run: Run, journal: Journal) -> Run:
    """A record with the same processes on the same hosts will do. The operator has agreed to stop no others."""
    newest = journal.found.run or run
    if newest.lineage != run.lineage or newest.labels != run.labels:
        raise Superseded(run.name)
    return newest


def _crashes(fleet: Fleet, run: Run, silent: Collection[str]) -> list[Crash]:
    """Noted now, since the next launch will not look at a stopped run."""
    seen = Observation()
    hosts = [host for host in run.hosts if host.label not in silent]
    list(each(hosts, lambda host: seen.reports.update(queries.look(fleet, run, host))))
    return past.crashes(assess(run, seen), run.members)


def _stop_leftovers(fleet: Fleet, run: Run, grace: int, silent: Collection[str]) -> tuple[Run, list[str]]:
    """The record keeps those that could not be stopped."""
    lines = []
    cleared = []
    asked = [leftover for leftover in run.leftovers if leftover.host.label not in silent]
    for leftover, outcome in each(asked, lambda leftover: stop_leftover(fleet, run, leftover, grace)):
        if isinstance(outcome, HostError):
            text = _("{host}, which was given up, could not be cleared: {reason}.")
            lines.append(text.format(host=leftover.host.label, reason=outcome.message))
        else:
            lines += outcome
            cleared.append(leftover)
    remaining = [leftover for leftover in run.leftovers if leftover not in cleared]
    return run.model_copy(update={"leftovers": remaining}), lines
