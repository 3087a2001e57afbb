"""Asks a deployment's hosts what they hold, and works out what may go. It changes nothing."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from pdwizard.actions.deploy.prune import here
from pdwizard.actions.deploy.prune.rules import Folder, Item, log_of, needs_of, start_of
from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.records.copies import shelf_in
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.i18n import _
from pdwizard.base.run import Crash, Run
from pdwizard.base.status import ProcessReport
from pdwizard.base.wording import some
from pdwizard.parsers.listing import Listing, listing_in
from pdwizard.render import prune

SECONDS = 300  # Hundreds of gigabytes on a network disk.


@dataclass(frozen=True)
class Heap:
    """What may go from one folder."""

    hosts: tuple[Host, ...]
    """All that share the folder. None for this machine's own files."""
    items: tuple[Item, ...]

    @property
    def size(self) -> int:
        return sum(item.size for item in self.items)


@dataclass
class Pruning:
    """What `prune` would do to one deployment, or has done."""

    run: Run
    with_crashes: bool = False
    heaps: list[Heap] = field(default_factory=list)
    crashes: list[Crash] = field(default_factory=list)
    """Those that the record no longer names afterwards, since their logs are gone."""
    forgets: bool = False
    """The record goes too, with its history."""
    notes: list[str] = field(default_factory=list)
    """What stays though it might be expected to go, and why."""
    silent: dict[str, HostError] = field(default_factory=dict)
    """By label."""
    faults: list[str] = field(default_factory=list)
    """What could not be removed."""

    @property
    def size(self) -> int:
        return sum(heap.size for heap in self.heaps)

    @property
    def is_empty(self) -> bool:
        return not (self.heaps or self.crashes or self.forgets)

    @property
    def is_complete(self) -> bool:
        """A host that it has moved away from, or given up, may be gone for good."""
        given_up = {leftover.host.label for leftover in self.run.leftovers}
        return not self.faults and (self.run.labels - given_up).isdisjoint(self.silent)


def survey(
    workspace: Workspace, run: Run, *, crashes: bool = False, keep_history: bool = False, skip: Collection[str] = ()
) -> Pruning:
    """With `crashes`, the newest crashes' logs go too. All of a stopped deployment does, unless `keep_history`.

    The hosts whose labels are in `skip` are known not to answer.
    """
    if run.later_text:
        return Pruning(run, notes=[_("A later release of pdwizard wrote its record. Prune it with that one.")])
    pruning = Pruning(run)
    with workspace.fleet(run) as fleet:
        outputs = _ask(fleet, pruning, skip)
        reports = _reports(fleet, run, {*skip, *pruning.silent})
    has_all_hosts = run.labels.isdisjoint({*skip, *pruning.silent})
    is_gone = not any(report.is_there or report.life == "unknown" for report in reports.values())
    if run.stopped and not keep_history:
        pruning.forgets = has_all_hosts and is_gone and not (run.intent or run.strays or run.leftovers)
        if not pruning.forgets:
            pruning.notes.append(_("Its record stays, since something of it may still run."))
    pruning.with_crashes = crashes or pruning.forgets
    _add_hosts(pruning, outputs, reports)
    _add_this_machine(workspace, pruning, has_all_hosts=has_all_hosts)
    return pruning


def places_of(run: Run) -> list[Host]:
    """Where it may have a folder, the present hosts first. A container of ours uses its host's."""
    members = [*run.members, *(crash.member for crash in run.crashes)]
    hosts = [member.host for member in members]
    for version in run.versions:
        answers = version.deployment
        inside = {"container": answers.container, "runtime": answers.runtime}
        hosts += [host if host.container else host.model_copy(update=inside) for host in answers.hosts]
    places = [host.outside for host in hosts]
    if not run.own_containers:
        places = [*hosts, *places]
    first_of: dict[str, Host] = {}
    for place in places:
        first_of.setdefault(place.title, place)
    return list(first_of.values())


