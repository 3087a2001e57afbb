"""Puts a change's stops and starts in the order that keeps the most instances serving. Pure: it contacts no host."""

from collections import defaultdict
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
    ordering.stop([name for name, old in ordering.old.items() if any(member.stem in idle for member in old)])
    if gains_api:
        ordering.replace_router()
    while ordering.new.keys() - {ROUTER}:
        ordering.start_next(retires=has_api or gains_api)
    ordering.replace_router()
    ordering.stop(list(ordering.old))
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
        self.old = by_instance(stop)
        self.new = {instance[0].instance_id: instance for instance in new}
        self.steps: list[Step] = []
        self._old_on: dict[str, list[Member]] = defaultdict(list)
        self._started_as: dict[str, list[str]] = defaultdict(list)
        for name, members in self.old.items():
            self._started_as[members[0].first_instance_id].append(name)
            for member in members:
                self._old_on[member.host.label].append(member)

    def start_next(self, *, retires: bool) -> None:
        """Those that replace nothing start together. With `retires`, what one replaces stops as soon as it serves."""
        workers = [name for name in self.new if name != ROUTER]
        free = [name for name in workers if not self._in_the_way(name)]
        if not free:
            self.stop(self._in_the_way(workers[0]))
            return
        batch = [name for name in free if not (retires and self._replaced_by(name))] or free[:1]
        has_lost_router = ROUTER in self.new and not self._replaced_by(ROUTER)
        self.start([*batch, ROUTER] if has_lost_router else batch)
        if retires:
            self.stop([old for name in batch for old in self._replaced_by(name)])

    def replace_router(self) -> None:
        if ROUTER in self.new:
            self.stop(self._in_the_way(ROUTER))
            self.start([ROUTER])
            self.stop(self._replaced_by(ROUTER))

    def stop(self, names: Sequence[str]) -> None:
        if names:
            self.steps.append(Step("stop", _members([self.old.pop(name) for name in names])))

    def start(self, names: Sequence[str]) -> None:
        self.steps.append(Step("start", _members([self.new.pop(name) for name in names])))

    def _in_the_way(self, name: str) -> list[str]:
        found = []
        for new in self.new[name]:
            neighbours = [old for old in self._old_on[new.host.label] if old.instance_id in self.old]
            found += [old.instance_id for old in neighbours if is_in_the_way(old, new)]
        return list(dict.fromkeys(found))

    def _replaced_by(self, name: str) -> list[str]:
        return [old for old in self._started_as[name] if old in self.old]


def _members(instances: Sequence[Instance]) -> tuple[Member, ...]:
    return tuple(member for instance in instances for member in instance)
