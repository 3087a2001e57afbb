"""Known failures as `presets/failures/` writes them, and what is said when one is found."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from pdwizard.base.fields import Format, Name, Schema, Text
from pdwizard.base.i18n import _, paragraph
from pdwizard.base.owners import Owner, OwnerWord

Level = Literal["cause", "symptom", "consequence"]
Certainty = Literal["certain", "likely", "unsure"]
Pattern = Annotated[Text, Field(pattern=r"[^\s.]")]
"""A phrase in any letter case, where ` ... ` stands for any text on the same line."""

UNRECOGNISED = "unrecognised"
LONG_WAIT = "long-wait"
CERTAINTY_OF: dict[Level, Certainty] = {"cause": "certain", "symptom": "likely", "consequence": "unsure"}


class Scoped(Schema):
    """Advice that holds only for some logs."""

    owners: list[OwnerWord] = Field([], alias="for")
    not_for: list[OwnerWord] = []
    if_set: list[Text] = []
    unless_set: list[Text] = []

    def fits(self, owner: Owner) -> bool:
        """Settings that are not known contradict nothing."""
        if not owner.is_one_of(self.owners) or any(owner.is_one_of([word]) for word in self.not_for):
            return False
        if any(map(owner.has, self.unless_set)):
            return False
        return not (self.if_set and owner.settings) or any(map(owner.has, self.if_set))


class Step(Scoped):
    text: Text


def _as_steps(fix: Any) -> Any:
    """A fix, or one of its steps, may be plain text."""
    if not isinstance(fix, list):
        fix = [fix]
    return [step if isinstance(step, dict) else {"text": step} for step in fix]


Fix = Annotated[list[Step], BeforeValidator(_as_steps)]


def fix_for(owner: Owner, fix: Fix) -> str:
    return paragraph(_(step.text) for step in fix if step.fits(owner))


class KnownFailure(Scoped):
    id: Name
    level: Level = "cause"
    printed_by: list[OwnerWord] = Field([], alias="from")
    patterns: list[Pattern]
    unless: list[Pattern] = []
    context: list[Pattern] = Field([], alias="with")
    without: list[Pattern] = []
    cause: Text
    fix: Fix
    may_be_fabric: bool = False
    """Its fix then ends with the fabric test."""
    source: list[Text]


class Clue(Scoped):
    """What the form or the stack of an unknown error can show."""

    patterns: list[Pattern]
    text: Text
    fix: Fix = []
    certainty: Certainty = "likely"


class FailureBase(Schema):
    format: Format
    failures: list[KnownFailure] = []
    harmless: list[Pattern] = []
    shutdown: list[Pattern] = []
    death: list[Pattern] = []
    startup: list[Pattern] = []
    ready: list[Pattern] = []
    progress: list[Pattern] = []
    served: list[Pattern] = []
    kinds: list[Clue] = []
    components: list[Clue] = []
    phases: list[Clue] = []
    features: list[Clue] = []


@dataclass(frozen=True)
class Diagnosis:
    id: str
    level: Level
    cause: str
    fix: str
    evidence: str
    where: tuple[str, ...]
    """Each log that shows it, the first one first."""
    certainty: Certainty = "likely"
    failing_line: str = ""
    """The one line of the evidence that says what went wrong, if it is from a log."""
    lead_up: str = ""
    """The lines before the evidence."""
    notes: tuple[str, ...] = ()
    """What its error codes mean, and the log's other errors."""
    engine: str = ""
    version: str = ""
    chip: str = ""
    """Or only its vendor."""
    role: str = ""

    @property
    def is_faint(self) -> bool:
        """A wait, or an unknown error with no exception or crash. A server that starts well may print either."""
        return self.id in (UNRECOGNISED, LONG_WAIT) and self.level == "symptom"
