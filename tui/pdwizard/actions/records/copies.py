"""The copies of a record on the hosts."""

import gzip
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.plan import Plan
from pdwizard.base.run import Run
from pdwizard.parsers.replies import reports, unpack
from pdwizard.store.record_text import read_copy

SECONDS = 16


class Holder(NamedTuple):
    """A host that holds a copy and a claim, outside any container, with the way to it."""

    fleet: Fleet
    host: Host

    def run(self, script: str) -> bytes:
        return self.fleet.run(self.host, script, SECONDS)


@dataclass(frozen=True)
class Shelf:
    """What one host holds."""

    runs: list[Run]
    has_damage: bool
    claims: set[str]
    """Their owners."""

    def has(self, lineage: str) -> bool:
        return any(run.lineage == lineage for run in self.runs)


@contextmanager
def holders_of(workspace: Workspace, *sites: Plan | Run | None) -> Iterator[dict[str, Holder]]:
    """By label. This machine is none: its own record and its lock serve there."""
    holders: dict[str, Holder] = {}
    with ExitStack() as connections:
        for site in filter(None, sites):
            fleet = connections.enter_context(workspace.fleet(site))
            for host in site.hosts:
                if not host.is_local:
                    holders.setdefault(host.label, Holder(fleet, host.outside))
        yield holders


def run_on(holders: Iterable[Holder], script: str) -> tuple[dict[str, bytes], dict[str, HostError]]:
    """The output of the hosts that ran the script, and the errors of the others, by label."""
    outputs = {}
    errors = {}
    for holder, outcome in each(list(holders), lambda holder: holder.run(script)):
        if isinstance(outcome, HostError):
            errors[holder.host.label] = outcome
        else:
            outputs[holder.host.label] = outcome
    return outputs, errors


def shelf_in(output: bytes) -> Shelf:
    copies = [_unpacked(words) for words in reports(output, "record")]
    runs = [copy for copy in copies if copy]
    claims = {words[0] for words in reports(output, "claim")}
    return Shelf(runs, has_damage=len(runs) < len(copies), claims=claims)


def _unpacked(words: Sequence[str]) -> Run | None:
    try:
        text = gzip.decompress(unpack(words[0])).decode()
    except (OSError, EOFError, zlib.error, UnicodeError):
        return None
    return read_copy(text)
