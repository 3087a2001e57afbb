"""Probes all hosts at once, checks each as its facts arrive, and then compares them."""

from collections.abc import Callable

from pdwizard.actions.check.engine_flags import FlagAsker
from pdwizard.actions.check.verdicts import Verdicts, not_reached, reached
from pdwizard.actions.deploy.new_record import CONTAINER, container_lines
from pdwizard.actions.hosts.connect import AskTrust, connect_all
from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.launchers.ansible import try_ansible
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.evidence import Evidence, Held
from pdwizard.base.facts import Facts
from pdwizard.base.findings import Finding
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member
from pdwizard.parsers.probe import interpret, parse_facts, reported_facts
from pdwizard.render.probe import probe_script

Progress = Callable[[list[Finding]], None]
_PROBE_SECONDS = 300  # The vendor's set_env.sh imports torch twice, before any fact's own limit starts.


def probe(fleet: Fleet, plan: Plan, host: Host) -> Facts:
    return parse_facts(fleet.run(host.outside, probe_script(plan, host), _PROBE_SECONDS))


def reach(workspace: Workspace, plan: Plan, ask: AskTrust, progress: Progress) -> list[Finding]:
    """Only logs in."""
    found: dict[Host, Finding] = {}
    with workspace.fleet(plan) as fleet:
        for host, result in connect_all(fleet, plan.hosts, reached, ask):
            found[host] = not_reached(host, result.message, result.fix) if isinstance(result, HostError) else result
            progress([found[host]])
    return [found[host] for host in plan.hosts]


def preflight(
    workspace: Workspace, plan: Plan, ask: AskTrust, progress: Progress, say: Callable[[str], None]
) -> Verdicts:
    """`progress` gets findings as they come, on any thread."""

    def check(host: Host) -> None:
        progress([reached(host)])
        progress(verdicts.add(host, _gather(workspace, fleet, plan, host, asker)))

    verdicts = Verdicts(plan)
    progress(verdicts.of_plan)
    with workspace.fleet(plan) as fleet:
        asker = FlagAsker(workspace.cache / "flags", fleet, plan, say)
        for host, error in connect_all(fleet, plan.hosts, check, ask):
            if isinstance(error, HostError):
                progress(verdicts.add(host, Evidence(host.label, error=error.message, fix=error.fix)))
    return verdicts


def _gather(workspace: Workspace, fleet: Fleet, plan: Plan, host: Host, asker: FlagAsker) -> Evidence:
    ours = _ours_on(workspace, fleet, plan, host)
    in_ours = _has_its_container(plan, host, ours)
    facts = reported_facts(fleet.run(host.outside, probe_script(plan, host, in_ours=in_ours), _PROBE_SECONDS))
    held = Held(
        ports=tuple(port for member in ours for port in member.ports),
        cards=tuple(card for member in ours for card in member.cards),
    )
    return Evidence(
        host.label,
        tuple(facts),
        accepted=asker.answers(interpret(facts), host, in_ours),
        ansible=try_ansible(plan, host) if plan.playbook else None,
        held=held if ours else None,
    )


def _ours_on(workspace: Workspace, fleet: Fleet, plan: Plan, host: Host) -> list[Member]:
    """This deployment's own processes that run there now."""
    if (run := workspace.runs.find(plan.name)) is None or run.stopped:
        return []
    places = [place for place in run.hosts if place.label == host.label]
    lives = {name: one.life for place in places for name, one in queries.look(fleet, run, place).items()}
    return [member for member in run.members if lives.get(member.id) == "running"]


def _has_its_container(plan: Plan, host: Host, ours: list[Member]) -> bool:
    """Whether the container that the plan would create runs already. A second one could not open the same cards."""
    if not (ours and plan.creates_containers):
        return False
    running = [line for line in ours[0].launch if line.startswith(CONTAINER)]
    return running == container_lines(plan, plan.on(host)[0].place)
