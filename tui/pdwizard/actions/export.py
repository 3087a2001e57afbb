"""Saves a plan as plain shell, or as systemd units."""

from pathlib import Path

from pdwizard.actions.launchers.ansible import refuse_incomplete
from pdwizard.base.plan import Plan
from pdwizard.files.io import write_folder
from pdwizard.render.standalone import standalone_files
from pdwizard.render.systemd import systemd_files


def export(plan: Plan, folder: Path, form: str = "shell") -> None:
    refuse_incomplete(plan)
    write_folder(folder, systemd_files(plan) if form == "systemd" else standalone_files(plan))
