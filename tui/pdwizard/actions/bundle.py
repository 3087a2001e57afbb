"""Gathers what someone else needs to find a fault: the plan, the facts, the findings and the logs."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from pdwizard.actions import inspect
from pdwizard.actions.fleet import each
from pdwizard.actions.preflight import preflight
from pdwizard.actions.scan import scan
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Run
from pdwizard.diagnosis.ranking import diagnoses
from pdwizard.diagnosis.scanner import LogScanner
from pdwizard.store import strict_yaml
from pdwizard.store.archive import Archive

LOG_BYTES = 16 << 20


def bundle_name(run: Run) -> str:
    return f"{run.name}-{time.strftime('%Y%m%d-%H%M%S')}.tar.gz"


def bundle(workspace: Workspace, run: Run, path: Path, say: Callable[[str], None]) -> list[str]:
    """Returns what could not be gathered, which the archive says too."""
    missing: list[str] = []
    scanners = {member.label: LogScanner(workspace.rules) for member in run.members}

    def add(name: str, value: object) -> None:
        archive.add(name, json.dumps(value, indent=2, ensure_ascii=False, default=sorted).encode())

    def add_log(member: Member) -> None:
        with archive.open(f"logs/{member.id}.log") as write:
            for piece in inspect.whole_log(workspace, run, member, -LOG_BYTES):
                scanners[member.label].feed(piece)
                write(piece)

    with workspace.fleet(run), Archive(path, run.name) as archive:
        say(_("Reading the logs."))
        status = inspect.status(workspace, run)
        missing += [str(error) for _member, error in each(run.members, add_log) if isinstance(error, HostError)]
        for scanner in scanners.values():
            scanner.finish()
        archive.add("record.yaml", strict_yaml.dump(run.model_dump(exclude_defaults=True)).encode())
        archive.add("plan.txt", "\n\n".join("\n  ".join([one.label, *one.launch]) for one in run.members).encode())
        states = {
            one.member.label: {"state": one.state, "detail": one.detail} | asdict(one.reading)
            for one in status.processes
        }
        add("status.json", {"state": status.state, "processes": states})
        add("diagnoses.json", list(map(asdict, diagnoses(scanners))))
        try:
            if run.deployment is None:
                raise PdwizardError(_("its record does not hold its answers"))
            say(_("Reading the hosts."))
            add("facts.json", list(map(asdict, scan(workspace, run.deployment, lambda _keys: False))))
            found = preflight(
                workspace, workspace.plan(run.deployment), lambda _keys: False, lambda _found: None, say=say
            )
            add("findings.json", list(map(asdict, found)))
        except PdwizardError as error:
            missing.append(_("Facts and findings: {error}").format(error=error))
        if missing:
            archive.add("missing.txt", "\n".join(dict.fromkeys(missing)).encode())
    return list(dict.fromkeys(missing))
