"""What the checks make of a plan and its hosts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

Verdict = Literal["pass", "warn", "fail", "unknown"]
WORST_FIRST: tuple[Verdict, ...] = ("fail", "warn", "unknown", "pass")
Cargo = Literal["weights", "draft", "image"]
CARGOES: tuple[Cargo, ...] = ("weights", "draft", "image")
"""What `stage` copies."""
THE_PLAN = "(plan)"
"""Stands for the host in a finding about the plan itself."""


@dataclass(frozen=True)
class Remedy:
    """A change to the engine's packages that `--fix` can make."""

    process: str
    install: str
    remove: tuple[str, ...] = ()
    alone: bool = False
    """Reinstall just this package, without its dependencies."""

    @property
    def package(self) -> str:
        return self.install.partition("==")[0]


@dataclass(frozen=True)
class Result:
    """What a check says."""

    status: Verdict
    message: str
    evidence: str = ""
    fix: str = ""
    remedy: Remedy | None = None
    figures: tuple[tuple[str, int], ...] = ()
    edits: tuple[str, ...] = ()
    """`ROLE.FLAG=VALUE` changes that would mend it."""
    lacks: Cargo | None = None
    """What `stage` would have to bring."""


@dataclass(frozen=True)
class _Origin:
    check: str
    area: str
    host: str


@dataclass(frozen=True)
class Finding(Result, _Origin):
    """A result, after the check, area and host that it comes from."""

    ignored: bool = False
    """It failed, and the operator has made it a warning."""


@dataclass(frozen=True)
class Group:
    """The same finding on one or more hosts."""

    findings: tuple[Finding, ...]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys(finding.host for finding in self.findings))


def failures(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.status == "fail"]


def flag_edits(findings: Iterable[Finding]) -> list[str]:
    return list(dict.fromkeys(edit for finding in findings if not finding.ignored for edit in finding.edits))


def lacking(findings: Iterable[Finding]) -> list[Cargo]:
    wanted = {finding.lacks for finding in failures(findings)}
    return [cargo for cargo in CARGOES if cargo in wanted]


def grouped(findings: Iterable[Finding]) -> list[Group]:
    """Worst first; among the passes, the memory estimate first."""
    groups: dict[Finding, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(replace(finding, host="", evidence="", remedy=None, figures=()), []).append(finding)
    order = sorted(groups, key=lambda one: (WORST_FIRST.index(one.status), (one.status, one.area) != ("pass", "fit")))
    return [Group(tuple(groups[key])) for key in order]
