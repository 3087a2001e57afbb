"""Tells a bad host from a bad link, and a slow link from the others."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import TypeVar

from pdwizard.base.fabric import End

T = TypeVar("T", str, End)
_ONE_STREAM = 10e9
"""Above this, one TCP stream tells more of the CPU than of the link."""


def culprits(bad: Collection[frozenset[T]], good: Collection[frozenset[T]]) -> list[T]:
    """Those with two or more links, all bad, one of them to an end that works with another."""
    working = {end for link in good for end in link}
    counts = Counter(end for link in bad for end in link)
    accused = {end for link in bad if link & working for end in link - working}
    return sorted(end for end in accused if counts[end] > 1)


def usual_speed(speeds: Sequence[float]) -> float:
    """The upper quartile, since one slow host of three already spoils most links."""
    return sorted(speeds)[len(speeds) * 3 // 4]


def least_tcp_speed(speeds: Sequence[float]) -> float:
    return min(usual_speed(speeds), _ONE_STREAM) / 3
