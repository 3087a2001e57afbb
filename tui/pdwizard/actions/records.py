"""A deployment's record. This machine has it, and so do its first two hosts, where other machines find it."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Run
from pdwizard.parsers.replies import reports, unpack
from pdwizard.render import control
from pdwizard.store.record_text import read_record, record_text

_SECONDS = 8
_RENEW_SECONDS = 5
_ANY_REVISION = 1 << 30


def holders(hosts: Sequence[Host]) -> list[Host]:
    """The hosts that hold a copy."""
    machines = {host.label: host.outside for host in hosts if not host.is_local}
    return list(machines.values())[:2]


def save(workspace: Workspace, fleet: Fleet, run: Run, skip: Sequence[str] = ()) -> Run:
    """Saves it as the next revision. A host that cannot take its copy is passed over, as are those in `skip`."""
    revision = max(run.revision, _revision(workspace.runs.find(run.name))) + 1
    run = run.model_copy(update={"revision": revision})
    workspace.runs.save(run)
    text = record_text(run)
    script = control.record(run.name, "pd_publish", revision, text)
    reachable = [host for host in holders(run.hosts) if host.label not in skip]
    list(each(reachable, lambda host: fleet.run(host, script, _SECONDS)))
    return run


def latest(workspace: Workspace, site: Plan | Run) -> Run | None:
    """The newest record of this name. One that another machine wrote becomes this machine's too."""
    return latest_and_revision(workspace, site)[0]


def latest_and_revision(workspace: Workspace, site: Plan | Run) -> tuple[Run | None, int]:
    """As `latest`, with the highest revision seen: the next record must outnumber even one that we do not adopt."""
    newest = workspace.runs.find(site.name)
    revision = _revision(newest)
    script = control.record(site.name, "pd_show_record")
    with workspace.fleet(site) as fleet:
        replies = list(each(holders(site.hosts), lambda host: fleet.run(host, script, _SECONDS)))
    errors = []
    for host, reply in replies:
        if isinstance(reply, HostError):
            errors.append(reply)
            continue
        for theirs in _parse(reply, f"{host.label}:{site.name}/record"):
            revision = max(revision, theirs.revision)
            if _is_about(theirs, site.name, host) and _is_later(theirs, newest):
                newest = _adopt(workspace, theirs, site)
    if newest is None and errors:
        raise errors[0]
    return newest, revision


def _revision(run: Run | None) -> int:
    if run is None:
        return 0
    return run.revision


def _parse(reply: bytes, where: str) -> Iterator[Run]:
    for (packed,) in reports(reply, "record"):
        yield read_record(unpack(packed).decode(errors="replace"), Path(where))


def _is_about(run: Run, name: str, host: Host) -> bool:
    """A record that calls this host by another name would send us to hosts that we cannot vouch for."""
    return run.name == name and host.label in _labels(run)


def _is_later(theirs: Run, ours: Run | None) -> bool:
    if ours is None:
        return True
    if _labels(ours) & _labels(theirs):
        return theirs.revision > ours.revision
    # Revisions count only among records that have met, which a run on other hosts has not.
    return ours.stopped and not theirs.stopped


def _labels(run: Run) -> set[str]:
    return {host.label for host in run.hosts}


def _adopt(workspace: Workspace, run: Run, site: Plan | Run) -> Run:
    """Saves another machine's record here, with this machine's paths."""
    own_config = {"ssh_config": site.ssh_config}
    changes: dict[str, object] = dict(own_config)
    if run.deployment:
        changes["deployment"] = run.deployment.model_copy(update=own_config)
    run = run.model_copy(update=changes)
    if isinstance(site, Plan):
        run = launcher_of(run).take_over(run, site, workspace.state)
    workspace.runs.save(run)
    return run


@contextmanager
def claimed(workspace: Workspace, fleet: Fleet, run: Run) -> Iterator[None]:
    """Keeps every other pdwizard, here or elsewhere, from changing it. `run.revision` is the last that we saw."""
    owner = workspace.runs.owner
    is_over = threading.Event()

    def ask(*words: object) -> bytes:
        script = control.record(run.name, *words)
        return b"".join(fleet.run(host, script, 2 * _SECONDS) for host in holders(run.hosts)[:1])

    def renew() -> None:
        while not is_over.wait(_RENEW_SECONDS):
            with suppress(HostError):
                ask("pd_claim", owner, _ANY_REVISION)

    with workspace.runs.locked(run.name):
        saved_revision = _revision(workspace.runs.find(run.name))
        reply = ask("pd_claim", owner, run.revision)
        refusals = [reason for (reason,) in reports(reply, "refused")]
        if "busy" in refusals:
            raise PdwizardError(_("another machine is starting it now"), where=run.name, fix=_("Wait for that one."))
        renewing = in_background(renew)
        try:
            if refusals or saved_revision > run.revision:
                raise PdwizardError(_("another pdwizard has just changed it"), where=run.name, fix=_("Try again."))
            yield
        finally:
            is_over.set()
            renewing.result()
            with suppress(HostError):
                ask("pd_release", owner)
