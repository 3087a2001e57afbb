"""`--fix`: runs the remedies that the operator has seen, and records how to undo them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pdwizard.actions.check.preflight import probe
from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError
from pdwizard.base.facts import ProcessFacts, Python
from pdwizard.base.findings import Finding, Remedy
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.checks import check_host
from pdwizard.render import repair as shell
from pdwizard.store.repairs import RepairRecord

_PIP_SECONDS = 900


@dataclass(frozen=True)
class Repair:
    process: Process
    remedy: Remedy

    @property
    def commands(self) -> list[str]:
        return [shell.fetch_command(self.process, self.remedy), *shell.change_commands(self.process, self.remedy)]


def repairs_for(plan: Plan, findings: Sequence[Finding]) -> list[Repair]:
    processes = {process.id: process for process in plan.processes}
    return [Repair(processes[one.remedy.process], one.remedy) for one in findings if one.remedy and not one.ignored]


def repair(workspace: Workspace, plan: Plan, repairs: Sequence[Repair], say: Callable[[str], None]) -> None:
    """One host after another: hosts often share an environment on a network disk, and two pips would wreck it."""
    record = RepairRecord(workspace.state / "repairs")
    with workspace.fleet(plan) as fleet:
        for one in repairs:
            try:
                _repair(fleet, plan, one, record, say)
            except HostError as error:
                say(str(error))
    if record.entries:
        say(_("The changes, and how to undo them, are recorded in {path}").format(path=record.path))


def _repair(fleet: Fleet, plan: Plan, one: Repair, record: RepairRecord, report: Callable[[str], None]) -> None:
    process, remedy, host = one.process, one.remedy, one.process.host

    def say(text: str) -> None:
        report(f"{host.label}: {text}")

    def look() -> tuple[Python | None, bool]:
        facts = probe(fleet, plan, host)
        needed = any(finding.remedy == remedy for finding in check_host(plan, host, facts))
        return facts.processes.get(process.id, ProcessFacts()).python, needed

    fetch, *changes = one.commands
    before, needed = look()
    if before is None or not needed:
        say(_("{package} no longer needs this fix.").format(package=remedy.install))
        return
    say(_("fetching {package}").format(package=remedy.install))
    try:
        fleet.run(process.place, shell.in_environment(process, [fetch]), _PIP_SECONDS)
    except HostError as error:
        advice = _(
            "pip could not fetch {package}, so no package was changed. It said: {reason}\n"
            "Bring that wheel for Python {python} on {machine} to {folder} on the host, and fix again. "
            "On a machine with a network:\n{command}"
        )
        reason, command = error.message.rpartition("\n")[2], shell.download_elsewhere(before, remedy)
        say(
            advice.format(
                package=remedy.install,
                reason=reason,
                python=before.version,
                machine=before.machine,
                folder=shell.WHEELS,
                command=command,
            )
        )
        return
    touched = {name: before.packages[name] for name in (*remedy.remove, remedy.package) if name in before.packages}
    # Recorded first, with the undo as far as it can be foreseen, in case we are cut off.
    entry = record.begin(host.label, changes, shell.undo_commands(process, touched, {}))
    try:
        fleet.run(process.place, shell.in_environment(process, changes), _PIP_SECONDS)
    except HostError as error:
        say(_("the fix failed: {reason}").format(reason=error.message))
    if after := look()[0]:
        names = sorted(before.packages.keys() | after.packages.keys())
        versions = {name: (before.packages.get(name), after.packages.get(name)) for name in names}

        def changed(none: str) -> list[str]:
            return [f"{name} {old or none} -> {new or none}" for name, (old, new) in versions.items() if old != new]

        undo = shell.undo_commands(process, before.packages, after.packages)
        record.finish(entry, changed("none"), undo)
        summary = ", ".join(changed(_("none"))) or _("no version changed")
        say("\n".join([summary, *(_("to undo: {command}").format(command=line) for line in undo)]))
