"""From a load's samples to its figures."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from pdwizard.actions.bench.sending import Heard, Load
from pdwizard.base.bench import GOOD_SHARE, Level, Limits, Phase, Sample, Spread, Workload
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import Phrase, phrase
from pdwizard.parsers.terminal import one_line, printable

_BUSY_CLIENT = 0.9
_LEAST_CPU_SECONDS = 0.5  # A load that is over in a moment is all start-up.
_LATE_SECONDS = 0.05
_CACHED_SHARE = 0.25  # A chat template's own opening is always cached.
_CACHED_TOKENS = 64
_MOST_REASONS = 20
_REASON_LENGTH = 200

# What `onhost/streams.py` may say, for the catalog.
_REASONS = (N_("the stream broke off"), N_("no text came"), N_("the server gave the request up"))


def spread(values: Sequence[float]) -> Spread | None:
    """By nearest rank."""
    if not values:
        return None
    ordered = sorted(values)
    ranks = {f"p{p}": round(ordered[math.ceil(len(ordered) * p / 100) - 1], 2) for p in (50, 90, 95, 99)}
    return Spread(mean=round(fmean(values), 2), **ranks)


def level_of(
    phase: Phase,
    load: Load,
    heard: Heard,
    workload: Workload,
    limits: Limits,
    window: tuple[float, float] | None = None,
) -> Level:
    """With a `window`, only the requests that were due in it count, unless the load was given up."""
    samples = heard.samples
    requests = load.requests
    seconds = heard.seconds
    if heard.has_given_up:
        requests = len(samples)
    elif window:
        samples = [sample for sample in samples if window[0] <= sample.due <= window[1]]
        requests = len(samples)
        ends = [sample.last for sample in samples if sample.is_answered]
        seconds = max(window[1] - window[0], max(ends, default=0) - min(ends, default=0))

    answered = [sample for sample in samples if sample.is_answered]
    errors = Counter(one_line(printable(sample.error))[:_REASON_LENGTH] for sample in samples if sample.error)
    good = sum(map(limits.are_met_by, answered))
    client_limit = _client_limit(load, heard)
    return Level(
        phase=phase,
        rate=load.rate and round(load.rate, 3),
        concurrency=load.concurrency,
        requests=requests,
        answered=len(answered),
        good=good,
        errors=_commonest(errors),
        unfinished=requests - len(answered) - errors.total(),
        within_limits=good >= max(GOOD_SHARE * requests, 1) and not heard.has_given_up,
        seconds=round(seconds, 2),
        requests_per_second=round(len(answered) / seconds, 3),
        goodput=round(good / seconds, 3),
        tokens_per_second=round(sum(sample.tokens for sample in answered) / seconds, 2),
        input_tokens=_mean([sample.input_tokens for sample in answered if sample.input_tokens]),
        output_tokens=_mean([sample.tokens for sample in answered]),
        ttft_ms=spread([sample.ttft_ms for sample in answered]),
        tpot_ms=spread([sample.tpot_ms for sample in answered if sample.tokens > 1]),
        e2e_ms=spread([sample.e2e_ms for sample in answered]),
        request_tokens_per_second=spread([1000 * sample.tokens / max(sample.e2e_ms, 0.001) for sample in answered]),
        client_cpu_percent=round(100 * heard.cpu_seconds / heard.seconds, 1),
        client_limited=client_limit is not None,
        notes=[*filter(None, [client_limit]), *_doubts(answered, workload)],
    )


def _mean(counts: Sequence[int]) -> float | None:
    return round(fmean(counts), 1) if counts else None


def _commonest(errors: Counter[str]) -> dict[str, int]:
    """A server may put a request's id into each complaint."""
    kept = dict(errors.most_common(_MOST_REASONS))
    if others := errors.total() - sum(kept.values()):
        kept[N_("other reasons")] = others
    return kept


def _client_limit(load: Load, heard: Heard) -> Phrase | None:
    if heard.was_held:
        text = N_(
            "The client was the limit: requests waited for one of its {most} places, or for its open-file limit. "
            "That wait is in the times."
        )
        return phrase(text, most=load.concurrency)
    if heard.cpu_seconds > max(_BUSY_CLIENT * heard.seconds, _LEAST_CPU_SECONDS):
        return phrase(N_("The client was the limit: it used all of its one core. The server may carry more."))
    if heard.delay > _LATE_SECONDS:
        text = N_("The client was the limit: it ran {ms} ms late on a busy host. The server may be quicker.")
        return phrase(text, ms=round(heard.delay * 1000))
    return None


def _doubts(answered: Sequence[Sample], workload: Workload) -> Iterator[Phrase]:
    if not all(sample.is_counted for sample in answered):
        text = N_(
            "The server gave no token counts. An answer that ran to its limit is taken to have that many; "
            "for any other, the stream's events were counted."
        )
        yield phrase(text)
    elif not workload.prompts_file and any(sample.tokens < sample.asked for sample in answered):
        yield phrase(N_("Answers ended before the length that was asked for, in spite of ignore_eos."))
    cached = sum(sample.cached_tokens for sample in answered)
    sent = sum(sample.input_tokens for sample in answered)
    is_wanted = workload.shared_percent or workload.may_be_cached
    if not is_wanted and cached > max(_CACHED_SHARE * sent, _CACHED_TOKENS * len(answered)):
        yield phrase(N_("The server took much of the prompts from its cache, which flatters prefill."))
