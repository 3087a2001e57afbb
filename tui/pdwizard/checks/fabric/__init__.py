"""From the trials of `check --fabric` to findings that name the host, the card or the link."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from pdwizard.base.fabric import Cell, End, Fabric, Trial
from pdwizard.base.findings import WORST_FIRST, Finding, Verdict
from pdwizard.base.i18n import _
from pdwizard.base.wording import ranges, some
from pdwizard.checks.fabric.blame import culprits
from pdwizard.checks.fabric.faults import CHECKS, FAULTS
from pdwizard.checks.ignoring import ignoring

_MOST_NAMED = 8


def status_of(trial: Trial) -> Verdict:
    """The router needs only the ports that `reach` has tried, so nothing else on its way is a failure."""
    if not trial.fault:
        return "pass"
    status = FAULTS[trial.fault].status
    return "warn" if (status, trial.use) == ("fail", "router") else status


def judge(hosts: Sequence[str], trials: Sequence[Trial], ignored: Collection[str] = ()) -> Fabric:
    findings = []
    for check in CHECKS:
        ours = [trial for trial in trials if trial.check == check]
        faults = [finding for status in WORST_FIRST[:3] for finding in _faults(ours, status)]
        clear = {host for trial in ours if not trial.fault for host in trial.hosts} - {one.host for one in faults}
        findings += faults
        findings += [
            Finding(check, "network", host, "pass", _(CHECKS[check].passed)) for host in hosts if host in clear
        ]
    return Fabric(list(hosts), _cells(trials), ignoring(ignored, findings))


def _cells(trials: Sequence[Trial]) -> dict[tuple[str, str], Cell]:
    by_way: dict[tuple[str, str], list[Trial]] = {}
    for trial in trials:
        if trial.use != "witness" and trial.fault != "busy":
            by_way.setdefault((trial.source.host, trial.target.host), []).append(trial)
    cells = {}
    for way, tried in by_way.items():
        worst = min(tried, key=lambda trial: WORST_FIRST.index(status_of(trial)))
        speeds = [trial.bits_per_second for trial in tried if trial.check == "fabric-speed" and trial.bits_per_second]
        cells[way] = Cell(status_of(worst), worst.fault, min(speeds, default=None))
    return cells


def _faults(trials: list[Trial], status: Verdict) -> Iterator[Finding]:
    """Whole hosts first, then cards, and what is left is a link's."""
    bad = [trial for trial in trials if trial.fault and FAULTS[trial.fault].status == status]
    alone: dict[tuple[str, str], list[Trial]] = {}
    for trial in bad:
        if len(trial.ends) == 1 or FAULTS[trial.fault].is_the_targets:
            alone.setdefault((trial.fault, trial.target.host), []).append(trial)
    for (_fault, host), own in alone.items():
        parts = _parts([trial.target for trial in own])
        yield from _findings(own, [host], "{what} ({parts})" if parts else "{what}", parts=parts)
    left = [trial for trial in bad if len(trial.ends) == 2 and not FAULTS[trial.fault].is_the_targets]
    good = [trial for trial in trials if len(trial.ends) == 2 and not trial.fault]

    broken_ways = {trial.hosts for trial in left} - {trial.hosts for trial in good if trial.source.part}
    for host in culprits(broken_ways, {trial.hosts for trial in good} - broken_ways):
        if own := [trial for trial in left if host in trial.hosts and trial.use != "witness"]:
            yield from _findings(own, [host], _("{what}, on every link of {end}"), end=host)
        left = [trial for trial in left if host not in trial.hosts]

    broken_links = {trial.ends for trial in left}
    for end in culprits(broken_links, {trial.ends for trial in good} - broken_links):
        if own := [trial for trial in left if end in trial.ends and trial.use != "witness"]:
            yield from _findings(own, [end.host], _("{what}, on every link of {end}"), end=_name([end]))
        left = [trial for trial in left if end not in trial.ends]
    yield from _of_links([trial for trial in left if trial.use != "witness"], has_good=bool(good))


def _of_links(trials: list[Trial], *, has_good: bool) -> Iterator[Finding]:
    links: dict[frozenset[str], list[Trial]] = {}
    for trial in trials:
        links.setdefault(trial.hosts, []).append(trial)
    if len(links) > _MOST_NAMED or (len(links) > 1 and not has_good):
        hosts = sorted({host for link in links for host in link})
        yield from _findings(trials, hosts, _("{what}, on {n} links"), n=len(links))
        return
    for link, own in links.items():
        ends = {end for trial in own for end in trial.ends}
        one, other = (_name([end for end in ends if end.host == host]) for host in sorted(link))
        yield from _findings(own, sorted(link), _("{what}, between {one} and {other}"), one=one, other=other)


def _findings(trials: list[Trial], hosts: list[str], sentence: str, **names: object) -> Iterator[Finding]:
    fault = FAULTS[Counter(trial.fault for trial in trials).most_common(1)[0][0]]
    message = sentence.format(what=_(fault.what), **names)
    lines = list(dict.fromkeys(filter(None, map(_evidence, trials))))
    if len(lines) > _MOST_NAMED:
        lines[_MOST_NAMED:] = [_("and {n} more").format(n=len(lines) - _MOST_NAMED)]
    status = min(map(status_of, trials), key=WORST_FIRST.index)
    for host in hosts:
        yield Finding(trials[0].check, "network", host, status, message, "\n".join(lines), _(fault.fix))


def _evidence(trial: Trial) -> str:
    if len(trial.ends) == 1:
        return trial.evidence
    return f"{_name([trial.source])} → {_name([trial.target])}: {trial.evidence}"


def _name(ends: list[End]) -> str:
    """Of ends on one host."""
    parts = _parts(ends)
    return f"{ends[0].host} ({parts})" if parts else ends[0].host


def _parts(ends: list[End]) -> str:
    parts = sorted({end.part for end in ends if end.part})
    if parts and all(map(str.isdecimal, parts)):
        return _("card {cards}").format(cards=ranges(map(int, parts)))
    return some(parts, _MOST_NAMED)
