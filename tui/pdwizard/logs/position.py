"""A place in a log: following its end, or paused somewhere in it. It knows no widget."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from threading import Event

from pdwizard.logs.filter import LineFilter
from pdwizard.logs.window import Cursor, LogWindow, Row


@dataclass(frozen=True)
class Reader:
    """Each move gives a new one, so it can be worked out on another thread and dropped if it comes too late."""

    window: LogWindow
    line_filter: LineFilter
    height: int = 0
    following: bool = True
    bottom: Cursor | None = None
    rows: tuple[Row, ...] = ()
    match: Row | None = None

    def _at(self, bottom: Cursor, stop: Event, *, following: bool = False) -> "Reader":
        rows = tuple(islice(self.window.before(bottom, self.line_filter, stop), self.height))
        return replace(self, bottom=bottom, rows=rows[::-1], following=following)

    def reread(self, stop: Event) -> "Reader":
        return self.at_end(stop) if self.following or self.bottom is None else self._at(self.bottom, stop)

    def at_end(self, stop: Event) -> "Reader":
        return replace(self._at(self.window.end(), stop, following=True), match=None)

    def grown(self, stop: Event) -> "Reader":
        """A filter may have gone through the whole log for its rows, so only what is new is read."""
        end = self.window.end()
        if (
            self.line_filter == LineFilter()
            or self.bottom is None
            or any(end[name] < self.bottom[name] for name in end)
        ):
            return self.at_end(stop)
        floor = self.window.line_start(self.bottom)
        new = tuple(islice(self.window.before(end, self.line_filter, stop, floor), self.height))
        kept = (row for row in self.rows if row.end <= floor[row.log])
        return replace(self, bottom=end, rows=(*kept, *new[::-1])[-self.height :])

    def at_start(self, screenful: int, stop: Event) -> "Reader":
        return replace(self, bottom=self.window.start()).scrolled(screenful, screenful, stop)

    def scrolled(self, by: int, screenful: int, stop: Event) -> "Reader":
        bottom = dict(self.bottom or self.window.end())
        if by < 0:
            above = list(islice(self.window.before(bottom, self.line_filter, stop), screenful - by))
            passed = above[: max(len(above) - screenful, 0)]
            return self._at(
                bottom | {row.log: row.start for row in passed}, stop, following=self.following and not passed
            )
        below = list(islice(self.window.after(bottom, self.line_filter, stop), by + 1))
        if len(below) <= by and self.match is None:
            return self.at_end(stop)
        return self._at(_past(bottom, below[:by]), stop)

    def found(self, wanted: LineFilter, step: int, stop: Event) -> "Reader | None":
        """At the next older (-1) or newer (1) row that passes `wanted`, in the middle of the screen."""
        window, match = self.window, self.match
        at = window.past(match, stop) if match else self.bottom or window.end()
        rows = window.before(at, wanted, stop) if step < 0 else window.after(at, wanted, stop)
        row = next((one for one in rows if not match or (one.log, one.start) != (match.log, match.start)), None)
        if row is None:
            return None
        at = window.past(row, stop)
        above = len(list(islice(window.before(at, self.line_filter, stop), self.height)))
        below = islice(window.after(at, self.line_filter, stop), max(self.height // 2, self.height - above))
        return replace(self._at(_past(at, below), stop), match=row)


def _past(cursor: Cursor, rows: Iterable[Row]) -> Cursor:
    return {**cursor, **{row.log: row.end for row in rows}}
