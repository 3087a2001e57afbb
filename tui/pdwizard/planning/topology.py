"""Places role > instance > node on the hosts, in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

from pdwizard.base.deployment import LOCAL, Deployment, Host, RoleChanges
from pdwizard.base.errors import InputError, at_host, at_key, at_setting, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Slot
from pdwizard.base.preset import PREFILL, ROUTER, Preset, Role, Seat
from pdwizard.base.wording import host_needs, hosts_count
from pdwizard.engines import engine_named

_MOST_PROCESSES = 16


@dataclass(frozen=True)
class Size:
    instances: int
    nodes: int
    processes: int | None


def sizes(preset: Preset, deployment: Deployment) -> dict[str, Size]:
    """The size of each worker role, prefill first."""
    engine = engine_named(preset.engine, preset.id)
    nodes_flag, found = engine.NODES_FLAG, {}
    for name in sorted(preset.roles.keys() - {ROUTER}, key=lambda name: (name != PREFILL, name)):
        role, changes = preset.roles[name], deployment.roles.get(name, RoleChanges())
        nodes = changes.nodes or role.nodes
        if role.each and (changes.instances or changes.nodes or changes.processes):
            message = _("{preset} lists each of its processes").format(preset=preset.id)
            raise InputError(
                message, where=at_key("roles", name), fix=_("Remove the count, and edit the preset's `each`.")
            )
        # The engine's own flag is another way to give the count; the placement must agree with it.
        if (flag := (deployment.flags | changes.flags).get(nodes_flag)) not in (None, "${nodes}"):
            count = int(flag) if isinstance(flag, str) and flag.isdecimal() and len(flag) < 4 else 0
            if count < 1 or changes.nodes not in (None, count):
                raise InputError(
                    _("{value!r} is not this role's number of nodes").format(value=flag),
                    where=at_setting(name, nodes_flag),
                    fix=_("Leave the flag out and use --nodes {role}=N.").format(role=name),
                )
            nodes = count
        found[name] = size = Size(changes.instances or role.instances, nodes, changes.processes or role.processes)
        if nodes > 1 and (preset.one_host or not engine.SPANS_NODES):
            message = _("{preset} keeps each instance on one host").format(preset=preset.id)
            raise InputError(message, where=at_key("roles", name, "nodes"), fix=_("Remove the count."))
        if size.processes and (
            size.processes > _MOST_PROCESSES or not engine.SHARES_NODES or (preset.playbook and not role.processes)
        ):
            message = _("{role} cannot run {n} processes on each node").format(role=name, n=size.processes)
            fix = _("vLLM's workers and omni-infer's decode can, up to {most}.").format(most=_MOST_PROCESSES)
            raise InputError(message, where=at_key("roles", name, "processes"), fix=fix)
    return found


def hosts_by_role(preset: Preset, deployment: Deployment) -> dict[str, int]:
    if seats := [seat.host for role in preset.roles.values() for seat in role.each] or [1] * (
        list(preset.roles) == [ROUTER]
    ):
        return {"+".join(preset.roles): max(seats)}
    by_role = {role: size.instances * size.nodes for role, size in sizes(preset, deployment).items()}
    return {"+".join(by_role): 1} if preset.one_host else by_role


def hosts_needed(preset: Preset, deployment: Deployment) -> int:
    return sum(hosts_by_role(preset, deployment).values())


def place(preset: Preset, deployment: Deployment) -> list[Slot]:
    """The workers' slots, then the router's, which is on the first host unless it has one of its own."""
    hosts = _hosts(preset, deployment)
    free = cycle(hosts[:1]) if preset.one_host else iter(hosts)
    by_role = sizes(preset, deployment)
    slots = [slot for role in by_role for slot in _seated(role, preset.roles[role], hosts)]
    instances = [(role, size, n) for role, size in by_role.items() for n in range(size.instances) if not slots]
    for ordinal, (role, size, instance) in enumerate(instances):
        nodes, each = [next(free) for _node in range(size.nodes)], size.processes or 1
        stem, count = f"{role}-{instance}" if size.instances > 1 else role, size.nodes * each
        ids = [f"{stem}-rank{number}" for number in range(count)] if count > 1 else [stem]
        slots += [
            Slot(
                id=name,
                role=role,
                instance=instance,
                rank=number // each,
                nodes=size.nodes,
                host=nodes[number // each],
                head=nodes[0],
                head_id=name if size.processes else ids[0],
                processes=size.processes,
                local=number % each,
                seat=number % each + instance * each * preset.one_host,
                ordinal=ordinal,
                shares_host=each > 1 or (preset.one_host and len(instances) > 1),
            )
            for number, name in enumerate(ids)
        ]
    if ROUTER in preset.roles or (sum(slot.serves for slot in slots) > 1 and not preset.as_written):
        own = deployment.roles.get(ROUTER, RoleChanges()).host or hosts[0]
        host = next((host for host in hosts if host.label == own.label), own)
        slots.append(Slot(ROUTER, ROUTER, 0, 0, 1, host, host, ROUTER))
    known = {slot.role for slot in slots}
    for name, changes in deployment.roles.items():
        if name not in known:
            message = _("{preset} has no role {name!r}").format(preset=preset.id, name=name)
            raise InputError(message, where=at_key("roles", name), fix=suggest(name, known))
        if name == ROUTER and {changes.instances, changes.nodes, changes.processes} - {None, 1}:
            raise InputError(
                _("there is always one router"), where=at_key("roles", "router"), fix=_("Remove the count.")
            )
        if name != ROUTER and changes.host:
            message = _("only the router has a host of its own")
            raise InputError(message, where=at_key("roles", name, "host"), fix=_("List the workers' under `hosts`."))
    return slots


def _seated(name: str, role: Role, hosts: list[Host]) -> Iterator[Slot]:
    """Where rank 0 is not among them, an instance's lowest rank stands for it."""

    def named(seat: Seat) -> str:
        several = any(other.instance for other in role.each)
        return name + f"-{seat.instance}" * several + f"-rank{seat.rank}" * (role.nodes > 1)

    for seat in role.each:
        head = min((other for other in role.each if other.instance == seat.instance), key=lambda other: other.rank)
        places = hosts[seat.host - 1], hosts[head.host - 1]
        yield Slot(named(seat), name, seat.instance, seat.rank, role.nodes, *places, named(head), own=seat)


def _hosts(preset: Preset, deployment: Deployment) -> list[Host]:
    needed = hosts_needed(preset, deployment)
    hosts = deployment.hosts or ([Host(name=LOCAL)] if needed == 1 else [])
    seen = set()
    for host in hosts:
        if (key := (host.name.lower(), host.port or deployment.ssh_port or 22)) in seen:
            message = _("{host} is named twice").format(host=host.label)
            raise InputError(
                message, where=at_host(host.label), fix=_("Name each host once: two workers cannot share its cards.")
            )
        seen.add(key)
    if len(hosts) < needed:
        raise InputError(
            _("{preset} needs {needs}, but got {given}").format(
                preset=preset.id, needs=host_needs(hosts_by_role(preset, deployment)), given=len(hosts)
            ),
            where="hosts",
            fix=_("Name {needed}, prefill first (--hosts or --hostfile).").format(needed=hosts_count(needed)),
        )
    return hosts


def hosts_as_published(preset: Preset) -> int:
    return hosts_needed(preset, Deployment(preset=preset.id))


def made_up_hosts(count: int, address: str | None = None) -> list[Host]:
    """For a plan that is only looked at."""
    return [Host(name=f"host{n + 1}", address=address) for n in range(count)]
