"""How a deployment stands, in the few words that a heading or a row has room for."""

from rich.text import Text

from pdwizard.base.i18n import _
from pdwizard.base.status import ProcessStatus, Status
from pdwizard.base.wording import some
from pdwizard.reports.wording import badge


def serving(status: Status) -> Text:
    """Empty where the state says it all."""
    if status.serving:
        return Text(_("serving"), "bold green")
    if status.serving is False and status.state != "stopped":
        return Text(_("NOT SERVING"), "bold red")
    if status.state in ("ready", "degraded") and not status.is_changing:
        return Text(_("asking whether it serves"), "dim")
    return Text()


def trouble(status: Status) -> str:
    """Names the instances that are at fault, and what is wrong with each."""
    faults: dict[str, str] = {}
    for process in status.processes:
        if fault := _fault(status, process):
            faults.setdefault(process.member.instance_id, fault)
    return some([f"{instance} {fault}" for instance, fault in faults.items()], 2)


def instance_states(status: Status) -> dict[str, tuple[str, str, str]]:
    """By id: that id, its hosts, and the state of a rank that is not ready, if it has one."""
    ranks: dict[str, list[ProcessStatus]] = {}
    for process in status.processes:
        ranks.setdefault(process.member.instance_id, []).append(process)
    rows = {}
    for instance, processes in ranks.items():
        hosts = list(dict.fromkeys(process.member.host.label for process in processes))
        worst = min(processes, key=lambda process: process.state == "ready")
        rows[instance] = instance, some(hosts, 2), f"{badge(worst.state)}  {_fault(status, worst)}".rstrip()
    return rows


def is_over(status: Status) -> bool:
    """Whether it was stopped, and nothing of it has been seen to run since."""
    return status.run.stopped and not (status.has_running or status.leftovers)


def silent_hosts(status: Status) -> list[str]:
    """The labels of those that it runs on, and that did not answer."""
    if status.run.stopped:
        return []
    silent = [process for process in status.processes if process.report.life == "unknown" and process.report.error]
    return list(dict.fromkeys(process.member.host.label for process in silent))


def _fault(status: Status, process: ProcessStatus) -> str:
    if status.run.stopped:
        return ""
    if process.is_dead:
        return _("is dead")
    if process.report.life == "unknown" and process.report.error:
        return _("is out of reach")
    if process.state == "stopped" and status.has_running and not status.is_changing:
        return _("is not running")
    if process.state == "starting" or process.vitals is None:
        return ""
    words = {"hung": _("is hung"), "broken": _("is broken"), "unhealthy": _("is unhealthy"), "silent": _("is silent")}
    return words.get(process.vitals.condition, "")
