"""How a deployment stands, in the few words that a heading or a row has room for."""

from pdwizard.base.i18n import _
from pdwizard.base.status import ProcessStatus, Status
from pdwizard.base.wording import some
from pdwizard.reports.layout import table
from pdwizard.reports.wording import badge


def trouble(status: Status) -> str:
    """Names the instances that are at fault, and what is wrong with each."""
    faults: dict[str, str] = {}
    for process in status.processes:
        if words := fault(status, process):
            faults.setdefault(process.member.instance_id, words)
    return some([f"{instance} {words}" for instance, words in faults.items()], 2)


def fault(status: Status, process: ProcessStatus) -> str:
    """Follows its name. Empty for one that works, is busy or is still loading."""
    if status.run.stopped:
        return ""
    if process.is_dead:
        return _("is dead")
    if _is_out_of_reach(process):
        return _("is out of reach")
    if process.state == "stopped" and status.has_running and not status.is_changing:
        return _("is not running")
    if process.state == "starting" or process.vitals is None:
        return ""
    words = {"hung": _("is hung"), "broken": _("is broken"), "unhealthy": _("is unhealthy"), "silent": _("is silent")}
    return words.get(process.vitals.condition, _("is out of the router") if process.is_out else "")


def instance_lines(status: Status) -> dict[str, str]:
    """By id: that id, its hosts, and the state of a rank that is not ready, if it has one."""
    ranks: dict[str, list[ProcessStatus]] = {}
    for process in status.processes:
        ranks.setdefault(process.member.instance_id, []).append(process)
    rows = []
    for instance, processes in ranks.items():
        hosts = list(dict.fromkeys(process.member.host.label for process in processes))
        worst = min(processes, key=lambda process: process.state == "ready")
        rows.append((instance, some(hosts, 2), badge(worst.state), fault(status, worst)))
    return dict(zip(ranks, table(rows).splitlines(), strict=True))


def is_over(status: Status) -> bool:
    """Whether it was stopped, and nothing of it has been seen to run since."""
    return status.run.stopped and not (status.has_running or status.leftovers)


def silent_hosts(status: Status) -> list[str]:
    """The labels of those that it runs on, and that did not answer."""
    if status.run.stopped:
        return []
    return list(dict.fromkeys(process.member.host.label for process in filter(_is_out_of_reach, status.processes)))


def _is_out_of_reach(process: ProcessStatus) -> bool:
    return process.report.life == "unknown" and bool(process.report.error)
