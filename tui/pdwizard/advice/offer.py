"""One row of the picker: a launch, and what the scanned hosts say of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pdwizard.base.preset import Recipe


@dataclass(frozen=True)
class Match:
    """How a launch stands on the scanned hosts."""

    obstacle: str = ""
    """A word or two, or empty if it fits."""
    detail: str = ""
    close: bool = False
    """The hosts, cards and weights are there, but not the engine. An image can bring that."""
    answers: Mapping[str, Any] = field(default_factory=dict)
    """Keys of a `Deployment` that need not be asked again."""


@dataclass(frozen=True)
class Offer:
    recipe: Recipe
    kind: Literal["preset", "opened", "near", "derived"] = "preset"
    match: Match | None = None
    """None before a scan."""
    reasons: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()
    """Between the preset's own model and the operator's."""

    @property
    def fits(self) -> bool:
        return self.match is not None and not self.match.obstacle


@dataclass(frozen=True)
class Advice:
    """What can be done with one weights folder. The best offer is first."""

    model_path: str
    description: str
    offers: tuple[Offer, ...]
    notes: tuple[str, ...]
