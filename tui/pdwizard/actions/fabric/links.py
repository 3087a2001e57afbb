"""Between hosts: a connection, full packets and a stream, to each address that the plan will use."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pdwizard.actions.fabric.pairs import Pair, rounds
from pdwizard.actions.fabric.testbed import Testbed, in_rounds, together
from pdwizard.actions.hosts.agent import Refused
from pdwizard.base.deployment import Host
from pdwizard.base.fabric import End, Trial, Use
from pdwizard.base.i18n import _
from pdwizard.base.wording import speed
from pdwizard.checks.fabric.blame import least_tcp_speed, usual_speed
from pdwizard.checks.network import named_interfaces
from pdwizard.onhost import links

STREAM_SECONDS = 0.5
_ROUNDS_AT_ONCE = 8
"""Of the tests that are no load."""
_RETESTS = 2


class Way(NamedTuple):
    source: Host
    target: Host
    use: Use
    address: str
    interface: str = ""
    """The setting that leads to this address, where it is not the fabric address."""


class Links:
    def __init__(self, testbed: Testbed, pairs: Sequence[Pair]) -> None:
        self._testbed, self._pairs = testbed, pairs
        self._token = secrets.token_hex(16)
        self._addresses: dict[Host, dict[str, str]] = {}
        """What each host listens on, each with its `Way.interface`."""
        self._ports: dict[tuple[Host, str], int] = {}
        self._open: set[Way] = set()

    def reach(self) -> list[Trial]:
        hosts = list(dict.fromkeys(host for pair in self._pairs for host in pair[:2]))
        trials = together("fabric-reach", hosts, self._listen)
        turns = rounds(self._pairs)
        for start in range(0, len(turns), _ROUNDS_AT_ONCE):
            pairs = [pair for turn in turns[start : start + _ROUNDS_AT_ONCE] for pair in turn]
            trials += together("fabric-reach", [way for pair in pairs for way in self._ways(pair)], self._try)
        return trials

    def _listen(self, host: Host) -> Iterator[Trial]:
        agent, facts = self._testbed.agent(host), self._testbed.members[host].facts
        addresses = self._addresses[host] = {host.fabric: ""}
        for process in self._testbed.plan.on(host):
            for setting, address, fault in named_interfaces(process, facts):
                if fault:
                    yield Trial.alone("fabric-interface", host.label, "interface", f"{setting}: {fault}")
                elif address in (host.fabric, *facts.fabric_addresses):
                    yield Trial.alone("fabric-interface", host.label)
                else:
                    addresses.setdefault(address, setting)
        for address in addresses:
            try:
                self._ports[host, address] = agent.call(links.listen, address, self._token)
            except Refused as refusal:
                evidence = _("It cannot listen on {address}: {reason}").format(address=address, reason=refusal.detail)
                yield Trial.alone("fabric-reach", host.label, "untried", evidence)

    def _ways(self, pair: Pair) -> Iterator[Way]:
        for source, target in (pair[:2], pair[1::-1]):
            for address, interface in self._addresses.get(target, {}).items():
                is_used = not interface or pair.use == "ranks"
                if is_used and source in self._addresses and (target, address) in self._ports:
                    yield Way(source, target, pair.use, address, interface)

    def _measure(self, way: Way, seconds: float) -> dict[str, Any]:
        port = self._ports[way.target, way.address]
        return self._testbed.agent(way.source).call(links.measure, way.address, port, self._token, seconds)

    def _try(self, way: Way) -> Iterator[Trial]:
        found = self._measure(way, 0)
        if "mtu" not in found:
            yield self._refusal(way, _(found["error"]))
            return
        yield _trial("fabric-interface" if way.interface else "fabric-reach", way)
        yield _trial("fabric-mtu", way, *_packets(found))
        if found.get("carries_bursts"):
            self._open.add(way)

    def _refusal(self, way: Way, reason: str) -> Trial:
        """A port that a firewall is likely to pass tells it from a missing route. A refusal is an answer too."""
        ssh_ports = self._testbed.agent(way.target).call(links.ssh_ports)  # Raises if our own listener is gone.
        evidence = _("{address} port {port}: {reason}")
        evidence = evidence.format(address=way.address, port=self._ports[way.target, way.address], reason=reason)
        if way.interface:
            return _trial("fabric-interface", way, "interface", f"{way.interface}: {evidence}")
        plan = self._testbed.plan
        head = next(process for process in plan.processes if process.id == plan.on(way.target)[0].slot.head_id)
        for port in [head.listener_for("ranks").port, *ssh_ports]:
            answer = self._testbed.agent(way.source).call(links.knock, way.address, port)
            if answer != reason and answer in ("", "Connection refused"):
                return _trial("fabric-reach", way, "firewall", evidence + _("; port {port} answers").format(port=port))
        return _trial("fabric-reach", way, "unreachable", evidence)

    def speeds(self, pairs: Sequence[Pair]) -> list[Trial]:
        """A link that seems slow, or whose stream breaks, is tried again, and its best figure counts."""
        figures: dict[Way, float] = {}
        errors: dict[Way, str] = {}

        def stream(pair: Pair) -> list[Trial]:
            for way in filter(self._open.__contains__, self._ways(pair)):
                found = self._measure(way, STREAM_SECONDS)
                if "bits_per_second" in found:
                    figures[way] = max(figures.get(way, 0), found["bits_per_second"])
                else:
                    errors[way] = found["error"]
            return []

        def is_in_doubt(way: Way) -> bool:
            if way in figures:
                return figures[way] < least
            return way in errors

        trials = in_rounds("fabric-speed", pairs, stream)
        first_speeds = list(figures.values()) or [0.0]
        least = least_tcp_speed(first_speeds)
        usual = usual_speed(first_speeds)
        for _retest in range(_RETESTS):
            doubtful = [pair for pair in pairs if any(map(is_in_doubt, self._ways(pair)))]
            trials += in_rounds("fabric-speed", doubtful, stream)
        for way in (way for pair in pairs for way in self._ways(pair)):
            if way in figures:
                evidence = _("{speed}, where {usual} is usual").format(speed=speed(figures[way]), usual=speed(usual))
                trial = _trial("fabric-speed", way, "slow" if figures[way] < least else "", evidence)
                trials.append(replace(trial, bits_per_second=figures[way]))
            elif way in errors:
                evidence = _("the stream broke: {reason}").format(reason=_(errors[way]))
                trials.append(_trial("fabric-speed", way, "broken", evidence))
        return trials


def _trial(check: str, way: Way, fault: str = "", evidence: str = "") -> Trial:
    return Trial(check, End(way.source.label), End(way.target.label), fault, evidence, way.use)


def _packets(found: dict[str, Any]) -> tuple[str, str]:
    """The fault, if there is one, and its evidence."""
    mtu = min(found["mtu"], found["their_mtu"])
    if found.get("largest"):
        evidence = _("the MTU is {mtu}, and the largest packet that arrives has {largest} bytes")
        return "black-hole", evidence.format(mtu=mtu, largest=found["largest"])
    if not found.get("carries_bursts"):
        return "black-hole", _("the MTU is {mtu}; a connection is made, but 64 KiB does not arrive").format(mtu=mtu)
    if found["mtu"] != found["their_mtu"]:
        return "mtu-differs", f"MTU {found['mtu']} → {found['their_mtu']}"
    return "", ""
