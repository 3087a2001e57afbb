"""An import in plain lines."""

import sys

from pdwizard.actions.choose.import_questions import import_typed, named_files
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.importing.outcome import ImportQuestion
from pdwizard.parsers.terminal import printable
from pdwizard.reports.imports import report


def ask(question: ImportQuestion) -> str | None:
    """On stderr, since stdout may be the deployment file."""
    choices = f" [{'/'.join(question.choices)}]" if question.choices else ""
    while True:
        print(printable(f"{question.place}: {question.text}{choices}") + "\n> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return None
        typed = line.strip()
        found = [choice for choice in question.choices if choice.startswith(typed.lower())]
        if typed in question.choices or not question.choices:
            return typed
        if found:
            return found[0]


def import_pasted(workspace: Workspace) -> Deployment | None:
    print(_("Type the files' paths; or paste a script, and end it with Ctrl-D on a line of its own."), flush=True)
    text = sys.stdin.readline()
    if text.strip() and not named_files(text):
        text += sys.stdin.read()  # To its end, or its lines would answer the questions that follow.
    try:
        imported, plan = import_typed(workspace, text, ask)
    except PdwizardError as error:
        print(error)
        return None
    print(report(imported.findings, plan))
    return imported.deployment
