"""Version files, and the vendors' network tools."""

import re

from pdwizard.base.facts import Device, NpuLink
from pdwizard.parsers import fabric_tools, mthreads_gmi, npu_smi

_VERSIONS = (
    ("CANN", r"package_name=Ascend-cann-toolkit\s+(?:\w+=.*\s+)*?version=(\S+)"),
    ("CANN", r"toolkit_running_version=\[[^]:]*:([^]]+)\]"),
    ("MUSA", r'musa_toolkits"?\s*:\s*\{[^}]*?"version"\s*:\s*"([^"]+)"'),
    ("driver", r"^Version=(\S+)"),
    ("driver", r'Driver Version"?\s*:\s*"?([\w.-]+)'),
    ("driver", r"Software Version\s*:\s*(\S+)"),
    ("driver", r"npu-smi \S+\s+Version: ([\w.]+)"),
    ("firmware", r"Firmware Version\s*:\s*(\d\S*)"),
)


def devices(text: str) -> tuple[Device, ...]:
    return npu_smi.parse(text) or mthreads_gmi.parse(text)


def versions(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, pattern in _VERSIONS:
        if version := re.search(pattern, text, re.MULTILINE):
            found.setdefault(name, version[1])
    return found


def pci_id(text: str) -> str:
    return npu_smi.labelled(text).get("PCI Device ID", "").lower()


def tls_switches(text: str) -> dict[int, bool]:
    return {int(chip): on == "1" for chip, on in re.findall(r"(?:dev_id:|device )\s*(\d+), tls switch\[(\d)\]", text)}


def npu_link(text: str) -> NpuLink:
    """The answers of `hccn_tool` for one chip."""

    def value(label: str) -> str | None:
        return found[1] if (found := re.search(rf"^\s*{label}\s*:\s*(.*\S)", text, re.MULTILINE)) else None

    link = value("link status")
    return NpuLink(
        up=None if link is None else link.upper() == "UP",
        address=value("ipaddr"),
        has_no_address="no ip was preset" in text,
        health=value("net health status"),
        tls=next(iter(tls_switches(text).values()), None),
    )


def netdevs(text: str) -> dict[str, tuple[str, bool]]:
    """`ibdev2netdev`: each RDMA device's interface, and whether it is up."""
    rows = re.findall(r"^\s*(\S+) port \d+ ==> (\S+) \((\w+)\)", text, re.MULTILINE)
    return {device: (netdev, state.lower() == "up") for device, netdev, state in rows}


def network(text: str) -> dict[str, str]:
    """Whatever a saved `hccn_tool`, `ibdev2netdev`, RDMA sysfs or fabric test output says, by name."""
    link = npu_link(text)
    port = re.search(r"^\d: (\w+)\n(?:.*\n)?([\d.]+ Gb)/sec", text, re.MULTILINE)
    found = {
        "link": {True: "up", False: "down", None: None}[link.up],
        "address": "none" if link.has_no_address else link.address,
        "health": link.health,
        "tls": "no certificate" if "No certificate found" in text else None,
        "rdma": port and f"{port[2]} {'up' if port[1] == 'ACTIVE' else 'down'}",
        **{f"tls {chip}": "on" if on else "off" for chip, on in tls_switches(text).items()},
        **{device: f"{netdev} {'up' if up else 'down'}" for device, (netdev, up) in netdevs(text).items()},
    }
    return {name: value for name, value in found.items() if value} | fabric_tools.summary(text)


def is_tool_error(text: str) -> bool:
    return bool(
        re.search(r"dcmi|DrvMng|(npu-smi|mthreads-gmi):? .*(error|not found|failed)|^Error: ", text, re.MULTILINE)
    )
