"""Stops a run's processes, and no others."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.records.lookup import Say
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.facts import Device
from pdwizard.base.i18n import _
from pdwizard.base.run import Leftover, Member, Run, by_host
from pdwizard.base.wording import ranges, some
from pdwizard.parsers.replies import member_id, reports
from pdwizard.render import container, control

GRACE_SECONDS = 15
_KILL_SECONDS = 30
_REMOVAL_SECONDS = 60


@dataclass(frozen=True)
class Stopped:
    lines: list[str]
    complete: bool
    silent: tuple[str, ...] = ()
    """The labels of the hosts that it could not reach."""


def take_down(workspace: Workspace, run: Run, grace: int, say: Say, skip: Collection[str] = ()) -> Stopped:
    """Stops a whole run, but on the hosts in `skip`, and removes its containers. It writes no record.

    With the full grace time, it also looks at the cards.
    """
    hosts = [host for host in run.hosts if host.label not in skip]
    with workspace.fleet(run) as fleet:
        clearing = _Clearing(fleet, run, grace)
        outcomes = dict(each(hosts, clearing.clear))
    lines: list[str] = []
    faults: list[str] = []
    for host in hosts:
        outcome = outcomes[host]
        if isinstance(outcome, HostError):
            faults.append(not_stopped(run, host.label, outcome))
        else:
            lines += outcome

    sweep = launcher_of(run).after_stop(run, workspace.runs, say, was_running=clearing.found_running)
    if sweep and sweep.failure:
        faults += sweep.failure.lines
        faults.append(_("{reason}. {advice}").format(reason=sweep.failure.reason, advice=_try_again(run)))
    return Stopped([*lines, *faults], complete=not faults)


def stop_leftover(fleet: Fleet, run: Run, leftover: Leftover, grace: int = GRACE_SECONDS) -> list[str]:
    """Raises `HostError` if it cannot. The run's other processes on that host, if it has any again, stay."""
    left = run.of_leftover(leftover)
    lines = stop_on_host(fleet, left, leftover.host, leftover.members, grace)
    if leftover.own_containers:
        lines += remove_container(fleet, left, leftover.host)
    return lines


def stop_members(fleet: Fleet, run: Run, members: Sequence[Member], grace: int) -> list[str]:
    """Stops some processes of a run that goes on. The lines say what was stopped, and which hosts failed."""
    members_on = by_host(members)
    lines = []
    for _host, outcome in each(list(members_on), lambda host: stop_on_host(fleet, run, host, members_on[host], grace)):
        if isinstance(outcome, HostError):
            lines.append(str(outcome))
        else:
            lines += outcome
    return lines


def stop_on_host(
    fleet: Fleet, run: Run, host: Host, members: Sequence[Member], grace: int = GRACE_SECONDS
) -> list[str]:
    """Returns a line for each that was running, once they and their children are gone."""
    return _run_stop(fleet, host, control.stop(run, members, grace), grace)


def _run_stop(fleet: Fleet, host: Host, script: str, grace: int) -> list[str]:
    output = b""
    with suppress(ContainerGone):
        output = fleet.run(host, script, grace + _KILL_SECONDS)
    text = _("Stopped {process} (pid {pid}) on {host}.")
    return [text.format(process=member_id(stem), pid=pid, host=host.label) for stem, pid in reports(output, "stopped")]


def remove_container(fleet: Fleet, run: Run, host: Host) -> list[str]:
    output = fleet.run(host.outside, container.remove(host, run.folder), _REMOVAL_SECONDS)
    text = _("Removed the container {name} on {host}.")
    return [text.format(name=name, host=host.label) for (name,) in reports(output, "removed")]


@dataclass
class _Clearing:
    """Takes a run off its hosts."""

    fleet: Fleet
    run: Run
    grace: int
    found_running: bool = False

    def clear(self, host: Host) -> list[str]:
        members = self.run.on(host)
        lines = _run_stop(self.fleet, host, control.stop_run(self.run, members, self.grace), self.grace)
        if lines:
            self.found_running = True
        has_cards = any(member.cards for member in members)
        if lines and has_cards and self.grace >= GRACE_SECONDS:
            lines.append(self._card_state(host, members))
        if self.run.own_containers:
            lines += remove_container(self.fleet, self.run, host)
        return lines

    def _card_state(self, host: Host, members: Sequence[Member]) -> str:
        cards = [card for member in members for card in member.cards]
        for pause in (0, 1, 3):  # A driver takes a moment to give memory back.
            time.sleep(pause)
            listed = queries.cards(self.fleet, self.run, host)
            devices = [device for member in members for device in member.devices(listed).values()]
            if len(devices) < len(cards) or any(device.memory_used_mib is None for device in devices):
                return _("Could not read whether the cards on {host} are free.").format(host=host.label)
            used = [device for device in devices if self._is_used(device)]
            if not used:
                return _("Free on {host}: card {cards}.").format(host=host.label, cards=ranges(cards))
        return _still_used(host, used)

    def _is_used(self, device: Device) -> bool:
        return bool(device.holders) or (device.memory_used_mib or 0) > self.run.idle_mib


def _still_used(host: Host, devices: Sequence[Device]) -> str:
    text = _("Our processes are gone, but still in use on {host}: card {cards}.")
    text = text.format(host=host.label, cards=ranges(device.id for device in devices))
    holders = [f"pid {holder.pid} {holder.name}".strip() for device in devices for holder in device.holders]
    return f"{text} {some(list(dict.fromkeys(holders)))}".strip()


def not_stopped(run: Run, label: str, error: HostError) -> str:
    text = _("Could not stop the processes on {host}: {reason}.").format(host=label, reason=error.message)
    return f"{text} {_try_again(run)}"


def _try_again(run: Run) -> str:
    return _("Run `pdwizard down {name}` again.").format(name=run.name)
