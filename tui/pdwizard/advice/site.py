"""Suggests hardware, NIC, interpreter and model folder from what a scan found."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from pdwizard.base.deployment import Host, is_loopback
from pdwizard.base.facts import Device, Facts
from pdwizard.base.preset import Hardware, Recipe
from pdwizard.base.survey import Survey
from pdwizard.engines import engine_named

_VIRTUAL = ("lo", "docker", "veth", "virbr", "br-", "flannel", "cni")
_CONTROL_MBPS = 25_000


def hardware_of(profiles: Iterable[Hardware], devices: Sequence[Device], pci_id: str) -> str | None:
    """By the chips' name or PCI id. Their number proves nothing: a 910B2C host has 16, as a 910C host has."""
    for profile in profiles:
        if cards := profile.cards:
            named = devices and all(re.fullmatch(cards.chips, device.name) for device in devices)
            if named or pci_id == cards.pci_id:
                return profile.id
    return None


def nic_of(host: Host, facts: Facts) -> str | None:
    """The one that holds the fabric address; else Moore Threads' rule: up, real, with IPv4, not RDMA, 25G or more."""
    if is_loopback(host.fabric) and not host.is_local:
        return "lo"
    rdma = {device.netdev for device in facts.rdma.values()}
    usable = {name: nic for name, nic in (facts.nics or {}).items() if nic.state != "down" and nic.addresses}

    def rank(name: str) -> tuple[bool, ...]:
        nic = usable[name]
        holds = any(str(held.ip) in facts.fabric_addresses for held in nic.addresses)
        has_ipv4 = any(held.version == 4 for held in nic.addresses)
        return (
            holds and name != "lo",
            not name.startswith(_VIRTUAL),
            has_ipv4,
            name not in rdma,
            (nic.speed_mbps or 0) >= _CONTROL_MBPS,
        )

    return max(usable, key=rank, default=None)


def _on_all(choices: Sequence[Sequence[str]]) -> list[str]:
    return [one for one in choices[0] if all(one in others for others in choices)] if choices else []


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def answers_for(recipe: Recipe, surveys: Sequence[Survey]) -> dict[str, str]:
    """Answers for the Hosts step. Only what holds on every host is suggested."""
    preset = recipe.preset
    if not surveys or any(not (one.devices or one.pythons or one.nic) for one in surveys):
        return {}
    engine = engine_named(preset.engine)
    modules, gguf = set(engine.MODULES), preset.model_path.endswith(".gguf")
    folders = [path for path in _on_all([one.model_folders for one in surveys]) if path.endswith(".gguf") == gguf]

    def named_like(path: str | None) -> list[str]:
        return [one for one in folders if path and plain(PurePosixPath(one).name) == plain(PurePosixPath(path).name)]

    alike = [one for one in folders if plain(preset.model) in plain(one) and not re.search("eagle|draft", one.lower())]
    found = {
        "model_path": named_like(preset.model_path) or alike or (folders if gguf else []),
        "draft_path": named_like(preset.draft_path),
        "python": _on_all(
            [[python.executable for python in one.pythons if python.modules & modules] for one in surveys]
        ),
        # One host needs no fabric, so a preset that keeps to lo stays there.
        "nic": _on_all([[one.nic] if one.nic else [] for one in surveys])
        if len(surveys) > 1 or recipe.nic != "lo"
        else [],
    }
    return {key: choices[0] for key, choices in found.items() if choices}
