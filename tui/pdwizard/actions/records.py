"""A deployment's record. This machine has it, and so do its first two hosts, where other machines find it."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError, InputError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Run
from pdwizard.base.validation import validate
from pdwizard.files import strict_yaml
from pdwizard.files.io import write_folder
from pdwizard.parsers.replies import reports, unpack
from pdwizard.render import control
from pdwizard.render.preview import playbook_files

_SECONDS, _RENEW_SECONDS = 8, 5


def _keepers(hosts: Sequence[Host]) -> list[Host]:
    return list({host.label: host.outside for host in hosts if not host.is_local}.values())[:2]


def save(workspace: Workspace, fleet: Fleet, run: Run, skip: Sequence[str] = ()) -> Run:
    """A host that cannot take its copy is passed over; `skip` names those that are known to be out of reach."""
    here = workspace.runs.find(run.name)
    run = run.model_copy(update={"revision": max(run.revision, here.revision if here else 0) + 1})
    script = control.record(run.name, "pd_publish", run.revision, workspace.runs.save(run))
    keepers = [host for host in _keepers(run.hosts) if host.label not in skip]
    list(each(keepers, lambda host: fleet.run(host, script, _SECONDS)))
    return run


def latest(workspace: Workspace, site: Plan | Run) -> Run | None:
    """The newest record of this name. One that another machine wrote becomes this machine's too."""
    return latest_and_revision(workspace, site)[0]


def latest_and_revision(workspace: Workspace, site: Plan | Run) -> tuple[Run | None, int]:
    """With the highest revision seen: even a record that is not ours to adopt must be outnumbered by the next."""
    found = workspace.runs.find(site.name)
    revision = found.revision if found else 0
    script = control.record(site.name, "pd_show_record")
    with workspace.fleet(site) as fleet:
        replies = dict(each(_keepers(site.hosts), lambda host: fleet.run(host, script, _SECONDS)))
    for host, reply in replies.items():
        for (word,) in reports(reply, "record") if isinstance(reply, bytes) else ():
            document = strict_yaml.parse(
                unpack(word).decode(errors="replace"), Path(f"{host.label}:{site.name}/record")
            )
            theirs = validate(Run, document.data, document.place)
            revision = max(revision, theirs.revision)
            # A record that calls this host by another name would send us to hosts that we cannot vouch for.
            same_hosts = theirs.name == site.name and host.label in [one.label for one in theirs.hosts]
            if same_hosts and (found is None or _is_later(theirs, found)):
                found = _adopt(workspace, theirs, site)
    if found is None and (lost := [reply for reply in replies.values() if isinstance(reply, HostError)]):
        raise lost[0]
    return found, revision


def _is_later(theirs: Run, ours: Run) -> bool:
    """Revisions count only among records that have met, which a run on other hosts has not."""
    related = {host.label for host in ours.hosts} & {host.label for host in theirs.hosts}
    return theirs.revision > ours.revision if related else ours.stopped and not theirs.stopped


def _adopt(workspace: Workspace, run: Run, site: Plan | Run) -> Run:
    ours = {"ssh_config": site.ssh_config}
    changes: dict[str, object] = {
        name: version.model_copy(update=ours) for name in ("deployment", "previous") if (version := getattr(run, name))
    }
    if run.playbook and isinstance(site, Plan) and site.playbook and site.playbook.patched:
        changes["playbook"] = str(folder := playbook_folder(workspace, run.name, run.id))
        with suppress(InputError):  # It is there already.
            write_folder(folder, playbook_files(site))
    workspace.runs.save(run := run.model_copy(update=changes | ours))
    return run


def playbook_folder(workspace: Workspace, name: str, run_id: str) -> Path:
    return workspace.state / "playbooks" / name / run_id


@contextmanager
def claimed(workspace: Workspace, fleet: Fleet, run: Run) -> Iterator[None]:
    """Keeps every other pdwizard, here or elsewhere, from changing it. `run.revision` is the last that we saw."""
    owner, keepers, over = workspace.runs.owner, _keepers(run.hosts)[:1], threading.Event()

    def ask(*words: object) -> bytes:
        return b"".join(fleet.run(host, control.record(run.name, *words), 2 * _SECONDS) for host in keepers)

    def renew() -> None:
        while not over.wait(_RENEW_SECONDS):
            with suppress(HostError):
                ask("pd_claim", owner, 1 << 30)

    with workspace.runs.launching(run.name):
        here = workspace.runs.find(run.name)
        refusals = [word for (word,) in reports(ask("pd_claim", owner, run.revision), "refused")]
        if "busy" in refusals:
            raise PdwizardError(_("another machine is starting it now"), where=run.name, fix=_("Wait for that one."))
        renewing = in_background(renew)
        try:
            if refusals or (here and here.revision > run.revision):
                raise PdwizardError(_("another pdwizard has just changed it"), where=run.name, fix=_("Try again."))
            yield
        finally:
            over.set()
            renewing.result()
            with suppress(HostError):
                ask("pd_release", owner)
