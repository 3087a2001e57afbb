"""What the simulated device tools print, in the real tools' layouts. Hosts get a copy, so it stands alone."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_PROCESS = "sglang::schedul"  # The kernel keeps 15 characters of a name.
_S5000_MIB = 81920
_NPU_MIB = 65536


class Use(NamedTuple):
    pid: int
    fraction: float
    """Of the card's memory."""
    load: int


def uses_in(folder: Path) -> dict[int, Use]:
    """By card, from the files that `simulated/cards.py` writes. A worker that has ended holds nothing."""
    uses = {}
    for file in folder.iterdir():
        with suppress(OSError):
            if b"launch_server" in Path("/proc", file.name, "cmdline").read_bytes():
                for card, fraction, load in map(str.split, file.read_text().splitlines()):
                    uses[int(card)] = Use(int(file.name), float(fraction), int(load))
    return uses


def _figures(use: Use | None, total_mib: int, idle_mib: int) -> tuple[int, int]:
    """A card's load, and its used memory."""
    if use is None:
        return 0, idle_mib
    return use.load, idle_mib + round(use.fraction * (total_mib - idle_mib))


def mthreads_gmi(count: int = 8, used_mib: int = 0, uses: Mapping[int, Use] = {}) -> str:
    lines = [
        "    mthreads-gmi (simulated)     Driver Version:3.3.5",
        "ID   Name                 |PCIe                |%GPU  Mem",
    ]
    processes = []
    for index in range(count):
        load, used = _figures(uses.get(index), _S5000_MIB, used_mib)
        usage = f"{load}%".ljust(6) + f"{used}MiB({_S5000_MIB}MiB)"
        lines += [
            f"+{'-' * 67}+",
            f"{index:<4} MTT S5000            |00000000:{0x10 + index:02x}:00.0    |{usage}",
        ]
        if index in uses:
            processes.append(f"{index:<4} {uses[index].pid:<13} {_PROCESS:<40} {used - used_mib}MiB")
    return "\n".join([*lines, "", "Processes:", *(processes or ["   No running processes found"]), ""])


def npu_smi(
    count: int = 16, name: str = "910B2C", used_mib: int = 3400, chips_per_card: int = 1, uses: Mapping[int, Use] = {}
) -> str:
    """`count` is of chips. A 910C has two on each card, and numbers them all in a column of its own."""
    rule = f"+{'=' * 17}+{'=' * 15}+{'=' * 46}+"
    heading = "Chip  Phy-ID" if chips_per_card > 1 else "Chip"
    lines = [
        "| npu-smi (simulated)     Version: 25.2.1 |",
        "| NPU   Name      | Health        | Power(W)   Temp(C)     Hugepages-Usage(page) |",
        f"| {heading:<15} | Bus-Id        | AICore(%)  Memory-Usage(MB)  HBM-Usage(MB)   |",
    ]
    processes: dict[int, list[str]] = {card: [] for card in range(count // chips_per_card)}
    for index in range(count):
        card, chip = divmod(index, chips_per_card)
        load, used = _figures(uses.get(index), _NPU_MIB, used_mib)
        usage = f"{load:<10} 0    / 0          {used:<5}/ {_NPU_MIB}"
        number = index if chips_per_card > 1 else ""
        lines += [
            rule,
            f"| {card:<5} {name:<9} | OK            | 90.0       40          0    / 0              |",
            f"| {chip:<5} {number:<9} | 0000:{0x10 + index:02X}:00.0  | {usage} |",
        ]
        if index in uses:
            holder = f"{uses[index].pid:<13} | {_PROCESS:<18} | {used - used_mib:<23}"
            processes[card].append(f"| {card:<7} {chip:<7} | {holder} |")
    lines += [rule, "| NPU     Chip    | Process id    | Process name       | Process memory(MB)      |", rule]
    for card, rows in processes.items():
        lines += rows or [f"| No running processes found in NPU {card} |"]
    return "\n".join([*lines, ""])


def hccn_tool(address: str = "192.0.2.80") -> str:
    """The answers to all four questions at once."""
    return f"link status: UP\nipaddr:{address}\nnet health status: Success\ndev_id:0, tls switch[0]\n"


def hccn_ping(received: int = 3, *, over_hccs: bool = False) -> str:
    """Only its last line, which counts the packets."""
    return f"3 packets transmitted, {received} received, {(3 - received) / 3:.2%} packet{'s' * over_hccs} loss\n"


def ib_write_bw(gbits: float = 388.0, mtu: int = 4096) -> str:
    return (
        f"                    RDMA_Write BW Test (simulated)\n Mtu             : {mtu}[B]\n"
        " #bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]\n"
        f" 1048576    138000           0.00               {gbits:.2f}               0.046253\n"
    )
