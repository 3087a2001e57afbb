"""Gathers what the report for a customer says of a deployment. It only reads the hosts."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from pdwizard.actions.bundle.cases import facts_by_host
from pdwizard.actions.check.preflight import preflight
from pdwizard.actions.deploy.answers import present_answers
from pdwizard.actions.hosts.connect import AskTrust
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.acceptance import Acceptance
from pdwizard.base.bench import Measurement
from pdwizard.base.errors import InputError, PdwizardError
from pdwizard.base.facts import ProcessFacts
from pdwizard.base.findings import Finding
from pdwizard.base.i18n import _
from pdwizard.base.results import Result
from pdwizard.base.run import Run

R = TypeVar("R", bound=Result)


@dataclass
class Handover:
    run: Run
    is_simulated: bool
    acceptance: Acceptance | None
    measurement: Measurement | None
    hardware: str
    facts: dict[str, ProcessFacts] = field(default_factory=dict)
    """Of one worker on each host, by the host's label."""
    findings: list[Finding] = field(default_factory=list)
    error: str = ""
    """Why the hosts were not read."""


def report_name(run: Run) -> str:
    return f"{run.name}-{time.strftime('%Y%m%d-%H%M%S')}.html"


def gather(workspace: Workspace, run: Run, ask: AskTrust, shown: Acceptance | Measurement) -> Handover:
    """Beside the result that is `shown`, it takes the newest of the other kind, if that is of the same version."""
    if not shown.subject.is_running_in(run):
        message = _("that result is of version {then}, and the hosts now have version {now}")
        message = message.format(then=shown.subject.version, now=run.version)
        fix = _("Run it again, so that the report describes what was tested.")
        raise InputError(message, where=run.name, fix=fix)
    acceptance: Acceptance | None
    if isinstance(shown, Acceptance):
        acceptance = shown
        measurements = workspace.measurements(run.name).readable()
        measurement = _newest([one for one in measurements if one.capacity], run) or _newest(measurements, run)
    else:
        acceptance = _newest(workspace.acceptances(run.name).readable(), run)
        measurement = shown
    handover = Handover(run, bool(workspace.notice), acceptance, measurement, run.hardware)
    with workspace.fleet(run):
        queries.learn_keys(workspace, run)
        try:
            _read_hosts(workspace, handover, ask)
        except PdwizardError as error:
            handover.error = str(error)
    return handover


def _newest(results: Sequence[R], run: Run) -> R | None:
    return next((result for result in reversed(results) if result.subject.is_running_in(run)), None)


def _read_hosts(workspace: Workspace, handover: Handover, ask: AskTrust) -> None:
    plan = workspace.plan(present_answers(workspace, handover.run))
    handover.hardware = plan.hardware.title
    verdicts = preflight(workspace, plan, ask, lambda _found: None, lambda _text: None)
    handover.findings = verdicts.all()
    handover.facts = facts_by_host(verdicts)
