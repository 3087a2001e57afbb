"""Removes what a survey found, under the deployment's claim."""

from collections.abc import Iterator
from dataclasses import replace

from pdwizard.actions.deploy.prune import here
from pdwizard.actions.deploy.prune.rules import Item
from pdwizard.actions.deploy.prune.survey import SECONDS, Heap, Pruning, holds_log, places_of, survey
from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.records.journal import Journal, Superseded, journal_of
from pdwizard.actions.records.lookup import Say
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.parsers.listing import listing_in
from pdwizard.parsers.replies import chatter
from pdwizard.render import prune


def remove(workspace: Workspace, agreed: Pruning, say: Say) -> Pruning:
    """Returns what was removed: only what the operator has agreed to, and is still unneeded once the claim is ours."""
    with workspace.fleet(agreed.run) as fleet, journal_of(workspace, agreed.run, say=say) as journal:
        run = journal.found.run or agreed.run
        if (run.lineage, run.revision) != (agreed.run.lineage, agreed.run.revision):
            raise Superseded(run.name)
        silent = agreed.silent | journal.silent
        due = survey(workspace, run, crashes=agreed.with_crashes, keep_history=not agreed.forgets, skip=silent)
        done = replace(due, heaps=[], silent=silent | due.silent, faults=[])
        heaps = list(_in_both(due, agreed))
        _clear_hosts(fleet, [heap for heap in heaps if heap.hosts], done)
        _clear_here(workspace, [item for heap in heaps if not heap.hosts for item in heap.items], done)

        # The record is written last, when a full disk has room for it again.
        done.crashes = [
            crash for crash in due.crashes if holds_log(done.heaps, crash) or not holds_log(due.heaps, crash)
        ]
        done.forgets = due.forgets and done.is_complete
        if done.forgets:
            _forget(workspace, fleet, done)
        if done.crashes and not done.forgets:
            _drop_crashes(journal, done)
    return done


def _in_both(due: Pruning, agreed: Pruning) -> Iterator[Heap]:
    shown = {(host, item.path) for heap in agreed.heaps for host in heap.hosts or (None,) for item in heap.items}
    for heap in due.heaps:
        first = heap.hosts[0] if heap.hosts else None
        if items := tuple(item for item in heap.items if (first, item.path) in shown):
            yield Heap(heap.hosts, items)


def _clear_hosts(fleet: Fleet, heaps: list[Heap], done: Pruning) -> None:
    """What counts as freed is what its host no longer lists."""

    def clear(heap: Heap) -> bytes:
        return fleet.run(heap.hosts[0], _deletion(done.run, heap), SECONDS)

    outcomes = dict(each(heaps, clear))
    for heap in heaps:
        label = heap.hosts[0].label
        outcome = outcomes[heap]
        if isinstance(outcome, HostError):
            done.faults.append(f"{label}: {outcome.message}")
            continue
        left = listing_in(outcome).sizes
        gone = tuple(item for item in heap.items if item.path not in left)
        if gone:
            done.heaps.append(Heap(heap.hosts, gone))
        if len(gone) < len(heap.items):
            done.faults.append(f"{label}: {chatter(outcome) or _('some files are still there')}")


def _deletion(run: Run, heap: Heap) -> str:
    """A log goes last, since a later prune knows a start's other files only by it."""
    items = sorted(heap.items, key=lambda item: item.path.suffix == ".log")
    return prune.deletion(run, [str(item.path) for item in items])


def _clear_here(workspace: Workspace, items: list[Item], done: Pruning) -> None:
    with here.holding_copies(workspace.state, done.run) as is_free:
        gone, faults = here.remove(item for item in items if is_free or item.kind != "copies")
    done.faults += faults
    if gone:
        done.heaps.append(Heap((), tuple(gone)))


def _drop_crashes(journal: Journal, done: Pruning) -> None:
    remaining = [crash for crash in done.run.crashes if crash not in done.crashes]
    done.run = journal.save(done.run.model_copy(update={"crashes": remaining}))


def _forget(workspace: Workspace, fleet: Fleet, done: Pruning) -> None:
    """This machine's record goes only after the hosts' copies, since nothing else could find those."""
    run = done.run
    hosts = [place for place in places_of(run) if not place.container and place.label not in done.silent]
    for host, outcome in each(hosts, lambda host: fleet.run(host, prune.forgetting(run), SECONDS)):
        if isinstance(outcome, HostError):
            done.faults.append(f"{host.label}: {outcome.message}")
    done.forgets = not done.faults
    if done.forgets:
        workspace.runs.remove(run.name)
        here.forget(workspace.state, run)
