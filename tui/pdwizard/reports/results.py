"""What is said of any measurement or acceptance: whom it disturbs, and what it was of."""

from pdwizard.base.i18n import _
from pdwizard.base.results import Result
from pdwizard.base.traffic import Traffic
from pdwizard.base.wording import when
from pdwizard.reports.standing import shape_of
from pdwizard.reports.traffic import known_figures


def has_traffic(name: str, traffic: Traffic) -> str:
    text = _("{name} has traffic now ({figures}). This load will slow those requests, and they will skew its figures.")
    return text.format(name=name, figures=_(", ").join(known_figures(traffic)[:3]))


def origin(result: Result) -> str:
    subject = result.subject
    text = _("{name}, version {version} ({shape}), {time}")
    line = text.format(
        name=subject.name, version=subject.version, shape=shape_of(subject.instances), time=when(result.time)
    )
    if subject.is_simulated:
        return _("{result}, on simulated servers").format(result=line)
    return line


def kept(result: Result) -> str:
    if not result.number:
        return origin(result)
    return _("Result {number}: {origin}").format(number=result.number, origin=origin(result))


def figure(value: float | None) -> str:
    """Three digits say all that was measured."""
    if value is None:
        return "-"
    if abs(value) >= 99.5:
        return f"{value:.0f}"
    return f"{value:.3g}"
