"""A log of any size, read in blocks of whole lines from any point, in either direction. Nothing is indexed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

Position = tuple[int, int]
"""A piece's number, and an offset in it."""
START: Position = (0, 0)
_SMALL, _LARGE = 1 << 13, 1 << 18


@dataclass(frozen=True)
class LogText:
    path: Path
    """One file, or a folder of numbered pieces."""

    def _pieces(self) -> list[tuple[int, Path]]:
        try:
            return sorted((int(name[:-4]), self.path / name) for name in os.listdir(self.path) if name[:-4].isdecimal())
        except NotADirectoryError:
            return [(0, self.path)]
        except OSError:
            return []

    def end(self) -> Position:
        with suppress(OSError, IndexError):
            number, path = self._pieces()[-1]
            return number, path.stat().st_size
        return START

    def before(self, at: Position, floor: Position = START) -> Iterator[tuple[Position, bytes]]:
        """Newest first. The first blocks are small, since a screenful is usually all that is wanted."""
        size = _SMALL
        for number, path in reversed([piece for piece in self._pieces() if floor[0] <= piece[0] <= at[0]]):
            with suppress(OSError), path.open("rb") as file:
                end, least = file.seek(0, os.SEEK_END), floor[1] * (number == floor[0])
                end = min(end, at[1]) if number == at[0] else end
                while end > least:
                    start = file.seek(max(end - size, least))
                    block = file.read(end - start)
                    cut = block.find(b"\n", 0, -1) + 1 if start > least else 0
                    if cut or start == least or size == _LARGE:
                        end = start + cut
                        yield (number, end), block[cut:]
                    size = min(size * 2, _LARGE)

    def after(self, at: Position) -> Iterator[tuple[Position, bytes]]:
        size = _SMALL
        for number, path in (piece for piece in self._pieces() if piece[0] >= at[0]):
            with suppress(OSError), path.open("rb") as file:
                start = file.seek(at[1] * (number == at[0]))
                while block := file.read(size) + file.readline(_LARGE):
                    yield (number, start), block
                    start, size = start + len(block), min(size * 2, _LARGE)
