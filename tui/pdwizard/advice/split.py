"""The splits of some hosts between prefill and decode, by the rate that each should carry."""

import math
from dataclasses import dataclass

from pdwizard.base.bench import Carried, Split
from pdwizard.base.preset import DECODE, PREFILL

# A router that spreads requests evenly lets instances share their room for bursts, and one that picks at random does
# not. At best, that room shrinks as the number of instances to these powers.
_POOLING = {PREFILL: 1.0, DECODE: 0.5}
_MOST_SHOWN = 5


@dataclass(frozen=True)
class Side:
    """One role, as it was measured."""

    role: str
    instances: int
    hosts: float
    """That one instance takes."""
    carried: Carried
    """By one instance."""
    is_random: bool = False
    """Whether the router is known to pick at random. Any other may be anywhere between that and the best."""

    def rates(self, instances: int) -> tuple[float, float, float]:
        """The lowest, the expected and the highest, for so many instances."""
        carried = self.carried
        pooled = 1.0 if self.is_random else (self.instances / instances) ** _POOLING[self.role]

        def total(rate: float, shrinking: float) -> float:
            room = max(carried.ceiling / rate - 1, 0)
            return instances * rate * (1 + room) / (1 + room * shrinking)

        return total(carried.low, max(pooled, 1)), total(carried.rate, pooled**0.5), total(carried.high, min(pooled, 1))


def split_of(prefill: Side, decode: Side, prefills: int, decodes: int) -> Split:
    of_prefill, of_decode = prefill.rates(prefills), decode.rates(decodes)
    low, rate, high = map(min, zip(of_prefill, of_decode, strict=True))
    return Split(
        prefill=prefills,
        decode=decodes,
        requests_per_second=rate,
        low=low,
        high=high,
        bottleneck="prefill" if of_prefill[1] <= of_decode[1] else "decode",
    )


def best_splits(prefill: Side, decode: Side, hosts: int) -> list[Split]:
    """The best first. Each fills the hosts; there is none if they cannot hold one instance of each role."""
    splits = []
    for prefills in range(1, _fitting(hosts - decode.hosts, prefill) + 1):
        decodes = _fitting(hosts - prefills * prefill.hosts, decode)
        splits.append(split_of(prefill, decode, prefills, decodes))
    splits.sort(key=lambda split: (split.requests_per_second, split.prefill + split.decode), reverse=True)
    return splits[:_MOST_SHOWN]


def _fitting(hosts: float, side: Side) -> int:
    return math.floor(hosts / side.hosts + 1e-6)
