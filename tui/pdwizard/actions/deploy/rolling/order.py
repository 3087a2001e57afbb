"""Puts a change's stops and starts in the order that keeps the most instances serving. Pure: it contacts no host."""

from collections.abc import Collection, Sequence

from pdwizard.actions.deploy.change import Step
from pdwizard.base.deployment import role_and_number
from pdwizard.base.preset import PREFILL, ROUTER
from pdwizard.base.run import Member, by_instance
from pdwizard.engines.engine import Engine

Instance = list[Member]


def order(
    engine: Engine,
    stop: Sequence[Member],
    start: Sequence[Member],
    *,
    idle: Collection[str],
    has_api: bool,
    gains_api: bool = False,
) -> list[Step]:
    """`idle` has the stems of those that serve nobody now.

    `has_api` is of the router that runs, and `gains_api` of the one that replaces it.
    """
    ordering = _Ordering(stop, _by_turn(engine, start))
    ordering.stop([old for old in ordering.old if any(member.stem in idle for member in old)])
    if gains_api:
        ordering.replace_router()
    while any(new[0].role != ROUTER for new in ordering.new):
        ordering.start_next(retires=has_api or gains_api)
    ordering.replace_router()
    ordering.stop(ordering.old)
    return ordering.steps


def is_in_the_way(old: Member, new: Member) -> bool:
    """Whether it holds something on their host that the new one needs."""
    if old.host.label != new.host.label:
        return False
    if old.first_instance_id == new.instance_id or old.container_lines != new.container_lines:
        return True
    return bool({*old.ports, old.port} & {*new.ports} or {*old.cards} & {*new.cards})


def in_turn(engine: Engine, start: Sequence[Member]) -> list[str]:
    """The ids of the instances, in the order in which they are replaced."""
    return [instance[0].instance_id for instance in _by_turn(engine, start)]


def _by_turn(engine: Engine, start: Sequence[Member]) -> list[Instance]:
    """Those that the others depend on come last, and so are never the canary."""
    router_hosts = {member.host.label for member in start if member.is_router}

    def turn(instance: Instance) -> tuple[object, ...]:
        role, number = role_and_number(instance[0].instance_id)
        is_beside_router = any(member.host.label in router_hosts for member in instance)
        return role == ROUTER, any(map(engine.holds_store, instance)), is_beside_router, role == PREFILL, number

    return sorted(by_instance(start).values(), key=turn)


class _Ordering:
    def __init__(self, stop: Sequence[Member], new: list[Instance]) -> None:
        self.old = list(by_instance(stop).values())
        self.new = new
        self.steps: list[Step] = []

    def start_next(self, *, retires: bool) -> None:
        """Those that replace nothing start together. With `retires`, what one replaces stops as soon as it serves."""
        workers = [new for new in self.new if new[0].role != ROUTER]
        free = [new for new in workers if not self._in_the_way(new)]
        if not free:
            self.stop(self._in_the_way(workers[0]))
            return
        batch = [new for new in free if not (retires and self._replaced_by(new))] or free[:1]
        routers = [new for new in self.new if new[0].role == ROUTER and not self._replaced_by(new)]
        self.start([*batch, *routers])
        if retires:
            self.stop([old for new in batch for old in self._replaced_by(new)])

    def replace_router(self) -> None:
        for router in [new for new in self.new if new[0].role == ROUTER]:
            self.stop(self._in_the_way(router))
            self.start([router])
            self.stop(self._replaced_by(router))

    def stop(self, instances: Sequence[Instance]) -> None:
        self._add(Step("stop", _members(instances)))
        self.old = [old for old in self.old if old not in instances]

    def start(self, instances: Sequence[Instance]) -> None:
        self._add(Step("start", _members(instances)))
        self.new = [new for new in self.new if new not in instances]

    def _add(self, step: Step) -> None:
        if step.members:
            self.steps.append(step)

    def _in_the_way(self, new: Instance) -> list[Instance]:
        return [old for old in self.old if any(is_in_the_way(one, other) for one in old for other in new)]

    def _replaced_by(self, new: Instance) -> list[Instance]:
        return [old for old in self.old if old[0].first_instance_id == new[0].instance_id]


def _members(instances: Sequence[Instance]) -> tuple[Member, ...]:
    return tuple(member for instance in instances for member in instance)
