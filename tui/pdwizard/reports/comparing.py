"""Kept load tests: their list, and two side by side."""

import re
from collections.abc import Iterator, Sequence

from pdwizard.base.bench import Carried, Measurement
from pdwizard.base.i18n import _
from pdwizard.base.wording import when
from pdwizard.reports.bench import LATENCIES, conditions, pressure, remarks, workload_of
from pdwizard.reports.layout import table
from pdwizard.reports.results import figure, kept
from pdwizard.reports.standing import shape_of


def listing(results: Sequence[Measurement]) -> list[str]:
    """A line of headings, and then one for each."""
    rows = [["", _("time"), _("version"), _("load"), _("tok/s"), _("workload")]]
    for result in results:
        load = _("sweep") if result.capacity else pressure(result.headline)
        version = f"{result.subject.version} {shape_of(result.subject.instances)}"
        rate = figure(result.headline.tokens_per_second)
        rows.append([str(result.number), when(result.time), version, load, rate, workload_of(result.workload)])
    return table(rows).split("\n")


def figures_of(result: Measurement) -> dict[str, tuple[str, float | None]]:
    """By their keys in the JSON, with their labels."""
    level = result.headline
    figures: dict[str, tuple[str, float | None]] = {}
    if capacity := result.capacity:
        figures["capacity"] = _("Highest load, requests a second"), _rate(capacity.whole)
        for role, carried in (("prefill", capacity.prefill), ("decode", capacity.decode)):
            figures[role] = _("One {role}, requests a second").format(role=role), _rate(carried)
    figures["tokens_per_second"] = _("Tokens a second"), level.tokens_per_second
    figures["goodput"] = _("Good requests a second"), level.goodput
    for name, label in LATENCIES.items():
        for rank in ("p50", "p95"):
            figures[f"{name}_{rank}"] = f"{_(label)} {rank}", getattr(getattr(level, name), rank, None)
    figures["failed"] = _("Requests that failed"), result.errors.total()
    return figures


def _rate(carried: Carried | None) -> float | None:
    return carried.rate if carried else None


def change_percent(before: float | None, after: float | None) -> float | None:
    if not before or after is None:
        return None
    return round(100 * (after / before - 1), 1)


def are_alike(first: Measurement, second: Measurement) -> bool:
    """Whether the same was asked of both. A sweep chooses its own load."""
    loads = [None if result.capacity else pressure(result.headline) for result in (first, second)]
    return (first.workload, first.limits, loads[0]) == (second.workload, second.limits, loads[1])


def comparison(first: Measurement, second: Measurement) -> str:
    before, after = figures_of(first), figures_of(second)
    rows = [["", "A", "B", _("change")]]
    for name, (label, _value) in (before | after).items():
        values = [figures[name][1] if name in figures else None for figures in (before, after)]
        change = change_percent(*values)
        if values != [None, None]:
            rows.append([label, *map(figure, values), "" if change is None else f"{change:+.1f}%"])
    blocks = [f"A  {kept(first)}\nB  {kept(second)}", table(rows), "\n".join(_differences(first, second))]
    return "\n\n".join(filter(None, blocks))


def _differences(first: Measurement, second: Measurement) -> Iterator[str]:
    if not are_alike(first, second):
        yield "▲ " + _("They were not sent the same load, or had other limits, so the figures are not like for like.")
        for letter, result in (("A", first), ("B", second)):
            yield f"{letter}  {' '.join(conditions(result))} ({pressure(result.headline)})"
    for letter, result in (("A", first), ("B", second)):
        yield from (f"{letter}  {remark}" for remark in remarks(result))
    changed = [*_only_in(first, second, "-"), *_only_in(second, first, "+")]
    if changed:
        yield _("The flags and variables that differ:")
        yield from sorted(changed, key=lambda line: re.split("[ =]", line[4:])[:2])


def _only_in(result: Measurement, other: Measurement, sign: str) -> Iterator[str]:
    for role, flags in result.subject.flags.items():
        yield from (f"  {sign} {role} {flag}" for flag in flags if flag not in other.subject.flags.get(role, ()))
