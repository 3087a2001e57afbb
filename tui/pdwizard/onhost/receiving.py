"""Fills a shelf. A file grows as a part, and gets its name only once its sha256 is right."""

from __future__ import annotations

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable, Iterator

from pdwizard.onhost.claims import release
from pdwizard.onhost.folders import digest_of
from pdwizard.onhost.hubs import download
from pdwizard.onhost.peers import Peers
from pdwizard.onhost.session import Refusal, ask_block, meters
from pdwizard.onhost.shelves import Shelf, shelves

_STREAMS = 4
_TRIES = 3
_BLOCK_BYTES = 1 << 21
_DOWNLOADS = "hub"
_LAST = "config.json"
"""Without it, no engine and no check takes the folder for a model."""
Bring = Callable[[int, int], bool]
"""Given a file's number and the count of earlier tries, it completes the part, and says whether that is right."""


def from_peers(key: str, peers: list[dict[str, Any]], secret: dict[str, str]) -> list[str]:
    shelf, chain = shelves[key], Peers(peers, secret)

    def bring(number: int, tries: int) -> bool:
        if tries > 1:  # The first wrong copy may have been this host's own part.
            chain.distrust_nearest()
        return _append(shelf, number, lambda offset: chain.chunks(shelf, number, offset))

    return _fill(key, bring, shelf.received_bytes)


def from_client(key: str) -> list[str]:
    shelf = shelves[key]

    def blocks(number: int, offset: int) -> Iterator[bytes]:
        while offset < shelf.size(number) and not shelf.failure:
            block = ask_block(number, offset, min(_BLOCK_BYTES, shelf.size(number) - offset))
            if not block:
                raise Refusal("source-changed", shelf.files[number]["name"])
            offset += len(block)
            yield block

    def bring(number: int, _tries: int) -> bool:
        return _append(shelf, number, lambda offset: blocks(number, offset))

    return _fill(key, bring, shelf.received_bytes)


def from_hub(key: str, hub: str, repo: str, revision: str, names: list[str]) -> list[str]:
    """`names` are the hub's own, in the shelf's order."""
    shelf = shelves[key]
    downloads = shelf.work / _DOWNLOADS
    for leftover in downloads.rglob("*.incomplete"):
        if hub == "hf":  # Its client would start another beside it.
            leftover.unlink()

    def bring(number: int, _tries: int) -> bool:
        if shelf.arriving[number] < shelf.size(number):
            os.replace(download(hub, repo, revision, names[number], downloads), shelf.part(number))
        return _append(shelf, number, lambda _offset: iter(()))

    def count() -> int:
        sizes = []
        for folder, _folders, files in os.walk(downloads):
            with suppress(OSError):
                sizes += [os.path.getsize(os.path.join(folder, name)) for name in files]
        return shelf.received_bytes() + sum(sizes)

    return _fill(key, bring, count)


def move_aside(key: str, names: list[str], aside: str) -> None:
    root = shelves[key].root
    for name in names:
        if os.path.lexists(root / name):
            (root / aside / name).parent.mkdir(parents=True, exist_ok=True)
            _move(root / name, root / aside / name)


def _move(path: Path, target: Path) -> None:
    """A relative link would lead nowhere from another folder."""
    if path.is_symlink():
        target.symlink_to(os.path.realpath(path))
        path.unlink()
    else:
        path.rename(target)


def _fill(key: str, bring: Bring, count: Callable[[], int]) -> list[str]:
    """Returns the names of the files that had to be fetched again."""
    shelf = shelves[key]
    meters[key] = count
    repeated: list[str] = []

    def fetch(number: int) -> None:
        try:
            if not shelf.failure and _fetch(shelf, number, bring):
                repeated.append(shelf.files[number]["name"])
        except Exception as error:  # noqa: BLE001 - raised again below, once the other streams have stopped
            shelf.give_up(error)

    last = [number for number in shelf.missing if shelf.files[number]["name"] == _LAST]
    with ThreadPoolExecutor(_STREAMS) as pool:
        list(pool.map(fetch, [number for number in shelf.missing if number not in last]))
        list(pool.map(fetch, last))
    # Parts are kept for the next run, but not at the price of a shared machine's last free byte.
    if shelf.failure is None or getattr(shelf.failure, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        shutil.rmtree(shelf.work / _DOWNLOADS, ignore_errors=True)
        for part in shelf.work.glob("*.part"):
            part.unlink()
    release(shelf.work)
    if shelf.failure:
        raise shelf.failure
    return repeated


def _fetch(shelf: Shelf, number: int, bring: Bring) -> int:
    """Returns how many tries went wrong."""
    for tries in range(_TRIES):
        if bring(number, tries):
            shelf.place(number)
            return tries
        if shelf.failure:
            return 0
        shelf.grown(number, 0)
        shelf.part(number).unlink()
    raise Refusal("mismatch", shelf.files[number]["name"])


def _append(shelf: Shelf, number: int, chunks_from: Callable[[int], Iterator[bytes]]) -> bool:
    with shelf.part(number).open("ab") as part:
        length = part.tell()
        shelf.grown(number, min(length, shelf.size(number)))
        digest = digest_of(shelf.part(number))
        for chunk in chunks_from(length):
            part.write(chunk)
            part.flush()
            length += len(chunk)
            shelf.grown(number, length)
            digest.update(chunk)
            if shelf.failure:
                return False
        os.fsync(part.fileno())
    return bool(digest.hexdigest() == shelf.files[number]["sha256"])
