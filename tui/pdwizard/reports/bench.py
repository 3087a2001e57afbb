"""A load test or a sweep in words and tables."""

from collections.abc import Iterator, Sequence

from pdwizard.actions.bench.orders import Orders
from pdwizard.actions.bench.sending import Load
from pdwizard.base.bench import Capacity, Carried, Level, Limits, Measurement, Phase, Split, Workload
from pdwizard.base.i18n import N_, _, paragraph
from pdwizard.base.wording import hosts_count
from pdwizard.reports.layout import table
from pdwizard.reports.results import figure, kept
from pdwizard.reports.standing import shape_of

LATENCIES = {
    "ttft_ms": N_("Time to first token, ms"),
    "tpot_ms": N_("Time per token, ms"),
    "e2e_ms": N_("Time in all, ms"),
}
_PHASES: dict[Phase, str] = {
    "load": N_("load"),
    "alone": N_("alone"),
    "ceiling": N_("flat out"),
    "prefill-ceiling": N_("prefill, flat out"),
    "prefill": N_("prefill"),
    "decode": N_("decode"),
    "whole": N_("real mix"),
}
_MOST_REASONS = 3


def intention(orders: Orders) -> str:
    if orders.is_sweep:
        text = _("Raising the load until it misses the limits, for at most {seconds} s.")
    elif orders.rate:
        text = _("Sending {requests} requests, {rate:g} a second, for at most {seconds} s.")
    else:
        text = _("Sending {requests} requests, {concurrency} at a time, for at most {seconds} s.")
    return text.format(**vars(orders))


def pressure(load: Load | Level) -> str:
    if load.rate:
        return _("{rate} a second").format(rate=figure(load.rate))
    return _("{n} at a time").format(n=load.concurrency)


def step(phase: Phase, load: Load) -> str:
    return _("Measuring: {phase}, {load}.").format(phase=_(_PHASES[phase]), load=pressure(load))


def workload_of(workload: Workload) -> str:
    if workload.prompts_file:
        text = _("prompts from {file}, answers of at most {output} tokens")
    elif workload.input_unit == "tokens":
        text = _("prompts of {input} tokens, answers of {output} tokens")
    else:
        text = _("prompts of {input} words, answers of {output} tokens")
    lengths = text.format(file=workload.prompts_file, input=workload.input, output=workload.output)
    cache = _("no prefix cache")
    if workload.shared_percent:
        cache = _("{percent}% shared prefix").format(percent=workload.shared_percent)
    elif workload.may_be_cached:
        cache = _("prefix cache allowed")
    return _(", ").join([lengths, cache])


def limits_of(limits: Limits) -> str:
    texts = {
        "ttft_ms": _("first token in {ms:g} ms"),
        "tpot_ms": _("{ms:g} ms a token"),
        "e2e_ms": _("{ms:g} ms in all"),
    }
    return _(", ").join(texts[name].format(ms=limit) for name, limit in limits.given.items())


def conditions(result: Measurement) -> list[str]:
    lines = [_("Workload: {workload}.").format(workload=workload_of(result.workload))]
    if result.limits.given:
        lines.append(_("Limits: {limits}, for 95% of the requests.").format(limits=limits_of(result.limits)))
    return lines


def measurement(result: Measurement) -> str:
    if result.capacity:
        lines = findings(result.capacity)
        tables = [split_rows(result.capacity.splits), level_rows(result.levels)]
    else:
        lines = totals(result)
        tables = [latency_rows(result.headline)]
    opening = "\n".join([*lines, *conditions(result), *remarks(result)])
    return "\n\n".join([opening, *(table(rows) for rows in tables if rows[1:]), kept(result)])


def totals(result: Measurement) -> list[str]:
    """Of a single load."""
    level = result.headline
    text = _("{done} of {requests} requests answered, {load}: {rate:.1f} tokens a second in all.")
    lines = [
        text.format(done=level.answered, requests=level.requests, load=pressure(level), rate=level.tokens_per_second)
    ]
    if level.input_tokens:
        text = _("By the server's count, a prompt had {input} tokens and an answer {output}, on average.")
        lines.append(text.format(input=figure(level.input_tokens), output=figure(level.output_tokens)))
    if result.limits.given:
        text = _("Goodput: {goodput} requests a second. {good} of {requests} were within the limits.")
        lines.append(text.format(goodput=figure(level.goodput), good=level.good, requests=level.requests))
    return lines


