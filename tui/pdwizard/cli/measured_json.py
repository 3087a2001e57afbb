"""What `verify --json` and `bench --json` print."""

from pdwizard.base.acceptance import Acceptance
from pdwizard.base.bench import Carried, Level, Measurement, Split, Spread
from pdwizard.base.results import Result
from pdwizard.reports import comparing


def _origin(result: Result) -> dict[str, object]:
    subject = result.subject
    return {
        "name": subject.name,
        "result": result.number or None,
        "time": result.time,
        "version": subject.version,
        "instances": subject.instances,
        "notes": list(map(str, result.notes)),
    }


def acceptance(result: Acceptance) -> dict[str, object]:
    tests = [
        outcome.model_dump(include={"test", "status", "evidence", "instances"}) | {"message": outcome.said}
        for outcome in result.tests
    ]
    return _origin(result) | {"seed": result.seed, "tests": tests}


def measurement(result: Measurement) -> dict[str, object]:
    """The keys that describe one load are those of its headline level."""
    level, workload = result.headline, result.workload
    return {
        "requests": level.requests,
        "concurrency": level.concurrency,
        "input_words": workload.input.mean if workload.input_unit == "words" and not workload.prompts_file else None,
        "output_tokens": workload.output.mean,
        "seconds": result.seconds,
        "answered": level.answered,
        "errors": [reason for reason, count in level.errors.items() for _request in range(count)],
        "unfinished": level.unfinished,
        "tokens_per_second": level.tokens_per_second,
        "ttft_ms": _ranks(level.ttft_ms),
        "time_per_token_ms": _ranks(level.tpot_ms),
        "request_tokens_per_second": _ranks(level.request_tokens_per_second),
        "goodput": level.goodput,
        **_origin(result),
        "workload": workload.model_dump() | {"input": str(workload.input), "output": str(workload.output)},
        "limits": result.limits.model_dump(),
        "levels": list(map(_level, result.levels)),
        **_capacity(result),
    }


def _ranks(spread: Spread | None) -> dict[str, float]:
    return spread.model_dump(include={"p50", "p90", "p99"}) if spread else {}


def _level(level: Level) -> dict[str, object]:
    return level.model_dump() | {"notes": list(map(str, level.notes))}


def _capacity(result: Measurement) -> dict[str, object]:
    capacity = result.capacity
    if capacity is None:
        return {"capacity": None, "advice": None}
    found = {
        **{name: _rounded(getattr(capacity, name)) for name in ("whole", "prefill", "decode")},
        "bottleneck": capacity.bottleneck,
        "splits": list(map(_rounded, capacity.splits)),
        "no_advice": capacity.reason and str(capacity.reason),
    }
    advice = None
    if capacity.splits:
        advice = {**(_rounded(capacity.splits[0]) or {}), "hosts": capacity.hosts, "command": capacity.command or None}
    return {"capacity": found, "advice": advice}


def _rounded(figures: Carried | Split | None) -> dict[str, object] | None:
    if figures is None:
        return None
    return {name: round(value, 3) if isinstance(value, float) else value for name, value in vars(figures).items()}


def comparison(first: Measurement, second: Measurement) -> dict[str, object]:
    before, after = comparing.figures_of(first), comparing.figures_of(second)
    changes = {name: comparing.change_percent(before[name][1], after[name][1]) for name in before if name in after}
    return {
        "a": measurement(first),
        "b": measurement(second),
        "alike": comparing.are_alike(first, second),
        "change_percent": changes,
    }
