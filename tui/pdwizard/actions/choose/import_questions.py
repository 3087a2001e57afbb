"""An import that asks what it cannot work out. Each front end has its own way to ask."""

import os
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pdwizard.actions.choose.imports import import_sources, pasted, read_sources
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.files.io import expand
from pdwizard.importing.outcome import Imported, ImportQuestion, Source, Unanswered

Ask = Callable[[ImportQuestion], str | None]
"""None gives up."""


def named_files(text: str) -> list[Path]:
    """What is typed in the wizard is either the paths of files, or a script."""
    with suppress(ValueError):
        for words in ([text.strip()], shlex.split(text)):
            if all(word and os.path.exists(expand(word)) for word in words):
                return [Path(os.path.expanduser(word)) for word in words]
    return []


def import_typed(workspace: Workspace, text: str, ask: Ask) -> tuple[Imported, Plan]:
    files = named_files(text)
    if not files and len(text.split()) < 2:
        message = _("there is no such file") if text.strip() else _("this is empty")
        raise InputError(message, where=text.strip()[:200], fix=_("Paste a script, or type the path of its file."))
    sources = read_sources(files) if files else [pasted(text)]
    return import_asking(workspace, sources, files[0].stem if files else "", {}, (), ask)


def import_asking(
    workspace: Workspace,
    sources: Sequence[Source],
    name: str,
    answers: dict[str, str],
    hosts: Sequence[Host],
    ask: Ask | None,
) -> tuple[Imported, Plan]:
    while True:
        try:
            imported, plan = import_sources(workspace, sources, name, answers, hosts)
            if not (ask and imported.findings.assumed):
                return imported, plan
            question = imported.findings.assumed[0]
        except Unanswered as unanswered:
            question = unanswered.question
            if not ask or question.key in answers:
                raise
        if (answer := ask(question)) is None:
            raise Unanswered(question)
        answers[question.key] = answer
