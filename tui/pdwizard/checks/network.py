"""Interfaces, ports, routes and proxies."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pdwizard.base.deployment import is_loopback
from pdwizard.base.facts import Facts, Nic
from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.needs import Listener
from pdwizard.base.plan import Process
from pdwizard.base.wording import ranges, some
from pdwizard.checks.neighbours import held_ports, port_clashes
from pdwizard.checks.subject import Subject, excerpt, unreadable

_GLOO = "GLOO_SOCKET_IFNAME"
_UNREAD = "TP_SOCKET_IFNAME"  # It is for PyTorch's RPC, which the vendors' scripts set and no engine here starts.


def _listed(nics: Mapping[str, Nic]) -> str:
    useful = sorted(nics, key=lambda name: not nics[name].addresses)
    shown = [" ".join([name, f"({nics[name].state})", *map(str, nics[name].addresses[:2])]) for name in useful]
    return _("This host has: {nics}").format(nics=some(shown, 8))


def nic(subject: Subject) -> Iterator[Result]:
    """Each `*_SOCKET_IFNAME` names an interface that is up and has an address; the host owns `HCCL_IF_IP`.

    It warns if that interface does not hold the fabric address.
    """
    nics = subject.facts.nics
    for process, _facts in subject.workers:
        named = {name: value for name, value in process.variables.items() if name.endswith("_SOCKET_IFNAME")}
        if nics is None:
            yield from [unreadable("/proc/net/dev")] if named else []
            continue
        needed = [value for variable, value in named.items() if variable != _UNREAD]
        for variable, value in named.items():
            for name, matching in _choices(variable, value, nics):
                result = _one_nic(subject, process, name, matching, nics)
                if result.status == "fail" and value not in needed:
                    result = replace(result, status="warn")
                yield result
        yield from _own_address(process, nics)


def _choices(variable: str, value: str, nics: Mapping[str, Nic]) -> Iterator[tuple[str, list[Nic]]]:
    """Gloo needs every name in a list. A collective library takes any one, as a prefix, or exclusions after `^`."""
    names = tuple(value.lstrip("=").split(","))
    if not value:
        return
    if variable in (_GLOO, _UNREAD):
        yield from ((name, [nics[name]] if name in nics else []) for name in names)
    elif value.startswith("="):
        yield value[1:], [nics[name] for name in names if name in nics]
    elif not value.startswith("^"):
        yield value, [nics[name] for name in nics if name.startswith(names)]


def named_interfaces(process: Process, facts: Facts) -> Iterator[tuple[str, str, str]]:
    """For a process with ranks on other hosts: each setting, the address that it leads to, or else why to none."""
    nics = facts.nics
    if process.slot.nodes == 1 or not nics or not any(one.addresses for one in nics.values()):
        return
    for variable, value in process.variables.items():
        if not variable.endswith("_SOCKET_IFNAME") or variable == _UNREAD:
            continue
        for name, matching in _choices(variable, value, nics):
            addresses = [str(held.ip) for one in matching for held in one.addresses if not held.is_link_local]
            setting = f"{variable}={value}"
            if name == "lo" and is_loopback(process.host.fabric):
                yield setting, process.host.fabric, ""
            elif not addresses:
                fault = _("{name} has no address") if matching else _("there is no interface {name}")
                yield setting, "", fault.format(name=name) + "\n" + _listed(nics)
            elif is_loopback(addresses[0]):
                yield setting, "", _("{name} leads only to this host").format(name=name)
            else:
                yield setting, addresses[0], ""


def _own_address(process: Process, nics: Mapping[str, Nic]) -> Iterator[Result]:
    address = process.variables.get("HCCL_IF_IP", "").partition("%")[0]
    held = {str(one.ip) for nic in nics.values() for one in nic.addresses}
    if address and not held:
        yield unreadable(_("the host's addresses"))
    elif address and address not in held:
        message = _("HCCL_IF_IP is not an address of this host")
        evidence = f"HCCL_IF_IP={address}\n{_listed(nics)}"
        yield Result("fail", message, evidence, _("Give it the interface's numeric address."))


def _one_nic(subject: Subject, process: Process, name: str, matching: list[Nic], nics: Mapping[str, Nic]) -> Result:
    fabric = subject.facts.fabric_addresses or (subject.host.fabric,)
    holders = [known for known, one in nics.items() if any(str(held.ip) in fabric for held in one.addresses)]
    fix = _("Name the interface that joins the hosts, with --nic.")
    if holders and holders != ["lo"]:
        fix += " " + _("The fabric address is on {nic}.").format(nic=holders[0])
    if not matching:
        return Result("fail", _("there is no interface {name}").format(name=name), _listed(nics), fix)
    if not any(one.state in ("up", "unknown") for one in matching):  # Loopback and tunnels always say unknown.
        return Result("fail", _("{name} is down").format(name=name), _listed(nics), fix)
    if not any(one.addresses for one in nics.values()):
        return unreadable(_("the address of {name}").format(name=name))
    if not any(one.addresses for one in matching):
        return Result("fail", _("{name} has no address").format(name=name), _listed(nics), fix)
    holds = any(nics[holder] in matching for holder in holders) or (name == "lo" and is_loopback(subject.host.fabric))
    if holds or len(subject.plan.hosts) == 1 or (name == "lo" and process.slot.nodes == 1):
        return Result("pass", _("{name} is up and has an address").format(name=name))
    # The ranks may well meet on one network and talk on another. Only loopback is sure to lead nowhere.
    return Result(
        "fail" if name == "lo" else "warn",
        _("{name} does not hold the fabric address").format(name=name),
        _("The fabric address is {address}.").format(address=", ".join(fabric)) + "\n" + _listed(nics),
        fix + " " + _("Or write the host as HOST=FABRIC_ADDRESS."),
    )


def _opened(process: Process) -> tuple[Listener, ...]:
    """A headless vLLM node is given an HTTP port, and never opens it."""
    return process.needs.other_ports if process.has("headless") else process.listeners


def ports(subject: Subject) -> Iterator[Result]:
    """Every port of the plan is free, those that the engine derives too; on Ascend, HCCL's range as well."""
    if (listening := subject.facts.listening) is None:
        yield unreadable("/proc/net/tcp")
        return
    wanted = [(process, listener) for process, _facts in subject.processes for listener in _opened(process)]
    clashes = [
        (f"{process.role}.{listener.flag}", address, port)
        for process, listener in wanted
        for address, port in listening
        if listener.clashes(address, port)
    ]
    taken = list(port_clashes(subject, {port: flag for flag, _address, port in clashes}))
    taken += [_taken_port(flag, address, port) for flag, address, port in clashes if port not in held_ports(subject)]
    for process, _facts in subject.workers:
        first, count = subject.plan.hardware.collective_ports or (0, 0)
        base = process.variables.get("HCCL_IF_BASE_PORT", "")
        first = int(base) if base.isdecimal() else first
        busy = {port for _address, port in listening if first <= port < first + count}
        if busy and len(process.cards) > 1 and "HCCL_HOST_SOCKET_PORT_RANGE" not in process.variables:
            fix = _("Wait for the earlier job to end, or move the range with HCCL_IF_BASE_PORT.")
            taken.append(
                Result("warn", _("ports in HCCL's range are taken"), ranges(busy), fix, figures=(("ours", 1),))
            )
    yield from taken or [
        Result("pass", _("free: {ports}").format(ports=ranges(one.port for _process, one in wanted) or "-"))
    ]


