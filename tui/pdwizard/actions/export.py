"""Saves a plan as plain shell."""

from pathlib import Path

from pdwizard.actions.playbook import refuse_incomplete
from pdwizard.base.plan import Plan
from pdwizard.render.standalone import standalone_files
from pdwizard.store.files import write_folder


def export(plan: Plan, folder: Path) -> None:
    refuse_incomplete(plan)
    write_folder(folder, standalone_files(plan))
