"""Finds the most that can be pushed through, and then the highest rate of random arrivals within the limits."""

import math
from dataclasses import dataclass

from pdwizard.actions.bench.rig import Rig
from pdwizard.actions.bench.sending import Load
from pdwizard.base.bench import LEAST_SAMPLES, MOST_REQUESTS, MOST_STREAMS, Carried, Level, Phase

_GROWTH = 3
_ROUNDS = 4  # Requests for each stream. With fewer, the start and the end would weigh too much.
_FLAT = 1.06
_FIRST_STEP = 1.12
_FINE_ENOUGH = 1.04
_FULLEST = 0.96  # Random arrivals leave idle moments, however long they may wait.
_PLANNED_LEVELS = 4
_MOST_LEVELS = 8
_SPARE_SAMPLES = 1.25  # The count that falls into the window is random.
_MOST_SAMPLES = 5000
_LIGHTER = (0.7, 0.4)


@dataclass(frozen=True)
class Target:
    """What is searched for."""

    phase: Phase
    lifetime: float
    """The seconds that a request is likely to take near the limit."""
    allowed: float
    """The seconds that the limits give one."""
    output_tokens: int | None = None


@dataclass(frozen=True)
class Ceiling:
    """The requests a second that go through with never an idle moment."""

    rate: float
    is_reached: bool = True
    """False if the time was up while more streams still gave more."""


@dataclass(frozen=True)
class Found:
    carried: Carried | None
    samples: int
    """Of the highest level that was within the limits."""
    has_missed: bool
    """Whether any level was not."""
    client_limited: bool


def saturate(rig: Rig, target: Target, streams: int, seconds: float) -> Ceiling:
    """Ever more streams, until the rate levels off or the limits are missed."""
    until = rig.left - seconds
    rate = 0.0
    while True:
        load = Load(streams * _ROUNDS, streams, seconds, output_tokens=target.output_tokens)
        level, heard = rig.measure("prefill-ceiling" if target.phase == "prefill" else "ceiling", load)
        is_flat = level.requests_per_second < _FLAT * rate
        rate = max(rate, level.requests_per_second)
        streams *= _GROWTH
        if is_flat or level.good < level.requests / 2:
            return Ceiling(rate, is_reached=not (level.client_limited or level.unfinished))
        if rig.left - 2 * heard.seconds < until or streams > MOST_STREAMS:
            return Ceiling(rate, is_reached=False)


def search(rig: Rig, target: Target, guess: float, ceiling: Ceiling, seconds: float) -> Found:
    """A short level can pass above the `ceiling`, on a queue that would grow for ever. So none is tried there."""
    until = rig.left - seconds
    most = _FULLEST * ceiling.rate
    rate, step = min(guess, most), _FIRST_STEP
    low, high = 0.0, math.inf
    samples = 0
    client_limited = False
    for turn in range(_MOST_LEVELS):
        share = (rig.left - until) / max(_PLANNED_LEVELS - turn, 1)
        level = _try_rate(rig, target, rate, max(share, _least_seconds(target, rate)))
        if level is None:
            break
        if level.within_limits:
            low, samples = rate, level.requests
        else:
            high = rate
            client_limited = level.client_limited
        if low and (min(high, most) < low * _FINE_ENOUGH or rig.left - until < _least_seconds(target, rate)):
            break
        if low and high < math.inf:
            rate = math.sqrt(low * high)
        elif low:
            rate = min(low * step, most)
        else:
            rate = high / step
        step = min(step**2, 2)
    return Found(_carried(low, high, ceiling, samples), samples, high < math.inf, client_limited)


def trace(rig: Rig, target: Target, rate: float) -> None:
    """Uses the time that is left for lighter loads than that rate, which give the chart its curve."""
    for position, share in enumerate(_LIGHTER):
        enough = _least_seconds(target, share * rate)
        _try_rate(rig, target, share * rate, min(enough, rig.left / (len(_LIGHTER) - position)))


def needed_seconds(target: Target, rate: float) -> float:
    """For a search that has enough samples at every level."""
    return _PLANNED_LEVELS * _least_seconds(target, rate)


def _carried(passed: float, missed: float, ceiling: Ceiling, samples: int) -> Carried | None:
    """Misses come in bursts, so a level that has met no large burst passes by luck more often than it fails by it."""
    if not passed:
        return None
    chance = min(1 / math.sqrt(samples), 0.3)
    high = min(missed * (1 + chance), ceiling.rate)
    is_floor = missed == math.inf and not ceiling.is_reached
    return Carried(rate=passed, low=passed * (1 - 2 * chance), high=high, ceiling=ceiling.rate, is_floor=is_floor)


def _margins(target: Target) -> tuple[float, float, float]:
    """Seconds before and after the window, while the load is not steady, and then for the last answers."""
    return target.lifetime, target.lifetime / 2, target.lifetime


def _least_seconds(target: Target, rate: float) -> float:
    return max(_SPARE_SAMPLES * LEAST_SAMPLES / rate, 2 * target.lifetime) + sum(_margins(target))


def _try_rate(rig: Rig, target: Target, rate: float, seconds: float) -> Level | None:
    """None if the time is too short to say anything."""
    settling, tail, draining = _margins(target)
    seconds = min(seconds, rig.left - draining)
    window = min(seconds - settling - tail - draining, _MOST_SAMPLES / rate)
    if window < max(target.lifetime, 3 / rate):
        return None
    arriving = settling + window + tail
    expected = rate * target.allowed  # By Little's law, more than these cannot be open within the limits.
    load = Load(
        requests=min(round(rate * arriving), MOST_REQUESTS),
        concurrency=MOST_STREAMS,
        seconds=arriving + 5 * target.allowed + 10,
        rate=rate,
        output_tokens=target.output_tokens,
        most_open=math.ceil(1.3 * expected + 4 * math.sqrt(expected) + 5),
    )
    level, _heard = rig.measure(target.phase, load, (settling, settling + window))
    return level
