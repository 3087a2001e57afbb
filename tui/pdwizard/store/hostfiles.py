"""Hostfiles: a plain list, or an Ansible inventory."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, Preset
from pdwizard.base.secrets import is_secret
from pdwizard.base.spelling import short
from pdwizard.base.validation import Key, dotted, validate
from pdwizard.files import inventory, strict_yaml
from pdwizard.files.hosts import placed_hosts
from pdwizard.files.inventory import Listed
from pdwizard.files.io import read_text
from pdwizard.files.role_groups import role_groups
from pdwizard.store.locations import FileOrigin

# pdwizard writes these into the inventory itself.
_OURS = {"ansible_host", "ansible_user", "ansible_port", "ansible_ssh_common_args", "host_ip", "node_rank", "kv_rank"}
_OURS |= {"global_port_base", "base_api_port", "proxy_port", "port_offset", "role"}
# pdwizard reads these as text. The others keep their types.
_READ = {"api_port", "node_port", "ascend_rt_visible_devices"}


def with_hostfile(deployment: Deployment, path: Path, preset: Preset | None) -> Deployment:
    return read_hostfile(deployment, path, preset).deployment


def read_hostfile(deployment: Deployment, path: Path, preset: Preset | None) -> FileOrigin:
    """For a preset that runs a playbook, an inventory also gives the layout, the names and the ports."""
    text = read_text(path)
    listed = _listed(text, path)
    placed = [(_host(one), one.place) for one in _in_turn(listed)] or placed_hosts(text, str(path))
    if listed and preset and preset.playbook:
        deployment = validate(Deployment, _layout(deployment.model_dump(), listed), lambda _key: listed[0].place)
    else:
        hosts = [host for host, _place in placed]
        deployment = deployment.model_copy(update={"hosts": _machines(hosts) if listed else hosts})
    end = placed[-1][1]
    return FileOrigin(deployment, partial(_place, end), "", {host.label: place for host, place in placed})


def _place(line: str, key: Key) -> str:
    return f"{line}: {dotted(key)}"


def _listed(text: str, path: Path) -> list[Listed]:
    """Nothing for a plain list."""
    if (form := inventory.form_of(text, str(path))) == "yaml":
        document = strict_yaml.parse(text, path)
        return inventory.yaml_hosts(document.data, str(path), document.at)
    return inventory.ini_hosts(text, str(path)) if form == "ini" else []


def _in_turn(listed: list[Listed]) -> list[Listed]:
    """Prefill, decode, the rest. With no prefill group, a decode group put first would get prefill's place."""
    prefill, decode = role_groups(listed)
    if not any(one.groups & prefill for one in listed):
        return listed
    return sorted(listed, key=lambda one: (not one.groups & prefill, not one.groups & decode))


def _machines(hosts: list[Host]) -> list[Host]:
    """An inventory may list one machine under several names, as a worker and as the proxy. The first user counts."""
    found: dict[str, Host] = {}
    for host in hosts:
        if host.label not in found or not found[host.label].user:
            found[host.label] = host
    return list(found.values())


def _host(one: Listed, variables: dict[str, Any] | None = None) -> Host:
    name = one.get("ansible_host") or one.name
    data = validate(Host, name, lambda _key: one.where("ansible_host")).model_dump()
    data |= {key: value for key in ("user", "port") if (value := one.get(f"ansible_{key}"))}

    def place(key: Key) -> str:
        return one.where(str(key[-1]) if key[0] == "vars" else f"ansible_{key[0]}")

    return validate(Host, data | {"vars": variables or {}}, place)


def _check_numbers(one: Listed) -> None:
    """The planner would refuse these too, but it knows no lines."""
    for name in sorted(_READ):
        value, cards = one.get(name), name == "ascend_rt_visible_devices"
        if value and not all(
            re.fullmatch("[0-9]{1,5}", word) and int(word) <= 65535 for word in (value.split(",") if cards else [value])
        ):
            ports = _("Write a port number. In {{ ... }}, numbers in quotes are joined, not added.")
            fix = _("Write card numbers with no spaces, such as 0,1,2,3.") if cards else ports
            raise InputError(
                _("{value!r} does not fit here").format(value=short(value)), where=one.where(name), fix=fix
            )


def _own_variables(one: Listed) -> dict[str, Any]:
    for name in one.variables:
        if is_secret(name, str(one.variables[name])) or name.endswith("_pass"):
            message = _("this is a secret, and pdwizard copies none")
            raise InputError(message, where=one.where(name), fix=_("Remove it, and log in with a key."))
    return {"inventory_hostname": one.name} | {
        name: one.get(name) if name in _READ or "{{" in (value if isinstance(value, str) else "") else value
        for name, value in one.variables.items()
        if name not in _OURS and not (value is None and name in _READ)
    }


def _layout(data: dict[str, Any], listed: list[Listed]) -> dict[str, Any]:
    groups = {letter: [one for one in listed if letter.lower() in one.groups] for letter in "PDC"}
    if not all(groups.values()) or len(groups["C"]) > 1:
        fix = _("Start from the inventory in the vendor's checkout, or list the hosts one on each line.")
        where = (groups["C"] or listed)[-1].place
        raise InputError(_("the playbook needs hosts in P and D, and one in C"), where=where, fix=fix)
    for one in listed:
        _check_numbers(one)
    data["hosts"] = []
    for role, letter in ((PREFILL, "P"), (DECODE, "D")):
        instances = _instances(groups[letter])
        data["hosts"] += [_host(one, _own_variables(one)) for instance in instances for one in instance]
        data["roles"].setdefault(role, {}).update(instances=len(instances), nodes=len(instances[0]))
    counts = {len((one.get("ascend_rt_visible_devices") or "").split(",")) for one in groups["D"]}
    if len(counts) > 1:
        where = groups["D"][0].where("ascend_rt_visible_devices")
        raise InputError(
            _("the decode hosts differ in their number of cards"), where=where, fix=_("Give each the same.")
        )
    if groups["D"][0].get("ascend_rt_visible_devices"):
        data["roles"][DECODE]["processes"] = counts.pop()
    (proxy,) = groups["C"]
    host = _host(proxy, {"inventory_hostname": proxy.name})
    name = {"proxy_inventory_hostname": proxy.name}
    data["hosts"] = [
        one.model_copy(update={"vars": one.vars | name}) if one.label == host.label else one for one in data["hosts"]
    ]
    router = data["roles"].setdefault(ROUTER, {})
    router["host"] = host.model_copy(update={"vars": name})
    if port := proxy.get("node_port"):
        router.setdefault("flags", {})["proxy-port"] = port
    return data


def _instances(hosts: list[Listed]) -> list[list[Listed]]:
    """As the playbook counts them: by host_ip, which is the address of the instance's first node."""
    by_head: dict[str | None, list[Listed]] = {}
    for one in sorted(hosts, key=lambda one: [(one.get(rank) or "").zfill(4) for rank in ("kv_rank", "node_rank")]):
        by_head.setdefault(one.get("host_ip"), []).append(one)
    instances = list(by_head.values())
    for head, *_rest in instances:
        if head.get("host_ip") != _host(head).name:
            raise InputError(
                _("it is {given}, but this host is its instance's first").format(given=head.get("host_ip") or "-"),
                where=head.where("host_ip"),
                fix=_("Set it to {address}, or the proxy will send it nothing.").format(address=_host(head).name),
            )
    if len(set(map(len, instances))) > 1:
        message = _("the instances of one role differ in their number of hosts")
        raise InputError(message, where=instances[-1][0].where("host_ip"), fix=_("Check each host's host_ip."))
    return instances
