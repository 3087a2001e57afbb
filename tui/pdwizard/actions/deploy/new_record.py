"""The record that a plan will have once it runs."""

import secrets
import time

from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.watch.routing import is_wired
from pdwizard.actions.workspace import Workspace
from pdwizard.base.plan import Plan, Process
from pdwizard.base.run import Member, Run
from pdwizard.base.wording import digest
from pdwizard.render.launchers import scripts_of


def new_id() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"


def new_record(workspace: Workspace, plan: Plan) -> Run:
    """A record with an id of its own, and no past."""
    run_id = new_id()
    members = [_member(plan, process) for process in plan.processes]
    cards = plan.hardware.cards
    run = Run(
        name=plan.name,
        id=run_id,
        model=plan.preset.model,
        hardware=plan.hardware.id,
        engine=plan.preset.engine,
        ssh_port=plan.ssh_port,
        ssh_config=plan.ssh_config,
        members=members,
        entry=plan.entry.id,
        endpoint=plan.entry.url,
        model_name=plan.processes[0].needs.model_name,
        own_containers=plan.creates_containers,
        playbook=launcher_of(plan).local_folder(workspace.state, plan.name, run_id),
        preparing=plan.image is not None,
        api_key=plan.answers.api_key,
        card_tool=cards.tool if cards else None,
        idle_mib=cards.idle_mib if cards else 0,
        deployment=plan.answers,
        lineage=run_id,
    )
    return run.model_copy(update={"wired": is_wired(run)})


def _member(plan: Plan, process: Process) -> Member:
    seen_cards = plan.seen_cards(process)
    if seen_cards == process.cards:
        seen_cards = ()
    return Member(
        id=process.id,
        role=process.role,
        host=process.place,
        head=process.slot.head_id,
        address=process.needs.http.from_host,
        port=process.needs.http.port,
        health=process.needs.health,
        instance=process.slot.instance,
        ordinal=process.slot.ordinal,
        cards=list(process.cards),
        seen_cards=list(seen_cards),
        ports=[listener.port for listener in process.listeners],
        python=str(process.python),
        launch=launch_lines(plan, process),
    )


def launch_lines(plan: Plan, process: Process) -> list[str]:
    """What it is started with. Running deployments hold these lines, so a change of wording restarts them."""
    lines = [f"host: {process.place.title}"]
    lines.append("runs: " + " ".join(map(str, process.command)))
    lines += [f"--{flag.name} {flag.text}".strip() for flag in process.written_flags]
    lines += [f"{name}={value}" for name, value in process.variables.items()]
    lines += [f"unset {name}" for name in process.unset]
    lines += [f"source {file}" for file in process.source]
    lines += [f"{file} = {value}" for file, value in process.tuning.items()]
    for name, text in process.files.items():
        if name not in process.needs.program.files:  # Those are ours, and may change with any release.
            lines.append(f"file {name} {digest(text)}")
    if process.workdir:
        lines.append(f"cd {process.workdir}")
    key_source = plan.answers.api_key or ""
    if key_source.startswith("file:"):
        lines.append(f"api key: {key_source}")
    return lines + scripts_of(plan).record_lines(process.place)