def _ask(fleet: Fleet, pruning: Pruning, skip: Collection[str]) -> dict[Host, bytes]:
    """Notes the hosts that are silent."""
    run = pruning.run
    places = [place for place in places_of(run) if place.label not in skip]
    outcomes = dict(each(places, lambda place: fleet.run(place, prune.listing(run), SECONDS)))
    outputs = {}
    for place in places:
        outcome = outcomes[place]
        if not isinstance(outcome, HostError):
            outputs[place] = outcome
        elif not isinstance(outcome, ContainerGone):
            pruning.silent[place.label] = outcome
        elif place in run.hosts:
            pruning.notes.append(f"{place.label}: {outcome.message}")
    return outputs


def _reports(fleet: Fleet, run: Run, silent: Collection[str]) -> dict[str, ProcessReport]:
    reports: dict[str, ProcessReport] = {}
    hosts = [host for host in run.hosts if host.label not in silent]
    list(each(hosts, lambda host: reports.update(queries.look(fleet, run, host))))
    return reports


def _add_hosts(pruning: Pruning, outputs: dict[Host, bytes], reports: dict[str, ProcessReport]) -> None:
    run = pruning.run
    needs = needs_of(run, reports, with_crashes=pruning.with_crashes)
    listings = {place: listing_in(output) for place, output in outputs.items()}
    with_others = {place.label for place, output in outputs.items() if _has_other_record(run, output)}
    doubtful: set[str] = set()
    for places in _sharing(listings):
        in_use = frozenset(path for place in places for path in listings[place].in_use)
        is_shared = any(place.label in with_others for place in places)
        folder = Folder(replace(listings[places[0]], in_use=in_use), needs, is_shared=is_shared)
        doubtful.update(folder.doubtful())
        if items := folder.unneeded():
            pruning.heaps.append(Heap(tuple(places), tuple(items)))
    pruning.crashes = [crash for crash in run.crashes if _loses_log(pruning, crash, listings)]
    if doubtful:
        text = _("These runs stay, since they may be another deployment's or were not seen to end: {runs}")
        pruning.notes.append(text.format(runs=some(sorted(doubtful))))


def _has_other_record(run: Run, output: bytes) -> bool:
    """A damaged one may be anybody's, and a later one of ours names runs that we do not know."""
    shelf = shelf_in(output)
    return shelf.has_damage or any(copy.lineage != run.lineage or copy.revision > run.revision for copy in shelf.runs)


def _sharing(listings: dict[Host, Listing]) -> Iterable[list[Host]]:
    """The places, grouped by the folder that they see."""
    places_of_folder: dict[bytes, list[Host]] = {}
    for place, listing in listings.items():
        if listing.identity:
            places_of_folder.setdefault(listing.identity, []).append(place)
    return places_of_folder.values()


def _loses_log(pruning: Pruning, crash: Crash, listings: dict[Host, Listing]) -> bool:
    """Whether its host has shown that the log is gone, or is to remove it."""
    host = crash.member.host
    place = host.outside if pruning.run.own_containers else host
    listing = next((listing for other, listing in listings.items() if other.title == place.title), None)
    if listing is None:
        return False
    return log_of(start_of(crash)) not in listing.sizes or holds_log(pruning.heaps, crash)


def holds_log(heaps: Iterable[Heap], crash: Crash) -> bool:
    log = log_of(start_of(crash))
    on_its_host = [heap for heap in heaps if crash.member.host.label in {host.label for host in heap.hosts}]
    return any(log.is_relative_to(item.path) for heap in on_its_host for item in heap.items)


def _add_this_machine(workspace: Workspace, pruning: Pruning, *, has_all_hosts: bool) -> None:
    run = pruning.run
    items = here.playbooks(workspace.state, run, with_present=pruning.forgets)
    with here.holding_copies(workspace.state, run) as is_free:
        copies = here.copies(workspace.state, run)
    if copies and not is_free:
        pruning.notes.append(_("This machine's copies of the logs stay, since a dashboard or a launch is using them."))
    elif copies and (run.leftovers or not has_all_hosts):
        pruning.notes.append(_("This machine's copies of the logs stay, since they stand in for a silent host's."))
    else:
        items += copies
    if items:
        pruning.heaps.append(Heap((), tuple(items)))
