"""What is to be copied where, and what became of it."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from pdwizard.actions.stage.sources import Hub
from pdwizard.base.deployment import Host
from pdwizard.base.errors import PdwizardError
from pdwizard.base.findings import Cargo
from pdwizard.base.settings import Word
from pdwizard.base.wording import digest
from pdwizard.onhost.folders import OURS

State = Literal["present", "lacking", "occupied", "copied", "shared", "failed"]
_SPLIT = re.compile(r"(.+)-\d{5}-of-(\d{5})\.gguf")


class File(NamedTuple):
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Spot:
    """A folder on a host, or in its container. With `only`, just those files of a folder that has others too."""

    place: Host
    pythons: tuple[Word, ...]
    folder: str
    only: tuple[str, ...] = ()
    is_here: bool = False
    """On the operator's machine, which is no part of the fabric."""
    packages: tuple[str, ...] = field(default=(), compare=False)
    """Its interpreter must have one of these."""

    @classmethod
    def of_file(cls, place: Host, pythons: tuple[Word, ...], path: str) -> "Spot":
        file = PurePosixPath(path)
        return cls(place, pythons, str(file.parent), with_its_parts(file.name))

    @property
    def path(self) -> str:
        return str(PurePosixPath(self.folder, *self.only[:1]))

    @property
    def key(self) -> str:
        return digest(str(self))

    @property
    def work(self) -> str:
        """The folder, inside this one, of the files that are on their way."""
        if self.only:
            return f"{OURS}parts-{digest(self.only[0])}"
        return f"{OURS}parts"

    def named(self, files: list[File]) -> list[File]:
        """A single file may have another name here than at its source."""
        if not self.only:
            return files
        return [file._replace(name=name) for file, name in zip(files, self.only, strict=True)]

    def __str__(self) -> str:
        return self.path if self.is_here else f"{self.place.label}:{self.path}"


def with_its_parts(name: str) -> tuple[str, ...]:
    """Every part of a split GGUF, or else the one file."""
    split = _SPLIT.fullmatch(name)
    if split is None or not int(split[2]):
        return (name,)
    return tuple(f"{split[1]}-{part:05}-of-{split[2]}.gguf" for part in range(1, int(split[2]) + 1))


@dataclass(eq=False)
class Delivery:
    """One host's share of a shipment."""

    spot: Spot
    state: State = "lacking"
    missing: list[int] = field(default_factory=list)
    """Places in the shipment's list of files."""
    size: int = 0
    """The bytes that are still to come."""
    damaged: list[str] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    """What is in the way, and is not a damaged copy of ours."""
    aside: str = ""
    """The folder to which that was moved."""
    refetched: list[str] = field(default_factory=list)
    writer: str = ""
    """The host that wrote it, where they share a disk."""
    error: PdwizardError | None = None

    @property
    def is_whole(self) -> bool:
        return self.state in ("present", "copied", "shared")

    def fail(self, error: PdwizardError) -> None:
        self.state, self.error = "failed", error


@dataclass(frozen=True)
class Download:
    """A model on a hub, pinned to one revision."""

    hub: Hub
    revision: str
    names: list[str]
    """The hub's own, in the order of the shipment's files."""
    variables: dict[str, str]


@dataclass(eq=False)
class Shipment:
    cargo: Cargo
    name: str
    """The path or the image, as the plan has it."""
    deliveries: list[Delivery]
    origin: Spot | Download | None = None
    source: str = ""
    """The origin, as the operator would write it."""
    files: list[File] = field(default_factory=list)
    size: int = 0
    notes: list[str] = field(default_factory=list)
    error: PdwizardError | None = None
    """Why there is nothing to copy from."""

    def having(self, state: State) -> list[Delivery]:
        return [delivery for delivery in self.deliveries if delivery.state == state]

    @property
    def takers(self) -> list[Delivery]:
        """Those that will get it, if the operator also lets what is in the way be replaced."""
        return [*self.having("lacking"), *self.having("occupied")]

    @property
    def is_whole(self) -> bool:
        return self.error is None and all(delivery.is_whole for delivery in self.deliveries)

    @property
    def has_work(self) -> bool:
        return self.error is None and bool(self.having("lacking"))
