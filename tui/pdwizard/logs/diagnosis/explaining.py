"""Puts one finding into words, for the engine and chip whose log it is."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pdwizard.base.failures import CERTAINTY_OF, UNRECOGNISED, Diagnosis, KnownFailure, Level, fix_for
from pdwizard.base.i18n import _, paragraph
from pdwizard.base.owners import Owner, owner_among
from pdwizard.logs.diagnosis.codes import meanings
from pdwizard.logs.diagnosis.errors.excerpts import Excerpt
from pdwizard.logs.diagnosis.errors.lines import Line
from pdwizard.logs.diagnosis.hits import Hit
from pdwizard.logs.diagnosis.phrases import Phrase, says
from pdwizard.logs.diagnosis.rules import Rule
from pdwizard.logs.diagnosis.scanner import LogScanner
from pdwizard.logs.diagnosis.stalls import Stall
from pdwizard.logs.diagnosis.structure import Structure, structure_of

_WHOLE_LETTERS = 2500
_CUT_LETTERS = 600
_STALL_LINES = 3
_MOST_CODES = 4


def of_hit(log: LogScanner, rule: Rule, hit: Hit) -> Diagnosis:
    """A line that only points at a cause gets what its stack shows as well."""
    error = hit.window.excerpt
    owner = log.owner.completed_by(owner_among(rule.failure.printed_by))
    line = _cut(error.line.text, [phrase for phrase in hit.phrases if log.rules.by_phrase[phrase] is rule]).strip()
    evidence = _block([line, *_telling(log, error.rest)])
    diagnosis = _of_known(rule.failure, owner, evidence, line)
    lead_up = _block([*_telling(log, error.lead_up), *error.short_stack])
    diagnosis = replace(diagnosis, lead_up=lead_up, notes=_codes(error, owner))
    if rule.failure.level == "cause":
        return diagnosis
    structure = structure_of(error, log.rules.structure, owner)
    if not (error.stack or structure.features):
        return diagnosis
    place = paragraph(structure.place(while_serving=hit.while_serving))
    fix = paragraph([diagnosis.fix, *structure.ways_around(owner)[:1]])
    return replace(diagnosis, fix=fix, notes=tuple(filter(None, (place, *diagnosis.notes))))


def of_stall(log: LogScanner, stall: Stall) -> Diagnosis:
    lines = list(stall.lines)
    if len(lines) > _STALL_LINES:
        lines = [lines[0], "…", *lines[1 - _STALL_LINES :]]
    return _of_known(log.rules.by_id[stall.failure_id], log.owner, _block(lines), _cut(lines[0]).strip())


def of_unknown(log: LogScanner, error: Excerpt, *, is_grave: bool, while_serving: bool) -> Diagnosis:
    owner = log.owner
    structure = structure_of(error, log.rules.structure, owner)
    sentences = [_("This failure is not recognised.")]
    if error.is_cut:
        sentences.append(_("The log has only a part of the stack, without the exception's own line."))
    if structure.kind:
        sentences.append(_(structure.kind.text))
    sentences += structure.place(while_serving=while_serving)

    lead_up = _telling(log, error.lead_up)
    lines = [*error.short_stack, error.line.text, *_telling(log, error.rest)]
    if error.is_cut:  # The line above the stack is then all that there is of the message.
        lines = [*lead_up, *lines]
        lead_up = []
    for sequel in error.sequels:
        lines += ["  …", sequel.text]
    level: Level = "cause" if is_grave else "symptom"
    fix = _fix_by_structure(error, structure, owner)
    diagnosis = Diagnosis(UNRECOGNISED, level, paragraph(sentences), fix, _block(lines), (), structure.certainty)
    failing = [*error.lead_up, *error.stack][0] if error.is_cut and error.stack else error.line
    line = _cut(failing.message).strip()
    return _for(owner, replace(diagnosis, failing_line=line, lead_up=_block(lead_up), notes=_codes(error, owner)))


def _fix_by_structure(error: Excerpt, structure: Structure, owner: Owner) -> str:
    steps = structure.ways_around(owner)
    if error.is_cut:
        steps.insert(0, _("Diagnose the whole log, which has that line."))
    if structure.states_its_fix:
        return paragraph([_("The message says what to do: try that first."), *steps])
    if structure.kind:
        steps.append(fix_for(owner, structure.kind.fix))
    return paragraph(steps) or _("Search the engine's issues for the failing line.")


def _of_known(failure: KnownFailure, owner: Owner, evidence: str, line: str) -> Diagnosis:
    fix = fix_for(owner, failure.fix)
    if failure.may_be_fabric:
        fix = paragraph([fix, _("If no process failed first, `pdwizard check --fabric` finds a bad host or link.")])
    certainty = CERTAINTY_OF[failure.level]
    return _for(owner, Diagnosis(failure.id, failure.level, _(failure.cause), fix, evidence, (), certainty, line))


def _for(owner: Owner, diagnosis: Diagnosis) -> Diagnosis:
    chip = " ".join(filter(None, [owner.vendor, owner.chip]))
    return replace(diagnosis, engine=owner.engine, version=owner.version, chip=chip, role=owner.role)


def _telling(log: LogScanner, lines: Sequence[Line]) -> list[str]:
    """Without the lines that quote users' requests, or list every setting."""
    return [line.text for line in lines if not says(line.text.lower().encode(), log.rules.harmless)]


def _codes(error: Excerpt, owner: Owner) -> tuple[str, ...]:
    return tuple(meanings(_block(line.text for line in (error.line, *error.rest)), owner.vendor)[:_MOST_CODES])


def _block(lines: Iterable[str]) -> str:
    return "\n".join(_cut(line).rstrip() for line in lines)


def _cut(line: str, phrases: Sequence[Phrase] = ()) -> str:
    """A line that is too long to be a message, cut down to the part that matched."""
    if len(line) <= _WHOLE_LETTERS:
        return line
    lower = line.lower()
    places = [lower.find(phrase.pieces[0].decode()) for phrase in phrases]
    first = min((place for place in places if place >= 0), default=0)
    start = max(first - 200, 0)
    end = start + _CUT_LETTERS
    part = line[start:end]
    if start > 0:
        part = "…" + part
    if end < len(line):
        part += "…"
    return part
