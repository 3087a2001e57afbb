"""One log, or several merged in time order, as rows on either side of a cursor."""

import heapq
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from pdwizard.logs.blocks import START, LogText, Position
from pdwizard.logs.filter import LineFilter, time_of
from pdwizard.parsers.terminal import as_seen, decode, printable, stripped

Cursor = Mapping[str, Position]
"""A point between two lines in each log."""
_WIDEST = 20_000
EVERYTHING = LineFilter()


@dataclass(frozen=True, slots=True)
class Row:
    log: str
    start: Position
    end: Position
    raw: bytes
    time: bytes

    @property
    def text(self) -> str:
        return printable(decode(as_seen(self.raw)[:_WIDEST]))


class LogWindow:
    def __init__(self, logs: Mapping[str, LogText]) -> None:
        self.logs = logs

    def start(self) -> Cursor:
        return dict.fromkeys(self.logs, START)

    def end(self) -> Cursor:
        return {name: log.end() for name, log in self.logs.items()}

    def before(
        self, at: Cursor, line_filter: LineFilter, stop: threading.Event, floor: Cursor | None = None
    ) -> Iterator[Row]:
        """Newest first."""
        each = (
            self._rows(name, log.before(at[name], floor[name] if floor else START), line_filter, stop, step=-1)
            for name, log in reversed(list(self.logs.items()))
        )
        return heapq.merge(*each, key=lambda row: row.time, reverse=True)

    def after(self, at: Cursor, line_filter: LineFilter, stop: threading.Event) -> Iterator[Row]:
        each = (self._rows(name, log.after(at[name]), line_filter, stop, step=1) for name, log in self.logs.items())
        return heapq.merge(*each, key=lambda row: row.time)

    def past(self, row: Row, stop: threading.Event) -> Cursor:
        """The cursor just after a row, with the other logs at the same time."""
        cursor, names = {row.log: row.end}, list(self.logs)
        for name, log in self.logs.items():
            if name != row.log:
                first = names.index(name) < names.index(row.log)  # In a tie, the earlier log's lines come first.
                blocks = (one for one in log.before(log.end()) if self._time_at(name, *one) <= row.time)
                earlier = (
                    one.end
                    for one in self._rows(name, blocks, EVERYTHING, stop, step=-1)
                    if one.time < row.time or (first and one.time == row.time)
                )
                cursor[name] = next(earlier, START)
        return cursor

    def line_start(self, at: Cursor) -> Cursor:
        """The same point, moved back to the start of a line that was still being written."""
        moved = {}
        for name, log in self.logs.items():
            (number, start), block = next(log.before(at[name]), (at[name], b""))
            moved[name] = number, start + block.rfind(b"\n") + 1
        return moved

    def lines_since(self, at: Cursor) -> tuple[int, Cursor]:
        """How many whole lines follow, as far as a bounded read goes, and the cursor after them."""
        count, reached = 0, dict(at)
        for name, log in self.logs.items():
            for _block, ((number, start), data) in zip(range(40), log.after(at[name]), strict=False):
                count, reached[name] = count + data.count(b"\n"), (number, start + data.rfind(b"\n") + 1)
        return count, reached

    def _time_at(self, name: str, at: Position, block: bytes) -> bytes:
        """A line with no time stamp belongs to the last one that had."""
        if time := time_of(block[:200].partition(b"\n")[0]):
            return time
        _start, earlier = next(self.logs[name].before(at), (START, b""))
        stamps = map(time_of, (*reversed(earlier.split(b"\n")), *block.split(b"\n", 200)))
        return next(filter(None, stamps), b"")

    def _rows(
        self,
        name: str,
        blocks: Iterable[tuple[Position, bytes]],
        line_filter: LineFilter,
        stop: threading.Event,
        step: int,
    ) -> Iterator[Row]:
        sifts = line_filter != EVERYTHING
        for (number, start), block in blocks:
            if stop.is_set():
                return
            if sifts:
                text = decode(block).replace("\r", "\n")
                if not line_filter.may_pass(stripped(text) if "\x1b" in text else text):
                    continue
            lines = block.removesuffix(b"\n").split(b"\n")
            edges = [*accumulate((len(line) + 1 for line in lines[:-1]), initial=start), start + len(block)]
            times = [b""] * len(lines)
            if len(self.logs) > 1:
                first = self._time_at(name, (number, start), block)
                times = list(accumulate(map(time_of, lines), lambda last, own: own or last, initial=first))[1:]
            for n in range(len(lines))[::step]:
                if not sifts or line_filter.passes(stripped(decode(as_seen(lines[n])))):
                    yield Row(name, (number, edges[n]), (number, edges[n + 1]), lines[n], times[n])
