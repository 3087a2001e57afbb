"""A launch's record: whether its name is free, and what `status` and `down` will need."""

import secrets
import time

from pdwizard.actions import inspect
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member, Run


def refuse_if_running(workspace: Workspace, name: str) -> None:
    if name not in workspace.runs.names() or (earlier := workspace.runs.load(name)).stopped:
        return
    lives = {process.reading.life for process in inspect.status(workspace, earlier).processes}
    if "running" in lives:
        message = _("it is already running")
    elif "unknown" in lives:
        message = _("it may still be running on a host that is out of reach")
    elif earlier.own_containers:
        message = _("its containers have not been removed")
    else:
        return
    fix = _("Stop it with `pdwizard down {name}`, or give this one another name.").format(name=name)
    raise PdwizardError(message, where=name, fix=fix)


def new_run(workspace: Workspace, plan: Plan) -> Run:
    run_id = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    return Run(
        name=plan.name,
        id=run_id,
        model=plan.preset.model,
        hardware=plan.hardware.id,
        engine=plan.preset.engine,
        ssh_port=plan.ssh_port,
        ssh_config=plan.ssh_config,
        members=[
            Member(
                id=p.id,
                role=p.role,
                host=p.place,
                head=p.slot.head_id,
                address=p.needs.http.from_host,
                port=p.needs.http.port,
                health=p.needs.health,
            )
            for p in plan.processes
        ],
        entry=plan.entry.id,
        endpoint=plan.entry.url,
        model_name=plan.processes[0].needs.model_name,
        own_containers=plan.creates_containers,
        playbook=str(workspace.state / "playbooks" / plan.name / run_id) if plan.playbook else None,
        preparing=plan.image is not None,
    )
