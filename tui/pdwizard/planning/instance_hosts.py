"""Finds the hosts that a deployment's `instances` name, and refuses a list that cannot run."""

from collections.abc import Mapping, Sequence

from pdwizard.base.deployment import Deployment, Host, role_and_number
from pdwizard.base.errors import InputError, at_key, suggest
from pdwizard.base.i18n import _
from pdwizard.base.preset import ROUTER, Preset, Role
from pdwizard.base.wording import hosts_count
from pdwizard.engines import engine_named
from pdwizard.planning.sizes import Size


def can_be_pinned(preset: Preset) -> bool:
    """Not if the preset itself, or the vendor's tooling, says where each process runs."""
    is_listed = any(role.each for role in preset.roles.values())
    names_workers = preset.as_written and not preset.roles.get(ROUTER, Role()).wired
    return not (is_listed or names_workers or engine_named(preset.engine, preset.id).OWN_ENVIRONMENT)


def hosts_of_instances(
    preset: Preset, deployment: Deployment, size_of: Mapping[str, Size], hosts: Sequence[Host]
) -> dict[str, list[Host]]:
    """By instance id."""
    if not can_be_pinned(preset):
        message = _("{preset} places its instances itself").format(preset=preset.id)
        raise InputError(message, where=at_key("instances"), fix=_("Remove it."))
    nodes_of = {}
    for name, instance in deployment.instances.items():
        role, _number = role_and_number(name)
        if role not in size_of:
            message = _("{preset} has no role {name!r}").format(preset=preset.id, name=role)
            raise InputError(message, where=at_key("instances", name), fix=suggest(role, size_of))
        if len(instance.hosts) != size_of[role].nodes:
            needs = hosts_count(size_of[role].nodes)
            message = _("{preset} needs {needs}, but got {given}")
            message = message.format(preset=name, needs=needs, given=len(instance.hosts))
            fix = _("Name one host for each of its nodes.")
            raise InputError(message, where=at_key("instances", name), fix=fix)
        nodes_of[name] = [_host_named(label, hosts, name) for label in instance.hosts]
    if not preset.one_host:
        _refuse_shared_hosts(nodes_of)
    _refuse_shared_ordinals(deployment)
    return nodes_of


def find_host(name: str, hosts: Sequence[Host]) -> Host | None:
    """By its label, or by a name or an address that only it has."""
    for host in hosts:
        if host.label.lower() == name.lower():
            return host
    alike = [host for host in hosts if name.lower() in (host.name.lower(), host.address, str(host).lower())]
    return alike[0] if len(alike) == 1 else None


def _host_named(name: str, hosts: Sequence[Host], instance: str) -> Host:
    host = find_host(name, hosts)
    if host is None:
        message = _("{host} is not among `hosts`").format(host=name)
        raise InputError(message, where=at_key("instances", instance), fix=suggest(name, [one.label for one in hosts]))
    return host


def _refuse_shared_hosts(nodes_of: Mapping[str, Sequence[Host]]) -> None:
    seen = set()
    for name, nodes in nodes_of.items():
        for host in nodes:
            if host in seen:
                message = _("{host} is named twice").format(host=host.label)
                fix = _("Name each host once: two workers cannot share its cards.")
                raise InputError(message, where=at_key("instances", name), fix=fix)
            seen.add(host)


def _refuse_shared_ordinals(deployment: Deployment) -> None:
    first_with: dict[int, str] = {}
    for position, (name, instance) in enumerate(deployment.instances.items()):
        ordinal = position if instance.ordinal is None else instance.ordinal
        first = first_with.setdefault(ordinal, name)
        if first != name:
            message = _("its ordinal, {ordinal}, is also that of {other}").format(ordinal=ordinal, other=first)
            raise InputError(message, where=at_key("instances", name), fix=_("Give it an `ordinal` of its own."))
