"""What a change starts from: the newest record, and what its hosts say now."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pdwizard.actions.deploy.answers import refuse_later_format
from pdwizard.actions.deploy.first_format import with_its_preset
from pdwizard.actions.records.lookup import Say, look_up
from pdwizard.actions.records.precedence import after_healing
from pdwizard.actions.watch import observe
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError, PdwizardError, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Leftover, Run
from pdwizard.base.status import Status
from pdwizard.base.wording import some


class HostsSilent(PdwizardError):
    """Some of its processes may still run on hosts that cannot be reached. A front end may offer to give them up."""

    def __init__(self, name: str, labels: Sequence[str], *, are_needed: bool, option: str = "") -> None:
        fix = _("Try again when that host is back. If it is gone for good, name a spare in its place, and {options}.")
        if not are_needed:
            fix = _("Try again when that host is back. If it is gone for good, {options}.")
        message = _("it may still be running on {hosts}, which cannot be reached").format(hosts=some(labels))
        super().__init__(message, where=name, fix=fix.format(options=option or giving_up(labels)))
        self.labels = tuple(labels)
        self.are_needed = are_needed


@dataclass(frozen=True)
class Situation:
    known: Run | None = None
    running: Status | None = None
    """None if it was never started, or has been stopped."""
    leftovers: tuple[Leftover, ...] = ()
    given_up: tuple[str, ...] = ()
    silent: tuple[str, ...] = ()


def giving_up(labels: Sequence[str]) -> str:
    return _("pass {options}").format(options=" ".join(f"--give-up {label}" for label in labels))


def situation_of(
    workspace: Workspace,
    site: Plan | Run,
    give_up: Collection[str] = (),
    *,
    quick: bool = False,
    say: Say | None = None,
    is_operator: bool = True,
) -> Situation:
    """Raises where nothing may change: while a host is silent, or another is changing it. A watch gives way."""
    lookup = look_up(workspace, site, say)
    if is_operator:
        lookup = after_healing(workspace, lookup)
    if lookup.run is None:
        return Situation()
    refuse_later_format(lookup.run)
    known = with_its_preset(workspace, lookup.run)
    _refuse_rivals(lookup.rivals, site)
    if known.intent and lookup.is_claimed(workspace, known.name):
        message = _("{user} is changing it now").format(user=known.intent.user)
        fix = _("Wait for that to end. If it has died, its claim lapses in 20 s.")
        raise PdwizardError(message, where=known.name, fix=fix)
    if known.stopped:
        with workspace.fleet(known) as fleet:
            return Situation(known, leftovers=observe.find_leftovers(fleet, known), silent=tuple(lookup.silent))

    running = observe.status(workspace, known, quick=quick, lookup=lookup)
    unknown = [process.member.host.label for process in running.processes if process.report.life == "unknown"]
    silent = list(dict.fromkeys(unknown))
    needed = {host.label for host in site.hosts}
    agreed = labels_named(known, give_up)
    if kept := [label for label in silent if label in needed or label not in agreed]:
        raise HostsSilent(known.name, kept, are_needed=not needed.isdisjoint(kept))
    return Situation(known, running, running.leftovers, given_up=tuple(silent), silent=tuple(silent))


def labels_named(run: Run, names: Collection[str]) -> set[str]:
    """The labels of the hosts that `--give-up` names."""
    hosts = [*run.hosts, *(leftover.host for leftover in run.leftovers)]
    labels = set()
    for name in names:
        named = {host.label for host in hosts if name in (host.label, host.name, host.address)}
        if not named and name not in run.former_hosts:
            message = _("{name} has no host {host}").format(name=run.name, host=name)
            raise InputError(message, where="--give-up", fix=suggest(name, run.labels))
        labels |= named
    return labels


def _refuse_rivals(rivals: Sequence[Run], site: Plan | Run) -> None:
    for rival in rivals:
        shared = sorted(rival.labels & {host.label for host in site.hosts})
        if shared and isinstance(site, Plan):
            message = _("another deployment of this name runs on {hosts}").format(hosts=some(shared))
            raise PdwizardError(message, where=site.name, fix=_("Use other hosts, or another --name."))
