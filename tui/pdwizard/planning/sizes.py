"""How many instances, nodes and processes each role has, and how many hosts that takes."""

from dataclasses import dataclass

from pdwizard.base.deployment import Deployment, Host, RoleChanges, role_and_number
from pdwizard.base.errors import InputError, at_key, at_setting
from pdwizard.base.i18n import _
from pdwizard.base.preset import PREFILL, ROUTER, Preset
from pdwizard.engines import engine_named

_MOST_PROCESSES = 16
_MOST_DIGITS = 3


@dataclass(frozen=True)
class Size:
    instances: int
    nodes: int
    """Of each instance."""
    processes: int | None
    """On each node, where every one of them takes requests."""


def sizes(preset: Preset, deployment: Deployment) -> dict[str, Size]:
    """The size of each worker role, prefill first."""
    roles = sorted(preset.roles.keys() - {ROUTER}, key=lambda role: (role != PREFILL, role))
    return {role: _size(preset, deployment, role) for role in roles}


def hosts_by_role(preset: Preset, deployment: Deployment) -> dict[str, int]:
    """The hosts that each role takes. Roles that may share their hosts are counted together, as `prefill+decode`."""
    listed_hosts = [seat.host for role in preset.roles.values() for seat in role.each]
    if listed_hosts:
        return {"+".join(preset.roles): max(listed_hosts)}
    if list(preset.roles) == [ROUTER]:
        return {ROUTER: 1}
    counts = {role: size.instances * size.nodes for role, size in sizes(preset, deployment).items()}
    if preset.one_host:
        return {"+".join(counts): 1}
    return counts


def hosts_needed(preset: Preset, deployment: Deployment) -> int:
    return sum(hosts_by_role(preset, deployment).values())


def hosts_as_published(preset: Preset) -> int:
    return hosts_needed(preset, Deployment(preset=preset.id))


def made_up_hosts(count: int, address: str | None = None) -> list[Host]:
    """Hosts for a plan that is only looked at."""
    return [Host(name=f"host{number}", address=address) for number in range(1, count + 1)]


def _size(preset: Preset, deployment: Deployment, name: str) -> Size:
    engine = engine_named(preset.engine, preset.id)
    role = preset.roles[name]
    changes = deployment.roles.get(name, RoleChanges())
    if role.each and (changes.instances or changes.nodes or changes.processes):
        message = _("{preset} lists each of its processes").format(preset=preset.id)
        raise InputError(message, where=at_key("roles", name), fix=_("Remove the count, and edit the preset's `each`."))

    nodes = _nodes_by_flag(engine.NODES_FLAG, deployment, name, changes) or changes.nodes or role.nodes
    if nodes > 1 and (preset.one_host or not engine.SPANS_NODES):
        message = _("{preset} keeps each instance on one host").format(preset=preset.id)
        raise InputError(message, where=at_key("roles", name, "nodes"), fix=_("Remove the count."))

    processes = changes.processes or role.processes
    if processes and (processes > _MOST_PROCESSES or not engine.shares_nodes(role)):
        message = _("{role} cannot run {n} processes on each node").format(role=name, n=processes)
        fix = _("vLLM's workers and omni-infer's decode can, up to {most}.").format(most=_MOST_PROCESSES)
        raise InputError(message, where=at_key("roles", name, "processes"), fix=fix)
    return Size(_count(deployment, name, changes) or role.instances, nodes, processes)


def _count(deployment: Deployment, role: str, changes: RoleChanges) -> int | None:
    if not deployment.instances:
        return changes.instances
    listed = sum(role_and_number(name)[0] == role for name in deployment.instances)
    if not listed:
        fix = _("List every instance with its hosts, or remove `instances`.")
        raise InputError(_("there is no {role} here").format(role=role), where=at_key("instances"), fix=fix)
    if changes.instances not in (None, listed):
        message = _("this says {count}, but `instances` lists {listed}").format(count=changes.instances, listed=listed)
        raise InputError(message, where=at_key("roles", role, "instances"), fix=_("Remove the count."))
    return listed


def _nodes_by_flag(flag: str, deployment: Deployment, role: str, changes: RoleChanges) -> int | None:
    """The engine's own flag is another way to give the count, and the placement must agree with it."""
    value = (deployment.flags | changes.flags).get(flag)
    if value in (None, "${nodes}"):
        return None
    if isinstance(value, str) and value.isdecimal() and len(value) <= _MOST_DIGITS:
        nodes = int(value)
        if nodes > 0 and changes.nodes in (None, nodes):
            return nodes
    raise InputError(
        _("{value!r} is not this role's number of nodes").format(value=value),
        where=at_setting(role, flag),
        fix=_("Leave the flag out and use --nodes {role}=N.").format(role=role),
    )
