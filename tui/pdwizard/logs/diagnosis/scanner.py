"""Reads one log, in pieces of any size and in bounded memory."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from pdwizard.base.owners import Owner, owner_among
from pdwizard.logs.diagnosis.cutting import BlockCutter
from pdwizard.logs.diagnosis.errors.formats import form_of, is_source
from pdwizard.logs.diagnosis.errors.lines import Line
from pdwizard.logs.diagnosis.hits import Hit, Hits
from pdwizard.logs.diagnosis.phrases import Phrase, possible, says
from pdwizard.logs.diagnosis.recoveries import RECOVERIES
from pdwizard.logs.diagnosis.rules import Rule, Rules
from pdwizard.logs.diagnosis.sightings import Sightings
from pdwizard.logs.diagnosis.signs import owner_of
from pdwizard.logs.diagnosis.windows import Windows
from pdwizard.parsers.terminal import decode, printable, without_colours

_TIME = re.compile(rb"(\d\d)-(\d\d)[ T-](\d\d:\d\d:\d\d)")
_NO_BREAK_SPACE = "\xa0".encode()  # In logs pasted from a web page.
_LOOK_BACK = 4096  # How far before a line its time stamp, or its frame, may be.
_FORM_BYTES = 2000  # The start of a line tells its form.


class LogScanner:
    def __init__(self, rules: Rules, planned: Owner | None = None) -> None:
        self.rules = rules
        self.sightings = Sightings()
        self.windows = Windows()
        self.line_count = 0
        self.time = ""
        """The last time stamp that was in sight. It never goes back, so that a log's own order holds."""
        self.is_going_down = False
        self.revision = 0
        """It grows whenever what the log shows may have changed."""
        self._planned = planned or Owner()
        self._cutter = BlockCutter()
        self._settings_line = ""
        self._starts = 0
        self._has_died = False
        self._last_answer = 0
        self._hits = Hits()
        self._context: set[Phrase] = set()

    def feed(self, data: bytes) -> None:
        """Reads the next piece of the log."""
        for block in self._cutter.feed(data):
            self._scan(without_colours(block.replace(_NO_BREAK_SPACE, b" ")))
            vars(self).pop("owner", None)
            self.revision += 1

    def finish(self) -> None:
        """Reads the last line."""
        if self._cutter.is_in_a_line:
            self.feed(b"\n")

    def for_excerpt(self) -> "LogScanner":
        """A new one for a part of the same log, in which the same rules apply."""
        scanner = LogScanner(self.rules, self.owner)
        scanner._context = set(self._context)
        return scanner

    @cached_property
    def owner(self) -> Owner:
        """The plan knows best, then the log's signs, and then the known messages in it."""
        lines = self.windows.first_lines + self.windows.last_lines
        harmless = possible(self.rules.harmless, "\n".join(lines).lower().encode())
        telling = [line for line in lines if not says(line.lower().encode(), harmless)]
        owner = self._planned.completed_by(owner_of(telling, self._settings_line))
        printers = [word for rule, _hit in self._hits_for(owner) for word in rule.failure.printed_by]
        return owner.completed_by(owner_among(printers))

    def learn_from(self, other: Owner) -> None:
        """Takes what the log itself does not tell from the logs beside it."""
        self._planned = self.owner.completed_by(other)
        del self.owner
        self.revision += 1

    def hits(self) -> Iterator[tuple[Rule, Hit]]:
        """Yields each line that was recognised, with the one rule that explains it."""
        if any(self._hits):  # Finding the owner reads both ends of the log again.
            yield from self._hits_for(self.owner)

    def applies(self, rule: Rule) -> bool:
        return rule.holds_in(self._context) and rule.fits(self.owner)

    def is_old(self, hit: Hit) -> bool:
        """Tells whether the server has since been started again, or has answered a request."""
        return hit.start < self._starts or hit.last < self._last_answer

    def _hits_for(self, owner: Owner) -> Iterator[tuple[Rule, Hit]]:
        for hit in self._hits:
            rules = [rule for rule in hit.rules if rule.holds_in(self._context) and rule.fits(owner)]
            if rules:
                yield rules[0], hit

    def _scan(self, block: bytes) -> None:
        """Reads only the lines that hold a phrase."""
        self.windows.enter(block)
        lower = block.lower().replace(b"\r", b"\n")
        if not lower.endswith(b"\n"):
            lower += b"\n"
        found = possible(self.rules.all_phrases, lower)
        self._context.update(phrase for phrase in self.rules.contexts.intersection(found) if _holds(lower, phrase))
        telling = [phrase for phrase in found if phrase in self.rules.by_phrase]

        counted = 0
        for start in self._line_starts(lower, found):
            self.line_count += block.count(b"\n", counted, start)
            counted = start
            end = lower.find(b"\n", start) + 1
            self._read(block[start:end].rstrip(b"\r\n"), range(start, end), telling)
        self.line_count += block.count(b"\n", counted)

    def _line_starts(self, block: bytes, found: list[Phrase]) -> list[int]:
        """Where the lines that are worth reading begin. Of a flood, the first and last tell all."""
        wanted = [phrase for phrase in found if phrase in self.rules.always_sought]
        floods = [phrase for phrase in wanted if self._hits.has_enough_of(phrase)]
        sought = [phrase for phrase in wanted if phrase not in floods] + self._recovery_phrases(block, found)
        starts = _starts(block, sought)
        if starts or any(self._hits) or self.sightings.all() or not self.sightings.is_serving:
            floods += self.rules.served
        for phrase in floods:
            starts.update(phrase.outer_line_starts(block))
        return sorted(starts)

    def _recovery_phrases(self, block: bytes, found: list[Phrase]) -> list[Phrase]:
        """A healthy log is full of proofs, so they are looked for only where there is something to forgive."""
        pending = {hit.recovery for hit in self._hits}
        phrases: list[Phrase] = []
        for recovery in RECOVERIES:
            complaints = [phrase for phrase in recovery.complaints if phrase in found]
            if not complaints and recovery not in pending:
                continue
            if any(_holds(block, proof) for proof in recovery.proofs):
                phrases += [*recovery.proofs, *complaints]
        return phrases

    def _read(self, raw: bytes, place: range, phrases: list[Phrase]) -> None:
        lower = raw.lower()
        self._follow_lifecycle(raw, lower)
        if says(lower, self.rules.harmless):
            return
        self._follow_recovery(lower)
        line = Line.of(decode(raw)[:_FORM_BYTES].expandtabs())
        matched = self.rules.matching(lower, phrases)
        form = form_of(line)
        is_error = form and not self.is_going_down and self.sightings.is_new(form, line)
        if not (matched or is_error) or self._is_source(line, place):
            return
        self._note_hit(raw, place, matched, phrases)
        if form and is_error:
            window = self.windows.around(place.start, place.stop)
            self.sightings.add(form, line, self.line_count + 1, self._time_at(raw, place), window)

    def _is_source(self, line: Line, place: range) -> bool:
        if not line.message.startswith(("   ", "raise ")):
            return False
        before = decode(self.windows.before(place.start, _LOOK_BACK)).splitlines()
        return is_source(line, [other for other in map(Line.of, before) if other.speaker == line.speaker])

    def _follow_lifecycle(self, raw: bytes, lower: bytes) -> None:
        if says(lower, self.rules.startup):
            self._starts += 1
            self._settings_line = printable(decode(raw))
            self.is_going_down = False
            self._has_died = False
            self._hits.count_afresh()
            self.sightings.start_again()
        if says(lower, self.rules.death):
            self._has_died = True
        if says(lower, self.rules.shutdown):
            self.is_going_down = True
        if says(lower, self.rules.ready):
            self._forgive()

    def _follow_recovery(self, line: bytes) -> None:
        self._hits.forget([hit for hit in self._hits if hit.recovery and hit.recovery.is_proved_by(line)])
        if self._has_died:  # The front end and the other ranks still go on for a moment.
            return
        if says(line, self.rules.served):
            self._last_answer = self.line_count + 1
            self.sightings.go_on(serves=True)
        if says(line, self.rules.progress):
            self.sightings.go_on(serves=False)

    def _note_hit(self, raw: bytes, place: range, matched: tuple[Rule, ...], phrases: list[Phrase]) -> None:
        """In a shutdown, only a cause counts."""
        kept = tuple(rule for rule in matched if not self.is_going_down or rule.failure.level == "cause")
        if not kept:
            return
        lower = raw.lower()
        present = tuple(phrase for phrase in phrases if phrase.is_in(lower))
        recovery = next((recovery for recovery in RECOVERIES if recovery.covers(lower)), None)
        where = self.line_count + 1
        earlier = self._hits.first_of(kept, recovery)
        if earlier and earlier.start == self._starts:
            self._hits.keep(replace(earlier, last=where))
            return
        window = self.windows.around(place.start, place.stop)
        time = self._time_at(raw, place)
        hit = Hit(where, where, time, window, present, kept, recovery, self._starts, self.sightings.is_serving)
        self._hits.keep(hit)

    def _forgive(self) -> None:
        """The server came up, so the tracebacks, timeouts and warnings before this did it no harm."""
        self._has_died = False
        self.sightings.forgive()
        self._hits.forget([hit for hit in self._hits if hit.is_passing])

    def _time_at(self, raw: bytes, place: range) -> str:
        stamps = _TIME.findall(self.windows.before(place.start, _LOOK_BACK) + raw[:200])
        if stamps:
            self.time = max(self.time, b" ".join(stamps[-1]).decode())
        return self.time


def _holds(block: bytes, phrase: Phrase) -> bool:
    return next(phrase.line_starts(block), None) is not None


def _starts(block: bytes, phrases: Iterable[Phrase]) -> set[int]:
    return {start for phrase in phrases for start in phrase.line_starts(block)}
