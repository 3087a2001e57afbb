"""All that one log shows: its known failures, its first unknown error, and a stall."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from weakref import WeakKeyDictionary

from pdwizard.base.failures import Diagnosis
from pdwizard.base.i18n import N_, _, catalog_in_use
from pdwizard.base.secrets import known_count
from pdwizard.logs.diagnosis import explaining
from pdwizard.logs.diagnosis.errors.excerpts import Excerpt, excerpt, fragment
from pdwizard.logs.diagnosis.errors.formats import admits_failure, is_frame
from pdwizard.logs.diagnosis.errors.lines import Line
from pdwizard.logs.diagnosis.phrases import possible, says
from pdwizard.logs.diagnosis.rules import Rule
from pdwizard.logs.diagnosis.scanner import LogScanner
from pdwizard.logs.diagnosis.sightings import Sighting
from pdwizard.logs.diagnosis.stalls import stall_in

WENT_ON = N_("After this, the server went on or was started again.")
_NEAR_LINES = 20  # An error that is logged this shortly before a crash is the reason for it.
_LAST_LINES = 3
_MOST_OTHERS = 3
_OTHER_LETTERS = 400
_SAYS_NOTHING = re.compile(r"\^\^\^|ERR99999")  # Marks under code, and what torch_npu adds to any exception.


class Rank(IntEnum):
    CAUSE = 0
    SYMPTOM = 1
    OLD = 2
    CONSEQUENCE = 3


@dataclass(frozen=True)
class Finding:
    rank: Rank
    time: str
    line: int
    diagnosis: Diagnosis


_latest: WeakKeyDictionary[LogScanner, tuple[object, list[Finding]]] = WeakKeyDictionary()


def findings(log: LogScanner) -> list[Finding]:
    """A watch asks about every log whenever one of them has grown, so each log's last answer is kept."""
    stamp = (log.revision, catalog_in_use(), known_count())
    if log not in _latest or _latest[log][0] != stamp:
        _latest[log] = stamp, _findings(log)
    return list(_latest[log][1])


def _findings(log: LogScanner) -> list[Finding]:
    found = list(_known(log))
    if unknown := _first_unknown(log):
        found.insert(0, unknown)  # It wins a tie with the line that announces it.
    last_lines = log.windows.last_lines
    if not log.is_going_down and (stall := stall_in(last_lines)):
        diagnosis = explaining.of_stall(log, stall)
        found.append(Finding(Rank.SYMPTOM, log.time, log.line_count, diagnosis))
    return found or _part_of_a_stack(log, last_lines) or _last_words(log, last_lines)


def with_other_errors(diagnosis: Diagnosis, log: LogScanner, shown: str) -> Diagnosis:
    """The first error is not always the one that matters, so a few others that `shown` lacks are named."""
    notes: list[str] = []
    for sighting in sorted(_real(log), key=_gravity):
        error = sighting.window.excerpt
        message = error.line.message.strip()[:_OTHER_LETTERS]
        if len(notes) == _MOST_OTHERS:
            break
        if message in shown or error.is_cut or _SAYS_NOTHING.search(message) or _rules_of(log, [error.line]):
            continue
        notes.append(_("Also, at line {line}: {error}").format(line=sighting.where, error=message))
        shown += "\n".join(line.text for line in (error.line, *error.rest))
    return replace(diagnosis, notes=(*diagnosis.notes, *notes))


def _known(log: LogScanner) -> Iterator[Finding]:
    for rule, hit in log.hits():
        rank = Rank[rule.failure.level.upper()]
        finding = Finding(rank, hit.time, hit.where, explaining.of_hit(log, rule, hit))
        if not log.is_old(hit):
            yield finding
        elif not (hit.while_serving and hit.window.ends_in_refusal):
            yield _outlived(finding)


