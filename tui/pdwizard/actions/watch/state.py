"""From what the hosts report to the state of each process and of the whole."""

from collections.abc import Mapping

from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Phase, ProcessStatus, Reading, Run, State, Status
from pdwizard.logs.diagnosis.answers import garbled


def ending(reading: Reading) -> str:
    """How a process that is gone ended."""
    code = reading.exit_code
    if reading.life == "stopped":
        return _("it was stopped from elsewhere")
    if code is None:
        return reading.error or _("it is gone and left no exit code")
    if 128 < code <= 192:
        return _("it was killed by signal {signal}").format(signal=code - 128)
    return _("it exited with code {code}").format(code=code)


def assess(
    run: Run,
    readings: Mapping[str, Reading],
    healthy: Mapping[str, bool],
    phases: Mapping[str, Phase | None],
    *,
    launching: bool,
) -> Status:
    """`healthy` holds the latest health reply of each instance's head, if it has been asked."""

    def state_of(member: Member, reading: Reading) -> tuple[State, str]:
        if run.failure and run.failure.process == member.id:
            return "failed", run.failure.reason
        if reading.life == "unknown":
            return "unknown", reading.error
        if reading.life in ("exited", "lost"):
            return "failed", ending(reading)
        if reading.life == "absent" and launching and not run.failure:
            return "waiting", ""
        if reading.life != "running":
            return "stopped", "" if reading.pid or reading.error else _("it was never started")
        # Other ranks answer their own health check before they can serve, so the head speaks for them.
        if healthy.get(member.head):
            return "ready", ""
        if run.answer is None:
            return "starting", ""
        return ("degraded", _("it fails its health check")) if member.head in healthy else ("unknown", "")

    processes = []
    for member in run.members:
        reading = readings.get(member.id, Reading("unknown"))
        state, detail = state_of(member, reading)
        processes.append(
            ProcessStatus(member, state, reading, detail, phases.get(member.id) if state == "starting" else None)
        )
    return Status(run, _overall(run, processes, launching), tuple(processes), garbled(run.answer))


def unwatched(run: Run, reason: str = "") -> Status:
    return assess(run, {member.id: Reading("unknown", error=reason) for member in run.members}, {}, {}, launching=False)


def is_settled(status: Status) -> bool:
    """False while its only news is that some hosts are still to be asked."""
    unknown = [one.detail for one in status.processes if one.state == "unknown"]
    return all(unknown) or any(unknown) or any(one.state == "failed" for one in status.processes)


def _overall(run: Run, processes: list[ProcessStatus], launching: bool) -> State:
    states = {process.state for process in processes}
    running = any(process.reading.life == "running" for process in processes)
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
