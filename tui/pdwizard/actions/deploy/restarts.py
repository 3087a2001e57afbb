"""Makes the `Change` that starts instances again as they were started."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pdwizard.actions.deploy import comparison, versions
from pdwizard.actions.deploy.answers import present_answers, refuse_later_format
from pdwizard.actions.deploy.api_key import key_for
from pdwizard.actions.deploy.change import Change, Pace
from pdwizard.actions.deploy.changes import again, completed, towards
from pdwizard.actions.deploy.new_record import new_record
from pdwizard.actions.deploy.rolling.pacing import paced
from pdwizard.actions.deploy.rolling.spares import on_spares
from pdwizard.actions.deploy.situation import Situation, situation_of
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.watch import queries
from pdwizard.actions.watch.routing import control_of
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member, Run
from pdwizard.base.status import Status


def restart_of(
    workspace: Workspace, run: Run, roles: Sequence[str] = (), instances: Sequence[str] = (), pace: Pace = "rolling"
) -> Change:
    """What it takes to restart those instances; or those roles or all, with any process that has died."""
    refuse_later_format(run)
    _named(run, roles, instances)
    with workspace.fleet(run):
        # Before one instance is taken out, the others must be known to work.
        situation = situation_of(workspace, run, quick=pace == "at once" or control_of(run) is None)
        known, running = situation.known or run, situation.running
        is_whole = known.preparing or launcher_of(known).restarts_together
        if running is None or is_whole:
            return _start_afresh(workspace, known, situation)
        _refuse_mixed(known)
        asked = _named(known, roles, instances)
        if not instances:
            asked += comparison.gone(running)
        if not (roles or instances):
            asked = _sparing_router(running, asked, pace)
        change = replace(restarting(workspace, situation, asked, pace), command="restart")
        return completed(workspace, change, situation)


def restarting(
    workspace: Workspace, situation: Situation, asked: Sequence[Member], pace: Pace, last_key: str | None = None
) -> Change:
    """Starts these again as they were started. `last_key` stands in if no server is left to tell the API key."""
    assert situation.running
    known = situation.running.run
    pacer: Callable[[Run], Change] = partial(paced, situation.running, pace=pace, asked=asked)
    if not comparison.is_there(situation.running):  # Its scripts are still there, in the same run.
        pacer = partial(comparison.restart, situation.running, affected=asked)
    change = pacer(again(known))
    plan = _plan_as_recorded(workspace, known, change.start)
    if plan:  # A router then starts with the present list.
        change = replace(pacer(again(_with_router_of(workspace, plan, known, change.start))), plan=plan)
    if pace == "rolling":
        change = on_spares(workspace, change, partial(towards, workspace, situation, pacer))
    return replace(change, key=queries.key_of(workspace, known) or key_for(workspace, known, last_key))


def roles_to_restart(run: Run) -> list[str]:
    """The roles that are worth offering one by one."""
    roles = list(dict.fromkeys(member.role for member in run.members))
    if len(roles) == 1 or run.stopped or launcher_of(run).restarts_together:
        return []
    return roles


def instances_to_restart(run: Run) -> list[str]:
    """The instances that are worth offering apart from their roles."""
    roles = roles_to_restart(run)
    ids = dict.fromkeys(member.instance_id for member in run.members if member.role in roles)
    return [instance for instance in ids if instance not in roles]


def _named(run: Run, roles: Sequence[str], instances: Sequence[str]) -> list[Member]:
    """With neither, all."""
    known_roles = {member.role for member in run.members}
    for role in roles:
        if role not in known_roles:
            message = _("{name} has no role {role!r}").format(name=run.name, role=role)
            raise InputError(message, where="--role", fix=suggest(role, known_roles))
    known_instances = {member.instance_id for member in run.members}
    for instance in instances:
        if instance not in known_instances | {member.id for member in run.members}:
            message = _("{name} has no instance {instance!r}").format(name=run.name, instance=instance)
            raise InputError(
                message,
                where="--instance",
                fix=_("Use one of: {names}.").format(names=", ".join(sorted(known_instances))),
            )
    if not (roles or instances):
        return list(run.members)
    option = "--role" if roles else "--instance"
    if launcher_of(run).restarts_together:
        raise InputError(_("the playbook restarts all roles together"), where=option, fix=_("Leave it out."))
    if instances and run.stopped:
        fix = _("Start it with `pdwizard up {name}`.").format(name=run.name)
        raise InputError(_("{name} is stopped").format(name=run.name), where=option, fix=fix)
    return [member for member in run.members if member.role in roles or {member.id, member.instance_id} & {*instances}]


def _start_afresh(workspace: Workspace, run: Run, situation: Situation) -> Change:
    """A new run from the record's answers."""
    plan = workspace.plan(present_answers(workspace, run))
    wanted = versions.with_version(new_record(workspace, plan), run, plan.preset)
    change = comparison.replacement(situation.running, wanted, comparison.difference(run, wanted))
    change = replace(change, command="restart", plan=plan, key=key_for(workspace, wanted, None))
    return completed(workspace, change, situation)


def _sparing_router(running: Status, asked: Sequence[Member], pace: Pace) -> list[Member]:
    """Restarting it would be the only outage of a restart that can roll."""
    workers = [member for member in asked if not member.is_router]
    if running.has_router_list and paced(running, again(running.run), pace, asked=workers).steps:
        return workers
    return list(asked)


def _refuse_mixed(run: Run) -> None:
    if run.mixed:
        fix = _("`pdwizard up {name} --finish` finishes that, and `pdwizard {undo} {name}` undoes it.")
        message = _("a change was interrupted, so its instances are of two versions")
        raise InputError(message, where=run.name, fix=fix.format(name=run.name, undo="up"))


def _with_router_of(workspace: Workspace, plan: Plan, known: Run, starting: Sequence[Member]) -> Run:
    if not any(member.is_router for member in starting):
        return known
    return known.model_copy(update={"members": [*known.workers, *new_record(workspace, plan).routers]})


def _plan_as_recorded(workspace: Workspace, run: Run, members: Sequence[Member]) -> Plan | None:
    """None if this release would not start these members as the record says that they were."""
    with suppress(InputError):
        plan = workspace.plan(present_answers(workspace, run))
        planned = new_record(workspace, plan)
        alike = {member.id for member in planned.members} - comparison.changed_ids(run, planned)
        if all(member.id in alike for member in members):
            return plan
    return None
