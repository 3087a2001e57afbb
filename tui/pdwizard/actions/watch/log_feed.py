"""All that is made of one process's log: its copy, its diagnosis, its start-up phase and its gauges."""

import re
from contextlib import suppress

from pdwizard.actions.events import Emit, Logged, Measured, Note
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.run import Phase
from pdwizard.engines.engine import Engine
from pdwizard.logs.copies import LogCopy
from pdwizard.logs.diagnosis.rules import Rules
from pdwizard.logs.diagnosis.scanner import LogScanner
from pdwizard.logs.tail import Piece, Tail
from pdwizard.parsers.terminal import LineReader


class LogFeed:
    def __init__(self, process: str, engine: Engine, rules: Rules, copy: LogCopy | None, emit: Emit) -> None:
        self.tail = Tail(process)
        self._process, self._engine, self._rules, self._copy, self._emit = process, engine, rules, copy, emit
        self.forget()

    def forget(self) -> None:
        """A process that starts again owes nothing to the last one's log."""
        self.scanner, self._reader = LogScanner(self._rules), LineReader()
        self.phase: Phase | None = None
        self.fatal_line: str | None = None

    @property
    def can_reach_back(self) -> bool:
        return bool(self.tail.unread_before and self._copy and not self._copy.is_full)

    def take(self, piece: Piece, *, starting: bool, with_lines: bool) -> None:
        gap, data = self.tail.take(piece)
        gap = gap and f"pdwizard: ── {gap} ──"
        self.scanner.feed(data)
        lines = [gap] * bool(gap)
        if starting or with_lines:
            lines += self._reader.feed(data)
        for line in [*lines, self._reader.partial] if starting else ():
            self.phase = self._engine.phase(line, self.phase)
            if self._engine.FATAL and re.search(self._engine.FATAL, line):
                self.fatal_line = self.fatal_line or line
        self._keep(gap, data)
        self._emit(Logged(self._process, tuple(lines) if with_lines else (), not self.can_reach_back))
        if self.tail.is_live and (gauges := self._gauges(data[-4096:])):
            self._emit(Measured(self._process, gauges))

    def take_earlier(self, piece: Piece | None) -> None:
        lines = self.tail.take_earlier(piece or Piece(0, 0, 0, b""))
        if self._copy and lines:
            self._keep("", lines, earlier=True)
        self._emit(Logged(self._process, (), not self.can_reach_back))

    def _keep(self, gap: str, data: bytes, *, earlier: bool = False) -> None:
        try:
            if self._copy and gap:
                self._copy.mark(gap)
            if self._copy:
                self._copy.prepend(data) if earlier else self._copy.append(data)
        except InputError as error:
            self._copy = None
            self._emit(
                Note(_("The log of {process} is no longer shown. {error}").format(process=self._process, error=error))
            )

    def _gauges(self, data: bytes) -> dict[str, float]:
        gauges = {}
        for name, (pattern, factor) in self._engine.GAUGES.items():
            with suppress(IndexError, ValueError):
                gauges[name] = float(re.findall(pattern, data.rpartition(b"\n")[0])[-1]) * factor
        return gauges
