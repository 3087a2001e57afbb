"""Decides whether a change can be made while the deployment serves, and gives it its steps. Pure."""

from collections.abc import Sequence
from dataclasses import replace

from pdwizard.actions.deploy import comparison
from pdwizard.actions.deploy.change import Change, Pace, Step
from pdwizard.actions.deploy.rolling.order import is_in_the_way, order
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.watch.routing import control_of, router_of
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE, PREFILL
from pdwizard.base.run import Member, Run, by_instance
from pdwizard.base.status import Status
from pdwizard.engines import engine_named
from pdwizard.engines.control import FixedRouter
from pdwizard.engines.engine import Engine


def paced(
    running: Status | None, wanted: Run, pace: Pace, *, asked: Sequence[Member] = (), key_changed: bool = False
) -> Change:
    """A rolling change where that is possible. Otherwise one that is made at once, with the reason."""
    at_once = comparison.compare(running, wanted, asked=asked, key_changed=key_changed)
    if running is None or at_once.earlier is None:
        return at_once
    if pace == "at once" or not _can_serve(running):
        return _with_stuck_router(at_once, wanted)
    change = comparison.by_instances(running, wanted, asked=asked, key_changed=key_changed)
    if not _touches_workers(change):
        return at_once
    at_once = _with_stuck_router(at_once, wanted)
    if key_changed:
        return replace(at_once, obstacle=_("Every process must have the same API key."))
    if obstacle := _of_launcher(running.run, wanted) or _of_router(running, change) or _of_pairing(change):
        return replace(at_once, obstacle=obstacle)
    return replace(change, steps=tuple(_steps(change)), obstacle=_without_api(running))


def idle_stems(running: Status) -> set[str]:
    """Of the instances that serve nobody now: dead, at fault, still loading, or out of the router."""
    idle = set()
    for process in running.processes:
        is_at_fault = process.is_faulty and not process.member.is_router
        if is_at_fault or process.is_out or process.state == "starting" or not process.report.is_running:
            idle.add(process.member.instance_id)
    return {member.stem for member in running.run.members if member.instance_id in idle}


def _can_serve(running: Status) -> bool:
    """Whether each role has an instance that serves, or only lacks its place in the router."""
    faulty = by_instance(comparison.to_mend(running))
    loaded = [process.member for process in running.processes if process.state != "starting"]
    sound = [member for member in loaded if member.instance_id not in faulty]
    return {member.role for member in sound} == {member.role for member in running.run.members}


def _touches_workers(change: Change) -> bool:
    is_any_out = any(process.is_out and process.member in _waiting(change) for process in change.kept)
    return is_any_out or any(not member.is_router for member in (*change.start, *change.stop))


def _waiting(change: Change) -> tuple[Member, ...]:
    """Those that it leaves running, and that lack only their proof or their place in the router."""
    running = _running(change)
    idle = idle_stems(running)
    faulty = by_instance(comparison.to_mend(running))
    kept = [process.member for process in change.kept]
    return tuple(member for member in kept if member.stem in idle and member.instance_id not in faulty)


def _steps(change: Change) -> list[Step]:
    running = _running(change)
    idle = idle_stems(running)
    waiting = _waiting(change)
    gains_api = not running.has_router_list and _gains_api(change)
    engine = engine_named(change.run.engine)
    steps = order(engine, change.stop, change.start, idle=idle, has_api=running.has_router_list, gains_api=gains_api)
    if waiting:
        return [Step("admit", waiting), *steps]
    return steps


def _running(change: Change) -> Status:
    assert change.earlier
    return change.earlier


def _gains_api(change: Change) -> bool:
    return control_of(_running(change).run) is None and control_of(change.run) is not None


def _serving_and_stopped(change: Change) -> list[Member]:
    idle = idle_stems(_running(change))
    return [member for member in change.stop if not member.is_router and member.stem not in idle]


def _of_launcher(known: Run, wanted: Run) -> str:
    if launcher_of(known).restarts_together or launcher_of(wanted).restarts_together:
        return _("The vendor's playbook starts all instances together, and its proxy has no worker API.")
    if not (known.routers and wanted.routers):
        return _("With no router, clients call the server itself.")
    if known.own_containers != wanted.own_containers or known.engine != wanted.engine:
        return _("It changes its engine, or the kind of its containers.")
    return ""


def _of_router(running: Status, change: Change) -> str:
    """One without an API can still be restarted with a new list, if all that is new can start before that."""
    if running.has_router_list or _gains_api(change):
        return ""
    new_workers = [member for member in change.start if not member.is_router]
    is_blocked = any(is_in_the_way(old, new) for old in _serving_and_stopped(change) for new in new_workers)
    keeps_router = len(new_workers) == len(change.start)
    if is_blocked or (new_workers and keeps_router):
        return _without_api(running)
    return ""


def _without_api(running: Status) -> str:
    router = router_of(running.run)
    if running.has_router_list or router is None:
        return ""
    if isinstance(router, FixedRouter):
        return _("Its router, {router}, cannot change its workers while it runs.").format(router=router.title)
    return _("Its router does not give its list of workers. It may be a version without that API.")


def _of_pairing(change: Change) -> str:
    """Old and new instances serve side by side for a while, and any prefill may be paired with any decode."""
    known = _running(change).run
    if not _serving_and_stopped(change):
        return ""
    engine = engine_named(known.engine)
    if known.model_name != change.run.model_name or _changes_weights(engine, change):
        return _("Instances with other weights, or another model name, cannot serve beside the present ones.")
    for role, partner in ((PREFILL, DECODE), (DECODE, PREFILL)):
        new = next((member for member in change.start if member.role == role), None)
        olds = [member for member in change.stop if member.role == partner]
        for name in _disagreements(engine, new, olds) if new else ():
            return _("A prefill and a decode must agree on {name}, so old and new cannot serve together.").format(
                name=name
            )
    return ""


def _changes_weights(engine: Engine, change: Change) -> bool:
    """A host with a path of its own is taken to hold the same weights as the others."""
    before = {member.id: member for member in change.stop}
    for new in change.start:
        old = before.get(new.id, new)
        is_comparable = old.host.label == new.host.label or not (old.host.model_path or new.host.model_path)
        if is_comparable and engine.weights_of(old) != engine.weights_of(new):
            return True
    return False


def _disagreements(engine: Engine, new: Member, olds: Sequence[Member]) -> list[str]:
    terms = _terms(engine, new)
    return [name for old in olds for name, value in _terms(engine, old).items() if terms.get(name) != value]


def _terms(engine: Engine, worker: Member) -> dict[str, str]:
    flags = {f"--{name}": worker.flag(name) or default for name, default in engine.MUST_AGREE.items()}
    return flags | dict(engine.pairing_terms(worker))


def _with_stuck_router(change: Change, wanted: Run) -> Change:
    """A router that cannot take an address back starts again with the workers that it may have been told to drop."""
    running = _running(change)
    router = control_of(running.run)
    if router is None or router.READMITS or not change.in_place or running.router_list is None:
        return change
    is_settled = not (idle_stems(running) or running.router_list.others)
    if not (change.start or change.stop) or (is_settled and _addresses(change.start) == _addresses(change.stop)):
        return change
    asked = [*change.stop, *running.run.routers]
    return replace(comparison.compare(running, wanted, asked=asked), diff=change.diff)


def _addresses(members: Sequence[Member]) -> set[tuple[str, int]]:
    return {(member.host.fabric, member.port) for member in members}
