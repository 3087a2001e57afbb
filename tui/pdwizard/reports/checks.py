"""Findings: a grid of hosts by areas, and each fault once."""

from collections.abc import Sequence
from textwrap import indent

from pdwizard.actions.check.repair import Repair
from pdwizard.base.findings import THE_PLAN, WORST_FIRST, Finding, Group, Verdict, grouped
from pdwizard.base.i18n import _
from pdwizard.base.wording import some
from pdwizard.checks import AREAS
from pdwizard.reports.layout import table
from pdwizard.reports.wording import badge, finding_text, tally


def grid(findings: Sequence[Finding]) -> dict[str, dict[str, Verdict]]:
    """The worst verdict, by host and then by area."""
    verdicts: dict[str, dict[str, Verdict]] = {}
    for finding in findings:
        areas = verdicts.setdefault(finding.host, {})
        areas[finding.area] = min(finding.status, areas.get(finding.area, "pass"), key=WORST_FIRST.index)
    verdicts.pop(THE_PLAN, None)
    return verdicts


def is_notable(group: Group) -> bool:
    """All but the passes, of which only the memory estimate has something to tell."""
    return group.first.status != "pass" or group.first.area == "fit"


def evidence(group: Group) -> str:
    """Once where the hosts agree, and otherwise by host."""
    hosts: dict[str, list[str]] = {}
    for finding in group.findings:
        hosts.setdefault(finding.evidence, []).append(finding.host)
    if len(hosts) == 1:
        return group.first.evidence
    return "\n".join(f"{some(names)}:\n{indent(text, '  ')}" for text, names in list(hosts.items())[:8])


def _group(group: Group) -> str:
    one = group.first
    fix = _("Fix: {fix}").format(fix=one.fix.replace("\n", "\n     ")) if one.fix else ""
    body = "\n".join(filter(None, [evidence(group), fix]))
    heading = f"{badge(one.status)}  {one.check} @ {some(group.hosts, 8)}: {finding_text(one)}"
    return f"{heading}\n{indent(body, '    ')}".rstrip()


def findings(found: Sequence[Finding], *, every: bool = False, picture: str = "") -> str:
    rows = [
        [host, *(badge(verdicts[area]) if area in verdicts else "-" for area in AREAS)]
        for host, verdicts in grid(found).items()
    ]
    return "\n\n".join(filter(None, [table([["", *map(_, AREAS)], *rows]), picture, faults(found, every=every)]))


def faults(found: Sequence[Finding], *, every: bool = False) -> str:
    """And then the tally."""
    groups = [group for group in grouped(found) if every or is_notable(group)]
    return "\n\n".join(filter(None, ["\n".join(map(_group, groups)), tally(found)]))


def commands(repairs: Sequence[Repair]) -> str:
    hosts: dict[str, list[str]] = {}
    for one in repairs:
        hosts.setdefault("\n".join(one.commands), []).append(one.process.host.label)
    lead = _("These commands change the engine's Python for everyone who uses it.")
    return "\n\n".join([lead, *(f"{', '.join(names)}:\n{indent(text, '  ')}" for text, names in hosts.items())])
