"""The output of the tools that test a fabric: pings, perftest, hccl_test, Mooncake's bench, and torch's errors."""

import re
from typing import NamedTuple

from pdwizard.parsers import npu_smi

_PING = re.compile(r"(\d{1,9}) packets transmitted, (\d{1,9}) received")
_PERFTEST = re.compile(r"BW average\[(Gb|Mi?B)/sec\].*\n\s*\d+\s+\d+\s+[\d.]+\s+(\d+\.\d+)")
_HCCL_ROW = re.compile(r"^ *(\d{1,15}) *\| *[\d.]+ *\| *(\d+\.\d+) *\| *(\w+)", re.MULTILINE)
_COLLECTIVE_FAULTS = {
    "no-interface": r"Unable to find address for",
    "loopback": r"remote=\[(127\.|::1\])",
    "wrong-sum": r"WrongSum",
    "store": r"clients joined|DistNetworkError|DistStoreError",
    "mesh": r"connectFullMesh|EI0006",
    "stall": r"Timed out waiting \d+ms for (recv|send)",
}
_RDMA_FAULTS = {
    "no-device": r"Did not detect devices|Unable to find the Infiniband|Failed to get IB devices",
    "no-answer": r"retry counter exceeded|Failed status 12\b",
    "no-server": r"Couldn't connect to",
}


class Ping(NamedTuple):
    sent: int
    received: int


class Bandwidth(NamedTuple):
    bits_per_second: float
    mtu: int | None


def ping(text: str) -> Ping | None:
    """By the counts: `-hccs_ping` exits with 0 whatever is lost, and `100.00%` contains `0.00%`."""
    if counts := _PING.search(text):
        return Ping(int(counts[1]), int(counts[2]))
    return None


def vnic_address(text: str) -> str | None:
    return npu_smi.labelled(text).get("vnic ipaddr")


def bandwidth(text: str) -> Bandwidth | None:
    """Of `ib_write_bw` or `hccn_tool -roce_test`. Their MB is a MiB."""
    row = _PERFTEST.search(text)
    if row is None:
        return None
    mtu = re.search(r"Mtu\s*:\s*(\d{1,9})", text)
    return Bandwidth(float(row[2]) * (1e9 if row[1] == "Gb" else 8 * 2**20), int(mtu[1]) if mtu else None)


def rdma_faults(text: str) -> list[str]:
    return [fault for fault, pattern in _RDMA_FAULTS.items() if re.search(pattern, text)]


def collective_faults(text: str) -> list[str]:
    """Those that say most about the cause come first."""
    return [fault for fault, pattern in _COLLECTIVE_FAULTS.items() if re.search(pattern, text)]


def mtlinks_are_up(text: str) -> bool | None:
    """The vendor publishes no layout, only that every link must say UP, and what it says with none configured."""
    if re.search(r"\bDOWN\b|not available on target device", text):
        return False
    if re.search(r"\bUP\b", text):
        return True
    return None


def summary(text: str) -> dict[str, str]:
    """Whatever a saved output of these tools says, by name."""
    labelled = npu_smi.labelled(text)
    counts, stream = ping(text), bandwidth(text)
    mooncake = re.search(r"Test completed: .* throughput ([\d.]+ \S+)", text)
    too_long = re.search(r"message too long, mtu=(\d+)", text)
    pod = "Super Pod ID" in labelled and f"{labelled['Super Pod ID']}, Server Index {labelled.get('Server Index', '?')}"
    found = {
        "ping": counts and f"{counts.received}/{counts.sent} received",
        "local MTU": too_long and too_long[1],
        "bandwidth": stream and f"{stream.bits_per_second / 1e9:.1f} Gbit/s",
        "RDMA MTU": stream and stream.mtu and str(stream.mtu),
        "RDMA faults": ", ".join(rdma_faults(text)),
        "all_reduce": _hccl_test(text),
        "collective faults": ", ".join(collective_faults(text)),
        "Mooncake": mooncake and mooncake[1],
        "vnic": " ".join(filter(None, [labelled.get("vnic link status", "").lower(), vnic_address(text)])),
        "PFC priorities": _pfc(text),
        "RoCE errors": _roce_errors(text),
        "Super Pod ID": pod,
    }
    return {name: value for name, value in found.items() if isinstance(value, str) and value}


def _hccl_test(text: str) -> str:
    rows = _HCCL_ROW.findall(text)
    if failed := [size for size, _rate, result in rows if result == "failed"]:
        return f"wrong result at {failed[0]} B"
    if rows:
        size, rate, _result = max(rows, key=lambda row: int(row[0]))
        return f"{float(rate):.1f} GB/s at {size} B"
    return ""


def _pfc(text: str) -> str:
    table = re.search(r"^priority +([\d ]+)\nenabled +([01 ]+)", text, re.MULTILINE)
    if table is None:
        return ""
    switches = zip(table[1].split(), table[2].split(), strict=False)
    return ",".join(priority for priority, switch in switches if switch == "1") or "none"


def _roce_errors(text: str) -> str:
    counts = re.findall(r"^roce_[rt]x_err_pkt_num: *(\d{1,20})", text, re.MULTILINE)
    return str(sum(map(int, counts))) if counts else ""