def _first_unknown(log: LogScanner) -> Finding | None:
    unknown = (found for found in sorted(_real(log), key=_gravity) if not _is_explained(log, found.window.excerpt))
    first = next(unknown, None)
    if not first:
        return None
    is_grave = first.form != "complaint"
    rank = Rank.SYMPTOM if is_grave else Rank.CONSEQUENCE
    if first.window.excerpt.is_cut:
        rank = Rank.CONSEQUENCE
        # Even a cut stack says more than the line that announces it, so it takes that line's place.
        first = replace(first, where=first.where - len(first.window.excerpt.lead_up))
    if first.form == "crash":
        just_before = [found for found in unknown if 0 < first.where - found.where <= _NEAR_LINES]
        first = min([first, *just_before], key=lambda found: found.where)
    diagnosis = explaining.of_unknown(log, first.window.excerpt, is_grave=is_grave, while_serving=first.while_serving)
    finding = Finding(rank, first.time, first.where, diagnosis)
    if first.is_outlived:
        return _outlived(finding)
    return finding


def _outlived(finding: Finding) -> Finding:
    notes = (*finding.diagnosis.notes, _(WENT_ON))
    return replace(finding, rank=max(finding.rank, Rank.OLD), diagnosis=replace(finding.diagnosis, notes=notes))


def _gravity(sighting: Sighting) -> tuple[bool, bool, bool]:
    """Sorts the gravest first."""
    return sighting.is_outlived, sighting.window.excerpt.is_cut, sighting.form == "complaint"


def _real(log: LogScanner) -> Iterator[Sighting]:
    for sighting in log.sightings.all():
        error = sighting.window.excerpt
        texts = [line.text.lower().encode() for line in (*error.stack[:1], error.line)]
        is_harmless = any(says(text, log.rules.harmless) for text in texts)
        if not (is_harmless or error.is_tolerated or error.is_preamble):
            yield sighting


def _is_explained(log: LogScanner, error: Excerpt) -> bool:
    """A wrapper's words on the way down, or in what follows, do not explain what was raised."""
    if _rules_of(log, [error.line]):
        return True
    assertions = [line for line in error.stack[-2:] if line.message.lstrip().startswith("assert ")]
    beside = [line for line in (*error.stack[:1], *assertions, *error.rest, *error.sequels) if not is_frame(line)]
    return any(rule.failure.level != "consequence" for rule in _rules_of(log, beside))


def _rules_of(log: LogScanner, lines: Sequence[Line]) -> list[Rule]:
    texts = [line.text.lower().encode() for line in lines]
    phrases = possible(log.rules.by_phrase, b"\n".join(texts))
    return [rule for text in texts for rule in log.rules.matching(text, phrases) if log.applies(rule)]


def _part_of_a_stack(log: LogScanner, texts: Sequence[str]) -> list[Finding]:
    if len(texts) < log.line_count:
        return []
    error = fragment(texts)
    if not error or error.is_tolerated:
        return []
    diagnosis = explaining.of_unknown(log, error, is_grave=False, while_serving=False)
    return [Finding(Rank.CONSEQUENCE, log.time, 1, diagnosis)]


def _last_words(log: LogScanner, texts: Sequence[str]) -> list[Finding]:
    """Some errors have no form at all. One that is among a log's last lines counts, if nothing else was found."""
    if log.is_going_down:
        return []
    last = [index for index, text in enumerate(texts) if text.strip()][-_LAST_LINES:]
    signs_of_life = (*log.rules.ready, *log.rules.progress, *log.rules.served)
    admissions: list[int] = []
    for index in last:
        lower = texts[index].lower().encode()
        if says(lower, signs_of_life):
            admissions.clear()
        elif admits_failure(Line.of(texts[index][:2000])) and not says(lower, log.rules.harmless):
            admissions.append(index)
    if not admissions:
        return []
    index = admissions[0]
    error = excerpt(texts[:index], texts[index], texts[index + 1 :])
    if error.is_tolerated or _rules_of(log, [error.line]):
        return []
    diagnosis = explaining.of_unknown(log, error, is_grave=False, while_serving=log.sightings.is_serving)
    return [Finding(Rank.CONSEQUENCE, log.time, log.line_count - len(texts) + index + 1, diagnosis)]
