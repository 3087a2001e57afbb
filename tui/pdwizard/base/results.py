"""What every kept result says of itself: when it was taken, and of which version."""

import re

from pydantic import Field

from pdwizard.base.fields import Format, Schema
from pdwizard.base.history import now
from pdwizard.base.phrase import Phrase
from pdwizard.base.run import Run
from pdwizard.base.secrets import masked


class Subject(Schema):
    name: str
    lineage: str
    version: int
    model: str
    instances: dict[str, int]
    """By role."""
    flags: dict[str, list[str]]
    """Of one process in each role, with its variables."""
    is_simulated: bool = False

    @classmethod
    def of(cls, run: Run, *, is_simulated: bool) -> "Subject":
        flags = {}
        for role, head in run.head_by_role.items():
            flags[role] = [masked(line) for line in head.launch if re.match(r"--|\w+=", line)]
        return cls(
            name=run.name,
            lineage=run.lineage,
            version=run.version,
            model=run.model,
            instances=run.instance_counts,
            flags=flags,
            is_simulated=is_simulated,
        )

    def is_running_in(self, run: Run) -> bool:
        return (self.lineage, self.version) == (run.lineage, run.version)


class Result(Schema):
    format: Format = 1
    number: int = 0
    """Counts a deployment's results of this kind. It is given when the result is kept."""
    time: str = Field(default_factory=now)
    subject: Subject
    notes: list[Phrase] = []
