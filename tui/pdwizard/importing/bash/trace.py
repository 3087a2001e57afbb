"""What one reading of a script finds, and the marks for what it cannot know."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _

# A mark is a lone surrogate. No decoded file holds one, and it travels through a value like any other character.
HOME, RUN_DIR, RDMA_DEVICES, API_KEY, ADMIN_KEY = "\udc00", "\udc01", "\udc02", "\udc03", "\udc04"
HOLE = re.compile("[\ud800-\udbff]")
HoleKind = Literal["variable", "argument", "address", "output", "blank"]
MOST_STEPS, LONGEST_VALUE, MOST_WORDS = 300_000, 2**20, 20_000


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def key(self) -> str:
        """How an answer names it."""
        return f"{self.file.rpartition('/')[2]}:{self.line}"


@dataclass(frozen=True)
class Hole:
    """An unknown value. To bash, an unset `variable` or `argument` is empty."""

    kind: HoleKind
    text: str
    place: Place = field(compare=False)
    key: str = ""
    """The answer that fills it."""


@dataclass(frozen=True)
class Undecided:
    """An exit status that only the host knows."""

    place: Place
    text: str
    likely: bool = True
    about_files: bool = False


Status = int | Undecided
NoteKind = Literal["fault", "warning", "kept", "assumed", "mended", "left out"]
"""A `fault` is the script's own, and a `warning` is what the import could not keep. With those only to be `kept`, they
stay with the preset."""


class Note(NamedTuple):
    kind: NoteKind
    place: str
    text: str


@dataclass
class Unknowns:
    """Shared by all readings of one import, so that their values compare and their work is bounded."""

    marks: dict[Hole, str] = field(default_factory=dict)
    keys: dict[Place, list[str]] = field(default_factory=dict)
    steps: int = 0

    def key(self, place: Place, text: str) -> str:
        """`FILE:LINE`, then `FILE:LINE:2`: each unknown on a line has an answer of its own."""
        texts = self.keys.setdefault(place, [])
        texts += [text] * (text not in texts)
        return place.key + (f":{texts.index(text) + 1}" if texts[0] != text else "")

    def mark(self, hole: Hole) -> str:
        if hole not in self.marks and len(self.marks) == 0x400:
            raise too_much(hole.place)
        return self.marks.setdefault(hole, chr(0xD800 + len(self.marks)))

    def within(self, text: str) -> list[Hole]:
        holes = list(self.marks) if HOLE.search(text) else []
        return [holes[ord(mark) - 0xD800] for mark in HOLE.findall(text)]

    def filled(self, text: str, value: Callable[[Hole], str | None]) -> str:
        def fill(found: re.Match[str]) -> str:
            return found[0] if (given := value(self.within(found[0])[0])) is None else given

        return HOLE.sub(fill, text)

    def as_bash(self, text: str) -> str:
        return self.filled(text, lambda hole: "" if hole.kind in ("variable", "argument") else None)

    def spend(self, place: Place, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise too_much(place)


@dataclass
class Trace:
    unknowns: Unknowns
    answers: Mapping[str, str]
    read: Callable[[str], tuple[str, str] | None]
    """The name and text of a file that came with the script."""
    exists: Callable[[str], bool]
    choices: Mapping[Undecided, bool]
    decided: dict[Undecided, bool] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    """The files that the script would write."""
    unset: dict[Hole, Place] = field(default_factory=dict)
    """The unset variables and arguments that a condition looked at."""
    compared: dict[str, None] = field(default_factory=dict)
    """What it compares its host's address with, while that is unknown."""
    complaint: str = ""
    """The latest usage or error line that it prints."""
    asked_address: bool = False
    asked_arguments: bool = False
    place: Place | None = None
    """The latest statement."""
    sleeps: int = 0
    starts: int = 0
    guesses: int = 0
    """Counts the times that something on the host was asked or started."""

    def holds(self, status: Status) -> bool:
        if isinstance(status, int):
            return status == 0
        self.guesses += 1
        if (answer := self.answers.get(status.place.key, "").lower()) in ("yes", "no"):
            return answer == "yes"
        return self.decided.setdefault(status, self.choices.get(status, status.likely))


def too_much(place: Place) -> InputError:
    message = _("this takes more steps, words or levels than an import may")
    return InputError(message, where=str(place), fix=_("Import only the lines that start the server."))
