"""Stops the processes that a run's records name, and no others."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pdwizard.actions.fleet import Fleet, each
from pdwizard.actions.playbook import play
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.parsers.replies import reports
from pdwizard.render import container, control


@dataclass(frozen=True)
class Stopped:
    lines: list[str]
    complete: bool


def stop(workspace: Workspace, run: Run, grace: int = 15, say: Callable[[str], None] = lambda _text: None) -> Stopped:
    lines, complete = [], True
    again = _("Run `pdwizard down {name}` again.").format(name=run.name)
    with workspace.fleet(run) as fleet:
        results = dict(each(run.hosts, lambda host: _stop_on(fleet, run, host, grace)))
    for host in run.hosts:
        if isinstance(result := results[host], HostError):
            complete = False
            text = _("Could not stop the processes on {host}: {reason}.")
            lines.append(text.format(host=host.label, reason=result.message) + " " + again)
        else:
            lines += result
    # It kills by name, so it is not run again for a run that is over.
    if run.playbook and not run.stopped and (failure := play(Path(run.playbook), "stop_server", say, lambda: False)):
        complete = False
        lines += [*failure.lines, f"{failure.reason}. {again}"]
    # A new launch may have taken the name meanwhile; its record must stay.
    if complete and (latest := workspace.runs.load(run.name)).id == run.id:
        workspace.runs.save(latest.model_copy(update={"stopped": True}))
    return Stopped(lines or [_("Nothing is left running.")], complete)


def _stop_on(fleet: Fleet, run: Run, host: Host, grace: int) -> list[str]:
    output = b""
    with suppress(ContainerGone):
        output = fleet.run(host, control.stop(run, run.on(host), grace), grace + 30)
    if run.own_containers:
        output += fleet.run(host.outside, container.remove(host, run.folder), 60)
    stopped, removed = _("Stopped {process} (pid {pid}) on {host}."), _("Removed the container {name} on {host}.")
    return [
        *(stopped.format(process=one, pid=pid, host=host.label) for one, pid in reports(output, "stopped")),
        *(removed.format(name=name, host=host.label) for (name,) in reports(output, "removed")),
    ]
