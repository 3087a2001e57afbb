"""Hostfiles: a plain list, or an Ansible inventory."""

from functools import partial
from pathlib import Path

from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.preset import DECODE, PREFILL, Preset
from pdwizard.base.validation import Key, dotted
from pdwizard.engines import ENGINES
from pdwizard.files import inventory, strict_yaml
from pdwizard.files.hosts import placed_hosts
from pdwizard.files.inventory import Listed, host_of
from pdwizard.files.io import read_text
from pdwizard.store.locations import FileOrigin


def with_hostfile(deployment: Deployment, path: Path, preset: Preset | None) -> Deployment:
    return read_hostfile(deployment, path, preset).deployment


def read_hostfile(deployment: Deployment, path: Path, preset: Preset | None) -> FileOrigin:
    """Gives the deployment the file's hosts. Some engines also take the layout and the ports from an inventory."""
    text = read_text(path)
    listed = _listed(text, path)
    placed = [(host_of(entry), entry.place) for entry in _in_turn(listed)] or placed_hosts(text, str(path))
    hosts = [host for host, _line in placed]

    if not listed:
        deployment = deployment.model_copy(update={"hosts": hosts})
    elif preset and reads_inventory(preset):
        deployment = ENGINES[preset.engine].from_inventory(deployment, listed)
    else:
        deployment = deployment.model_copy(update={"hosts": _machines(hosts)})

    last_line = placed[-1][1]
    return FileOrigin(deployment, partial(_place, last_line), "", {host.label: line for host, line in placed})


def reads_inventory(preset: Preset) -> bool:
    """Whether its engine takes more than the hosts from an inventory. An unknown engine is the planner's to report."""
    return preset.engine in ENGINES and ENGINES[preset.engine].READS_INVENTORY


def _place(line: str, key: Key) -> str:
    return f"{line}: {dotted(key)}"


def _listed(text: str, path: Path) -> list[Listed]:
    """Nothing for a plain list."""
    form = inventory.form_of(text, str(path))
    if form == "yaml":
        document = strict_yaml.parse(text, path)
        return inventory.yaml_hosts(document.data, str(path), document.at)
    if form == "ini":
        return inventory.ini_hosts(text, str(path))
    return []


def _in_turn(listed: list[Listed]) -> list[Listed]:
    """Prefill, decode, the rest. With no prefill group, a decode group put first would get prefill's place."""
    prefill = {"p", PREFILL}
    decode = {"d", DECODE}
    if not any(entry.groups & prefill for entry in listed):
        return listed
    return sorted(listed, key=lambda entry: (not entry.groups & prefill, not entry.groups & decode))


def _machines(hosts: list[Host]) -> list[Host]:
    """An inventory may list one machine under several names, as a worker and as the proxy. The first user counts."""
    found: dict[str, Host] = {}
    for host in hosts:
        if host.label not in found or not found[host.label].user:
            found[host.label] = host
    return list(found.values())
