"""How much room a prefill and a decode must leave for the bursts of random arrivals."""

import math
from dataclasses import dataclass, replace
from itertools import accumulate

from pdwizard.base.bench import GOOD_SHARE, MOST_STREAMS, Carried

_MISSED = 1 - GOOD_SHARE
_CROWDED = 0.1
"""The share of the time that a decode may be too slow. An answer's mean pace evens the short spells out."""
_PACE_ERROR = 0.08
_FURTHEST = 1.4  # How far beyond the largest wave the line is trusted.
_QUICKEST = 1e-6


def prefill_guess(ceiling: float, instances: int, slack: float) -> float:
    """Where a queue with a steady service time keeps 5% of its requests waiting for more than `slack` seconds."""
    service = instances / ceiling
    return ceiling / (1 - math.log(_MISSED) / 2 * service / max(slack, service / 2))


@dataclass(frozen=True)
class Pace:
    """The seconds that one decode takes for a token, by the streams that it has."""

    lone: float
    limit: float
    per_stream: float = 0
    """What each further stream adds."""
    slots: float = math.inf
    """The most that it runs at once. The others wait for their first token."""
    tried: float = 1
    """The most streams that it was measured with."""

    def at(self, streams: float) -> float:
        return max(self.lone + self.per_stream * max(streams - 1, 0), _QUICKEST)

    @property
    def most_streams(self) -> float:
        """That run within the limit."""
        if not self.per_stream:
            return min(self.slots, MOST_STREAMS)
        return min(1 + max(self.limit - self.lone, 0) / self.per_stream, self.slots, MOST_STREAMS)

    def carried(self, tokens: float, slack: float) -> Carried:
        """For answers of so many tokens, whose requests may wait `slack` seconds for a slot."""
        rate = self._highest_rate(tokens, slack)
        ceiling = self._finishing(self.most_streams, tokens)
        high = min(rate * (1 + _PACE_ERROR), ceiling)
        is_floor = self.most_streams < self.slots and self.most_streams > _FURTHEST * self.tried
        if is_floor:
            rate = min(replace(self, slots=self.tried)._highest_rate(tokens, slack), rate)
        return Carried(rate=rate, low=rate * (1 - _PACE_ERROR), high=high, ceiling=ceiling, is_floor=is_floor)

    def _highest_rate(self, tokens: float, slack: float) -> float:
        low, high = 0.0, self._finishing(self.most_streams, tokens)
        most, missed = self.most_streams, _CROWDED
        if most == self.slots:
            most, missed = most + min(slack * high, 10 * most), _MISSED
        for _halving in range(10):
            rate = (low + high) / 2
            if self._share_above(most, rate, tokens) <= missed:
                low = rate
            else:
                high = rate
        return high

    def _finishing(self, streams: float, tokens: float) -> float:
        running = min(streams, self.slots)
        return running / (max(tokens - 1, 1) * self.at(running))

    def _share_above(self, most: float, rate: float, tokens: float) -> float:
        """Of the arrivals, those that make more than `most` streams. The count is a birth-death process."""
        counts = range(1, math.ceil(2 * most) + 20)
        logarithms = list(accumulate((math.log(rate / self._finishing(n, tokens)) for n in counts), initial=0.0))
        greatest = max(logarithms)
        weights = [math.exp(logarithm - greatest) for logarithm in logarithms]
        return sum(weights[math.floor(most) :]) / sum(weights)
