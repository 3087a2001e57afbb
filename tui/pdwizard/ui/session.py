"""What the wizard remembers between screens, so that going back loses nothing."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path

from pdwizard.actions.questions import HostSource
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.findings import Finding, failures
from pdwizard.base.plan import Plan
from pdwizard.base.preset import Recipe


@dataclass
class Session:
    workspace: Workspace
    current: str | None = None
    answers: dict[str, Deployment] = field(default_factory=dict)
    """By preset, so that a look at another model loses no edit."""
    typed: dict[str, dict[str, str | bool]] = field(default_factory=dict)
    """The Hosts form as it was left, valid or not."""
    host_source: HostSource = "typed"
    hostfile: str = ""
    checked: Plan | None = None
    findings: list[Finding] = field(default_factory=list)
    overridden: set[tuple[str, str, str]] = field(default_factory=set)
    farewell: list[str] = field(default_factory=list)
    """Printed once the screen is gone, where it can be copied."""
    repeat: str = ""

    def pick(self, recipe: Recipe) -> None:
        earlier = self.deployment if self.current else None
        self.current = recipe.preset.id
        self.answers.setdefault(self.current, self.workspace.first_answers(recipe, earlier))

    def open(self, deployment: Deployment) -> None:
        self.current = self.workspace.catalog.recipe(deployment.preset).preset.id
        self.deployment, self.host_source = deployment, "typed"
        self.typed.pop(self.current, None)

    @property
    def deployment(self) -> Deployment:
        return self.answers[self.current or ""]

    @deployment.setter
    def deployment(self, deployment: Deployment) -> None:
        self.answers[self.current or ""] = deployment

    @property
    def recipe(self) -> Recipe:
        return self.workspace.catalog.recipe(self.deployment.preset)

    @property
    def blocking(self) -> list[Finding]:
        return [one for one in failures(self.findings) if (one.host, one.check, one.message) not in self.overridden]

    def override(self) -> None:
        """Only these failures: a new one blocks again."""
        self.overridden |= {(one.host, one.check, one.message) for one in self.blocking}

    def save(self) -> str:
        """Saves the answers, and returns the command that repeats them."""
        path, home = self.workspace.save(self.deployment), Path.home()
        shown = "~/" + shlex.quote(str(path.relative_to(home))) if home in path.parents else shlex.quote(str(path))
        self.repeat = f"pdwizard up {shown}"
        return self.repeat
