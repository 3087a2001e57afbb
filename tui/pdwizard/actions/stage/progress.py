"""How far each host is. The work writes it, and a front end reads it from another thread."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pdwizard.actions.stage.shipments import Spot

Activity = Literal["reading", "downloading", "receiving", "saving", "loading"]
_WINDOW_SECONDS = 10
_SHORTEST_SECONDS = 1


class Reading(NamedTuple):
    spot: Spot
    activity: Activity
    done: int
    total: int
    rate: float | None
    """Bytes a second, lately. None until there is enough to tell."""

    @property
    def seconds_left(self) -> float | None:
        if not self.rate:
            return None
        return (self.total - self.done) / self.rate


class _Gauge:
    def __init__(self, spot: Spot, activity: Activity, total: int, count: Callable[[], int | None]) -> None:
        self._spot, self._activity, self._total, self._count = spot, activity, total, count
        self._samples: deque[tuple[float, int]] = deque()

    def read(self) -> Reading:
        count = self._count()
        done = min(count or 0, self._total)
        rate = None if count is None else self._rate(done)
        return Reading(self._spot, self._activity, done, self._total, rate)

    def _rate(self, done: int) -> float | None:
        now = time.monotonic()
        self._samples.append((now, done))
        while len(self._samples) > 2 and now - self._samples[1][0] > _WINDOW_SECONDS:
            self._samples.popleft()
        then, earlier = self._samples[0]
        if now - then < _SHORTEST_SECONDS:
            return None
        return max(done - earlier, 0) / (now - then)


class Progress:
    def __init__(self) -> None:
        self._gauges: list[_Gauge] = []

    @contextmanager
    def of(
        self, spot: Spot, activity: Activity, total: int = 0, count: Callable[[], int | None] = lambda: None
    ) -> Iterator[None]:
        gauge = _Gauge(spot, activity, total, count)
        self._gauges.append(gauge)
        try:
            yield
        finally:
            self._gauges.remove(gauge)

    def read(self) -> list[Reading]:
        """What is under way now."""
        return [gauge.read() for gauge in list(self._gauges)]
