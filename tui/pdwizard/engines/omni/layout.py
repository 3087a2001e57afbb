"""Reads the vendor's inventory for a deployment's instances, names and ports."""

import re
from collections.abc import Sequence
from typing import Any

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE, PREFILL, ROUTER
from pdwizard.base.secrets import is_secret
from pdwizard.base.spelling import short
from pdwizard.base.validation import validate
from pdwizard.engines.omni.inventory import GROUPS, NAME
from pdwizard.files.inventory import Listed, host_of

_CARDS = "ascend_rt_visible_devices"
# pdwizard writes these into the inventory itself.
_OURS = {"ansible_host", "ansible_user", "ansible_port", "ansible_ssh_common_args", "host_ip", "node_rank", "kv_rank"}
_OURS |= {"global_port_base", "base_api_port", "proxy_port", "port_offset", "role"}
# pdwizard reads these as text. The others keep their types.
_READ = {"api_port", "node_port", _CARDS}


def from_inventory(deployment: Deployment, listed: Sequence[Listed]) -> Deployment:
    groups = _groups(listed)
    for entry in listed:
        _check_numbers(entry)

    data = deployment.model_dump()
    data["hosts"] = []
    for role in (PREFILL, DECODE):
        instances = _instances(groups[role])
        for instance in instances:
            data["hosts"] += [host_of(entry, _own_variables(entry)) for entry in instance]
        data["roles"].setdefault(role, {}).update(instances=len(instances), nodes=len(instances[0]))

    processes = _decode_processes(groups[DECODE])
    if processes:
        data["roles"][DECODE]["processes"] = processes
    _add_proxy(data, groups[ROUTER][0])
    return validate(Deployment, data, lambda _key: listed[0].place)


def _groups(listed: Sequence[Listed]) -> dict[str, list[Listed]]:
    """Each role's hosts."""
    groups = {}
    for role, letter in GROUPS.items():
        groups[role] = [entry for entry in listed if letter.lower() in entry.groups]
    if not all(groups.values()) or len(groups[ROUTER]) > 1:
        fix = _("Start from the inventory in the vendor's checkout, or list the hosts one on each line.")
        where = (groups[ROUTER] or listed)[-1].place
        raise InputError(_("the playbook needs hosts in P and D, and one in C"), where=where, fix=fix)
    return groups


def _check_numbers(entry: Listed) -> None:
    """The planner would refuse these too, but it knows no lines."""
    for name in sorted(_READ):
        value = entry.get(name)
        if not value:
            continue
        if name == _CARDS:
            words = value.split(",")
            fix = _("Write card numbers with no spaces, such as 0,1,2,3.")
        else:
            words = [value]
            fix = _("Write a port number. In {{ ... }}, numbers in quotes are joined, not added.")
        if not all(re.fullmatch("[0-9]{1,5}", word) and int(word) <= 65535 for word in words):
            message = _("{value!r} does not fit here").format(value=short(value))
            raise InputError(message, where=entry.where(name), fix=fix)


def _instances(entries: list[Listed]) -> list[list[Listed]]:
    """As the playbook counts them: by host_ip, which is the address of the instance's first node."""
    by_head: dict[str | None, list[Listed]] = {}
    for entry in sorted(entries, key=_ranks):
        by_head.setdefault(entry.get("host_ip"), []).append(entry)
    instances = list(by_head.values())

    for head, *_rest in instances:
        given = head.get("host_ip")
        address = host_of(head).name
        if given != address:
            raise InputError(
                _("it is {given}, but this host is its instance's first").format(given=given or "-"),
                where=head.where("host_ip"),
                fix=_("Set it to {address}, or the proxy will send it nothing.").format(address=address),
            )
    if len(set(map(len, instances))) > 1:
        message = _("the instances of one role differ in their number of hosts")
        raise InputError(message, where=instances[-1][0].where("host_ip"), fix=_("Check each host's host_ip."))
    return instances


def _ranks(entry: Listed) -> list[str]:
    return [(entry.get(rank) or "").zfill(4) for rank in ("kv_rank", "node_rank")]


def _own_variables(entry: Listed) -> dict[str, Any]:
    """Those that pass through to the inventory that pdwizard writes."""
    for name, value in entry.variables.items():
        if is_secret(name, str(value)) or name.endswith("_pass"):
            message = _("this is a secret, and pdwizard copies none")
            raise InputError(message, where=entry.where(name), fix=_("Remove it, and log in with a key."))

    variables: dict[str, Any] = {NAME: entry.name}
    for name, value in entry.variables.items():
        if name in _OURS or (name in _READ and value is None):
            continue
        is_template = isinstance(value, str) and "{{" in value
        if name in _READ or is_template:
            variables[name] = entry.get(name)
        else:
            variables[name] = value
    return variables


def _decode_processes(entries: list[Listed]) -> int | None:
    """One for each card. None if the inventory lists no cards."""
    counts = {len((entry.get(_CARDS) or "").split(",")) for entry in entries}
    if len(counts) > 1:
        message = _("the decode hosts differ in their number of cards")
        raise InputError(message, where=entries[0].where(_CARDS), fix=_("Give each the same."))
    if not entries[0].get(_CARDS):
        return None
    return counts.pop()


def _add_proxy(data: dict[str, Any], proxy: Listed) -> None:
    """The proxy's machine may be a worker too, under another name."""
    proxy_host = host_of(proxy, {NAME: proxy.name})
    proxy_name = {"proxy_" + NAME: proxy.name}
    workers: list[Host] = data["hosts"]
    for index, host in enumerate(workers):
        if host.label == proxy_host.label:
            workers[index] = host.model_copy(update={"vars": host.vars | proxy_name})

    router = data["roles"].setdefault(ROUTER, {})
    router["host"] = proxy_host.model_copy(update={"vars": proxy_name})
    port = proxy.get("node_port")
    if port:
        router.setdefault("flags", {})["proxy-port"] = port
