"""Reads what `prune.sh` lists of a deployment's folder. Each path is from that folder."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pdwizard.parsers.replies import reports, unpack


@dataclass(frozen=True)
class Listing:
    identity: bytes = b""
    """The same for hosts that share the folder. Empty if there is no folder."""
    sizes: dict[PurePosixPath, int] = field(default_factory=dict)
    """A folder's includes all that is in it."""
    in_use: frozenset[PurePosixPath] = frozenset()
    """What a process writes to or works in, and the pid files of those that run."""


def listing_in(output: bytes) -> Listing:
    sizes = {}
    for item in _items(output, "sizes"):
        size, _tab, path = item.partition("\t")
        if size.isdecimal():
            sizes[PurePosixPath(path)] = int(size)
    in_use = frozenset(map(PurePosixPath, [*_items(output, "alive"), *_items(output, "open")]))
    return Listing(_report(output, "folder"), sizes, in_use)


def _report(output: bytes, kind: str) -> bytes:
    return b"".join(unpack(words[0]) for words in reports(output, kind))


def _items(output: bytes, kind: str) -> list[str]:
    return [item.decode(errors="replace") for item in _report(output, kind).split(b"\0") if item]
