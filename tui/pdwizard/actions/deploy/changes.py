"""Makes the `Change` for `up`, `restart` or `rollback`."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pdwizard.actions.deploy import comparison, past, versions
from pdwizard.actions.deploy.answers import answers_of, present_answers, refuse_later_format
from pdwizard.actions.deploy.api_key import key_for
from pdwizard.actions.deploy.change import Change, Pace
from pdwizard.actions.deploy.first_format import with_its_preset
from pdwizard.actions.deploy.new_record import new_id, new_record
from pdwizard.actions.deploy.rolling.pacing import paced
from pdwizard.actions.deploy.rolling.spares import on_spares
from pdwizard.actions.deploy.situation import Situation, situation_of
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.records.lookup import Say, look_up
from pdwizard.actions.watch import queries
from pdwizard.actions.watch.routing import control_of, switch_for
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError, PdwizardError, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member, Run
from pdwizard.base.status import Status
from pdwizard.base.wording import some, when
from pdwizard.planning.edits import assign
from pdwizard.planning.layout import as_running
from pdwizard.render.launchers import scripts_of


def change_for(
    workspace: Workspace,
    plan: Plan,
    *,
    give_up: Collection[str] = (),
    finish: bool = False,
    update: bool = False,
    is_edit: bool = False,
    pace: Pace = "rolling",
    say: Say | None = None,
) -> Change:
    """What it takes for this plan to serve.

    `finish` also restarts what an interrupted change was about to. `update` takes this release's corrections too.
    `is_edit` tells that the plan was made from what runs, and so undoes nothing by mistake. With `say`, damaged
    copies of the record are repaired.
    """
    scripts_of(plan).refuse_incomplete()
    with workspace.fleet(plan):
        situation = situation_of(workspace, plan, give_up, say=say)
        running_key = _running_key(workspace, situation)
        known, running = situation.known, situation.running
        if running and running.has_running:
            plan = plan_beside(workspace, plan, running.run)
        wanted = new_record(workspace, plan)
        key = key_for(workspace, wanted, running_key)
        asked = comparison.to_mend(running) if running else []
        if finish and known:
            asked += _still_to_stop(known)
        pacer = partial(paced, running, pace=pace, asked=asked, key_changed=key not in (None, running_key))

        if running and not update and _is_only_corrected(workspace, plan, situation, wanted):
            change = pacer(_again(running.run))
            if change.in_place:
                change = replace(change, key=key, warnings=(_correction(running.run, wanted),))
                return completed(workspace, change, situation)
        change = _towards(workspace, situation, pacer, plan)
        if known and not (finish or is_edit):
            change = replace(change, warnings=tuple(_undoing(known, plan)))
        if pace == "rolling":
            change = on_spares(workspace, change, partial(_towards, workspace, situation, pacer))
        return completed(workspace, replace(change, key=key), situation)


def plan_beside(workspace: Workspace, plan: Plan, run: Run) -> Plan:
    """The plan, with the ids, cards and ports that the running instances have."""
    answers = as_running(plan, run)
    return plan if answers == plan.answers else workspace.plan(answers)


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
    change = pacer(_again(known))
    plan = _plan_as_recorded(workspace, known, change.start)
    if plan:  # A router then starts with the present list.
        change = replace(pacer(_again(_with_router_of(workspace, plan, known, change.start))), plan=plan)
    if pace == "rolling":
        change = on_spares(workspace, change, partial(_towards, workspace, situation, pacer))
    return replace(change, key=queries.key_of(workspace, known) or key_for(workspace, known, last_key))


def rollback_of(
    workspace: Workspace, run: Run, number: int | None = None, give_up: Collection[str] = (), pace: Pace = "rolling"
) -> Change:
    """What it takes to bring that version back, or the last that served."""
    refuse_later_format(run)
    run = with_its_preset(workspace, run)
    version = versions.numbered(run, number) if number else versions.to_go_back_to(run)
    if version is None:
        fix = _("`pdwizard history {name}` lists its versions, and --to takes any.").format(name=run.name)
        raise InputError(_("it has no earlier version that served"), where=run.name, fix=fix)
    plan = workspace.plan(answers_of(workspace, run, version))
    change = change_for(workspace, plan, give_up=give_up, pace=pace)
    warnings = [_("Back to version {number}.").format(number=version.number)]
    if not version.served:
        warnings = [_("Back to version {number}, which never served.").format(number=version.number)]
    if version.launch and version.launch != versions.launch_of(new_record(workspace, plan)):
        warnings.append(_("These are its answers, but they now give other flags or variables than it ran with."))
    if change.moves_to_spares:
        warnings.append(change.warnings[-1])
    return replace(change, command="rollback", warnings=tuple(warnings))


def switch_of(workspace: Workspace, run: Run) -> Change:
    """What it takes to put a router with a worker API in the place of its present one."""
    with workspace.fleet(run):
        run = look_up(workspace, run).run or run
        assignment = switch_for(workspace, run)
        if not assignment:
            fix = _("Install the router's full package there, then try again.")
            raise PdwizardError(_("its host has no router with a worker API"), where=run.name, fix=fix)
        answers = present_answers(workspace, run)
        switched = assign(workspace.recipe(answers).preset, answers, "flags", assignment, "--set")
        return change_for(workspace, workspace.plan(switched), is_edit=True)


def _towards(workspace: Workspace, situation: Situation, pacer: Callable[[Run], Change], plan: Plan) -> Change:
    wanted = versions.with_version(new_record(workspace, plan), situation.known, plan.preset)
    return replace(pacer(wanted), plan=plan)


def _sparing_router(running: Status, asked: Sequence[Member], pace: Pace) -> list[Member]:
    """Restarting it would be the only outage of a restart that can roll."""
    workers = [member for member in asked if not member.is_router]
    if running.has_router_list and paced(running, _again(running.run), pace, asked=workers).steps:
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


def _again(run: Run) -> Run:
    """The same record, as one to be launched."""
    fresh = {"id": new_id(), "answer": None, "failure": None, "intent": None, "stopped": False}
    return run.model_copy(update=fresh)


def _plan_as_recorded(workspace: Workspace, run: Run, members: Sequence[Member]) -> Plan | None:
    """None if this release would not start these members as the record says that they were."""
    with suppress(InputError):
        plan = workspace.plan(present_answers(workspace, run))
        planned = new_record(workspace, plan)
        alike = {member.id for member in planned.members} - comparison.changed_ids(run, planned)
        if all(member.id in alike for member in members):
            return plan
    return None


def _running_key(workspace: Workspace, situation: Situation) -> str | None:
    running = situation.running
    if running is None or not comparison.is_there(running):
        return None
    reachable = [member for member in running.run.members if member.host.label not in situation.silent]
    return queries.key_of(workspace, running.run.model_copy(update={"members": reachable}))


def _still_to_stop(run: Run) -> list[Member]:
    if run.intent is None:
        return []
    stems = set(run.intent.pending)
    if run.intent.step == "stopping":
        stems.update(run.intent.processes)
    return [member for member in run.members if member.stem in stems]


def _is_only_corrected(workspace: Workspace, plan: Plan, situation: Situation, wanted: Run) -> bool:
    """Whether the operator asks for what runs, and only a later release of pdwizard would start it differently."""
    known = situation.known
    if known is None or known.deployment is None or known.mixed or not comparison.difference(known, wanted):
        return False
    recorded = (known.deployment, present_answers(workspace, known))
    is_as_answered = any(versions.have_same_answers(answers, plan.answers) for answers in recorded)
    return is_as_answered and workspace.is_as_shipped(plan.answers)


def _correction(known: Run, wanted: Run) -> str:
    text = _("This release would start it differently. It is left as it is; `pdwizard up {name} --update` takes this:")
    return text.format(name=known.name) + "\n" + comparison.difference(known, wanted)


def _undoing(known: Run, plan: Plan) -> Iterator[str]:
    text = _("This undoes a later change: {keys}, in version {number} ({user}, {time}).")
    undone = list(versions.undone(known, plan.answers))
    for version, keys in undone:
        yield text.format(keys=some(keys), number=version.number, user=version.user or "?", time=when(version.time))
    if undone:
        text = _("`pdwizard plan {name} --save FILE` writes a file of what runs now.")
        yield text.format(name=known.name)


def completed(workspace: Workspace, change: Change, situation: Situation) -> Change:
    """Carries the known record's past over, and adds what this change leaves behind."""
    known, running = situation.known, situation.running
    if known is None:
        return change
    run = change.run
    ending = change.stop if change.earlier else known.members
    former_hosts = sorted({*known.former_hosts, *known.labels} - run.labels)
    carried = {
        "lineage": known.lineage,
        "revision": known.revision,
        "saw_weights": known.saw_weights,
        "load_seconds": known.load_seconds,
        "former_hosts": former_hosts,
        "crashes": past.crashes(running, ending) if running else known.crashes,
        "leftovers": past.leftovers(known, situation.given_up),
    }
    run = run.model_copy(update=carried)
    is_serving = running and running.state == "ready" and running.serving
    if is_serving and not known.mixed:  # Its own launch may not have lived to see that.
        run = versions.with_served(run, known.version)
    stop = tuple(member for member in change.stop if member.host.label not in situation.given_up)
    return replace(
        change,
        run=run,
        stop=stop,
        known=known,
        switch=switch_for(workspace, known) if change.obstacle and control_of(run) is None else "",
        leftovers=situation.leftovers,
        given_up=situation.given_up,
        silent=situation.silent,
    )
