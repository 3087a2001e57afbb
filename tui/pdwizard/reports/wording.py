"""How states and results are written, the same in every front end."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pdwizard.base.acceptance import Grade
from pdwizard.base.errors import UnknownHostKey
from pdwizard.base.failures import UNRECOGNISED, Diagnosis
from pdwizard.base.findings import Finding, Verdict
from pdwizard.base.i18n import _, paragraph
from pdwizard.base.plan import Process
from pdwizard.base.run import Failure
from pdwizard.base.settings import Kind
from pdwizard.base.status import State
from pdwizard.base.wording import ranges


def badge(state: State | Verdict | Grade) -> str:
    """A symbol and a word, so that colour is never the only signal."""
    return {
        "waiting": "○ " + _("waiting"),
        "starting": "◐ " + _("starting"),
        "ready": "● " + _("ready"),
        "degraded": "▲ " + _("degraded"),
        "failed": "✗ " + _("failed"),
        "stopped": "■ " + _("stopped"),
        "unknown": "? " + _("unknown"),
        "pass": "✓ " + _("pass"),
        "warn": "▲ " + _("warn"),
        "fail": "✗ " + _("fail"),
        "skipped": "- " + _("skipped"),
    }[state]


def placement(process: Process) -> tuple[str, str, str, str]:
    """Process, host, cards and port."""
    host = process.host
    where = f"{process.place.title} ({host.address})" if host.address else process.place.title
    return process.id, where, ranges(process.cards) or "-", str(process.needs.http.port)


def settings(process: Process, kind: Kind) -> list[tuple[str, str, str]]:
    """Name, value and origin of each flag or variable."""
    prefix, gone = ("--", _("(removed)")) if kind == "flags" else ("", _("(unset)"))
    return [
        (prefix + one.name, gone if one.words is None else one.text.replace("\n", "\\n"), one.given.origin)
        for one in getattr(process, kind)
    ]


def origin_name(origin: str) -> str:
    names = {
        "hardware": _("hardware"),
        "preset": _("preset"),
        "role": _("role"),
        "derived": _("derived"),
        "site": _("site"),
        "operator": _("operator"),
    }
    return names.get(origin, origin)


def unknown_keys(keys: Sequence[UnknownHostKey]) -> str:
    lead = _("These hosts are new to this machine. Trusting a key adds it to {file}.").format(file=keys[0].file)
    return "\n".join([lead, *(f"{key.where}  {key.fingerprint}" for key in keys)])


def finding_text(finding: Finding) -> str:
    return _("(ignored) {message}").format(message=finding.message) if finding.ignored else finding.message


def tally(findings: Sequence[Finding]) -> str:
    return counted("ignored" if finding.ignored else finding.status for finding in findings)


def counted(verdicts: Iterable[str]) -> str:
    labels = {
        "fail": _("{n} failed"),
        "ignored": _("{n} ignored"),
        "warn": _("{n} to note"),
        "unknown": _("{n} unknown"),
        "skipped": _("{n} skipped"),
        "pass": _("{n} passed"),
    }
    counts = Counter(verdicts)
    return _(", ").join(label.format(n=counts[kind]) for kind, label in labels.items() if counts[kind])


def headline(failure: Failure) -> str:
    if failure.process:
        return _("{process} on {host}: {reason}").format(**failure.model_dump())
    return f"{failure.host}: {failure.reason}" if failure.host else failure.reason


def diagnosis_heading(diagnosis: Diagnosis, *, first: bool) -> str:
    if diagnosis.id == UNRECOGNISED:
        return "✗ " + _("Not recognised")
    if first:
        headings = {
            "cause": _("Cause: {id}"),
            "symptom": _("Likely cause: {id}"),
            "consequence": _("Cause not shown: {id}"),
        }
        return "✗ " + headings[diagnosis.level].format(id=diagnosis.id)
    if diagnosis.level == "cause":
        return "· " + _("Also: {id}").format(id=diagnosis.id)
    return "· " + _("Then: {id}").format(id=diagnosis.id)


def standing_of(diagnosis: Diagnosis) -> str:
    """How sure it is, and whose log its advice is for."""
    certainties = {
        "certain": _("Certainty: high. The evidence names this fault."),
        "likely": _("Certainty: medium. This is the usual cause of such evidence."),
        "unsure": _("Certainty: low. The evidence does not show the cause."),
    }
    certainty = certainties[diagnosis.certainty]
    engine = f"{diagnosis.engine} {diagnosis.version}".strip()
    owner = ", ".join(filter(None, [engine, diagnosis.chip, diagnosis.role]))
    if not owner:
        return certainty
    return paragraph([certainty, _("The advice is for: {owner}.").format(owner=owner)])


def short_number(value: float) -> str:
    return (
        f"{value / 1000:.1f}k" if value >= 1000 else f"{value:.1f}".removesuffix(".0") if value < 10 else f"{value:.0f}"
    )
