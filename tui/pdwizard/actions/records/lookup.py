"""Finds a deployment's newest record, which another machine may have written, and follows it where it has moved."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.records.choice import choose
from pdwizard.actions.records.copies import Shelf, holders_of, run_on, shelf_in
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Run
from pdwizard.render import records
from pdwizard.store.record_text import record_text

Say = Callable[[str], None]


@dataclass
class Lookup:
    run: Run | None
    rivals: list[Run] = field(default_factory=list)
    """Other deployments of its name that run on some of the hosts."""
    shelves: dict[str, Shelf] = field(default_factory=dict)
    silent: dict[str, HostError] = field(default_factory=dict)

    def take(self, ours: Run | None, site: Plan | Run, outputs: Mapping[str, bytes]) -> None:
        """Chooses again, with what more hosts have shown."""
        self.shelves |= {label: shelf_in(output) for label, output in outputs.items()}
        copies = [run for shelf in self.shelves.values() for run in shelf.runs if run.name == site.name]
        self.run, self.rivals = choose(ours, copies, {host.label for host in site.hosts})
        if self.run and self.run is not ours:
            self.run = _as_seen_from_here(self.run, ours, site)

    def is_claimed(self, workspace: Workspace, name: str) -> bool:
        """A claim of this machine's may outlive its command. Only the lock tells."""
        owners = {owner for shelf in self.shelves.values() for owner in shelf.claims}
        return bool(owners - {workspace.runs.owner}) or workspace.runs.is_locked(name)


def look_up(workspace: Workspace, site: Plan | Run, say: Say | None = None) -> Lookup:
    """What is found becomes this machine's record. With `say`, damaged copies on the hosts are repaired too."""
    ours = workspace.runs.find(site.name)
    if isinstance(site, Run) and ours and ours.lineage == site.lineage and site.revision >= ours.revision:
        ours = site  # It may be later than a full disk let us save.
    lookup = search(workspace, site, ours)
    if lookup.run is None and lookup.silent:
        raise next(iter(lookup.silent.values()))
    adopt(workspace, lookup, ours, site)
    if say:
        repair(workspace, lookup, say)
    return lookup


def search(workspace: Workspace, site: Plan | Run, ours: Run | None) -> Lookup:
    """Asks the site's hosts, then those that the newest copy names, until no more are named."""
    lookup = Lookup(ours)
    while True:
        with holders_of(workspace, site, lookup.run) as holders:
            asked = lookup.shelves.keys() | lookup.silent.keys()
            unread = [holder for label, holder in holders.items() if label not in asked]
            if not unread:
                return lookup
            outputs, errors = run_on(unread, records.show(site.name))
        lookup.silent |= errors
        lookup.take(ours, site, outputs)


def adopt(workspace: Workspace, lookup: Lookup, ours: Run | None, site: Plan | Run) -> None:
    """Saves another machine's record here."""
    run = lookup.run
    if run is None or run == ours:
        return
    is_new_run = ours is None or ours.id != run.id
    if isinstance(site, Plan) and is_new_run:
        lookup.run = run = launcher_of(run).take_over(run, site, workspace.state)
    with suppress(InputError):  # With a full disk here, it can still be shown and stopped.
        workspace.runs.save(run)


def repair(workspace: Workspace, lookup: Lookup, say: Say) -> None:
    run = lookup.run
    if run is None or run.later_text:
        return
    damaged = [label for label, shelf in lookup.shelves.items() if shelf.has_damage and not shelf.has(run.lineage)]
    if not damaged:
        return
    script = records.publish(run, record_text(run), over_damage=True)
    with holders_of(workspace, run) as holders:
        outputs, _errors = run_on([holders[label] for label in damaged if label in holders], script)
    for label, output in outputs.items():
        if b"@pd unsaved" in output:
            say(_("The record's copy on {host} is damaged, and was passed over.").format(host=label))
        else:
            say(_("The record's copy on {host} was damaged, and has been written again.").format(host=label))


def _as_seen_from_here(run: Run, ours: Run | None, site: Plan | Run) -> Run:
    """With this machine's paths."""
    paths = {"ssh_config": site.ssh_config}
    if ours and ours.id == run.id:
        paths["playbook"] = ours.playbook
        if ours.revision == run.revision:
            paths["ssh_config"] = ours.ssh_config
    return run.model_copy(update=paths)
