"""From what a sweep has measured to its advice, or to the reason why it has none."""

import math
from dataclasses import replace

from pdwizard.actions.bench.footprint import Footprint
from pdwizard.advice.split import Side, best_splits, split_of
from pdwizard.base.bench import Capacity, Carried, Split
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import Phrase, phrase
from pdwizard.base.preset import DECODE, PREFILL

_UNEXPLAINED = 0.7


def with_advice(capacity: Capacity, footprint: Footprint, unsure: Phrase) -> Capacity:
    """`unsure` is the reason, should the split depend on a limit of decode's that was not reached."""
    whole = capacity.whole
    assert whole and capacity.prefill and capacity.decode
    sides = {
        role: Side(role, footprint.instances[role], footprint.hosts[role], carried, footprint.is_random)
        for role, carried in ((PREFILL, capacity.prefill), (DECODE, capacity.decode))
    }
    present = split_of(sides[PREFILL], sides[DECODE], footprint.instances[PREFILL], footprint.instances[DECODE])
    if whole.rate < _UNEXPLAINED * present.requests_per_second:
        text = N_(
            "By its roles it should carry {expected} requests a second, so something else limits it, "
            "such as the router, the KV transfer or a shared host. Or else the sweep was too short."
        )
        return capacity.model_copy(update={"reason": phrase(text, expected=f"{present.requests_per_second:.3g}")})

    limiting = sides[present.bottleneck]
    if limiting.carried.is_floor and whole.rate > _UNEXPLAINED * sides[PREFILL].rates(present.prefill)[1]:
        limiting = sides[PREFILL]
    both = _both(limiting.carried, whole.shared_by(limiting.instances))
    sides[limiting.role] = replace(limiting, carried=both)
    capacity = capacity.model_copy(update={limiting.role: both, "bottleneck": limiting.role})

    splits = best_splits(sides[PREFILL], sides[DECODE], footprint.hosts_to_split)
    if not splits:
        text = N_("One prefill and one decode do not fit on {n} hosts.")
        return capacity.model_copy(update={"reason": phrase(text, n=footprint.hosts_to_split)})
    if _hangs_on_decode(sides[PREFILL], sides[DECODE], footprint.hosts_to_split, splits[0]):
        return capacity.model_copy(update={"reason": unsure})
    return capacity.model_copy(update={"hosts": footprint.hosts_to_split, "splits": splits})


def _both(alone: Carried, in_mix: Carried) -> Carried:
    """The real mix is a second measurement of the role that limits it, or the only one that reached the limit."""
    if alone.is_floor:
        return in_mix.model_copy(update={"ceiling": in_mix.high})
    rate = math.sqrt(alone.rate * in_mix.rate)
    low, high = min(alone.low, in_mix.low), max(alone.high, in_mix.high)
    return Carried(rate=rate, low=low, high=high, ceiling=max(alone.ceiling, high))


def _hangs_on_decode(prefill: Side, decode: Side, hosts: int, best: Split) -> bool:
    """Whether another split would be the best, if decode carries as much as it may."""
    if not decode.carried.is_floor:
        return False
    hopeful = decode.carried.model_copy(update={"rate": decode.carried.high})
    other = best_splits(prefill, replace(decode, carried=hopeful), hosts)[0]
    return other.prefill != best.prefill
