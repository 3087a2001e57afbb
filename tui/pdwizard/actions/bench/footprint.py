"""The hosts that a deployment's instances take, and the `scale` command that gives it another split."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pdwizard.actions.deploy.change import spares_of
from pdwizard.actions.launchers import launcher_of
from pdwizard.base.bench import Split
from pdwizard.base.preset import DECODE, PREFILL
from pdwizard.base.run import Member, Run, by_instance
from pdwizard.engines import engine_named


@dataclass(frozen=True)
class Footprint:
    """How many instances a deployment has, and how much room each takes."""

    instances: Mapping[str, int]
    hosts: Mapping[str, float]
    """That one instance takes. Both go by role."""
    hosts_to_split: int
    is_random: bool = False
    """Whether the router picks instances at random."""


def footprint_of(run: Run, hosts_to_split: int | None) -> Footprint:
    """Instances that share a host have as much of it as they have of its cards in use."""
    cards: Counter[str] = Counter()
    for worker in run.workers:
        cards[worker.host.label] += _cards(worker)
    instances = run.instance_counts
    hosts = dict.fromkeys(instances, 0.0)
    for worker in run.workers:
        hosts[worker.role] += _cards(worker) / cards[worker.host.label] / instances[worker.role]
    is_random = any(map(engine_named(run.engine).picks_at_random, run.routers))
    return Footprint(instances, hosts, hosts_to_split or len(cards), is_random)


def _cards(worker: Member) -> int:
    return len(worker.cards) or 1


def scale_command(run: Run, footprint: Footprint, split: Split) -> str:
    """Empty if it runs so already, or cannot be scaled. NEW1 and so on stand for hosts that it does not know."""
    wanted = {PREFILL: split.prefill, DECODE: split.decode}
    if wanted == footprint.instances or launcher_of(run).restarts_together:
        return ""
    words = ["pdwizard", "scale", run.name, *(f"{role}={count}" for role, count in wanted.items())]
    needed = sum(max(wanted[role] - footprint.instances[role], 0) * footprint.hosts[role] for role in wanted)
    if needed and min(footprint.hosts.values()) > 0.999:
        hosts = list(dict.fromkeys(worker.host.label for worker in _leaving(run, wanted)))
        others = [*spares_of(run), *(f"NEW{number + 1}" for number in range(round(needed)))]
        hosts += others[: max(round(needed) - len(hosts), 0)]
        words += ["--hosts", ",".join(hosts)]
    return shlex.join(words)


def _leaving(run: Run, wanted: dict[str, int]) -> Iterator[Member]:
    """The newest, but never one through which the others find each other."""
    engine = engine_named(run.engine)
    for role, count in wanted.items():
        instances = [ranks for ranks in by_instance(run.workers).values() if ranks[0].role == role]
        instances.sort(key=lambda ranks: not any(map(engine.holds_store, ranks)))
        for ranks in instances[count:]:
            yield from ranks
