"""The little of a log that is kept: its start, its end, and the bytes around each line that may be shown."""

import re
from dataclasses import dataclass, field

from pdwizard.base.secrets import known_count
from pdwizard.logs.diagnosis.errors.excerpts import Excerpt, excerpt
from pdwizard.parsers.terminal import as_seen, decode, lines_of, printable

_END_BYTES = 1 << 16
_SIDE_BYTES = 1 << 14
_STATUS = re.compile(rb'"POST \S+ HTTP/1\.\d" (\d)|request: POST \S+ \S+ (\d)')


@dataclass(eq=False)
class Window:
    before: bytes
    line: bytes
    after: bytes
    _read: tuple[int, Excerpt] | None = field(default=None, repr=False)

    @property
    def excerpt(self) -> Excerpt:
        if self._read is None or self._read[0] != len(self.after):
            found = excerpt(lines_of(self.before), printable(decode(self.line)), lines_of(self.after))
            self._read = (len(self.after), found)
        return self._read[1]

    @property
    def ends_in_refusal(self) -> bool:
        """Whether the next answer has a status of 4xx, which puts the fault on the request."""
        status = _STATUS.search(self.after)
        return status is not None and b"4" in status.groups()


class _Rereader:
    """As `lines_of`, for a text that changes little. A watch asks for a log's ends several times a second."""

    def __init__(self) -> None:
        self._shown: dict[bytes, str] = {}
        self._secrets = 0

    def lines_of(self, data: bytes) -> list[str]:
        secrets = known_count()
        if secrets != self._secrets:
            self._shown = {}
            self._secrets = secrets
        lines = data.split(b"\n")
        if not lines[-1]:
            lines.pop()
        earlier = self._shown
        shown = {line: earlier.get(line) or printable(decode(as_seen(line))) for line in lines}
        self._shown = shown
        return [shown[line] for line in lines]


class Windows:
    """Call `enter` with each block of whole lines. Positions are in that block."""

    def __init__(self) -> None:
        self._head = b""
        self._earlier = b""
        self._block = b""
        self._unfilled: list[Window] = []
        self._head_reader = _Rereader()
        self._end_reader = _Rereader()

    def enter(self, block: bytes) -> None:
        self._head += block[: _END_BYTES - len(self._head)]
        self._earlier = self.before(len(self._block), _END_BYTES + 1)
        self._block = block
        for window in self._unfilled:
            window.after += block[: _SIDE_BYTES - len(window.after)]
        self._unfilled = [window for window in self._unfilled if len(window.after) < _SIDE_BYTES]

    def before(self, at: int, count: int) -> bytes:
        if at >= count:
            return self._block[at - count : at]
        return self._earlier[at - count :] + self._block[:at]

    def lines_before(self, at: int, count: int) -> bytes:
        """From the start of a line, since the rest of a secret that was cut would escape the mask."""
        text = self.before(at, count + 1)
        if len(text) <= count:
            return text
        return text.partition(b"\n")[2]

    def around(self, start: int, end: int) -> Window:
        line = self._block[start:end].rstrip(b"\r\n")
        window = Window(self.lines_before(start, _SIDE_BYTES), line, self._block[end : end + _SIDE_BYTES])
        if len(window.after) < _SIDE_BYTES:
            self._unfilled.append(window)
        return window

    @property
    def first_lines(self) -> list[str]:
        return self._head_reader.lines_of(self._head)

    @property
    def last_lines(self) -> list[str]:
        return self._end_reader.lines_of(self.lines_before(len(self._block), _END_BYTES))
