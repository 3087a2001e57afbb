"""What a change costs those who call the endpoint. Pure: it contacts no host."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pdwizard.actions.deploy.change import Change, Step
from pdwizard.actions.deploy.rolling.pacing import idle_stems
from pdwizard.actions.watch.routing import control_of, worker_heads
from pdwizard.base.preset import PREFILL, ROUTER
from pdwizard.base.run import Member, by_instance
from pdwizard.base.status import Status
from pdwizard.engines import engine_named


@dataclass
class Cost:
    serving: dict[str, int]
    """The instances of each role that serve now."""
    lowest: dict[str, int]
    is_down_now: bool
    outages: list[int | None] = field(default_factory=list)
    """The seconds of each load during which nothing is served. None where no load has been timed."""
    router_restarts: int = 0
    """Each takes the endpoint away for a few seconds."""
    cut_off: list[Member] = field(default_factory=list)
    """The workers that are stopped with their requests, while others go on serving."""

    @property
    def down_seconds(self) -> int | None:
        """None if it is not known."""
        if None in self.outages:
            return None
        return sum(seconds or 0 for seconds in self.outages)

    @property
    def loses_nothing(self) -> bool:
        return not (self.is_down_now or self.outages or self.router_restarts or self.cut_off)


def cost_of(change: Change, running: Status) -> Cost:
    """Walks through its steps, and counts the instances that serve after each."""
    idle = idle_stems(running)
    serving = Counter({member.role: 0 for member in running.run.members})
    serving.update(_roles([member for member in running.run.members if member.stem not in idle]))
    workers = {role: count for role, count in serving.items() if role != ROUTER}
    cost = Cost(workers, lowest=dict(workers), is_down_now=0 in serving.values())
    for step in change.steps or _at_once(change):
        if step.kind == "stop":
            serving.subtract(_roles([member for member in step.members if member.stem not in idle]))
            cost.lowest = {role: min(count, serving[role]) for role, count in cost.lowest.items()}
        else:
            _count_outage(cost, change, step, lacking={role for role, count in serving.items() if count <= 0})
            serving.update(_roles(step.members))
    cost.router_restarts += _readmissions(change, running)
    if not (change.steps or cost.outages):
        cost.cut_off = [member for member in change.stop if member.stem not in idle and not member.is_router]
    return cost


def _at_once(change: Change) -> list[Step]:
    workers = tuple(member for member in change.start if not member.is_router)
    routers = tuple(member for member in change.start if member.is_router)
    steps = [Step("stop", change.stop), Step("start", workers), Step("start", routers)]
    return [step for step in steps if step.members]


def _roles(members: Sequence[Member]) -> list[str]:
    """One for each instance."""
    return [ranks[0].role for ranks in by_instance(members).values()]


def _count_outage(cost: Cost, change: Change, step: Step, lacking: set[str]) -> None:
    lacking &= {member.role for member in change.run.members}
    roles = {member.role for member in step.members}
    router = control_of(change.run)
    is_router_quick = roles == {ROUTER} or (ROUTER in roles and not (router and router.waits_for_workers))
    if not lacking or step.kind == "admit":
        return
    if lacking == {ROUTER} and is_router_quick:
        cost.router_restarts += 1
    else:
        cost.outages.append(load_seconds(change, roles - {ROUTER}))


def load_seconds(change: Change, roles: set[str]) -> int | None:
    """For these roles to start side by side, going by their last start."""
    known = change.known or change.run
    if not roles <= known.load_seconds.keys():
        return None
    pause = engine_named(known.engine).forget_seconds(known.workers) if PREFILL in roles else 0
    return round(max((known.load_seconds[role] for role in roles), default=0) + pause)


def _readmissions(change: Change, running: Status) -> int:
    """How often a router that cannot take an address back may have to be restarted instead."""
    router = control_of(running.run)
    if router is None or router.READMITS or running.router_list is None:
        return 0
    dropped = set(running.router_list.others)
    count = 0
    for step in change.steps:
        urls = set(map(router.url_of, worker_heads(step.members)))
        if step.kind == "stop":
            dropped |= urls
        elif step.kind == "admit" or urls & dropped:
            count += 1
    return count
