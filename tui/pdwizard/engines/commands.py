"""How an engine's servers are started in the scripts that people import."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EntryPoint:
    """A Python module that is a worker or a router."""

    module: str
    is_router: bool = False
    command: str = ""
    """The installed command that runs it, of one or two words."""
    subcommand: str = ""
    """A word that must follow `python -m MODULE`. The engine's `needs` writes it again."""
    model_is_positional: bool = False
    runs_as_file: bool = False
    """It also starts as `python path/to/module.py`."""


@dataclass(frozen=True)
class ServerCommand:
    """A command that has been recognised as a server."""

    engine: str
    is_router: bool
    program: str
    words: tuple[str, ...]
    """Its own arguments."""
    python: str | None = None
    command: tuple[str, ...] = ()
    """Empty if it is the plain `python -m MODULE`, or the executable alone."""
    rank: int | None = None
    """Where no flag of the engine's own gives it."""
    model_is_positional: bool = False
