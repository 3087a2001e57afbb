"""Has a rolling change start its new instances on spare hosts, so that each serves before its predecessor stops."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pdwizard.actions.deploy.change import Change
from pdwizard.actions.deploy.rolling.order import in_turn, is_in_the_way
from pdwizard.actions.deploy.rolling.pacing import idle_stems
from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import by_instance
from pdwizard.base.wording import some
from pdwizard.engines import engine_named
from pdwizard.planning.layout import Layout, refuse_closed_workers

_GREETING_SECONDS = 8


def on_spares(workspace: Workspace, change: Change, towards: Callable[[Plan], Change]) -> Change:
    """The same change if no spare helps. `towards` works a change out for another plan."""
    plan, running = change.plan, change.earlier
    if not (plan and plan.spare_hosts and running and running.has_router_list and change.steps):
        return change
    replaced = _replaced_in_place(change)
    if not replaced:
        return change
    spares, silent = _answering_spares(workspace, plan, {worker.host.label for worker in running.run.workers})
    if silent:
        text = _("The spare {hosts} cannot be reached, and is not used.")
        change = replace(change, warnings=(*change.warnings, text.format(hosts=some(silent))))

    with suppress(InputError):  # Such as a port that is taken there by the router.
        layout = Layout.of(plan)
        moves = [name for name in replaced if _move(layout, name, spares)]
        moved = towards(refuse_closed_workers(workspace.plan(layout.answers()))) if moves else change
        if moves and moved.steps and by_instance(moved.start).keys() == by_instance(change.start).keys():
            text = _("{names} moves to a spare host, and the host that it leaves becomes one. --in-place avoids that.")
            return replace(moved, moves_to_spares=True, warnings=(*change.warnings, text.format(names=some(moves))))
    return change


def _replaced_in_place(change: Change) -> list[str]:
    """The ids of the serving instances that would have to stop before their successors start."""
    assert change.earlier
    engine = engine_named(change.run.engine)
    idle = idle_stems(change.earlier)
    old = by_instance(member for member in change.stop if member.stem not in idle and not member.is_router)
    new = by_instance(change.start)
    return [
        name
        for name in in_turn(engine, change.start)
        if name in old and is_in_the_way(old[name][0], new[name][0]) and not any(map(engine.holds_store, old[name]))
    ]


def _move(layout: Layout, name: str, spares: list[str]) -> bool:
    """Its hosts are then spares for the next."""
    hosts = layout.instances[name].hosts
    if len(spares) < len(hosts):
        return False
    layout.move(name, spares[: len(hosts)])
    spares[:] = [*spares[len(hosts) :], *(label for label in hosts if not layout.on(label))]
    return True


def _answering_spares(workspace: Workspace, plan: Plan, busy: set[str]) -> tuple[list[str], list[str]]:
    """The labels of those that answer, and of those that do not."""
    hosts = [host for host in plan.spare_hosts if host.label not in busy]
    with workspace.fleet(plan) as fleet:
        outcomes = dict(each(hosts, lambda host: fleet.run(host.outside, ":", _GREETING_SECONDS)))
    silent = [host.label for host in hosts if isinstance(outcomes[host], HostError)]
    return [host.label for host in hosts if host.label not in silent], silent
