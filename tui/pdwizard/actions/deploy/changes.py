"""Makes the `Change` for `up`, `restart` or `rollback`."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pdwizard.actions.deploy import comparison, past, versions
from pdwizard.actions.deploy.answers import answers_of, present_answers, refuse_later_format
from pdwizard.actions.deploy.api_key import key_for
from pdwizard.actions.deploy.comparison import Change
from pdwizard.actions.deploy.first_format import with_its_preset
from pdwizard.actions.deploy.new_record import launch_lines, new_id, new_record
from pdwizard.actions.deploy.situation import Situation, situation_of
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.records.lookup import Say
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member, Run
from pdwizard.base.wording import some, when
from pdwizard.render.launchers import scripts_of


def change_for(
    workspace: Workspace,
    plan: Plan,
    *,
    give_up: Collection[str] = (),
    finish: bool = False,
    update: bool = False,
    say: Say | None = None,
) -> Change:
    """What it takes for this plan to serve.

    `finish` also restarts what an interrupted change was about to. `update` takes this release's corrections too.
    With `say`, damaged copies of the record are repaired.
    """
    scripts_of(plan).refuse_incomplete()
    with workspace.fleet(plan):
        situation = situation_of(workspace, plan, give_up, say=say)
        running_key = _running_key(workspace, situation)
    known, running = situation.known, situation.running
    wanted = new_record(workspace, plan)
    key = key_for(workspace, wanted, running_key)
    key_changed = key not in (None, running_key)
    asked = comparison.to_mend(running) if running else []
    if finish and known:
        asked += _still_to_stop(known)

    if running and not update and _is_only_corrected(workspace, plan, situation, wanted):
        change = comparison.compare(running, _again(running.run), asked=asked, key_changed=key_changed)
        if change.in_place:
            return _completed(replace(change, key=key, warnings=(_correction(running.run, wanted),)), situation)
    wanted = versions.with_version(wanted, known, plan.preset)
    change = comparison.compare(running, wanted, asked=asked, key_changed=key_changed)
    warnings = tuple(_undoing(known, plan)) if known and not finish else ()
    return _completed(replace(change, plan=plan, key=key, warnings=warnings), situation)


def restart_of(workspace: Workspace, run: Run, roles: Sequence[str] = (), instances: Sequence[str] = ()) -> Change:
    """What it takes to restart those instances; or those roles or all, with any process that has died."""
    refuse_later_format(run)
    _named(run, roles, instances)
    situation = situation_of(workspace, run, quick=True)
    known, running = situation.known or run, situation.running
    is_whole = known.preparing or launcher_of(known).restarts_together
    if running is None or is_whole:
        return _start_afresh(workspace, known, situation)
    asked = _named(known, roles, instances)
    if not instances:
        asked += comparison.gone(running)
    change = comparison.restart(running, _again(known), asked)
    key = queries.key_of(workspace, known) or key_for(workspace, known, None)
    change = replace(change, command="restart", key=key, plan=_plan_as_recorded(workspace, known, change.start))
    return _completed(change, situation)


def rollback_of(workspace: Workspace, run: Run, number: int | None = None, give_up: Collection[str] = ()) -> Change:
    """What it takes to bring that version back, or the last that served."""
    refuse_later_format(run)
    run = with_its_preset(workspace, run)
    version = versions.numbered(run, number) if number else versions.to_go_back_to(run)
    if version is None:
        fix = _("`pdwizard history {name}` lists its versions, and --to takes any.").format(name=run.name)
        raise InputError(_("it has no earlier version that served"), where=run.name, fix=fix)
    change = change_for(workspace, workspace.plan(answers_of(workspace, run, version)), give_up=give_up)
    warnings = [_("Back to version {number}.").format(number=version.number)]
    if not version.served:
        warnings = [_("Back to version {number}, which never served.").format(number=version.number)]
    if version.launch and version.launch != versions.launch_of(change.run):
        warnings.append(_("These are its answers, but they now give other flags or variables than it ran with."))
    return replace(change, command="rollback", warnings=tuple(warnings))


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
    return _completed(replace(change, command="restart", plan=plan, key=key_for(workspace, wanted, None)), situation)


def _again(run: Run) -> Run:
    """The same record, as one to be launched."""
    fresh = {"id": new_id(), "answer": None, "failure": None, "intent": None, "stopped": False}
    return run.model_copy(update=fresh)


def _plan_as_recorded(workspace: Workspace, run: Run, members: Sequence[Member]) -> Plan | None:
    """None if this release would not start these members as the record says that they were."""
    with suppress(InputError):
        plan = workspace.plan(present_answers(workspace, run))
        processes = {process.id: process for process in plan.processes}
        if all(
            member.id in processes and launch_lines(plan, processes[member.id]) == member.launch for member in members
        ):
            return plan
    return None


def _running_key(workspace: Workspace, situation: Situation) -> str | None:
    running = situation.running
    if running is None or not comparison.is_there(running):
        return None
    reachable = [member for member in running.run.members if member.host.label not in situation.silent]
    return queries.key_of(workspace, running.run.model_copy(update={"members": reachable}))


def _still_to_stop(run: Run) -> list[Member]:
    if run.intent is None or run.intent.step != "stopping":
        return []
    return [member for member in run.members if member.stem in run.intent.processes]


def _is_only_corrected(workspace: Workspace, plan: Plan, situation: Situation, wanted: Run) -> bool:
    """Whether the operator asks for what runs, and only a later release of pdwizard would start it differently."""
    known = situation.known
    if known is None or known.deployment is None or not comparison.difference(known, wanted):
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


def _completed(change: Change, situation: Situation) -> Change:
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
        "former_hosts": former_hosts,
        "crashes": past.crashes(running, ending) if running else known.crashes,
        "leftovers": past.leftovers(known, situation.given_up),
    }
    run = run.model_copy(update=carried)
    if running and running.state == "ready" and running.serving:  # Its own launch may not have lived to see that.
        run = versions.with_served(run, known.version)
    stop = tuple(member for member in change.stop if member.host.label not in situation.given_up)
    return replace(
        change,
        run=run,
        stop=stop,
        known=known,
        leftovers=situation.leftovers,
        given_up=situation.given_up,
        silent=situation.silent,
    )