def _taken_port(setting: str, address: str, port: int) -> Result:
    role, _dot, flag = setting.partition(".")
    return Result(
        "fail",
        _("port {port} is taken").format(port=port),
        _("Something listens on {address} port {port}.").format(address=address, port=port),
        _("Ask its owner to stop it (`ss -ltnp` names it), or change {role}.{flag}.").format(role=role, flag=flag),
        figures=(("port", port),),
    )


def reach(subject: Subject) -> Iterator[Result]:
    """The host gets a TCP reply from each host that it will call, on the port that it will call."""
    calls, faults = subject.plan.calls_from(subject.host), []
    for peer, port in calls:
        output = subject.facts.reach.get(f"{peer.label}:{port}")
        if output is None or output.not_found:
            faults.append(unreadable(_("the way to {host}").format(host=peer.label), output))
        elif output.status and "refused" not in output.text:  # Nothing listens yet, so a refusal is the good answer.
            message = _("cannot reach {address} port {port}").format(address=peer.fabric, port=port)
            evidence = _("No reply in 3 s.") if output.timed_out else excerpt(output, 1)
            faults.append(
                Result(
                    "fail",
                    message,
                    evidence,
                    _("Check the route and the firewall, or write the host as HOST=FABRIC_ADDRESS."),
                )
            )
    yield from faults or [Result("pass", _("it reaches the hosts that it calls"))] * bool(calls)


def proxy(subject: Subject) -> Iterator[Result]:
    """No proxy variable would catch the servers' requests to themselves and to each other."""
    plan = subject.plan
    for process, facts in subject.processes:
        names = [name for name in facts.variables if name.lower() in ("http_proxy", "all_proxy")]
        spared = {
            word.strip() for name in ("no_proxy", "NO_PROXY") for word in facts.variables.get(name, "").split(",")
        }
        called = {process.needs.http.address, process.needs.http.from_host, *(host.fabric for host in plan.hosts)}
        if names and "*" not in spared and called - spared:
            fix = " ".join(f"--env {name}=null" for name in names)
            evidence = _("{names} is set, and no_proxy does not list {addresses}.").format(
                names=", ".join(names), addresses=some(sorted(called - spared))
            )
            yield Result(
                "warn",
                _("a proxy may catch the servers' own requests"),
                evidence,
                _("Unset it: {options}").format(options=fix),
            )
