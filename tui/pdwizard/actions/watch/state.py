"""From what the hosts report to the state of each process and of the whole. Pure: it contacts no host."""

from collections.abc import Mapping, Sequence

from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Run
from pdwizard.base.status import Phase, ProcessReport, ProcessStatus, State, Status
from pdwizard.logs.diagnosis.answers import garbled

_SIGNAL_BASE = 128  # A shell adds the signal's number to this.
_MOST_SIGNALS = 64


def assess(
    run: Run,
    reports: Mapping[str, ProcessReport],
    healthy: Mapping[str, bool],
    phases: Mapping[str, Phase | None],
    *,
    launching: bool,
) -> Status:
    """The status of a run. `healthy` holds the latest health reply of each instance's head that has been asked."""
    processes = []
    for member in run.members:
        report = reports.get(member.id) or ProcessReport("unknown")
        # Other ranks answer their own health check before they can serve, so the head speaks for them.
        state, detail = _state_of_process(run, member, report, healthy.get(member.head), launching)
        phase = phases.get(member.id) if state == "starting" else None
        processes.append(ProcessStatus(member, state, report, detail, phase))
    return Status(run, _state_of_run(run, processes, launching), tuple(processes), garbled(run.answer))


def waiting(run: Run) -> Status:
    """The status of a launch that has started nothing yet."""
    reports = {member.id: ProcessReport("absent") for member in run.members}
    return assess(run, reports, {}, {}, launching=True)


def unwatched(run: Run, reason: str = "") -> Status:
    """The status of a run whose hosts nobody is asking."""
    reports = {member.id: ProcessReport("unknown", error=reason) for member in run.members}
    return assess(run, reports, {}, {}, launching=False)


def is_settled(status: Status) -> bool:
    """False while its only news is that some hosts are still to be asked."""
    unknown = [process for process in status.processes if process.state == "unknown"]
    if not unknown:
        return True
    has_silent_host = any(process.detail for process in unknown)
    has_failure = any(process.state == "failed" for process in status.processes)
    return has_silent_host or has_failure


def ending(report: ProcessReport) -> str:
    """How a process that is gone ended."""
    code = report.exit_code
    if report.life == "stopped":
        return _("it was stopped from elsewhere")
    if code is None:
        return report.error or _("it is gone and left no exit code")
    if _SIGNAL_BASE < code <= _SIGNAL_BASE + _MOST_SIGNALS:
        return _("it was killed by signal {signal}").format(signal=code - _SIGNAL_BASE)
    return _("it exited with code {code}").format(code=code)


def _state_of_process(
    run: Run, member: Member, report: ProcessReport, is_healthy: bool | None, launching: bool
) -> tuple[State, str]:
    """The state, and the words that explain it."""
    if run.failure and run.failure.process == member.id:
        return "failed", run.failure.reason
    if report.is_running:
        return _state_of_running(run, is_healthy)
    if report.life == "unknown":
        return "unknown", report.error
    if report.life in ("exited", "lost"):
        return "failed", ending(report)
    if report.life == "absent" and launching and not run.failure:
        return "waiting", ""
    if report.pid or report.error:
        return "stopped", ""
    return "stopped", _("it was never started")


def _state_of_running(run: Run, is_healthy: bool | None) -> tuple[State, str]:
    if is_healthy:
        return "ready", ""
    if run.answer is None:
        return "starting", ""
    if is_healthy is None:  # It has not been asked yet.
        return "unknown", ""
    return "degraded", _("it fails its health check")


def _state_of_run(run: Run, processes: Sequence[ProcessStatus], launching: bool) -> State:
    states = {process.state for process in processes}
    has_running = any(process.report.is_running for process in processes)
    has_answered = run.answer is not None
    if run.failure:
        return "failed"
    if run.stopped and not has_running:
        return "stopped"
    if "failed" in states:
        if has_running and has_answered:
            return "degraded"
        return "failed"
    if launching:
        if has_answered:
            return "ready"
        return "starting"
    if "unknown" in states:
        return "unknown"
    if not has_running:
        return "stopped"
    if states == {"ready"} and has_answered:
        return "ready"
    return "degraded"
