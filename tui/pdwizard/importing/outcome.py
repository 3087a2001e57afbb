"""What an import is given, asks and returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.preset import Hardware, Recipe
from pdwizard.importing.bash.excerpts import excerpt
from pdwizard.importing.bash.trace import Hole, Note, NoteKind

ADDRESS, HARDWARE, MODEL_PATH = "--address", "--hardware", "--model-path"
LINE = "LAUNCH_LINE"
"""Which of a script's launches to import."""


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    folder: str
    """Where it would be run."""


@dataclass(frozen=True)
class ImportInput:
    sources: Sequence[Source]
    name: str
    hardware: Mapping[str, Hardware]
    recipes: Mapping[str, Recipe]
    answers: Mapping[str, str] = field(default_factory=dict)
    """By `$1`, a variable's name, `file:line`, or an option."""
    hosts: Sequence[Host] = ()
    hostfile: str = ""
    """Its name, for the scripts that read it."""
    beside: Callable[[str], Source | None] = lambda _path: None
    """A file in a script's own folder."""


@dataclass(frozen=True)
class ImportQuestion:
    key: str
    text: str
    place: str = ""
    choices: tuple[str, ...] = ()
    """The first is the likeliest."""

    @property
    def option(self) -> str:
        """How the command line answers it."""
        value = "|".join(self.choices) or "VALUE"
        if self.key.startswith("--"):
            return f"{self.key} {value}"
        return (
            " ".join(["--arg VALUE"] * min(int(self.key[1:]), 12))
            if self.key[0] == "$"
            else f"--answer {self.key}={value}"
        )


class Unanswered(InputError):
    """A front end that can ask does, and imports again."""

    def __init__(self, question: ImportQuestion) -> None:
        super().__init__(question.text, where=question.place, fix=_("Pass {option}.").format(option=question.option))
        self.question = question


def asked_for(hole: Hole, use: str) -> Unanswered:
    texts = {
        "variable": _("{use} needs {what}, which the script does not set"),
        "argument": _("{use} needs the argument {what}"),
        "address": _("{use} needs this host's address, from `{what}`"),
        "output": _("{use} needs {what}, which only the host knows"),
        "blank": _("{use} needs a value for {what}"),
    }
    return Unanswered(
        ImportQuestion(hole.key, texts[hole.kind].format(use=use, what=excerpt(hole.text, 80)), str(hole.place))
    )


@dataclass
class ImportNotes:
    notes: list[Note] = field(default_factory=list)
    assumed: list[ImportQuestion] = field(default_factory=list)
    """Each was given its first choice."""

    def add(self, kind: NoteKind, place: object, text: str) -> None:
        if (note := Note(kind, str(place), text)) not in self.notes:
            self.notes.append(note)

    def assume(self, question: ImportQuestion) -> str:
        self.assumed += [question] * (question not in self.assumed)
        return question.choices[0]


@dataclass(frozen=True)
class Imported:
    deployment: Deployment
    findings: ImportNotes
