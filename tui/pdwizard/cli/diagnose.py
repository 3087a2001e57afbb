"""`diagnose`."""

import os
from argparse import Namespace
from collections.abc import Sequence

from pdwizard.actions.watch.diagnose import diagnose_files, diagnose_run
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError
from pdwizard.base.failures import Diagnosis
from pdwizard.base.i18n import _
from pdwizard.cli import as_json
from pdwizard.console import steps
from pdwizard.console.steps import open_workspace
from pdwizard.console.terminal import has_terminal
from pdwizard.logs.folder import files_in
from pdwizard.logs.stream import STDIN
from pdwizard.reports import runs


def diagnose(args: Namespace) -> int:
    workspace, names = open_workspace(args), args.logs or [STDIN]
    if not args.logs and has_terminal():
        raise InputError(_("there is nothing to read"), fix=_("Name a deployment or log files, or pipe a log in."))
    if len(names) == 1 and not os.path.isfile(names[0]) and names[0] in workspace.runs.names():
        found, lost = diagnose_run(workspace, workspace.runs.load(names[0]))
    else:
        found, lost = diagnose_files(workspace, [file for name in names for file in files_in(name)]), []
    for error in lost:
        steps.say(_("Not read: {error}").format(error=error))
    if args.json:
        as_json.show({"diagnoses": as_json.diagnoses(found)})
    else:
        print(_report(found))
    return 1 if found or lost else 0


def of_files(files: list[str]) -> str:
    return _report(diagnose_files(Workspace(), files))


def _report(found: Sequence[Diagnosis]) -> str:
    return runs.diagnoses(found) or _("No known failure and no traceback in what was read.")
