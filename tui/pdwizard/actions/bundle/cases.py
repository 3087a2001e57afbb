"""What a bug report is made from, for a deployment and for a plan alike."""

from pdwizard.actions.bundle.bug_report import Case
from pdwizard.actions.check.verdicts import Verdicts
from pdwizard.actions.deploy.new_record import launch_lines
from pdwizard.actions.watch.diagnose import Inquest
from pdwizard.base.facts import ProcessFacts
from pdwizard.base.plan import Plan, Process
from pdwizard.base.run import Member
from pdwizard.parsers.probe import interpret
from pdwizard.store.catalog import shipped_catalog


def case_of_run(inquest: Inquest) -> Case:
    run = inquest.status.run
    of_role: dict[str, Member] = {}
    for member in [*(fate.member for fate in inquest.fates), *run.members]:
        of_role.setdefault(member.role, member)
    launches = {member.label: member.launch for member in of_role.values()}
    layout = [member.label for member in run.members]
    hardware = shipped_catalog().hardware.get(run.hardware)  # The operator's own files may be broken by now.
    title = hardware.title if hardware else run.hardware
    return Case(run.engine, title, run.card_tool, run.model, launches, layout, inquest)


def case_of_plan(plan: Plan) -> Case:
    of_role: dict[str, Process] = {}
    for process in plan.processes:
        of_role.setdefault(process.role, process)
    launches = {_label(process): launch_lines(plan, process) for process in of_role.values()}
    layout = list(map(_label, plan.processes))
    card_tool = plan.hardware.cards.tool if plan.hardware.cards else None
    return Case(plan.preset.engine, plan.hardware.title, card_tool, plan.preset.model, launches, layout)


def add_verdicts(case: Case, verdicts: Verdicts) -> None:
    case.findings = verdicts.all()
    case.facts = facts_by_host(verdicts)


def facts_by_host(verdicts: Verdicts) -> dict[str, ProcessFacts]:
    """Of one worker on each host that answered, by the host's label."""
    facts = {}
    for host in verdicts.plan.hosts:
        evidence = verdicts.evidence.get(host)
        if not evidence or evidence.error:
            continue
        processes = interpret(evidence.facts).processes
        probed = [processes[process.id] for process in verdicts.plan.workers if process.id in processes]
        if probed:
            facts[host.label] = probed[0]
    return facts


def _label(process: Process) -> str:
    return f"{process.id} @ {process.host.label}"
