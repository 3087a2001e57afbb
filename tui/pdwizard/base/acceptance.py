"""The acceptance tests, and what came of them."""

from typing import Literal

from pdwizard.base.fields import Schema
from pdwizard.base.i18n import N_, paragraph
from pdwizard.base.phrase import Phrase
from pdwizard.base.results import Result

Grade = Literal["pass", "warn", "fail", "skipped"]
TESTS = {
    "chat": N_("Chat"),
    "streaming": N_("Streaming"),
    "chinese": N_("Chinese"),
    "stop": N_("Stop words"),
    "length": N_("Length limit"),
    "reasoning": N_("Reasoning kept apart"),
    "tool-call": N_("Tool call"),
    "tool-result": N_("Tool follow-up"),
    "long-context": N_("Long context"),
    "image": N_("Vision"),
    "answers": N_("Answers, alone"),
    "answers-under-load": N_("Answers, under load"),
    "instances": N_("Each instance"),
    "own-questions": N_("Your questions"),
    "json": N_("JSON output"),  # Last, since an engine that lacks the grammar's kernel dies of it.
}
"""Their titles, in the order in which they run."""


class Outcome(Schema):
    test: str = ""
    status: Grade
    message: Phrase
    fix: Phrase | None = None
    evidence: str = ""
    """What was asked and answered."""
    instances: list[str] = []
    """Those that are at fault."""

    @property
    def said(self) -> str:
        return paragraph([str(self.message), str(self.fix or "")])


class Acceptance(Result):
    seed: int
    tests: list[Outcome]

    @property
    def has_failed(self) -> bool:
        return any(outcome.status == "fail" for outcome in self.tests)
