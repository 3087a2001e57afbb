"""An operator's command goes before a healing watch, which may hold the claim for as long as a model loads."""

import time
from contextlib import suppress

from pdwizard.actions.records.copies import SECONDS
from pdwizard.actions.records.lookup import Lookup, look_up
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError
from pdwizard.base.run import Run
from pdwizard.parsers.replies import reports
from pdwizard.render import control

_WAIT_SECONDS = 60
_LOOK_SECONDS = 0.5


def is_healing(run: Run | None) -> bool:
    """Or was, when its watch ended."""
    return bool(run and run.intent and run.intent.command == "watch")


def after_healing(workspace: Workspace, lookup: Lookup) -> Lookup:
    """Asks a watch that is at work to step back, and returns the record as that leaves it."""
    end = time.monotonic() + _WAIT_SECONDS
    while (run := lookup.run) and is_healing(run) and lookup.is_claimed(workspace, run.name) and time.monotonic() < end:
        _on_entry_host(workspace, run, control.ask_for_way(run))
        time.sleep(_LOOK_SECONDS)
        lookup = look_up(workspace, run)
    return lookup


def take_request(workspace: Workspace, run: Run) -> bool:
    """Whether an operator has asked since the last call."""
    return any(reports(_on_entry_host(workspace, run, control.take_request_for_way(run)), "wanted"))


def _on_entry_host(workspace: Workspace, run: Run, script: str) -> bytes:
    with workspace.fleet(run) as fleet, suppress(HostError):
        return fleet.run(run.member(run.entry).host.outside, script, SECONDS)
    return b""
