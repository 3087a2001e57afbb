"""From what the hosts report to the state of each process and of the whole."""

from collections.abc import Mapping

from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Phase, ProcessReport, ProcessStatus, Run, State, Status
from pdwizard.logs.diagnosis.answers import garbled


def ending(report: ProcessReport) -> str:
    """How a process that is gone ended."""
    code = report.exit_code
    if report.life == "stopped":
        return _("it was stopped from elsewhere")
    if code is None:
        return report.error or _("it is gone and left no exit code")
    if 128 < code <= 192:
        return _("it was killed by signal {signal}").format(signal=code - 128)
    return _("it exited with code {code}").format(code=code)


def assess(
    run: Run,
    readings: Mapping[str, ProcessReport],
    healthy: Mapping[str, bool],
    phases: Mapping[str, Phase | None],
    *,
    launching: bool,
) -> Status:
    """`healthy` holds the latest health reply of each instance's head, if it has been asked."""

    def state_of(member: Member, report: ProcessReport) -> tuple[State, str]:
        if run.failure and run.failure.process == member.id:
            return "failed", run.failure.reason
        if report.life == "unknown":
            return "unknown", report.error
        if report.life in ("exited", "lost"):
            return "failed", ending(report)
        if report.life == "absent" and launching and not run.failure:
            return "waiting", ""
        if report.life != "running":
            return "stopped", "" if report.pid or report.error else _("it was never started")
        # Other ranks answer their own health check before they can serve, so the head speaks for them.
        if healthy.get(member.head):
            return "ready", ""
        if run.answer is None:
            return "starting", ""
        return ("degraded", _("it fails its health check")) if member.head in healthy else ("unknown", "")

    processes = []
    for member in run.members:
        report = readings.get(member.id, ProcessReport("unknown"))
        state, detail = state_of(member, report)
        processes.append(
            ProcessStatus(member, state, report, detail, phases.get(member.id) if state == "starting" else None)
        )
    return Status(run, _overall(run, processes, launching), tuple(processes), garbled(run.answer))


def unwatched(run: Run, reason: str = "") -> Status:
    return assess(
        run, {member.id: ProcessReport("unknown", error=reason) for member in run.members}, {}, {}, launching=False
    )


def is_settled(status: Status) -> bool:
    """False while its only news is that some hosts are still to be asked."""
    unknown = [one.detail for one in status.processes if one.state == "unknown"]
    return all(unknown) or any(unknown) or any(one.state == "failed" for one in status.processes)


def _overall(run: Run, processes: list[ProcessStatus], launching: bool) -> State:
    states = {process.state for process in processes}
    running = any(process.report.life == "running" for process in processes)
    if run.stopped and not running:
        return "failed" if run.failure else "stopped"
    if run.failure:
        return "failed"
    if "failed" in states:
        return "degraded" if running and run.answer is not None else "failed"
    if launching:
        return "starting" if run.answer is None else "ready"
    if "unknown" in states:
        return "unknown"
    if not running:
        return "stopped"
    return "ready" if states == {"ready"} and run.answer is not None else "degraded"