def latency_rows(level: Level) -> list[list[str]]:
    labels = {**LATENCIES, "request_tokens_per_second": N_("Tokens a second, one request")}
    rows = [
        [_(label), *(f"{value:.1f}" for value in vars(spread).values())]
        for name, label in labels.items()
        if (spread := getattr(level, name))
    ]
    return [["", _("mean"), "p50", "p90", "p95", "p99"], *rows] if rows else []


def level_rows(levels: Sequence[Level]) -> list[list[str]]:
    headings = [_("step"), _("load"), _("good"), _("req/s"), _("tok/s"), "TTFT p95", "TPOT p95"]
    return [headings, *map(_level_row, levels)]


def _level_row(level: Level) -> list[str]:
    """Some steps only push work through, so the limits say nothing of them."""
    mark = "✓" if level.within_limits else "✗"
    good = "-" if level.phase in ("ceiling", "prefill-ceiling", "decode") else f"{mark} {level.good}/{level.requests}"
    rates = map(figure, (level.requests_per_second, level.tokens_per_second))
    latencies = (figure(spread.p95 if spread else None) for spread in (level.ttft_ms, level.tpot_ms))
    return [_(_PHASES[level.phase]), pressure(level), good, *rates, *latencies]


def _with_range(rate: float, low: float, high: float) -> str:
    return _("{rate} requests a second ({low} to {high})").format(rate=figure(rate), low=figure(low), high=figure(high))


def _carried(carried: Carried) -> str:
    if carried.is_floor:
        return _("at least {rate} requests a second; its limit was not reached").format(rate=figure(carried.rate))
    return _with_range(carried.rate, carried.low, carried.high)


def findings(capacity: Capacity) -> list[str]:
    lines = []
    if capacity.whole:
        lines.append(_("Highest load within the limits: {rate}.").format(rate=_carried(capacity.whole)))
    for role, carried in (("prefill", capacity.prefill), ("decode", capacity.decode)):
        if carried:
            lines.append(_("One {role} carries {rate}.").format(role=role, rate=_carried(carried)))
    if capacity.bottleneck:
        lines.append(_("The bottleneck is {role}.").format(role=capacity.bottleneck))
    return [*lines, *_advice(capacity)]


def _advice(capacity: Capacity) -> Iterator[str]:
    if not capacity.splits:
        yield paragraph([_("No advice."), str(capacity.reason or "")])
        return
    best, *others = capacity.splits
    text = _("Advice for {hosts}, for this workload and these limits only: {shape}, which should carry {rate}.")
    rate = _with_range(best.requests_per_second, best.low, best.high)
    yield text.format(hosts=hosts_count(capacity.hosts), shape=_shape(best), rate=rate)
    if others and others[0].requests_per_second >= best.low:
        yield _("{shape} is within the uncertainty of that.").format(shape=_shape(others[0]))
    if capacity.command:
        yield f"  {capacity.command}"
    if "NEW1" in capacity.command:
        yield _("Put free hosts in the place of NEW1 and so on.")


def _shape(split: Split) -> str:
    return shape_of({"prefill": split.prefill, "decode": split.decode})


def split_rows(splits: Sequence[Split]) -> list[list[str]]:
    rows = [[_("split"), _("req/s"), _("range"), _("bottleneck")]]
    for split in splits:
        span = f"{figure(split.low)}-{figure(split.high)}"
        rows.append([_shape(split), figure(split.requests_per_second), span, split.bottleneck])
    return rows


def remarks(result: Measurement) -> list[str]:
    """The failures, and all that makes the figures less sure."""
    lines = [
        "✗ " + _("{n} failed: {reason}").format(n=count, reason=_(reason))
        for reason, count in result.errors.most_common(_MOST_REASONS)
    ]
    if not result.capacity and result.headline.unfinished:
        text = _("{n} did not finish within {seconds} s.")
        lines.append("▲ " + text.format(n=result.headline.unfinished, seconds=result.seconds))
    notes = {note.text: note for level in result.levels for note in level.notes}
    return lines + [f"▲ {note}" for note in (*notes.values(), *result.notes)]
