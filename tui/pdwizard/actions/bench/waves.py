"""Measures decode by itself. Each wave's answers outlast its prefill, so even a slow prefill fills the decodes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from statistics import fmean

from pdwizard.actions.bench.rig import Rig
from pdwizard.actions.bench.sending import Load
from pdwizard.advice.queueing import Pace
from pdwizard.base.bench import MOST_STREAMS, Sample

_FIRST_STREAMS = 8
_GROWTH = 4
_LEAST_TOKENS = 32
_OUTLASTING = 1.5  # An answer's time, as a multiple of the time to prefill the whole wave.
_WORTH_SENDING = 1.5  # A wave that the time cuts down must still be so many times the streams that were tried.
_NEAR = 0.25
_ENOUGH_ANSWERS = 40
_MOST_WAVES = 9


@dataclass(frozen=True)
class _Wave:
    answers: int
    company: float
    """The streams that an answer shared its decode with, itself included, on average."""
    seconds_per_token: float
    slots: int | None
    """If the decodes took no more: how many they ran at once."""

    def is_near(self, streams: float) -> bool:
        return abs(self.company - streams) <= _NEAR * streams


def measure_pace(rig: Rig, pace: Pace, decodes: int, prefill_rate: float, enough: float, seconds: float) -> Pace:
    """`pace` starts with a lone request's. A decode that carries `enough` requests a second is not pushed further."""
    until = rig.left - seconds
    _prompt, answer = rig.mean_tokens()
    waves: list[_Wave] = []
    streams = _FIRST_STREAMS * decodes
    for _turn in range(_MOST_WAVES):
        load = _load_of(rig, streams, prefill_rate, pace.at(streams / decodes))
        while load.seconds > rig.left - until and load.requests > pace.tried * decodes:
            load = _load_of(rig, int(load.requests * 0.9), prefill_rate, pace.at(streams / decodes))
        if load.seconds > rig.left - until or load.requests < min(streams, _WORTH_SENDING * pace.tried * decodes):
            break
        level, heard = rig.measure("decode", replace(load, seconds=3 * load.seconds + 10))
        if level.answered < level.requests or level.client_limited or level.tpot_ms is None:
            break
        waves.append(_wave_of(heard.samples, decodes))
        pace = _fitted(pace, waves, decodes)
        if pace.carried(answer, slack=0).rate >= enough or _is_settled(pace, waves, decodes):
            break
        streams = _next_size(pace, waves[-1], decodes)
    return pace


def _load_of(rig: Rig, streams: int, prefill_rate: float, seconds_per_token: float) -> Load:
    """What the answers gain or lose in length, the prompts make up, so that the mean context stays the workload's."""
    prompt, answer = rig.mean_tokens()
    filling = streams / prefill_rate
    tokens = _OUTLASTING * filling / seconds_per_token
    if rig.workload.prompts_file:
        tokens = max(tokens, answer, _LEAST_TOKENS)
        more_input = 0
    else:
        # The prompts' new length changes the time to fill, and so the answers' length: this solves for both.
        tokens = max(tokens * (2 * prompt + answer) / (2 * prompt + tokens), tokens / 2, answer / 4, _LEAST_TOKENS)
        more_input = round(max(answer - tokens, -prompt) / 2)
        filling *= 1 + more_input / prompt
    seconds = filling + tokens * seconds_per_token
    return Load(streams, streams, seconds, output_tokens=math.ceil(tokens), more_input=more_input)


def _wave_of(samples: Sequence[Sample], decodes: int) -> _Wave:
    changes = sorted([(sample.first, 1) for sample in samples] + [(sample.last, -1) for sample in samples])
    moments = [moment for moment, _change in changes]
    counts = list(accumulate(change for _moment, change in changes))
    spans = [end - start for start, end in pairwise(moments)]
    stream_seconds = sum(count * span for count, span in zip(counts, spans, strict=False)) or 1
    company = sum(count**2 * span for count, span in zip(counts, spans, strict=False)) / stream_seconds

    # Slots show as a pause in the first tokens, which lasts until an answer ends.
    first_end = min(sample.last for sample in samples)
    early = [sample.first for sample in samples if sample.first < first_end] or [first_end]
    has_paused = len(early) < len(samples) and first_end - max(early) > (first_end - min(early)) / 5
    return _Wave(
        answers=len(samples),
        company=(company + (decodes - 1) / 2) / decodes,  # A router's uneven picks give the average answer more.
        seconds_per_token=fmean(sample.tpot_ms for sample in samples) / 1000,
        slots=len(early) if has_paused else None,
    )


def _fitted(pace: Pace, waves: Sequence[_Wave], decodes: int) -> Pace:
    """A straight line from a lone stream to the waves of the latest size, which is the nearest to the limit."""
    alike = [wave for wave in waves if wave.is_near(waves[-1].company)]
    slower = sum(wave.seconds_per_token - pace.lone for wave in alike)
    others = sum(wave.company - 1 for wave in alike)
    slots = max((wave.slots / decodes for wave in waves if wave.slots), default=math.inf)
    tried = max(wave.company for wave in waves)
    return replace(pace, per_stream=max(slower, 0) / max(others, 1), slots=max(slots, 1), tried=tried)


def _is_settled(pace: Pace, waves: Sequence[_Wave], decodes: int) -> bool:
    """With several decodes, a small wave may have gone mostly to one of them."""
    if pace.most_streams == pace.slots:
        return decodes == 1 or max(wave.answers for wave in waves) >= 2 * pace.slots * decodes
    answers = sum(wave.answers for wave in waves if wave.is_near(pace.most_streams))
    return answers > (decodes - 1) * _ENOUGH_ANSWERS


def _next_size(pace: Pace, wave: _Wave, decodes: int) -> int:
    if pace.most_streams == pace.slots:
        streams = 2.5 * pace.slots * decodes
    else:
        streams = wave.answers * min(pace.most_streams / wave.company, _GROWTH)
    return min(max(math.ceil(streams), 2 * decodes), MOST_STREAMS)
