"""What an engine's parser accepts."""

from dataclasses import dataclass
from typing import Literal

FlagType = Literal["switch", "bool", "int", "float", "str", "choice", "list", "json"]
"""A switch takes no value; a bool is written true or false; a list is one or more words."""


@dataclass(frozen=True)
class Flag:
    """Names are without their leading dashes. Aliases of one dash, such as `-ngl`, keep theirs."""

    name: str
    type: FlagType
    aliases: tuple[str, ...] = ()
    default: str | None = None
    choices: tuple[str, ...] = ()
    optional_value: bool = False
    deprecated: bool = False
    refusal: str = ""
    """What the parser says of a flag that it lists, but rejects."""
    opposites: tuple[str, ...] = ()
    """Those of the aliases that turn the switch off, such as `no-mmap`."""
    usual_type: FlagType | None = None
    """What people write, where the parser takes more than that: `32k` for an int. For showing, never for judging."""
    usual_choices: tuple[str, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@dataclass(frozen=True)
class Accepted:
    """The flags of one version of one program."""

    flags: tuple[Flag, ...]
    abbreviates: bool = False


@dataclass(frozen=True)
class Entry:
    """A flag in the reference, as the latest version that takes it has it, with its usual type and choices."""

    flag: Flag
    versions: tuple[str, ...]
    removed_in: str | None
    description: str
    refusal: str = ""
    """What the engine says of it since its removal, if anything."""
