"""This machine's copies of a run's logs. Each is a folder of numbered pieces, so that it can change at both ends."""

import fcntl
import shutil
import tempfile
from pathlib import Path

from pdwizard.base.run import Run
from pdwizard.base.secrets import masked_lines
from pdwizard.files.io import unwritable
from pdwizard.parsers.terminal import as_seen

MOST_FOR_A_RUN, MOST_FOR_A_LOG = 2 << 30, 256 << 20
_FIRST, _LONGEST_LINE = 500_000, 1 << 16


def copies_folder(state: Path, run: Run) -> Path:
    return state / "logs" / run.name / run.id


class Copies:
    """The right to write them. While another process has it, ours go to a folder that is removed afterwards."""

    def __init__(self, state: Path, run: Run) -> None:
        self.folder, self._is_spare = copies_folder(state, run), False
        self.most = min(MOST_FOR_A_LOG, MOST_FOR_A_RUN // len(run.members))
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock = (self.folder.parent / "lock").open("w")
            try:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self.folder, self._is_spare = Path(tempfile.mkdtemp(prefix="pdwizard-logs-")), True
                return
            for earlier in self.folder.parent.iterdir():
                if earlier.is_dir() and earlier != self.folder:
                    shutil.rmtree(earlier)
        except OSError as error:
            raise unwritable(self.folder, error) from None

    def close(self) -> None:
        self._lock.close()
        if self._is_spare:
            shutil.rmtree(self.folder, ignore_errors=True)


class LogCopy:
    """An earlier copy stays until the first new byte, so the log of a host that is gone can still be read."""

    def __init__(self, folder: Path, most: int) -> None:
        self._folder = folder
        self._most = most
        self._piece_bytes = most // 16
        self._sizes: dict[int, int] = {}
        self._pending = b""

    @property
    def is_full(self) -> bool:
        return sum(self._sizes.values()) > self._most * 3 // 4

    def append(self, data: bytes) -> None:
        """Adds to the copy's end, and drops its oldest pieces to keep within the limit."""
        for start in range(0, len(data) or 1, self._piece_bytes):  # A large piece could be dropped only as a whole.
            self._add(data[start : start + self._piece_bytes])
            self._drop_oldest()

    def _add(self, data: bytes) -> None:
        """The line that is still being written is there too, and is overwritten by the next call."""
        lines, newline, rest = (self._pending + data).rpartition(b"\n")
        lines += newline
        self._pending = as_seen(rest)
        if rest.endswith(b"\r"):
            self._pending += b"\r"
        if len(self._pending) > _LONGEST_LINE:
            lines += self._pending + b"\n"
            self._pending = b""
        shown = self._pending
        if b"\r" not in rest:  # An unfinished word may be the start of a secret.
            shown = shown[: shown.rfind(b" ") + 1]

        if not self._sizes:
            shutil.rmtree(self._folder, ignore_errors=True)
        last = max(self._sizes, default=_FIRST)
        done = _clean(lines)
        if self._sizes.get(last, 0) + len(done) < self._piece_bytes:
            self._write(last, done, masked_lines(shown))
        else:
            self._write(last, done, b"")
            self._write(last + 1, b"", masked_lines(shown))

    def _drop_oldest(self) -> None:
        """Leaves room for one more piece."""
        while sum(self._sizes.values()) > self._most - self._piece_bytes and len(self._sizes) > 2:
            oldest = min(self._sizes)
            self._path(oldest).unlink(missing_ok=True)
            del self._sizes[oldest]

    def mark(self, line: str) -> None:
        """Adds a line of our own."""
        if self._pending:
            line = "\n" + line
        self.append(f"{line}\n".encode())

    def prepend(self, lines: bytes) -> None:
        self._write(min(self._sizes, default=_FIRST) - 1, _clean(lines), b"")

    def _path(self, number: int) -> Path:
        return self._folder / f"{number:09}.log"

    def _write(self, number: int, done: bytes, unfinished: bytes) -> None:
        path, size = self._path(number), self._sizes.get(number, 0)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with path.open("r+b" if number in self._sizes else "wb") as file:
                file.seek(size)
                file.write(done + unfinished)
                file.truncate()
        except OSError as error:
            raise unwritable(path, error) from None
        self._sizes[number] = size + len(done)


def _clean(lines: bytes) -> bytes:
    return masked_lines(b"\n".join(map(as_seen, lines.split(b"\n"))) if b"\r" in lines else lines)
