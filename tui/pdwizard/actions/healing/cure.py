"""Makes the `Change` that heals some instances, once a second look has shown that they need it."""

import time
from collections.abc import Collection, Sequence
from dataclasses import replace

from pdwizard.actions.deploy import comparison
from pdwizard.actions.deploy.change import Change
from pdwizard.actions.deploy.changes import completed
from pdwizard.actions.deploy.restarts import restarting
from pdwizard.actions.deploy.situation import situation_of
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.records.precedence import is_healing
from pdwizard.actions.watch.progress import moved, read_figures
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Run
from pdwizard.base.status import Status

_STILL_SECONDS = 5


def cure_for(
    workspace: Workspace, run: Run, names: Collection[str], key: str | None, *, are_dead: bool
) -> Change | None:
    """None if none of these instances needs anything. Raises where it is not for a watch to act."""
    with workspace.fleet(run):
        situation = situation_of(workspace, run, quick=are_dead, is_operator=False)
        running = situation.running
        if running is None:
            return None
        if reason := hands_off(running.run):
            raise PdwizardError(reason)
        at_fault = [member for member in comparison.to_mend(running) if member.instance_id in names]
        working = _still_generating(workspace, running, at_fault)
        asked = [member for member in at_fault if member.instance_id not in working]
        change = restarting(workspace, situation, asked, "in place", key)
        if working and not (change.start or change.steps):
            raise PdwizardError(_("it fails our requests, but still generates for others"))
        if not (change.start or change.steps or running.run.intent):
            return None
        return completed(workspace, replace(change, command="watch"), situation)


def hands_off(run: Run) -> str:
    """Why a watch must not replace anything. Empty if it may."""
    version = run.version_numbered(run.version)
    if run.mixed or (run.intent and not is_healing(run)):
        return _("an operator's change has not finished")
    is_each_role_proved = {member.role for member in run.members} == {one.role for one in run.members if one.proved}
    if not (version and (version.served or is_each_role_proved)) or run.preparing:
        return _("its present version has never served")
    if launcher_of(run).restarts_together:
        return _("the playbook restarts all roles together")
    return ""


def _still_generating(workspace: Workspace, running: Status, members: Sequence[Member]) -> set[str]:
    """The ids of the instances that fail our tests, but whose counters show work for others."""
    heads = []
    for process in running.processes:
        is_in_doubt = process.vitals and process.vitals.condition in ("hung", "unhealthy")
        if is_in_doubt and process.member in members and process.member.is_head:
            heads.append(process.member)
    if not heads:
        return set()
    with workspace.fleet(running.run) as fleet:
        before = read_figures(fleet, running.run, heads)
        time.sleep(_STILL_SECONDS)
        movement = moved(before, read_figures(fleet, running.run, heads))
    return {head.instance_id for head in heads if movement.get(head.id)}
