"""What it takes to get from what runs now to what is wanted."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pdwizard.actions import records
from pdwizard.actions.deploy.api_key import key_for
from pdwizard.actions.deploy.new_record import CONTAINER, new_record
from pdwizard.actions.launchers.ansible import refuse_incomplete
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, PdwizardError, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member, Run, Status
from pdwizard.base.wording import some


@dataclass(frozen=True)
class Change:
    run: Run
    """The record that it will have."""
    plan: Plan | None
    """None if the scripts on the hosts stay as they are."""
    start: tuple[Member, ...]
    earlier: Status | None = None
    """What is there now, if anything is."""
    stop: tuple[Member, ...] = ()
    diff: str = ""
    key: str | None = field(default=None, repr=False)

    @property
    def in_place(self) -> bool:
        """True if the processes that it does not name keep running."""
        return self.earlier is not None and self.earlier.run.id == self.run.id

    @property
    def is_idle(self) -> bool:
        return bool(self.earlier and self.earlier.state == "ready" and not (self.start or self.stop))


def current_status(workspace: Workspace, run: Run) -> Status:
    """Asks at the same time whether another machine has changed it, so that a silent host is waited for only once."""
    with workspace.fleet(run):
        record = in_background(records.latest, workspace, run)
        status = queries.status(workspace, run)
        newest = record.result() or run
        return status if newest.revision == run.revision else queries.status(workspace, newest)


def change_for(workspace: Workspace, plan: Plan) -> Change:
    refuse_incomplete(plan)
    with workspace.fleet(plan):
        known, revision = records.latest_and_revision(workspace, plan)
        run = new_record(workspace, plan, known, revision)
        now = _reachable(workspace, known) if known and not known.stopped else None
        if known is None or now is None or not (_running(now) or known.own_containers):
            return Change(run, plan, tuple(run.members), key=key_for(workspace, run, None))
        running_key = queries.key_of(workspace, known)
    key = key_for(workspace, run, running_key)
    before = {member.id: member for member in known.members}
    changed = [one for one in run.members if one.id not in before or one.launch != before[one.id].launch]
    dropped = [one for one in known.members if one.id not in {member.id for member in run.members}]
    new_key = bool(key and key != running_key)
    diff = _diff(before, changed, dropped) + ("\n" + _("The API key is another.")) * (new_key and not changed)
    affected = run.members if new_key else [*changed, *dropped, *_not_running(now)]
    if _containers(known) != _containers(run) or ((plan.playbook or known.playbook) and affected):
        return Change(run, plan, tuple(run.members), now, tuple(known.members), diff, key)
    run = run.model_copy(update={"id": known.id, "preparing": False, "playbook": known.playbook})
    stop = dict.fromkeys(one.id for one in (*_instances(known, affected), *dropped))
    return Change(run, plan, _instances(run, affected), now, tuple(map(known.member, stop)), diff, key)


def restart_of(workspace: Workspace, run: Run, roles: Sequence[str]) -> Change:
    """Those roles, or all, and any process that has died, with the scripts that they have now."""
    known = {member.role for member in run.members}
    for role in set(roles) - known:
        raise InputError(
            _("{name} has no role {role!r}").format(name=run.name, role=role), where="--role", fix=suggest(role, known)
        )
    if run.playbook and roles:
        raise InputError(_("the playbook restarts all roles together"), where="--role", fix=_("Leave it out."))
    if run.stopped or run.playbook or run.preparing:
        plan = _planned(workspace, run, run.deployment, _("its record does not hold its answers"))
        now = None if run.stopped else _reachable(workspace, run)
        fresh = new_record(workspace, plan, run, records.latest_and_revision(workspace, plan)[1])
        stop = tuple(run.members) if now else ()
        return Change(fresh, plan, tuple(fresh.members), now, stop, key=key_for(workspace, fresh, None))
    now = _reachable(workspace, run)
    members = _instances(run, [*(one for one in run.members if not roles or one.role in roles), *_not_running(now)])
    key = queries.key_of(workspace, run) or key_for(workspace, run, None)
    return Change(run.model_copy(update={"answer": None, "failure": None}), None, members, now, members, key=key)


def rollback_of(workspace: Workspace, run: Run) -> Change:
    return change_for(workspace, _planned(workspace, run, run.previous, _("it has no earlier version")))


def _planned(workspace: Workspace, run: Run, answers: Deployment | None, lack: str) -> Plan:
    if answers is None:
        raise InputError(lack, where=run.name, fix=_("Start the version that you want with `pdwizard up`."))
    return workspace.plan(answers)


def _reachable(workspace: Workspace, run: Run) -> Status:
    now = queries.status(workspace, run)
    if lost := [one.member.host.label for one in now.processes if one.report.life == "unknown"]:
        raise PdwizardError(
            _("it may still be running on {hosts}, which cannot be reached").format(
                hosts=some(list(dict.fromkeys(lost)))
            ),
            where=run.name,
            fix=_("Try again when that host is back, or give this one another name."),
        )
    return now


def _running(now: Status) -> bool:
    return any(process.report.life == "running" for process in now.processes)


def _not_running(now: Status) -> list[Member]:
    return [process.member for process in now.processes if process.report.life != "running"]


def _instances(run: Run, affected: Iterable[Member]) -> tuple[Member, ...]:
    """The ranks of an instance cannot start again without each other."""
    ids, groups = {one.id for one in affected}, {(one.role, one.instance) for one in affected}
    return tuple(one for one in run.members if one.id in ids or (one.role, one.instance) in groups)


def _containers(run: Run) -> object:
    lines = {(one.host.title, line) for one in run.members for line in one.launch if line.startswith(CONTAINER)}
    return run.own_containers and lines


def _diff(before: dict[str, Member], changed: Sequence[Member], dropped: Sequence[Member]) -> str:
    alike: dict[str, list[str]] = {}
    for member in changed:
        lines = difflib.ndiff(before[member.id].launch, member.launch) if member.id in before else ()
        text = "\n".join(f"  {line}" for line in lines if line[0] in "+-") or "  " + _("new")
        alike.setdefault(text, []).append(member.id)
    if dropped:
        alike["  " + _("removed")] = [member.id for member in dropped]
    return "\n".join(f"{some(names)}:\n{text}" for text, names in alike.items())
