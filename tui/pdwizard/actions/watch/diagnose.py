"""Diagnoses log files, or the logs of a run on its hosts."""

from collections.abc import Sequence

from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.watch import observe, queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError
from pdwizard.base.failures import Diagnosis
from pdwizard.base.run import Member, Run
from pdwizard.logs.diagnosis.answers import garbled
from pdwizard.logs.diagnosis.ranking import diagnoses, unrecognised
from pdwizard.logs.diagnosis.scanner import LogScanner
from pdwizard.logs.stream import read_log


def diagnose_files(workspace: Workspace, paths: Sequence[str]) -> tuple[Diagnosis, ...]:
    logs = {path: LogScanner(workspace.rules) for path in paths}
    for path, log in logs.items():
        for piece in read_log(path):
            log.feed(piece)
        log.finish()
    return diagnoses(logs)


def diagnose_run(workspace: Workspace, run: Run) -> tuple[tuple[Diagnosis, ...], list[HostError]]:
    """Diagnoses a run's logs. Also returns the errors of the hosts whose logs could not be read."""
    logs = {member.label: LogScanner(workspace.rules) for member in run.members}

    def scan(member: Member) -> None:
        log = logs[member.label]
        try:
            for piece in queries.whole_log(workspace, run, member):
                log.feed(piece)
        finally:
            log.finish()

    with workspace.fleet(run):
        errors = [outcome for _member, outcome in each(run.members, scan) if isinstance(outcome, HostError)]
        found = diagnoses(logs)
        if all(diagnosis.level == "consequence" for diagnosis in found):
            found = _silent_death(workspace, run) + found
    return garbled(run.answer) + found, errors


def _silent_death(workspace: Workspace, run: Run) -> tuple[Diagnosis, ...]:
    """A process that died without a word is a fault all the same."""
    for process in observe.status(workspace, run).processes:
        if process.state == "failed":
            lines = queries.last_errors(workspace.fleet(run), run, process.member)
            lines.append(f"({process.detail})")
            return (unrecognised("\n".join(lines), process.member.label),)
    return ()
