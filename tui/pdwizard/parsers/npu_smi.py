"""`npu-smi`, read by its cells and labels: column widths change from driver to driver."""

import re
from dataclasses import replace

from pdwizard.base.facts import Device, Holder

_USAGE = re.compile(r"(\d{1,9}(?:\.\d+)?|N/?A)\s*/\s*(\d{1,9}(?:\.\d+)?|N/?A)")


def parse(text: str) -> tuple[Device, ...]:
    return _table(text) or _mapping(text) or _chip(text)


def labelled(text: str) -> dict[str, str]:
    """The `Label : value` lines of `npu-smi info -t`."""
    return dict(re.findall(r"^\s*(\w[\w ]*?)\s*:\s*(\S.*?)\s*$", text, re.MULTILINE))


def _table(text: str) -> tuple[Device, ...]:
    devices: dict[tuple[str, str], Device] = {}
    upper: list[str] | None = None  # A chip takes two rows.
    in_processes = False
    scale = 1024 if re.search(r"Usage\(Gi?B\)", text) else 1
    for line in text.splitlines():
        if not line.lstrip().startswith("|"):
            continue
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        if any(cell.lower().startswith("process id") for cell in cells):
            in_processes = True
        elif in_processes:
            npu, chip = [*cells[0].split(), "0", "0"][:2]
            if (device := devices.get((npu, chip))) and len(cells) > 2 and cells[1].isdecimal():
                devices[npu, chip] = replace(device, holders=(*device.holders, Holder(int(cells[1]), cells[2])))
        elif len(cells) > 2:
            names = " ".join(cells[:-2]).split()
            if len(names) > 1 and names[0].isdecimal() and not names[1].isdecimal():
                upper = [names[0], " ".join(names[1:]), cells[-2]]
            elif upper:
                # The last pair is HBM, where the chip has any.
                usages = [pair for pair in _USAGE.findall(cells[-1]) if pair[1] != "0"] or [("NA", "NA")]
                used, total = (None if "A" in size else round(float(size) * scale) for size in usages[-1])
                npu, name, health = upper
                number = names[1] if len(names) > 1 and names[1].isdecimal() else npu
                load = re.match(r"(\d{1,3}) +\S+\s*/", cells[-1])
                device = Device(int(number), name, total, used, health, load_percent=int(load[1]) if load else None)
                devices[npu, names[0] if names else "0"] = device
                upper = None
    return tuple(devices.values())


def _mapping(text: str) -> tuple[Device, ...]:
    """`npu-smi info -m`. The rows of management chips have no logic id."""
    rows = re.findall(r"^\s*\d+[ \t]+\d+[ \t]+(\d+)[ \t]+(?:(\d+)[ \t]+)?(?:Ascend )?(\S+)\s*$", text, re.MULTILINE)
    return tuple(Device(int(physical or logical), name) for logical, physical, name in rows if "Logic ID" in text)


def _chip(text: str) -> tuple[Device, ...]:
    """`npu-smi info -t board -i N -c M`."""
    fields = labelled(text)
    number = fields.get("NPU ID", "")
    if "Chip Name" not in fields or not number.isdecimal():
        return ()
    model = fields.get("NPU Name", "")
    return (Device(int(number), fields["Chip Name"] + (f"_{model}" if model.isdecimal() else "")),)
