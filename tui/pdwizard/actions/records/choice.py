"""Which of many copies is the record. Pure: it contacts no host."""

from collections import Counter
from collections.abc import Collection, Sequence

from pdwizard.base.run import Run


def choose(ours: Run | None, copies: Sequence[Run], labels: Collection[str]) -> tuple[Run | None, list[Run]]:
    """The record for these hosts, and any other deployment of its name that runs on some of them."""
    newest = newest_of_each(copies)
    has_copy = ours is not None and ours.lineage in newest
    if ours:
        ours = _later(ours, newest.pop(ours.lineage, None))
        labels = {*labels, *ours.labels}
    others = [run for run in newest.values() if is_about(run, labels)]
    others.sort(key=lambda run: (not run.stopped, run.id), reverse=True)
    if others and _gives_way(ours, others[0], has_copy=has_copy):
        ours = others.pop(0)
    return ours, [run for run in others if not run.stopped]


def newest_of_each(copies: Sequence[Run]) -> dict[str, Run]:
    """By lineage, since revisions count only within one.

    A save that was cut short may have reached a host that the next one did not know. Of two such, the wider wins.
    """
    holders = Counter(map(_mark, copies))
    newest: dict[str, Run] = {}
    for copy in sorted(copies, key=lambda copy: (copy.revision, holders[_mark(copy)])):
        newest[copy.lineage] = copy
    return newest


def _mark(copy: Run) -> tuple[object, ...]:
    """Tells two saves apart, at less cost than comparing them."""
    return copy.id, copy.revision, copy.stopped, *(member.stem for member in copy.members)


def is_about(run: Run, labels: Collection[str]) -> bool:
    """Whether it is on one of these hosts, or has moved away from them all. A shared home shows other hosts' too."""
    if not run.labels.isdisjoint(labels):
        return True
    return set(labels) <= set(run.former_hosts)


def _later(ours: Run, theirs: Run | None) -> Run:
    """A save that reached no host keeps its revision, so the hosts' copy wins a tie."""
    if theirs is None or theirs.revision < ours.revision:
        return ours
    if theirs.revision == ours.revision and ours.later_text:
        return ours
    return theirs


def _gives_way(ours: Run | None, other: Run, *, has_copy: bool) -> bool:
    if ours is None:
        return True
    if not has_copy and ours.labels & other.labels:  # Its hosts have forgotten it, and know the other.
        return True
    return ours.stopped and not other.stopped
