"""The shapes that `--json` prints. Scripts depend on them: add keys freely, rename and remove none."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace

from pdwizard.base.deployment import Host
from pdwizard.base.failures import Diagnosis
from pdwizard.base.findings import Finding
from pdwizard.base.plan import Container, Plan
from pdwizard.base.run import Run
from pdwizard.base.status import ProcessStatus, Status
from pdwizard.base.survey import Survey
from pdwizard.base.traffic import Reading, Traffic
from pdwizard.checks import check_plan
from pdwizard.reports.plans import notes
from pdwizard.reports.surveys import notable_packages


def show(value: object) -> None:
    print(json.dumps(value, indent=2))


def preset(sketch: Plan) -> dict[str, object]:
    fields = sketch.preset.model_dump(
        include={"id", "model", "summary", "hardware", "engine", "engine_version", "source", "requires", "notes"}
    )
    fields["published"] = sketch.preset.published.model_dump()
    return fields | {"hosts": len(sketch.hosts), "cards": sketch.card_count, "options": sketch.options}


def plan(plan: Plan) -> dict[str, object]:
    processes = [
        {
            "id": process.id,
            "role": process.role,
            "host": process.host.name,
            "address": process.host.fabric,
            "container": process.place.container,
            "cards": process.cards,
            "argv": process.argv,
            "env": process.variables,
            "unset": process.unset,
            "source": list(map(str, process.source)),
            "tuning": process.tuning,
        }
        for process in plan.processes
    ]
    book = plan.playbook
    return {
        "name": plan.name,
        "endpoint": plan.entry.url,
        "warnings": notes(plan),
        "processes": processes,
        "image": plan.image,
        "containers": [_container(host, container) for host, container in plan.containers.items()],
        "playbook": book and {"inventory": book.inventory, "diff": book.diff},
    } | findings(check_plan(plan))


def _container(host: Host, container: Container) -> dict[str, object]:
    return {
        "host": host.name,
        "options": container.options,
        "devices": [*container.devices, *container.nics],
        "mounts": list(map(str, container.mounts)),
    }


def findings(found: list[Finding]) -> dict[str, object]:
    def one(finding: Finding) -> dict[str, object]:
        fields = {name: value for name, value in asdict(finding).items() if name != "remedy"}
        return fields | {"fixable": bool(finding.remedy or finding.lacks), "figures": dict(finding.figures)}

    return {"findings": list(map(one, found))}


def survey(survey: Survey) -> dict[str, object]:
    pythons = [
        {"path": one.executable, "version": one.version, "packages": notable_packages(one)} for one in survey.pythons
    ]
    fields = asdict(replace(survey, pythons=()))
    del fields["listening"]
    return fields | {"pythons": pythons}


def diagnoses(found: Iterable[Diagnosis]) -> list[dict[str, object]]:
    return list(map(asdict, found))


def status(status: Status) -> dict[str, object]:
    run = status.run
    reading = status.traffic or Reading(0)
    processes = [
        {
            "id": process.member.id,
            "role": process.member.role,
            "host": process.member.host.name,
            "container": process.member.host.container,
            "state": process.state,
            "pid": process.report.pid,
            "log": process.report.log,
            "detail": process.detail,
            "instance": process.member.instance_id,
            "condition": _condition(process),
            "out_of_router": process.is_out,
        }
        for process in status.processes
    ]
    return {
        "name": run.name,
        "state": status.state,
        "endpoint": run.endpoint,
        "processes": processes,
        "answer": run.answer,
        "failure": _failure(status),
        "undone": bool(status.setback and not (run.failure or run.intent)),
        "diagnoses": diagnoses(status.diagnoses),
        "serving": status.serving,
        "traffic": _traffic(reading.whole),
        "instance_traffic": {head.instance_id: _traffic(reading.instances.get(head.instance_id)) for head in run.heads},
        "version": run.version or None,
        "change": _change(status),
        "leftovers": [
            {"id": member.id, "host": member.host.name, "found": leftover in status.leftovers}
            for leftover in run.leftovers
            for member in leftover.members
        ],
    }


def _traffic(traffic: Traffic | None) -> dict[str, float | None] | None:
    if traffic is None or traffic == Traffic():
        return None
    return {name: value and round(value, 4) for name, value in asdict(traffic).items()}


def _failure(status: Status) -> dict[str, object] | None:
    failure = status.setback
    if status.state != "ready":
        failure = failure or status.run.failure
    return failure.model_dump() if failure else None


def _condition(process: ProcessStatus) -> str | None:
    if process.is_dead:
        return "dead"
    if process.vitals is None or process.state == "starting":
        return None
    return process.vitals.condition


def _change(status: Status) -> dict[str, object] | None:
    if status.run.intent is None:
        return None
    return status.run.intent.model_dump(exclude={"processes", "pending"}) | {"interrupted": status.is_interrupted}


def history(run: Run) -> list[dict[str, object]]:
    return [
        {"version": version.number}
        | version.model_dump(include={"time", "user", "served", "diff"})
        | {"present": version.number == run.version}
        for version in run.versions
    ]


def not_started(plan: Plan, found: list[Finding]) -> dict[str, object]:
    """`up`, when it stopped before the first process."""
    return {"name": plan.name, "state": "failed", "endpoint": plan.entry.url, "processes": []} | findings(found)
