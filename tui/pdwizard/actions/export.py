"""Saves a plan as plain shell, or as systemd units."""

from pathlib import Path

from pdwizard.base.plan import Plan
from pdwizard.files.io import write_folder
from pdwizard.render.launchers import scripts_of
from pdwizard.render.standalone import standalone_files
from pdwizard.render.systemd import systemd_files


def export(plan: Plan, folder: Path, form: str = "shell") -> None:
    scripts_of(plan).refuse_incomplete()
    if form == "systemd":
        files = systemd_files(plan)
    else:
        files = standalone_files(plan)
    write_folder(folder, files)
