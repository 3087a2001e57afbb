"""Places role > instance > node > process on the hosts: in order, or as the deployment's `instances` say."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, repeat

from pdwizard.base.deployment import LOCAL, Deployment, Host, RoleChanges, role_and_number
from pdwizard.base.errors import InputError, at_host, at_key, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Slot
from pdwizard.base.preset import ROUTER, Preset, Role, Seat
from pdwizard.base.wording import host_needs, hosts_count
from pdwizard.planning.instance_hosts import hosts_of_instances
from pdwizard.planning.sizes import Size, hosts_by_role, hosts_needed, sizes


def place(preset: Preset, deployment: Deployment) -> list[Slot]:
    """A slot for every process: the workers', then the router's."""
    hosts = _hosts(preset, deployment)
    size_of = sizes(preset, deployment)
    if deployment.instances:
        slots = _as_pinned(preset, deployment, size_of, hosts)
    elif any(preset.roles[role].each for role in size_of):
        slots = [slot for role in size_of for slot in _as_listed(role, preset.roles[role], hosts)]
    elif preset.one_host:
        slots = _on_one_host(size_of, hosts[0])
    else:
        slots = _in_turn(size_of, iter(hosts))
    if _needs_router(preset, deployment, slots):
        slots.append(_router(deployment, hosts))
    _refuse_unfit_changes(preset, deployment, {slot.role for slot in slots})
    return slots


def _in_turn(size_of: Mapping[str, Size], free_hosts: Iterator[Host]) -> list[Slot]:
    """Each instance takes the next hosts."""
    instances = [(role, number) for role, size in size_of.items() for number in range(size.instances)]
    slots = []
    for ordinal, (role, number) in enumerate(instances):
        size = size_of[role]
        nodes = list(islice(free_hosts, size.nodes))
        name = f"{role}-{number}" if size.instances > 1 else role
        slots += _instance(name, size, ordinal, nodes)
    return slots


def _as_pinned(
    preset: Preset, deployment: Deployment, size_of: Mapping[str, Size], hosts: Sequence[Host]
) -> list[Slot]:
    slots = []
    nodes_of = hosts_of_instances(preset, deployment, size_of, hosts)
    for position, (name, instance) in enumerate(deployment.instances.items()):
        role, _number = role_and_number(name)
        ordinal = position if instance.ordinal is None else instance.ordinal
        for slot in _instance(name, size_of[role], ordinal, nodes_of[name]):
            slots.append(replace(slot, cards=tuple(instance.cards)))
    slots.sort(key=lambda slot: (list(size_of).index(slot.role), slot.instance))
    if preset.one_host:
        return _seated(slots, is_shared=True)
    return slots


def _on_one_host(size_of: Mapping[str, Size], host: Host) -> list[Slot]:
    slots = _in_turn(size_of, repeat(host))
    return _seated(slots, is_shared=len(slots) > 1)


def _seated(slots: Sequence[Slot], *, is_shared: bool) -> list[Slot]:
    """Instances share a host, so a process's seat also counts its role's earlier instances."""
    seated = []
    for slot in slots:
        seats_before = slot.instance * (slot.processes or 1)
        seated.append(replace(slot, seat=seats_before + slot.local, shares_host=is_shared))
    return seated


def _instance(name: str, size: Size, ordinal: int, nodes: Sequence[Host]) -> list[Slot]:
    role, number = role_and_number(name)
    per_node = size.processes or 1
    ids = _process_ids(name, size)
    slots = []
    for index, process_id in enumerate(ids):
        rank, local = divmod(index, per_node)
        # With a count of processes, each takes requests. Otherwise only the first does, and speaks for the rest.
        head_id = process_id if size.processes else ids[0]
        slot = Slot(
            id=process_id,
            role=role,
            instance=number,
            rank=rank,
            nodes=size.nodes,
            host=nodes[rank],
            head=nodes[0],
            head_id=head_id,
            processes=size.processes,
            local=local,
            seat=local,
            ordinal=ordinal,
            shares_host=per_node > 1,
        )
        slots.append(slot)
    return slots


def _process_ids(name: str, size: Size) -> list[str]:
    """`decode-1`, or `decode-1-rank0` and so on where the instance has several processes."""
    count = size.nodes * (size.processes or 1)
    if count == 1:
        return [name]
    return [f"{name}-rank{rank}" for rank in range(count)]


def _as_listed(name: str, role: Role, hosts: Sequence[Host]) -> list[Slot]:
    """For a preset that lists each process with its host, as an import does."""
    has_several = any(seat.instance for seat in role.each)

    def id_of(seat: Seat) -> str:
        process_id = name
        if has_several:
            process_id += f"-{seat.instance}"
        if role.nodes > 1:
            process_id += f"-rank{seat.rank}"
        return process_id

    # Where rank 0 is not listed, an instance's lowest rank stands for it.
    head_of: dict[int, Seat] = {}
    for seat in sorted(role.each, key=lambda seat: seat.rank):
        head_of.setdefault(seat.instance, seat)

    slots = []
    for seat in role.each:
        head = head_of[seat.instance]
        slot = Slot(
            id=id_of(seat),
            role=name,
            instance=seat.instance,
            rank=seat.rank,
            nodes=role.nodes,
            host=hosts[seat.host - 1],
            head=hosts[head.host - 1],
            head_id=id_of(head),
            own=seat,
        )
        slots.append(slot)
    return slots


def _needs_router(preset: Preset, deployment: Deployment, workers: Sequence[Slot]) -> bool:
    """Servers that were scaled down to one keep theirs, since clients call it."""
    if ROUTER in preset.roles or deployment.roles.get(ROUTER, RoleChanges()).host:
        return True
    servers = [slot for slot in workers if slot.serves]
    return len(servers) > 1 and not preset.as_written


def _router(deployment: Deployment, hosts: Sequence[Host]) -> Slot:
    """It is on the first host, unless it has one of its own."""
    named = deployment.roles.get(ROUTER, RoleChanges()).host or hosts[0]
    host = next((host for host in hosts if host.label == named.label), named)
    return Slot(id=ROUTER, role=ROUTER, instance=0, rank=0, nodes=1, host=host, head=host, head_id=ROUTER)


def _refuse_unfit_changes(preset: Preset, deployment: Deployment, roles: set[str]) -> None:
    for name, changes in deployment.roles.items():
        if name not in roles:
            message = _("{preset} has no role {name!r}").format(preset=preset.id, name=name)
            raise InputError(message, where=at_key("roles", name), fix=suggest(name, roles))
        counts = (changes.instances, changes.nodes, changes.processes)
        if name == ROUTER and any(count not in (None, 1) for count in counts):
            raise InputError(
                _("there is always one router"), where=at_key("roles", "router"), fix=_("Remove the count.")
            )
        if name != ROUTER and changes.host:
            message = _("only the router has a host of its own")
            raise InputError(message, where=at_key("roles", name, "host"), fix=_("List the workers' under `hosts`."))


def _hosts(preset: Preset, deployment: Deployment) -> list[Host]:
    """The deployment's hosts, once they are known to be enough. A preset for one host defaults to this machine."""
    needed = hosts_needed(preset, deployment)
    hosts = deployment.hosts
    if not hosts and needed == 1:
        return [Host(name=LOCAL)]
    _refuse_repeats(hosts, deployment.ssh_port or 22)
    if len(hosts) < needed and not deployment.instances:
        needs = host_needs(hosts_by_role(preset, deployment))
        message = _("{preset} needs {needs}, but got {given}").format(preset=preset.id, needs=needs, given=len(hosts))
        fix = _("Name {needed}, prefill first (--hosts or --hostfile).").format(needed=hosts_count(needed))
        raise InputError(message, where="hosts", fix=fix)
    return hosts


def _refuse_repeats(hosts: Sequence[Host], usual_port: int) -> None:
    seen = set()
    for host in hosts:
        machine = (host.name.lower(), host.port or usual_port)
        if machine in seen:
            message = _("{host} is named twice").format(host=host.label)
            fix = _("Name each host once: two workers cannot share its cards.")
            raise InputError(message, where=at_host(host.label), fix=fix)
        seen.add(machine)
