"""The record that a plan will have once it runs."""

import secrets
import time
import zlib

from pdwizard.actions import records
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.plan import Plan, Process
from pdwizard.base.run import Member, Run
from pdwizard.render.container import preparation

CONTAINER = "container: "


def container_lines(plan: Plan, place: Host) -> list[str]:
    return [CONTAINER + line for line in preparation(plan, place).splitlines()]


def launch_lines(plan: Plan, process: Process) -> list[str]:
    def digest(text: str) -> str:
        return f"{zlib.crc32(text.encode()):08x}"

    lines = [f"host: {process.place.title}", "runs: " + " ".join(map(str, process.command))]
    lines += [f"--{flag.name} {flag.text}".strip() for flag in process.written_flags]
    lines += [
        *(f"{name}={value}" for name, value in process.variables.items()),
        *(f"unset {name}" for name in process.unset),
    ]
    lines += [f"source {file}" for file in process.source] + [
        f"{file} = {value}" for file, value in process.tuning.items()
    ]
    lines += [
        f"file {name} {digest(text)}" for name, text in process.files.items() if name not in process.needs.program.files
    ]
    lines += [f"cd {process.workdir}"] * bool(process.workdir)
    lines += [f"api key: {plan.answers.api_key}"] * (plan.answers.api_key or "").startswith("file:")
    if plan.playbook:
        lines.append(f"playbook {digest(plan.playbook.inventory + (plan.playbook.patched or ''))}")
    elif plan.image:
        lines += container_lines(plan, process.place)
    return lines


def new_record(workspace: Workspace, plan: Plan, known: Run | None, revision: int) -> Run:
    run_id, cards = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}", plan.hardware.cards
    members = [
        Member(
            id=p.id,
            role=p.role,
            host=p.place,
            head=p.slot.head_id,
            address=p.needs.http.from_host,
            port=p.needs.http.port,
            health=p.needs.health,
            instance=p.slot.instance,
            cards=list(p.cards),
            seen_cards=list(plan.seen_cards(p)) if plan.seen_cards(p) != p.cards else [],
            ports=[listener.port for listener in p.listeners],
            python=str(p.python),
            launch=launch_lines(plan, p),
        )
        for p in plan.processes
    ]
    previous = known.previous if known else None
    if known and [one.launch for one in known.members] != [one.launch for one in members]:
        previous = known.deployment if known.failure is None or previous is None else previous  # The last that worked.
    return Run(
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
        playbook=str(records.playbook_folder(workspace, plan.name, run_id)) if plan.playbook else None,
        preparing=plan.image is not None,
        api_key=plan.answers.api_key,
        card_tool=cards.tool if cards else None,
        idle_mib=cards.idle_mib if cards else 0,
        deployment=plan.answers,
        previous=previous,
        revision=revision,
    )
