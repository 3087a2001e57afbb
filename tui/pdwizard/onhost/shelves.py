"""One host's copy of a list of files. The next host may read a file while it is still arriving."""

from __future__ import annotations

import os
import threading
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Iterator

from pdwizard.onhost.folders import at

CHUNK_BYTES = 1 << 18
_QUIET_SECONDS = 3
shelves: dict[str, Shelf] = {}


def part_name(name: str, sha256: str) -> str:
    """Only a part of the very same file is resumed."""
    return f"{sha256[:32]}-{zlib.crc32(name.encode(errors='replace')):08x}.part"


class Shelf:
    """Files are known by their place in the list, so no request can name a path."""

    def __init__(self, folder: str, work: str, files: list[dict[str, Any]], missing: list[int]) -> None:
        self.root = at(folder)
        self.work = self.root / work
        self.files = files
        self.missing = missing
        self.arriving = {number: self._resumable(number) for number in missing}
        """How much there is of each file that is not yet under its name."""
        self.failure: BaseException | None = None
        self._placed_bytes = 0
        self._unreadable: set[int] = set()
        self._changed = threading.Condition()

    def size(self, number: int) -> int:
        return int(self.files[number]["size"])

    def path(self, number: int) -> Path:
        return self.root / str(self.files[number]["name"])

    def part(self, number: int) -> Path:
        return self.work / part_name(self.files[number]["name"], self.files[number]["sha256"])

    def _resumable(self, number: int) -> int:
        with suppress(OSError):
            return min(self.part(number).stat().st_size, self.size(number))
        return 0

    def received_bytes(self) -> int:
        with self._changed:
            return self._placed_bytes + sum(self.arriving.values())

    def grown(self, number: int, length: int) -> None:
        with self._changed:
            self.arriving[number] = length
            self._changed.notify_all()

    def place(self, number: int) -> None:
        """Gives a checked part its name."""
        self.path(number).parent.mkdir(parents=True, exist_ok=True)
        with self._changed:
            os.replace(self.part(number), self.path(number))
            del self.arriving[number]
            self._placed_bytes += self.size(number)
            self._changed.notify_all()

    def give_up(self, failure: BaseException) -> None:
        with self._changed:
            self.failure = self.failure or failure
            self._changed.notify_all()

    def will_have(self, number: int) -> bool:
        if number in self.arriving:
            return self.failure is None
        return 0 <= number < len(self.files) and number not in self._unreadable

    def follow(self, number: int, offset: int) -> Iterator[bytes]:
        """Ends early when nothing new comes for a while, so that the reader can tell waiting from a dead link."""
        try:
            with self._changed:
                if not self._await(number, offset):
                    return
                file = (self.part(number) if number in self.arriving else self.path(number)).open("rb")
            with file:
                yield from self._read(file, number, offset)
        except (OSError, EOFError):
            if number not in self.arriving:
                self._unreadable.add(number)

    def _read(self, file: BinaryIO, number: int, offset: int) -> Iterator[bytes]:
        file.seek(offset)
        while offset < self.size(number):
            available = self._await(number, offset)
            if not available:
                return
            chunk = file.read(min(available, CHUNK_BYTES))
            if not chunk:
                raise EOFError
            offset += len(chunk)
            yield chunk

    def _await(self, number: int, offset: int) -> int:
        def available() -> int:
            return max(self.arriving.get(number, self.size(number)) - offset, 0)

        with self._changed:
            self._changed.wait_for(lambda: available() or self.failure, _QUIET_SECONDS)
            return available()


def set_up(key: str, folder: str, work: str, files: list[dict[str, Any]], missing: list[int]) -> None:
    """In a second attempt, what the first has placed is not missing any more."""
    if key in shelves and shelves[key].files == files:
        missing = [number for number in missing if number in shelves[key].arriving]
    shelves[key] = Shelf(folder, work, files, missing)
