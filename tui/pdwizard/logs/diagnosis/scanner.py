"""Reads one log, in pieces of any size and in bounded memory."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pdwizard.logs.diagnosis import tracebacks
from pdwizard.logs.diagnosis.phrases import Phrase, possible
from pdwizard.logs.diagnosis.recoveries import COMPLAINTS, RECOVERIES, Recovery
from pdwizard.logs.diagnosis.rules import Rule, Rules
from pdwizard.logs.diagnosis.tracebacks import Traceback
from pdwizard.parsers.terminal import decode, printable

_COLOURS = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")
_TIME = re.compile(rb"(\d\d)-(\d\d)[ T-](\d\d:\d\d:\d\d)")
_NO_BREAK_SPACE = "\xa0".encode()  # In logs pasted from a web page.
_LONGEST_LINE = 1 << 20
_ENOUGH = 50  # The first hits of a phrase tell all; a flood of them must not slow the scan.


@dataclass(frozen=True)
class Hit:
    where: int
    time: str
    line: str
    rules: tuple[Rule, ...]
    start: int
    """How many starts of the server came before it."""


class LogScanner:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._pending, self._before = b"", b""
        self._line_count, self._time = 0, ""
        self._going_down = False
        self._starts = self._last_good_start = 0
        self._hits: dict[tuple[tuple[Rule, ...], Recovery | None], Hit] = {}
        self._counts: Counter[Phrase] = Counter()
        self._context: set[Phrase] = set()
        self._open: Traceback | None = None
        self._tracebacks: list[Traceback] = []

    def feed(self, data: bytes) -> None:
        data = self._pending + data
        cut = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1 or (len(data) > _LONGEST_LINE) * len(data)
        block, self._pending = data[:cut], data[cut:]
        if block := block.replace(_NO_BREAK_SPACE, b" "):
            self._scan(_COLOURS.sub(b"", block) if b"\x1b" in block else block)

    def finish(self) -> None:
        self.feed(b"\n")
        if self._open:
            self._close(self._open)

    def hits(self) -> Iterator[tuple[Rule, Hit]]:
        """Each line that was recognised, with the one rule that explains it."""
        for hit in self._hits.values():
            if rule := next(filter(self._applies, hit.rules), None):
                yield rule, hit

    def is_old(self, hit: Hit) -> bool:
        """In a log of several runs: the server has since been started again, and came up."""
        return hit.start < self._last_good_start

    def first_unexplained(self) -> Traceback | None:
        return next((one for one in self._tracebacks if not any(map(self._applies, one.rules))), None)

    def _applies(self, rule: Rule) -> bool:
        return not rule.context or not self._context.isdisjoint(rule.context)

    def _scan(self, block: bytes) -> None:
        rules = self._rules
        lower = block.lower().replace(b"\r", b"\n")
        lower += b"" if lower.endswith(b"\n") else b"\n"
        markers = (*rules.shutdown, *rules.startup, *rules.ready)
        openers = tracebacks.OPENERS if len(self._tracebacks) < _ENOUGH else ()
        found = possible([*rules.by_phrase, *rules.contexts - self._context, *markers, *openers, *COMPLAINTS], lower)
        self._context.update(one for one in found if one in rules.contexts and _holds(lower, one))
        telling = [phrase for phrase in found if phrase in rules.by_phrase]
        sought = [phrase for phrase in found if phrase not in rules.contexts and self._counts[phrase] < _ENOUGH]
        sought = [phrase for phrase in sought if phrase not in COMPLAINTS]
        sought += self._recovery_phrases(lower, found)
        starts = sorted({start for phrase in sought for start in phrase.line_starts(lower)}, reverse=True)

        at = counted = 0
        while at < len(block) and (self._open or starts):
            start = at if self._open else starts[-1]
            at = lower.find(b"\n", start) + 1
            while starts and starts[-1] < at:
                starts.pop()
            self._line_count, counted = self._line_count + block.count(b"\n", counted, start), start
            self._read(
                block[start:at].rstrip(b"\r\n"), (self._before + block[max(start - 4096, 0) : start])[-4096:], telling
            )
        self._line_count += block.count(b"\n", counted)
        self._before = (self._before + block[-4096:])[-4096:]

    def _recovery_phrases(self, block: bytes, found: list[Phrase]) -> list[Phrase]:
        """A healthy log is full of proofs, so they are looked for only where there is something to forgive."""
        pending = {recovery for _rules, recovery in self._hits}
        phrases: list[Phrase] = []
        for recovery in RECOVERIES:
            complaints = [phrase for phrase in recovery.complaints if phrase in found]
            if not complaints and recovery not in pending:
                continue
            if any(_holds(block, proof) for proof in recovery.proofs):
                phrases += [*recovery.proofs, *complaints]
        return phrases

    def _read(self, raw: bytes, before: bytes, phrases: list[Phrase]) -> None:
        lower, rules = raw.lower(), self._rules

        def says(markers: tuple[Phrase, ...]) -> bool:
            return any(marker.is_in(lower) for marker in markers)

        if not raw.strip():
            return
        self._going_down = says(rules.shutdown) or (self._going_down and not says(rules.startup))
        self._starts += says(rules.startup)
        if says(rules.ready):
            self._forgive()
        harmless = says(rules.harmless)
        if not harmless:
            self._forgive_complaints(lower)
        is_code = self._open is not None and self._open.quotes_source(decode(raw))
        matched = () if harmless or is_code else rules.matching(lower, phrases)
        kept = tuple(rule for rule in matched if not self._going_down or rule.failure.level == "cause")
        if kept:
            self._counts.update(phrase for phrase in phrases if phrase.is_in(lower))
        kind = kept, next((recovery for recovery in RECOVERIES if kept and recovery.covers(lower)), None)
        is_new = bool(kept) and (kind not in self._hits or self.is_old(self._hits[kind]))
        if not (self._open or is_new or says(tracebacks.OPENERS)):
            return
        line, number = printable(decode(raw)), self._line_count + 1
        if is_new:
            self._hits[kind] = Hit(
                number, self._time_at(before + raw[:200]), _around(line, phrases), kept, self._starts
            )
        if not self._open and len(self._tracebacks) < _ENOUGH:
            last = printable(decode(before.rstrip().rpartition(b"\n")[2]))
            if opened := Traceback.starting_at(line, last, number, ""):
                opened.time, self._open = self._time_at(before + raw[:200]), opened
                opened.ignored |= self._going_down
        if traceback := self._open:
            traceback.ignored |= harmless
            traceback.add(line[:2000], matched)
            if traceback.done:
                self._close(traceback)

    def _close(self, traceback: Traceback) -> None:
        self._open = None
        if not traceback.ignored:
            self._tracebacks.append(traceback)

    def _forgive(self) -> None:
        """The server came up, so the tracebacks and timeouts before this did it no harm."""
        self._last_good_start = self._starts
        self._tracebacks.clear()
        self._hits = {kind: hit for kind, hit in self._hits.items() if hit.rules[0].failure.level != "consequence"}
        self._counts.clear()

    def _forgive_complaints(self, line: bytes) -> None:
        for rules, recovery in list(self._hits):
            if recovery and recovery.is_proved_by(line):
                del self._hits[rules, recovery]
                self._counts.clear()

    def _time_at(self, text: bytes) -> str:
        """The last time stamp in sight. It never goes back, so that a log's own order holds."""
        if stamps := _TIME.findall(text):
            self._time = max(self._time, b" ".join(stamps[-1]).decode())
        return self._time


def _holds(block: bytes, phrase: Phrase) -> bool:
    return next(phrase.line_starts(block), None) is not None


def _around(line: str, phrases: list[Phrase]) -> str:
    """A very long line, cut down to the part that matched."""
    if len(line) <= 600:
        return line.strip()
    places = (line.lower().find(phrase.pieces[0].decode()) for phrase in phrases)
    start = max(min((at for at in places if at >= 0), default=0) - 200, 0)
    return "…" * (start > 0) + line[start : start + 600] + "…" * (start + 600 < len(line))
