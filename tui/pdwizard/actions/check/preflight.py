"""Probes all hosts at once, checks each as its facts arrive, and then compares them."""

from collections.abc import Callable
from dataclasses import replace

from pdwizard.actions.check.engine_flags import FlagAsker
from pdwizard.actions.check.holdings import held_by, neighbours_on, running_on
from pdwizard.actions.check.verdicts import Verdicts, not_reached, reached
from pdwizard.actions.hosts.connect import AskTrust, connect_all
from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.evidence import Evidence
from pdwizard.base.facts import Facts
from pdwizard.base.findings import Finding
from pdwizard.base.plan import Plan
from pdwizard.base.run import CONTAINER, Member
from pdwizard.parsers.probe import interpret, parse_facts, reported_facts
from pdwizard.render.launchers import scripts_of
from pdwizard.render.probe import probe_script

Progress = Callable[[list[Finding]], None]
_GREETING_SECONDS = 8
_PROBE_SECONDS = 300  # The vendor's set_env.sh imports torch twice, before any fact's own limit starts.


def probe(fleet: Fleet, plan: Plan, host: Host) -> Facts:
    return parse_facts(fleet.run(host.outside, probe_script(plan, host), _PROBE_SECONDS))


def reach(workspace: Workspace, plan: Plan, ask: AskTrust, progress: Progress) -> list[Finding]:
    """Logs in to every host, and sees that bash starts there."""

    def greet(host: Host) -> Finding:
        fleet.run(host.outside, ":", _GREETING_SECONDS)
        return reached(host)

    findings: dict[Host, Finding] = {}
    with workspace.fleet(plan) as fleet:
        for host, outcome in connect_all(fleet, plan.hosts, greet, ask):
            if isinstance(outcome, HostError):
                findings[host] = not_reached(host, outcome.message, outcome.fix)
            else:
                findings[host] = outcome
            progress([findings[host]])
    return [findings[host] for host in plan.hosts]


def preflight(
    workspace: Workspace, plan: Plan, ask: AskTrust, progress: Progress, say: Callable[[str], None]
) -> Verdicts:
    """Probes and checks every host. `progress` gets findings as they come, on any thread."""

    def check(host: Host) -> None:
        progress([reached(host)])
        ours = running_on(fleet, earlier, host)
        evidence, facts = _gather(fleet, plan, host, ours, asker)
        evidence = replace(evidence, neighbours=neighbours_on(workspace, runs, plan, host))
        progress(verdicts.add(host, evidence, facts))

    verdicts = Verdicts(plan)
    progress(verdicts.of_plan)
    runs = workspace.runs.readable(lambda _damage: None)  # `status` tells of a damaged record.
    earlier = next((run for run in runs if run.name == plan.name), None)
    with workspace.fleet(plan) as fleet:
        asker = FlagAsker(workspace.cache / "flags", fleet, plan, say)
        for host, error in connect_all(fleet, plan.hosts, check, ask):
            if isinstance(error, HostError):
                evidence = Evidence(host.label, error=error.message, fix=error.fix)
                progress(verdicts.add(host, evidence))
    return verdicts


def _gather(fleet: Fleet, plan: Plan, host: Host, ours: list[Member], asker: FlagAsker) -> tuple[Evidence, Facts]:
    in_ours = has_its_container(plan, host, ours)
    output = fleet.run(host.outside, probe_script(plan, host, in_ours=in_ours), _PROBE_SECONDS)
    reported = tuple(reported_facts(output))
    facts = interpret(reported)
    evidence = Evidence(
        host.label,
        reported,
        accepted=asker.answers(facts, host, in_ours),
        ansible=launcher_of(plan).try_login(plan, host),
        held=held_by(ours),
    )
    return evidence, facts


def has_its_container(plan: Plan, host: Host, ours: list[Member]) -> bool:
    """Whether the container that the plan would create runs already. A second one could not open the same cards."""
    if not (ours and plan.creates_containers):
        return False
    running = [line for line in ours[0].launch if line.startswith(CONTAINER)]
    return running == scripts_of(plan).record_lines(plan.on(host)[0].place)
