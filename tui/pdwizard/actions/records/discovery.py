"""Finds what is deployed on some hosts, with no file and no record on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass

from pdwizard.actions.hosts.connect import AskTrust, connect_all
from pdwizard.actions.records.choice import newest_of_each
from pdwizard.actions.records.copies import SECONDS, shelf_in
from pdwizard.actions.records.lookup import Lookup, adopt, search
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.wording import some
from pdwizard.render import records


@dataclass
class Discovery:
    found: list[Lookup]
    notes: list[str]
    silent: list[HostError]


def discover(workspace: Workspace, site: Deployment, ask: AskTrust) -> Discovery:
    """Those that run become known here by their names, unless another deployment has the name."""
    hosts = workspace.with_addresses(site)
    discovery = Discovery([], [], [])
    copies: list[Run] = []
    with workspace.fleet(site) as fleet:
        script = records.show_every_name()
        for _host, outcome in connect_all(fleet, hosts, lambda host: fleet.run(host.outside, script, SECONDS), ask):
            if isinstance(outcome, HostError):
                discovery.silent.append(outcome)
            else:
                copies += shelf_in(outcome).runs
        if any(host.is_local for host in hosts):
            copies += [run for run in workspace.runs.readable(discovery.notes.append) if _is_on(run, hosts)]
        for run in sorted(newest_of_each(copies).values(), key=lambda run: run.name):
            _follow(workspace, run.model_copy(update={"ssh_config": site.ssh_config}), hosts, discovery)
    return discovery


def _follow(workspace: Workspace, copy: Run, hosts: Sequence[Host], discovery: Discovery) -> None:
    if not _is_on(copy, hosts):
        if not copy.stopped:
            text = _("There is also a record of {name}, which is on {hosts}.")
            discovery.notes.append(text.format(name=copy.name, hosts=some(sorted(copy.labels))))
        return
    lookup = search(workspace, copy, copy)
    run = lookup.run or copy
    if run.stopped or any(earlier.run == run for earlier in discovery.found):
        return
    discovery.found.append(lookup)
    ours = workspace.runs.find(run.name)
    if ours and ours.lineage != run.lineage and not ours.stopped:
        text = _("On this machine, the name {name} stands for another deployment, on {hosts}.")
        discovery.notes.append(text.format(name=run.name, hosts=some(sorted(ours.labels))))
    elif ours is None or ours.lineage != run.lineage or ours.revision < run.revision:
        adopt(workspace, lookup, ours, run)


def _is_on(run: Run, hosts: Sequence[Host]) -> bool:
    """A colleague may know a host by an alias, and we by its address."""
    ours = {name for host in hosts for name in (host.name, host.fabric)}
    return any(host.name in ours or host.fabric in ours for host in run.hosts)
