"""Latency against throughput, as the wizard and the report both draw it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pdwizard.base.bench import Level, Limits
from pdwizard.base.i18n import _
from pdwizard.reports.bench import LATENCIES

Point = tuple[float, float]


@dataclass(frozen=True)
class Curve:
    title: str
    within: list[Point]
    beyond: list[Point]
    """Requests a second, and milliseconds, of the levels that missed any of the limits."""
    limit: float | None

    @property
    def points(self) -> list[Point]:
        return sorted([*self.within, *self.beyond])

    @property
    def corner(self) -> Point:
        """The far one, with some room. One overloaded level must not flatten the others."""
        right = max((rate for rate, _ms in self.points), default=1)
        top = max((ms for _rate, ms in self.points), default=1)
        if self.limit:
            top = min(max(top, self.limit), 4 * self.limit)
        return 1.1 * right or 1, 1.15 * top or 1


def curves_of(levels: Sequence[Level], limits: Limits) -> list[Curve]:
    """Of the levels with the real workload. The others have answers of another length."""
    real = [level for level in levels if level.is_real]
    curves = []
    for name in ("ttft_ms", "tpot_ms"):
        within: list[Point] = []
        beyond: list[Point] = []
        for level in real:
            if spread := getattr(level, name):
                points = within if level.within_limits else beyond
                points.append((level.requests_per_second, spread.p95))
        curves.append(Curve(f"{_(LATENCIES[name])} (p95)", within, beyond, getattr(limits, name)))
    return curves
