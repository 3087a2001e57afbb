"""The inventory that the playbook reads: groups P, D and C, with each host's ranks and ports."""

from collections.abc import Sequence
from typing import Any

import yaml

from pdwizard.base.plan import Process, Slot
from pdwizard.base.preset import DECODE, PREFILL, ROUTER

GROUPS = {PREFILL: "P", DECODE: "D", ROUTER: "C"}
PORT_FLAGS = {"global-port-base": 8000, "base-api-port": 9000, "proxy-port": 7000}
NAME = "inventory_hostname"
_OFFSETS, _INSTANCES_APART, _CHIPS = {"P": 0, "D": 100}, 10, 16

# The vendor's own expressions, so that the two inventories compare equal before templating too.
_FLAT_PREFILL = ("global_port_base + port_offset.P + kv_rank", "base_api_port + port_offset.P + kv_rank")
_PREFILL = (
    "global_port_base + port_offset.P + kv_rank * 10",
    "base_api_port + port_offset.P + kv_rank *10 + node_rank",
)
_DECODE = ("global_port_base + port_offset.D", "base_api_port + port_offset.D + node_rank")


def name_of(slot: Slot) -> str:
    if slot.role == ROUTER:
        return str(slot.host.vars.get("proxy_" + NAME) or "c0")
    return str(slot.host.vars.get(NAME) or f"{GROUPS[slot.role].lower()}{slot.instance * slot.nodes + slot.rank}")


def devices(slot: Slot) -> str:
    given = slot.host.vars.get("ascend_rt_visible_devices")
    return ",".join(map(str, range(slot.processes or _CHIPS))) if given in (None, "") else str(given)


def port_offsets(slot: Slot) -> tuple[int, int]:
    """How far its node port and its first API port lie above their bases."""
    offset = _OFFSETS[GROUPS[slot.role]] + slot.instance * _INSTANCES_APART
    return offset, offset + slot.rank


def _variables(slot: Slot, *, flat: bool) -> dict[str, Any]:
    host = slot.host
    found: dict[str, Any] = {"ansible_host": host.fabric, "node_rank": slot.rank}
    if slot.role == ROUTER:
        found |= {"node_port": "{{ proxy_port + node_rank }}"} | ({} if flat else {"host_ip": host.fabric})
        found |= {"role": "C"} | {name: value for name, value in host.vars.items() if name.startswith("ansible_")}
    else:
        ports = _DECODE if slot.role == DECODE else _FLAT_PREFILL if flat else _PREFILL
        found |= {"kv_rank": slot.instance} if slot.role == PREFILL else {}
        found |= {name: "{{ " + formula + " }}" for name, formula in zip(("node_port", "api_port"), ports, strict=True)}
        found["host_ip"] = slot.head.fabric
        found |= {name: value for name, value in host.vars.items() if not name.endswith(NAME)}
        found["ascend_rt_visible_devices"] = devices(slot)  # The playbook splits it, so even one card is text.
    return found | ({"ansible_user": host.user} if host.user != "root" else {})


def inventory_text(processes: Sequence[Process], *, flat: bool) -> str:
    """`flat` is the two-machine form. Every larger layout puts each instance in a group of its own."""
    groups: dict[str, Any] = {}
    for slot in (process.slot for process in processes if process.slot.local == 0):
        group = groups.setdefault(letter := GROUPS[slot.role], {})
        if not flat and slot.role != ROUTER:
            group = group.setdefault("children", {}).setdefault(f"{letter}{slot.instance}", {})
        group.setdefault("hosts", {})[name_of(slot)] = _variables(slot, flat=flat)
    ports = {
        name.replace("-", "_"): int(next((one.flag(name) for one in processes if one.has(name)), default))
        for name, default in PORT_FLAGS.items()
    }
    # connection.yml overrides the SSH arguments, so that host keys are checked.
    shared = {"ansible_user": "root", "ansible_ssh_common_args": "-o StrictHostKeyChecking=no"}
    everything = {"all": {"vars": shared | ports | {"port_offset": _OFFSETS}, "children": groups}}
    return yaml.safe_dump(everything, sort_keys=False, width=1000)
