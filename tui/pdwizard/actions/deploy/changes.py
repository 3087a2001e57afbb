"""Asks the hosts what runs, and makes the `Change` for `up`, `restart` or `rollback`."""

from collections.abc import Sequence
from dataclasses import replace

from pdwizard.actions import records
from pdwizard.actions.deploy import comparison
from pdwizard.actions.deploy.api_key import key_for
from pdwizard.actions.deploy.comparison import Change
from pdwizard.actions.deploy.new_record import new_record
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, PdwizardError, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Run
from pdwizard.base.status import Status
from pdwizard.base.wording import some
from pdwizard.render.launchers import scripts_of


def current_status(workspace: Workspace, run: Run) -> Status:
    """The status of the newest record of this name, which another machine may have written."""
    with workspace.fleet(run):
        # Both at once, so that a silent host is waited for only once.
        record = in_background(records.latest, workspace, run)
        status = queries.status(workspace, run)
        newest = record.result()
        if newest is None or newest.revision == run.revision:
            return status
        return queries.status(workspace, newest)


def change_for(workspace: Workspace, plan: Plan) -> Change:
    """What it takes for this plan to run."""
    scripts_of(plan).refuse_incomplete()
    with workspace.fleet(plan):
        known, revision = records.latest_and_revision(workspace, plan)
        running = _running(workspace, known)
        running_key = None
        if running and comparison.is_there(running):
            running_key = queries.key_of(workspace, running.run)
    wanted = new_record(workspace, plan, known, revision)
    key = key_for(workspace, wanted, running_key)
    change = comparison.compare(running, wanted, key_changed=key not in (None, running_key))
    return replace(change, plan=plan, key=key)


def hosts_to_ask(workspace: Workspace, plan: Plan) -> set[str]:
    """The labels of the hosts that `change_for` will ask, as far as this machine knows."""
    hosts = records.holders(plan.hosts)
    known = workspace.runs.find(plan.name)
    if known and not known.stopped:
        hosts += known.hosts
    return {host.label for host in hosts}


def restart_of(workspace: Workspace, run: Run, roles: Sequence[str]) -> Change:
    """What it takes to restart those roles, or all of them."""
    _refuse_roles(run, roles)
    if run.stopped or run.preparing or launcher_of(run).restarts_together:
        return _start_afresh(workspace, run)
    change = comparison.restart(_whole_status(workspace, run), roles)
    key = queries.key_of(workspace, run) or key_for(workspace, run, None)
    return replace(change, key=key)


def rollback_of(workspace: Workspace, run: Run) -> Change:
    """What it takes to bring the previous version back."""
    plan = _plan_of(
        workspace, run, run.versions[0].deployment if run.versions else None, lack=_("it has no earlier version")
    )
    return change_for(workspace, plan)


def roles_to_restart(run: Run) -> list[str]:
    """The roles that are worth offering one by one."""
    roles = list(dict.fromkeys(member.role for member in run.members))
    if len(roles) == 1 or run.stopped or launcher_of(run).restarts_together:
        return []
    return roles


def _refuse_roles(run: Run, roles: Sequence[str]) -> None:
    known = {member.role for member in run.members}
    for role in roles:
        if role not in known:
            message = _("{name} has no role {role!r}").format(name=run.name, role=role)
            raise InputError(message, where="--role", fix=suggest(role, known))
    if roles and launcher_of(run).restarts_together:
        raise InputError(_("the playbook restarts all roles together"), where="--role", fix=_("Leave it out."))


def _start_afresh(workspace: Workspace, run: Run) -> Change:
    """A new run from the record's answers."""
    plan = _plan_of(workspace, run, run.deployment, lack=_("its record does not hold its answers"))
    running = _running(workspace, run)
    _known, revision = records.latest_and_revision(workspace, plan)
    wanted = new_record(workspace, plan, run, revision)
    change = comparison.replacement(running, wanted)
    return replace(change, plan=plan, key=key_for(workspace, wanted, None))


def _plan_of(workspace: Workspace, run: Run, answers: Deployment | None, *, lack: str) -> Plan:
    if answers is None:
        raise InputError(lack, where=run.name, fix=_("Start the version that you want with `pdwizard up`."))
    return workspace.plan(answers)


def _running(workspace: Workspace, run: Run | None) -> Status | None:
    if run is None or run.stopped:
        return None
    return _whole_status(workspace, run)


def _whole_status(workspace: Workspace, run: Run) -> Status:
    """Nothing may change while a host is silent: its processes could be running still."""
    status = queries.status(workspace, run)
    silent = [process.member.host.label for process in status.processes if process.report.life == "unknown"]
    if silent:
        hosts = some(list(dict.fromkeys(silent)))
        raise PdwizardError(
            _("it may still be running on {hosts}, which cannot be reached").format(hosts=hosts),
            where=run.name,
            fix=_("Try again when that host is back, or give this one another name."),
        )
    return status
