"""The Ascend chips' own network."""

from collections.abc import Iterator

from pdwizard.base.facts import Facts, NpuLink
from pdwizard.base.findings import Result, Verdict
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.wording import ranges
from pdwizard.checks.subject import Subject, unreadable

_NO_POD = str(0xFFFFFFFF)
"""The Super Pod ID of a host that is in none."""


def _links(subject: Subject) -> dict[int, NpuLink]:
    chips = (device.id for process, facts in subject.workers for device in subject.devices(process, facts))
    return {chip: subject.facts.npu_links.get(chip, NpuLink()) for chip in chips if subject.plan.uses_npu_network}


def hccn(subject: Subject) -> Iterator[Result]:
    """Across hosts, or with `HCCL_INTRA_ROCE_ENABLE=1`: each chip's link is up and healthy, with an IPv4 address.

    It fails only across 910B hosts.
    """
    if not (links := _links(subject)):
        return
    # One host may get by without these links, and the hosts of one SuperPoD use another bus.
    needed = len(subject.plan.hosts) > 1
    other_bus = subject.plan.hardware.super_pods or subject.facts.super_pod is not None
    status: Verdict = "fail" if needed and not other_bus else "warn"
    if all(link == NpuLink() for link in links.values()):
        if links.keys() <= subject.facts.hccn_conf.keys():
            yield unreadable(_("the links: /etc/hccn.conf has the addresses, but hccn_tool does not answer"))
        else:
            yield _no_addresses(subject, status)
        return
    kinds: list[tuple[Verdict, str, str, str, list[int]]] = [
        (
            status,
            _("link down"),
            "-link",
            _("Check the cable and the switch port."),
            [n for n, one in links.items() if one.up is False],
        ),
        (
            status,
            _("no IPv4 address"),
            "-ip",
            _("Ask the host's owner to give those chips an IPv4 address with hccn_tool."),
            [n for n, one in links.items() if one.has_no_address],
        ),
        (
            "warn",
            _("network not healthy"),
            "-net_health",
            _("Check the chip's gateway and detection address."),
            [n for n, one in links.items() if one.health not in (None, "Success", "Init")],
        ),
    ]
    faults = [
        Result(
            verdict,
            _("{fault}: chip {chips}").format(fault=fault, chips=ranges(chips)),
            f"hccn_tool -i {chips[0]} {option} -g",
            fix,
        )
        for verdict, fault, option, fix, chips in kinds
        if chips
    ]
    if len({link.tls for link in links.values()} - {None}) > 1 and not needed:
        faults.append(_tls_fault([subject]))
    if not faults and not all(link.up and link.address for link in links.values()):
        faults.append(unreadable(_("every chip's link")))
    yield from faults or [Result("pass", _("the chips' links are up"))]


def _no_addresses(subject: Subject, status: Verdict) -> Result:
    """Only Mooncake has been seen to break on this. HCCL asks the driver."""
    if not any("mooncake.engine" in process.needs.imports for process, _facts in subject.workers):
        status = "warn"
    fix = _("Mount /etc/hccn.conf, and let this user read it. Without it a P/D server starts and gives wrong text.")
    evidence = _("hccn_tool does not answer, and /etc/hccn.conf lacks them.")
    return Result(status, _("the chips' addresses cannot be read"), evidence, fix)


def _tls_fault(subjects: list[Subject]) -> Result:
    def chips(one: Subject, on: bool) -> str:
        return ranges(chip for chip, link in _links(one).items() if link.tls is on) or "-"

    line = _("{host}: on for {on}, off for {off}")
    evidence = "\n".join(
        line.format(host=one.host.label, on=chips(one, True), off=chips(one, False)) for one in subjects
    )
    return Result(
        "fail",
        _("the TLS switch differs between chips"),
        evidence,
        _("Ask the hosts' owner to set it alike on all chips, with hccn_tool's -tls. It affects every job on them."),
    )


def tls(subject: Subject) -> Iterator[Result]:
    """The TLS switch is the same on all chips of all hosts."""
    switches = {link.tls for one in subject.everyone for link in _links(one).values()} - {None}
    if switches:
        yield _tls_fault(subject.everyone) if len(switches) > 1 else Result("pass", _("the TLS switches agree"))


def super_pod(subject: Subject) -> Iterator[Result]:
    """Hosts of different physical SuperPoDs do not share one `HCCL_LOGIC_SUPERPOD_ID`.

    It warns if the 910C hosts of one instance seem to have no HCCS between them, unless HCCL is told to use RoCE.
    """

    def logical(one: Subject) -> set[str | None]:
        return {facts.variables.get("HCCL_LOGIC_SUPERPOD_ID") for _process, facts in one.workers} - {None}

    pods = {one.host.label: one.facts.super_pod for one in subject.everyone if logical(one) & logical(subject)}
    if len(set(pods.values()) - {None}) > 1:
        evidence = "\n".join(f"{host}: Super Pod ID {pod}" for host, pod in pods.items())
        yield Result(
            "fail", _("different SuperPoDs share one logical id"), evidence, _("Unset HCCL_LOGIC_SUPERPOD_ID.")
        )
    elif subject.plan.hardware.super_pods:
        for process, facts in subject.workers:
            over_roce = facts.variables.get("HCCL_INTER_HCCS_DISABLE", "").upper() == "TRUE"
            if process.slot.nodes > 1 and not over_roce:
                yield from _hccs(subject, process)


def are_one_pod(hosts: list[Facts]) -> bool:
    """Hosts that were never joined can have the same default id, but then their chips' ids are the same too."""
    pods = {facts.super_pod for facts in hosts}
    chips = [facts.super_device for facts in hosts if facts.super_device]
    return len(pods) == 1 and not pods & {None, _NO_POD} and len(set(chips)) == len(chips)


def _hccs(subject: Subject, process: Process) -> Iterator[Result]:
    mates = [
        one
        for one in subject.everyone
        if any(other.slot.instance_id == process.slot.instance_id for other, _facts in one.workers)
    ]
    if subject.facts.super_pod is None:
        yield unreadable(_("the SuperPoD's id"))
        return
    read = {one.host.label: one.facts for one in mates if one.facts.super_pod is not None}
    if len(read) < 2:
        return
    if are_one_pod(list(read.values())):
        yield Result("pass", _("the instance's hosts are in one SuperPoD"))
        return
    evidence = "\n".join(
        f"{host}: Super Pod ID {facts.super_pod}, SDID {facts.super_device or '-'}" for host, facts in read.items()
    )
    fix = _(
        "Use hosts of one SuperPoD. If these have no HCCS link, go over RoCE: --env HCCL_INTER_HCCS_DISABLE=TRUE "
        "--env HCCL_OP_EXPANSION_MODE=null. The fused MoE operators may still need HCCS."
    )
    yield Result("warn", _("the hosts of one instance do not seem to be in one SuperPoD"), evidence, fix)
