"""Keeps our place in one log on a host, through lost links, rotation and truncation."""

from dataclasses import dataclass

from pdwizard.base.i18n import _

HISTORY_BYTES = 1 << 20
_OVERLAP = 64  # As in watch.sh.
Request = tuple[str, str, int, int, int]
"""The arguments of `pd_tail`."""


@dataclass(frozen=True)
class Piece:
    inode: int
    start: int
    size: int
    data: bytes


class Tail:
    def __init__(self, process: str, offset: int = -HISTORY_BYTES) -> None:
        """A negative offset counts from the end."""
        self._process = process
        self._inode, self._offset, self._last = 0, offset, b""
        self._history: int | None = None
        self.unread_before = 0
        """How much of the log lies before what we have."""
        self.is_behind = False

    @property
    def is_live(self) -> bool:
        """False while we read what was written before we came."""
        return self._history is not None and self._offset > self._history

    def request(self, count: int) -> Request:
        return self._process, self._process, self._inode, self._offset, count

    @property
    def earlier_tag(self) -> str:
        """Marks the piece that answers `request_earlier`."""
        return f"<{self._process}"

    def request_earlier(self, count: int) -> Request:
        start = max(self.unread_before - count, 0)
        return self.earlier_tag, self._process, self._inode, start, self.unread_before - max(start - _OVERLAP, 0)

    def take(self, piece: Piece) -> tuple[str, bytes]:
        """What to say of a gap before it, if there may be one, and the new bytes."""
        gap, data, seen = "", piece.data, self._offset - piece.start
        if self._history is None:
            data = data.partition(b"\n")[2] if piece.start else data
            self.unread_before, self._history = piece.start + len(piece.data) - len(data), piece.size
        elif piece.inode != self._inode:
            gap = _("the log was rotated or the process restarted; lines may be missing here")
        elif piece.size >= self._offset and data[:seen].endswith(self._last[-seen:] if seen else b""):
            data = data[seen:]
        else:
            gap = _("the log was truncated; lines may be missing here")
            piece = piece if piece.start == 0 else Piece(piece.inode, 0, piece.size, b"")
            data = piece.data
        if gap:
            self.unread_before = self._history = 0
        self._inode, self._offset, self._last = piece.inode, piece.start + len(piece.data), piece.data[-_OVERLAP:]
        self.is_behind = self._offset < piece.size
        return gap, data

    def take_earlier(self, piece: Piece) -> bytes:
        if piece.inode != self._inode or piece.start + len(piece.data) != self.unread_before:
            self.unread_before = 0  # It is no longer the log that we began on.
            return b""
        data = (piece.data.partition(b"\n")[2] if piece.start else b"") or piece.data
        self.unread_before -= len(data)
        return data
