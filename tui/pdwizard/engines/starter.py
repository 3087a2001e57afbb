"""What an engine is asked to start when the operator's weights have no preset."""

from dataclasses import dataclass

MOST_NODES = 8
LONGEST_CONTEXT = 8192


@dataclass(frozen=True)
class Split:
    """One way to spread a model over cards."""

    cards: int
    """On each node."""
    nodes: int
    by_expert: bool


@dataclass(frozen=True)
class Starter:
    """A conservative launch, in no engine's words."""

    toolkit: str | None
    """As the hardware's file names it. None is the CPU."""
    split: Split
    address: str
    """To listen on."""
    model_name: str
    context: int
    has_own_code: bool
    """The model's folder has code that the engine must be allowed to run."""
    quantization: str | None
    """The engine's `MODELSLIM`, if the weights need it."""
