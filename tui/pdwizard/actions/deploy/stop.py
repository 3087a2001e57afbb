"""Stops the processes that a run's records name, and no others."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pdwizard.actions import records
from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.launchers.ansible import play
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.i18n import _
from pdwizard.base.preset import ROUTER
from pdwizard.base.run import Member, Run
from pdwizard.base.wording import ranges, some
from pdwizard.parsers.replies import reports
from pdwizard.render import container, control

GRACE_SECONDS = 15


@dataclass(frozen=True)
class Stopped:
    lines: list[str]
    complete: bool


def stop(
    workspace: Workspace, run: Run, grace: int = GRACE_SECONDS, say: Callable[[str], None] = lambda _text: None
) -> Stopped:
    """With the full grace time, it also looks whether the cards have come free."""
    again = _("Run `pdwizard down {name}` again.").format(name=run.name)
    alive: set[Host] = set()
    with workspace.fleet(run) as fleet:
        results = dict(each(run.hosts, lambda host: _end_all(fleet, run, host, grace, alive)))
        lost = [host for host in run.hosts if isinstance(results[host], HostError)]
        lines = [line for host in run.hosts if isinstance(said := results[host], list) for line in said]
        text = _("Could not stop the processes on {host}: {reason}.")
        faults = [
            f"{text.format(host=host.label, reason=getattr(results[host], 'message', ''))} {again}" for host in lost
        ]
        sweep = _may_kill_by_name(workspace, run, was_running=bool(alive))
        if sweep and (failure := play(Path(str(run.playbook)), "stop_server", say, lambda: False)):
            faults += [*failure.lines, _("{reason}. {advice}").format(reason=failure.reason, advice=again)]
        # A new launch may have taken the name meanwhile; its record must stay.
        if (sweep or not faults) and (latest := workspace.runs.load(run.name)).id == run.id:
            changes = {"strays": True} if faults else {"stopped": True, "strays": False}
            records.save(workspace, fleet, latest.model_copy(update=changes), [host.label for host in lost])
    return Stopped(lines + faults or [_("Nothing is left running.")], not faults)


def _may_kill_by_name(workspace: Workspace, run: Run, *, was_running: bool) -> bool:
    """The containers of a run that is over may hold another by now."""
    if not run.playbook:
        return False
    if (saved := workspace.runs.find(run.name)) and saved.id == run.id:
        run = saved  # The caller's copy may date from the launch.
    if run.stopped or not (was_running or run.strays or run.answer is None):
        return False
    ours = {member.host.title for member in run.members if member.role != ROUTER}
    return not any(
        other.name != run.name
        and other.id > run.id
        and not (other.stopped or other.preparing)
        and ours.intersection(host.title for host in other.hosts)
        for other in workspace.runs.readable(lambda _text: None)
    )


def end(fleet: Fleet, run: Run, host: Host, members: Sequence[Member], grace: int) -> list[str]:
    """It returns only once they and their children are gone."""
    output = b""
    with suppress(ContainerGone):
        output = fleet.run(host, control.stop(run, members, grace), grace + 30)
    text = _("Stopped {process} (pid {pid}) on {host}.")
    return [text.format(process=one, pid=pid, host=host.label) for one, pid in reports(output, "stopped")]


def _end_all(fleet: Fleet, run: Run, host: Host, grace: int, alive: set[Host]) -> list[str]:
    if lines := end(fleet, run, host, run.on(host), grace):
        alive.add(host)
    if lines and grace >= GRACE_SECONDS and (cards := [card for member in run.on(host) for card in member.cards]):
        lines.append(_card_state(fleet, run, host, cards))
    if run.own_containers:
        output = fleet.run(host.outside, container.remove(host, run.folder), 60)
        text = _("Removed the container {name} on {host}.")
        lines += [text.format(name=name, host=host.label) for (name,) in reports(output, "removed")]
    return lines


def _card_state(fleet: Fleet, run: Run, host: Host, cards: list[int]) -> str:
    for pause in (0, 1, 3):  # A driver takes a moment to give memory back.
        time.sleep(pause)
        listed = queries.cards(fleet, run, host)
        ours = [device for member in run.on(host) for device in member.devices(listed).values()]
        if len(ours) < len(cards) or any(one.memory_used_mib is None for one in ours):
            return _("Could not read whether the cards on {host} are free.").format(host=host.label)
        if not (used := [one for one in ours if one.holders or (one.memory_used_mib or 0) > run.idle_mib]):
            return _("Free on {host}: card {cards}.").format(host=host.label, cards=ranges(cards))
    holders = some(list(dict.fromkeys(f"pid {one.pid} {one.name}".strip() for card in used for one in card.holders)))
    text = _("Our processes are gone, but still in use on {host}: card {cards}.")
    return f"{text.format(host=host.label, cards=ranges(one.id for one in used))} {holders}".strip()
