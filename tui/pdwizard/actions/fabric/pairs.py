"""Which hosts talk to which, and in what order they can be tried without sharing a link."""

from collections.abc import Iterable, Sequence
from itertools import combinations, cycle, islice, product
from typing import NamedTuple

from pdwizard.base.deployment import Host
from pdwizard.base.fabric import Use
from pdwizard.base.plan import Plan, Process
from pdwizard.base.preset import DECODE, PREFILL, ROUTER


class Pair(NamedTuple):
    one: Host
    other: Host
    use: Use


def instances_of(plan: Plan) -> list[list[Process]]:
    instances: dict[str, list[Process]] = {}
    for worker in plan.workers:
        instances.setdefault(worker.slot.instance_id, []).append(worker)
    return list(instances.values())


def hosts_with(processes: Iterable[Process]) -> list[Host]:
    return list(dict.fromkeys(process.host for process in processes))


def pairs_of(plan: Plan) -> list[Pair]:
    """Each once, for the most demanding of its uses."""
    pairs: dict[frozenset[Host], Pair] = {}

    def add(use: Use, candidates: Iterable[tuple[Host, Host]]) -> None:
        for one, other in candidates:
            if one != other:
                pairs.setdefault(frozenset((one, other)), Pair(one, other, use))

    def of_role(role: str) -> list[Host]:
        return hosts_with(process for process in plan.processes if process.role == role)

    for instance in instances_of(plan):
        add("ranks", combinations(hosts_with(instance), 2))
    add("transfer", product(of_role(PREFILL), of_role(DECODE)))
    heavy = set(pairs)
    add("router", product(of_role(ROUTER), hosts_with(worker for worker in plan.workers if worker.is_head)))
    workers = hosts_with(plan.workers)
    for host in workers:
        if sum(host in pair for pair in heavy) == 1:
            strangers = (other for other in workers if other != host and frozenset((host, other)) not in pairs)
            add("witness", [(host, next(strangers, host))])
    return list(pairs.values())


def counterparts(ours: Sequence[object], theirs: Sequence[object]) -> list[tuple[int, int]]:
    """Places in two lists, so that every member of each meets one of the other."""
    places = zip(cycle(range(len(ours))), cycle(range(len(theirs))))
    return list(islice(places, max(len(ours), len(theirs))))


def rounds(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """No host is twice in a round. As in a round-robin, pairs whose places have the same sum meet together."""
    places = {host: place for place, host in enumerate(dict.fromkeys(host for pair in pairs for host in pair[:2]))}
    schedule: list[tuple[set[Host], list[Pair]]] = []
    for pair in sorted(pairs, key=lambda pair: (places[pair.one] + places[pair.other]) % len(places)):
        hosts = {pair.one, pair.other}
        free = next((turn for turn in schedule if not turn[0] & hosts), None)
        if free is None:
            schedule.append((hosts, [pair]))
        else:
            free[0].update(hosts)
            free[1].append(pair)
    return [turn for _hosts, turn in schedule]
