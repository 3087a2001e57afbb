"""The steps of a sweep: a lone request, prefill alone, decode alone, and the real mix. docs/bench.md has the method."""

import math
from dataclasses import replace

from pdwizard.actions.bench.advising import with_advice
from pdwizard.actions.bench.footprint import Footprint
from pdwizard.actions.bench.rig import Rig
from pdwizard.actions.bench.search import Ceiling, Found, Target, needed_seconds, saturate, search, trace
from pdwizard.actions.bench.sending import Load
from pdwizard.actions.bench.waves import measure_pace
from pdwizard.advice.queueing import Pace, prefill_guess
from pdwizard.base.bench import LEAST_SAMPLES, Capacity, Level
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import Phrase, phrase
from pdwizard.base.preset import DECODE, PREFILL

_LONE_REQUESTS = 4
_FIRST_SHARE = 0.8
_SEARCHING_SHARE = 0.85


def sweep(rig: Rig, footprint: Footprint) -> Capacity:
    seconds = rig.left
    alone = _alone(rig, seconds / 12)
    if not (alone.good and alone.ttft_ms and alone.e2e_ms):
        if alone.answered:
            return Capacity(reason=phrase(N_("Even a lone request misses the limits.")))
        return Capacity(reason=phrase(N_("Not even a lone request was answered.")))
    steps = _Steps(rig, footprint, seconds, alone.ttft_ms.p50 / 1000, alone.tpot_ms.p50 / 1000 if alone.tpot_ms else 0)
    if footprint.instances.keys() == {PREFILL, DECODE}:
        return steps.by_role()
    return steps.as_one()


def _alone(rig: Rig, seconds: float) -> Level:
    """The first request may compile kernels, so it stands only if there is no time for more."""
    first, heard = rig.measure("alone", Load(1, 1, rig.left))
    more = min(int(seconds / heard.seconds), _LONE_REQUESTS)
    if not first.answered or (first.good and not more) or rig.left < heard.seconds:
        return first
    level, _heard = rig.measure("alone", Load(max(more, 1), 1, rig.left))
    return level


class _Steps:
    def __init__(self, rig: Rig, footprint: Footprint, seconds: float, ttft: float, tpot: float) -> None:
        """`ttft` and `tpot` are a lone request's. All times are in seconds."""
        self._rig = rig
        self._footprint = footprint
        self._seconds = seconds
        self._ttft = ttft
        self._tpot = tpot
        _prompt, self._answer = rig.mean_tokens()
        limits = {name: limit / 1000 for name, limit in rig.limits.given.items()}
        whole_limit = limits.get("e2e_ms", math.inf)
        self._ttft_limit = min(limits["ttft_ms"], whole_limit)
        self._tpot_limit = min(limits["tpot_ms"], (whole_limit - ttft) / max(self._answer - 1, 1))
        self._slack = max(self._ttft_limit - ttft, 0)

    def as_one(self) -> Capacity:
        """For instances that do both."""
        target = self._whole(min(2 * self._tpot, self._tpot_limit))
        ceiling = saturate(self._rig, target, 3 * sum(self._footprint.instances.values()), self._seconds / 3)
        guess = _FIRST_SHARE * max(level.goodput for level in self._rig.levels)
        found = self._highest_load(target, guess, replace(ceiling, rate=max(ceiling.rate, guess)))
        reason = phrase(N_("Its instances do both prefill and decode, so there is no split to advise."))
        return Capacity(whole=found.carried, reason=self._doubt(found, [(target, guess)]) or reason)

    def by_role(self) -> Capacity:
        prefills = self._footprint.instances[PREFILL]
        decodes = self._footprint.instances[DECODE]
        target = Target("prefill", min(3 * self._ttft, self._ttft_limit), self._ttft_limit, output_tokens=1)
        ceiling = saturate(self._rig, target, 3 * prefills, self._seconds / 4)
        if not ceiling.rate:
            return Capacity(reason=phrase(N_("Requests for a single token got no answer, so prefill is not known.")))
        guess = prefill_guess(ceiling.rate, prefills, self._slack)

        most_prefills = max(self._footprint.hosts_to_split / self._footprint.hosts[PREFILL], prefills)
        lone = Pace(self._tpot, self._tpot_limit)
        enough = most_prefills * ceiling.rate / prefills
        pace = measure_pace(self._rig, lone, decodes, ceiling.rate, enough, self._seconds / 3)
        decode = pace.carried(self._answer, self._slack)

        of_prefill = search(self._rig, target, guess, ceiling, self._rig.left * 0.4)
        prefill_rate = of_prefill.carried.rate if of_prefill.carried else guess
        whole_guess = min(prefill_rate, decodes * (decode.high if decode.is_floor else decode.rate))
        whole_ceiling = Ceiling(min(ceiling.rate, decodes * decode.ceiling), ceiling.is_reached)
        streams = min(whole_guess * self._answer * self._tpot_limit / decodes, pace.most_streams)
        whole = self._whole(pace.at(streams))
        of_whole = self._highest_load(whole, whole_guess, whole_ceiling)

        _prompt, answer = self._rig.mean_tokens()  # A file's answers are better known by now.
        capacity = Capacity(whole=of_whole.carried, decode=pace.carried(answer, self._slack))
        if of_prefill.carried:
            capacity = capacity.model_copy(update={"prefill": of_prefill.carried.shared_by(prefills)})
        searches = [(target, guess), (whole, whole_guess)]
        if doubt := self._doubt(of_prefill, searches) or self._doubt(of_whole, searches):
            return capacity.model_copy(update={"reason": doubt})
        return with_advice(capacity, self._footprint, self._why_decode_is_unknown())

    def _why_decode_is_unknown(self) -> Phrase:
        """Should its limit not have been reached."""
        if any(level.phase == "decode" and level.errors for level in self._rig.levels):
            return phrase(N_("Decode's limit was not reached, since requests with longer answers failed."))
        return phrase(N_("Decode's limit was not reached, and the split depends on it. Give the sweep more time."))

    def _highest_load(self, target: Target, guess: float, ceiling: Ceiling) -> Found:
        found = search(self._rig, target, guess, ceiling, _SEARCHING_SHARE * self._rig.left)
        if found.carried:
            trace(self._rig, target, found.carried.rate)
        return found

    def _whole(self, seconds_per_token: float) -> Target:
        lifetime = min(2 * self._ttft, self._ttft_limit) + self._answer * seconds_per_token
        return Target("whole", lifetime, self._ttft_limit + self._answer * self._tpot_limit)

    def _doubt(self, found: Found, searches: list[tuple[Target, float]]) -> Phrase | None:
        if found.client_limited:
            return phrase(N_("The client was the limit, so the deployment's own is not known."))
        if found.samples >= LEAST_SAMPLES and found.carried and not found.carried.is_floor:
            return None
        needed = max(1.5 * sum(needed_seconds(target, rate) for target, rate in searches), 2 * self._seconds)
        if found.has_missed and not found.carried:
            text = N_("No rate that was tried kept within the limits. Loosen them, or give it about {seconds} s.")
        else:
            text = N_("Too few samples: a level needs {least} requests. Give it about {seconds} s.")
        return phrase(text, least=LEAST_SAMPLES, seconds=10 * math.ceil(needed / 10))
