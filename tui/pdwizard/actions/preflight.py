"""Probes all hosts at once, checks each as its facts arrive, and then compares them."""

from collections.abc import Callable
from dataclasses import replace

from pdwizard.actions import inspect
from pdwizard.actions.accepted import FlagAsker
from pdwizard.actions.fleet import Fleet
from pdwizard.actions.playbook import try_ansible
from pdwizard.actions.visit import PROBE_SECONDS, AskTrust, visit
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.facts import Facts
from pdwizard.base.findings import THE_PLAN, Finding
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member
from pdwizard.checks import beside_ours, check_across, check_host, check_plan
from pdwizard.parsers.probe import parse_facts
from pdwizard.render.probe import probe_script
from pdwizard.store.accepted import AcceptedCache


def probe(fleet: Fleet, plan: Plan, host: Host) -> Facts:
    return parse_facts(fleet.run(host.outside, probe_script(plan, host), PROBE_SECONDS))


def _ours_on(workspace: Workspace, fleet: Fleet, plan: Plan, host: Host) -> list[Member]:
    """This deployment's own processes that run there now."""
    if (run := workspace.runs.find(plan.name)) is None or run.stopped:
        return []
    places = [place for place in run.hosts if place.label == host.label]
    lives = {name: one.life for place in places for name, one in inspect.look(fleet, run, place).items()}
    return [member for member in run.members if lives.get(member.id) == "running"]


def preflight(
    workspace: Workspace,
    plan: Plan,
    ask: AskTrust,
    progress: Callable[[list[Finding]], None],
    *,
    reach_only: bool = False,
    say: Callable[[str], None] = lambda _text: None,
) -> list[Finding]:
    """`progress` gets findings as they come, on any thread. The result has them all, in the plan's order."""
    found: list[Finding] = []
    facts: dict[Host, Facts] = {}

    def report(findings: list[Finding]) -> None:
        found.extend(findings)
        progress(findings)

    def check(host: Host) -> None:
        way = _("this machine, without SSH") if host.is_local else _("reached")
        report([Finding("ssh", "ssh", host.label, "pass", way)])
        if not reach_only:
            read = asker.added_to(probe(fleet, plan, host), host)
            facts[host] = replace(read, ansible=try_ansible(plan, host)) if plan.playbook else read
            report(beside_ours(check_host(plan, host, facts[host]), _ours_on(workspace, fleet, plan, host)))

    if not reach_only:
        report(check_plan(plan))
    with workspace.fleet(plan) as fleet:
        asker = FlagAsker(AcceptedCache(workspace.cache / "flags"), fleet, plan, say)
        for host, error in visit(fleet, plan.hosts, check, ask):
            if isinstance(error, HostError):
                report([Finding("ssh", "ssh", host.label, "fail", error.message, fix=error.fix)])
    found += check_across(plan, facts)
    order = [THE_PLAN, *(host.label for host in plan.hosts)]
    return sorted(found, key=lambda finding: order.index(finding.host))
