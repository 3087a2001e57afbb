"""Small pure functions of a plan and its hosts' facts. Each docstring is that check's entry in the manual."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError, suggest
from pdwizard.base.evidence import Held
from pdwizard.base.facts import Facts
from pdwizard.base.findings import THE_PLAN, Finding
from pdwizard.base.i18n import N_, _
from pdwizard.base.plan import Plan
from pdwizard.base.spelling import as_known, short
from pdwizard.checks import (
    across,
    cards,
    containers,
    fit,
    flags,
    network,
    npu_network,
    operators,
    pairing,
    plan_rules,
    program,
    quantisation,
    rdma,
    software,
    start_timeout,
    system,
    weights,
)
from pdwizard.checks.fabric.faults import CHECKS as FABRIC_CHECKS
from pdwizard.checks.ignoring import ignoring
from pdwizard.checks.subject import Check, PlanCheck, Subject

SSH = "ssh"
"""The one check that cannot be ignored: nothing can be deployed to a host that does not answer."""

AREAS = (N_("ssh"), N_("cards"), N_("software"), N_("weights"), N_("fit"), N_("network"), N_("system"))
"""Ids. As headings they go through `_`."""

PLAN_CHECKS: tuple[PlanCheck, ...] = (
    plan_rules.engine_rules,
    plan_rules.whole,
    plan_rules.checkout,
    plan_rules.published_shape,
    plan_rules.agreement,
    plan_rules.transfer_backend,
    plan_rules.deepep_limits,
    plan_rules.variables,
)
ENTRY_CHECKS: Mapping[str, tuple[Check, ...]] = {"ssh": (containers.ansible,), "system": (containers.runtime,)}
"""These need nothing from inside the container."""
HOST_CHECKS: Mapping[str, tuple[Check, ...]] = {
    "cards": (cards.cards, cards.driver),
    "software": (
        software.environment,
        software.toolkit,
        operators.operators,
        program.engine,
        program.engine_setup,
        program.packages,
        flags.flags,
        software.torch,
        software.triton,
        software.transformers,
        software.transfer,
    ),
    "weights": (
        weights.weights,
        quantisation.quantisation,
        weights.shape,
        weights.context,
        pairing.hybrid_tp,
        start_timeout.start_timeout,
    ),
    "fit": (fit.fit, fit.hccl_buffer),
    "network": (network.nic, network.ports, network.reach, network.proxy, rdma.rdma, npu_network.hccn),
    "system": (system.modules, system.container, system.space, system.tuning, system.limits),
}
ACROSS_CHECKS: Mapping[str, tuple[Check, ...]] = {
    "software": (across.versions,),
    "weights": (across.same_weights,),
    "network": (across.hostnames, rdma.rdma_subnets, npu_network.tls, npu_network.super_pod),
}


def name_of(check: Check | PlanCheck) -> str:
    return check.__name__.replace("_", "-")


_OF_HOSTS = (*ENTRY_CHECKS.values(), *HOST_CHECKS.values(), *ACROSS_CHECKS.values())
NAMES = (*map(name_of, PLAN_CHECKS), *(name_of(check) for area in _OF_HOSTS for check in area))
IGNORABLE = (*NAMES, *FABRIC_CHECKS)


def check_names(typed: Iterable[str], where: str) -> list[str]:
    """The checks that the operator means, each once, as they are spelt here."""
    names = list(dict.fromkeys(as_known(name, [*IGNORABLE, SSH]) for name in typed))
    for name in names:
        if name == SSH:
            message = _("a host that cannot be reached cannot be ignored")
            raise InputError(message, where=where, fix=_("Mend the connection, or name another host."))
        if name not in IGNORABLE:
            message = _("there is no check {name!r}").format(name=short(name))
            raise InputError(message, where=where, fix=suggest(name, IGNORABLE))
    return names


def check_plan(plan: Plan) -> list[Finding]:
    """Needs no host, so `plan` and the preview run it too. It reports faults only."""
    found = [
        Finding(name_of(check), "plan", THE_PLAN, **vars(result))
        for check in PLAN_CHECKS
        for result in dict.fromkeys(check(plan))
    ]
    return ignoring(plan.answers.ignore, found)


def check_host(plan: Plan, host: Host, facts: Facts, neighbours: Mapping[str, Held] | None = None) -> list[Finding]:
    subjects = [Subject(plan, host, {host: facts}, neighbours or {})]
    found = _run(ENTRY_CHECKS, subjects)
    if facts.entered or not facts.container:
        found += _run(HOST_CHECKS, subjects)
    if plan.image:  # What pip changed in a container of ours would go with it.
        found = [replace(finding, remedy=None) for finding in found]
    return ignoring(plan.answers.ignore, found)


def beside_ours(findings: list[Finding], held: Held | None) -> list[Finding]:
    """The cards, ports and container that a deployment holds itself are no obstacle to changing it."""
    if held is None:
        return findings
    ours = {("ours", 1), *(("port", port) for port in held.ports), *(("card", card) for card in held.cards)}
    kept = []
    for finding in findings:
        if finding.figures and ours.issuperset(finding.figures):
            message = f"{finding.message}: " + _("held by this deployment now")
            kept.append(replace(finding, status="pass", message=message, fix="", ignored=False))
        elif finding.check != "fit":  # The memory that is free now says nothing of the next start.
            kept.append(finding)
    return kept


def check_across(plan: Plan, facts: Mapping[Host, Facts]) -> list[Finding]:
    """Compares the hosts that answered."""
    facts = {host: found for host, found in facts.items() if found.entered}
    if len(facts) < 2:
        return []
    return ignoring(plan.answers.ignore, _run(ACROSS_CHECKS, [Subject(plan, host, facts) for host in facts]))


def _run(checks: Mapping[str, tuple[Check, ...]], subjects: Iterable[Subject]) -> list[Finding]:
    return [
        Finding(name_of(check), area, subject.host.label, **vars(result))
        for subject in subjects
        for area in checks
        for check in checks[area]
        for result in dict.fromkeys(check(subject))
    ]
