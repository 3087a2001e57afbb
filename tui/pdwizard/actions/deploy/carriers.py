"""Picks the way in which a change is carried out."""

from typing import Any

from pdwizard.actions.deploy.carrier import Carrier
from pdwizard.actions.deploy.change import Change
from pdwizard.actions.deploy.launch import Launch
from pdwizard.actions.deploy.rolling.roll import Roll
from pdwizard.actions.events import Emit
from pdwizard.actions.workspace import Workspace


def carrier_for(workspace: Workspace, change: Change, emit: Emit, **options: Any) -> Carrier:
    """`options` are those of `Carrier`."""
    kind = Roll if change.steps else Launch
    return kind(workspace, change, emit, **options)
