"""How a deployment stands, in the few words that a heading or a row has room for."""

import time
from collections.abc import Mapping, Sequence

from pdwizard.base.history import seconds_of
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.status import ProcessStatus, Status
from pdwizard.base.wording import some
from pdwizard.reports.layout import table
from pdwizard.reports.wording import badge


def ranks_of(status: Status) -> dict[str, list[ProcessStatus]]:
    """By instance."""
    ranks: dict[str, list[ProcessStatus]] = {}
    for process in status.processes:
        ranks.setdefault(process.member.instance_id, []).append(process)
    return ranks


def shape(run: Run) -> str:
    return shape_of(run.instance_counts)


def shape_of(counts: Mapping[str, int]) -> str:
    """Such as `2P2D`. Instances that do both are only counted."""
    if counts.keys() == {"prefill", "decode"}:
        return f"{counts['prefill']}P{counts['decode']}D"
    return f"×{sum(counts.values())}"


def uptime(status: Status) -> str:
    """Since all of it was last started. Empty if nothing of it runs, or its record does not tell."""
    launched = seconds_of(status.run.launched or "")
    if launched is None or status.run.stopped or not status.has_running:
        return ""
    minutes = max(int(time.time() - launched), 0) // 60
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return _("{days}d {hours}h").format(days=days, hours=hours)
    if hours:
        return _("{hours}h {minutes}m").format(hours=hours, minutes=minutes)
    return _("{minutes} min").format(minutes=minutes or "<1")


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
    if words := _ailment(process):
        return words
    if process.state == "stopped" and status.has_running and not status.is_changing:
        return _("is not running")
    return ""


def is_troubled(status: Status, process: ProcessStatus) -> bool:
    return process.state == "failed" or bool(fault(status, process))


def worst_of(ranks: Sequence[ProcessStatus]) -> ProcessStatus:
    """The rank that says the most of its instance."""

    def soundness(rank: ProcessStatus) -> tuple[bool, ...]:
        return rank.state != "failed", not _ailment(rank), rank.state == "ready", rank.state == "starting"

    return min(ranks, key=soundness)


def _ailment(process: ProcessStatus) -> str:
    """A fault that shows in the process alone."""
    if process.is_dead:
        return _("is dead")
    if _is_out_of_reach(process):
        return _("is out of reach")
    if process.state in ("starting", "stopped") or process.vitals is None:
        return ""
    words = {"hung": _("is hung"), "broken": _("is broken"), "unhealthy": _("is unhealthy"), "silent": _("is silent")}
    return words.get(process.vitals.condition, _("is out of the router") if process.is_out else "")


def instance_lines(status: Status) -> dict[str, str]:
    """By id: that id, its hosts, and the state of its worst rank."""
    ranks = ranks_of(status)
    rows = []
    for instance, processes in ranks.items():
        hosts = list(dict.fromkeys(process.member.host.label for process in processes))
        worst = worst_of(processes)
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
