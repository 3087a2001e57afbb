"""An import that asks what it cannot work out, where there is a terminal."""

import sys
from collections.abc import Sequence

from pdwizard.actions.imports import import_sources
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.plan import Plan
from pdwizard.importing.outcome import Imported, Question, Source, Unanswered
from pdwizard.parsers.terminal import printable
from pdwizard.prompts.steps import has_terminal


def _ask(question: Question) -> str:
    choices = f" [{'/'.join(question.choices)}]" if question.choices else ""
    while True:
        print(printable(f"{question.place}: {question.text}{choices}") + "\n> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise Unanswered(question)
        typed = line.strip()
        found = [choice for choice in question.choices if choice.startswith(typed.lower())]
        if typed in question.choices or not question.choices:
            return typed
        if found:
            return found[0]


def import_asking(
    workspace: Workspace,
    sources: Sequence[Source],
    name: str,
    answers: dict[str, str],
    hosts: Sequence[Host],
    *,
    ask: bool = True,
) -> tuple[Imported, Plan]:
    while True:
        try:
            imported, plan = import_sources(workspace, sources, name, answers, hosts)
            if not (ask and has_terminal() and imported.findings.assumed):
                return imported, plan
            question = imported.findings.assumed[0]
        except Unanswered as unanswered:
            question = unanswered.question
            if not (ask and has_terminal()) or question.key in answers:
                raise
        answers[question.key] = _ask(question)
