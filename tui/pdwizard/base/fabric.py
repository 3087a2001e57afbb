"""What `check --fabric` tried between hosts and cards."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pdwizard.base.findings import Finding, Verdict

Use = Literal["ranks", "transfer", "router", "witness"]
"""Why two hosts are tried. A witness is not the plan's, and only tells a bad host from a bad link."""


class End(NamedTuple):
    host: str
    part: str = ""
    """A card's number, or an RDMA device's name."""


@dataclass(frozen=True)
class Trial:
    """One test from one end to another. Where both are the same, it is of that end alone."""

    check: str
    source: End
    target: End
    fault: str = ""
    """A key of `checks.fabric.faults.FAULTS`; empty if it passed."""
    evidence: str = ""
    use: Use = "ranks"
    bits_per_second: float | None = None

    @classmethod
    def alone(cls, check: str, host: str, fault: str = "", evidence: str = "", part: str = "") -> "Trial":
        return cls(check, End(host, part), End(host, part), fault, evidence)

    @property
    def ends(self) -> frozenset[End]:
        return frozenset((self.source, self.target))

    @property
    def hosts(self) -> frozenset[str]:
        return frozenset((self.source.host, self.target.host))


@dataclass(frozen=True)
class Cell:
    """The worst of all that was tried from one host to another."""

    status: Verdict
    fault: str
    bits_per_second: float | None


@dataclass(frozen=True)
class Fabric:
    hosts: list[str]
    cells: dict[tuple[str, str], Cell]
    findings: list[Finding]
