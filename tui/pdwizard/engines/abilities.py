"""What a worker's flags let it do, for the acceptance tests."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Feature = Literal["template", "streaming", "reasoning", "tools", "json", "context", "images"]


@dataclass(frozen=True)
class Abilities:
    flags: Mapping[Feature, str] = field(default_factory=dict)
    """Those that govern a feature, as they are written on a command line."""
    off: frozenset[Feature] = frozenset()
    """What its flags rule out."""
    sees: bool | None = None
    """Whether it is a vision model, if the flags tell. Otherwise the weights do."""
    context_page: str = "/v1/models"
    context_key: str = "max_model_len"
    """Where it tells the tokens that one request may have."""
    context: int | None = None
    """For one that does not tell."""


def switched_off(conditions: Mapping[Feature, object]) -> frozenset[Feature]:
    return frozenset(feature for feature, is_off in conditions.items() if is_off)
