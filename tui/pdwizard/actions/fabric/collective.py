"""A small all_reduce for each instance, as its launch would make it. One that fails is narrowed down."""

import time
from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from pdwizard.actions.fabric.pairs import Pair, instances_of
from pdwizard.actions.fabric.testbed import Testbed, in_rounds, last_words, together
from pdwizard.actions.hosts.fleet import each
from pdwizard.base.deployment import Host, bracketed
from pdwizard.base.errors import HostError
from pdwizard.base.fabric import End, Trial
from pdwizard.base.facts import Output
from pdwizard.base.findings import failures
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process, by_host
from pdwizard.checks.fabric import judge
from pdwizard.onhost import ranks
from pdwizard.onhost.rank import LARGE_BYTES, STEPS
from pdwizard.parsers.fabric_tools import collective_faults
from pdwizard.render.agent import source_of

R = TypeVar("R")
CHECK = "fabric-all-reduce"
_BACKENDS = {"CANN": ("hccl", "npu"), "MUSA": ("mccl", "musa"), None: ("gloo", "")}
_GRACE_SECONDS = 1
_ALL_PAIRS_UP_TO = 4
_FAULTS = {
    "no-interface": "reduce-interface",
    "loopback": "reduce-interface",
    "wrong-sum": "reduce-sum",
    "store": "reduce-store",
}
Instance = dict[Host, list[Process]]


class _Rank(NamedTuple):
    end: End
    step: str
    has_ended: bool
    text: str


def backend_of(plan: Plan) -> str:
    return _BACKENDS[plan.hardware.toolkit][0]


def deadline_of(plan: Plan) -> int:
    """HCCL takes no less than 120 s to give up, and 20 more to say why."""
    return 150 if plan.hardware.toolkit else 20


def reducing(plan: Plan) -> list[Instance]:
    """The instances that have several ranks of torch."""
    instances = [by_host(instance) for instance in instances_of(plan) if not instance[0].needs.gguf]
    return [one for one in instances if len(one) > 1 or sum(len(process.cards) for process in _processes(one)) > 1]


def _processes(instance: Instance) -> list[Process]:
    return [process for processes in instance.values() for process in processes]


class Collectives:
    def __init__(self, testbed: Testbed, earlier: Sequence[Trial]) -> None:
        """`earlier` trials may already explain a failure, and say how long a slow link needs."""
        self._testbed, self._plan, self._earlier = testbed, testbed.plan, earlier
        slowest = min(filter(None, (trial.bits_per_second for trial in earlier)), default=float("inf"))
        self._seconds = deadline_of(self._plan) + min(4 * 8 * LARGE_BYTES / slowest, 60)

    def run(self, spared: Collection[Host]) -> list[Trial]:
        """Instances that share a host take turns."""
        waiting = [one for one in reducing(self._plan) if one.keys() <= self._testbed.members.keys() - set(spared)]
        trials = []
        while waiting:
            wave: list[Instance] = []
            for instance in waiting:
                if not any(instance.keys() & other.keys() for other in wave):
                    wave.append(instance)
            trials += together(CHECK, wave, self._of_instance)
            list(each([processes[0] for one in wave for processes in one.values()], self._testbed.dismiss))
            waiting = [instance for instance in waiting if instance not in wave]
        return trials

    def _of_instance(self, instance: Instance) -> list[Trial]:
        hosts = list(instance)
        states = self._reduce(instance, hosts)
        if own := _own_faults(states):
            return own
        fault, evidence = _fault_of(states)
        blamed = self._already_blamed(hosts) if fault else []
        if fault and len(hosts) > 1 and not blamed and (narrowed := self._narrowed(instance)):
            return narrowed
        return [Trial.alone(CHECK, label, fault, evidence) for label in blamed or [host.label for host in hosts]]

    def _already_blamed(self, hosts: list[Host]) -> list[str]:
        labels = [host.label for host in hosts]
        within = [trial for trial in self._earlier if trial.hosts <= set(labels)]
        return list(dict.fromkeys(finding.host for finding in failures(judge(labels, within).findings)))

    def _narrowed(self, instance: Instance) -> list[Trial]:
        """Each host alone, and then pairs of those that pass. Empty if only the whole fails."""

        def alone(host: Host) -> list[Trial]:
            return [Trial.alone(CHECK, host.label, *_fault_of(self._reduce(instance, [host])))]

        def paired(pair: Pair) -> list[Trial]:
            fault, evidence = _fault_of(self._reduce(instance, list(pair[:2])))
            return [Trial(CHECK, End(pair.one.label), End(pair.other.label), fault, evidence)]

        hosts = list(instance)
        trials = together(CHECK, hosts, alone)
        if not any(trial.fault for trial in trials):
            ring = zip(hosts, [*hosts[1:], hosts[0]], strict=True)
            couples = combinations(hosts, 2) if len(hosts) <= _ALL_PAIRS_UP_TO else ring
            trials = in_rounds(CHECK, [Pair(one, other, "ranks") for one, other in couples], paired)
        return trials if any(trial.fault for trial in trials) else []

    def _reduce(self, instance: Instance, hosts: list[Host]) -> list[_Rank]:
        agents = _on_all(hosts, lambda host: self._testbed.launch_agent(instance[host][0]))
        cards = {host: [card for process in instance[host] for card in process.cards] for host in hosts}
        ends = {host: [End(host.label, str(card)) for card in cards[host]] or [End(host.label)] for host in hosts}

        def load(host: Host) -> list[dict[str, Any]]:
            return agents[host].call(ranks.load, source_of("rank"), *self._jobs(instance[host]), self._seconds)

        def reduce(host: Host) -> list[dict[str, Any]]:
            first_rank = sum(len(ends[before]) for before in hosts[: hosts.index(host)])
            found = agents[host].call(ranks.reduce, url, first_rank, sum(map(len, ends.values())), self._seconds)
            if any(state["has_ended"] for state in found):  # The others would wait for it until the deadline.
                time.sleep(_GRACE_SECONDS)
                _on_all(hosts, lambda other: agents[other].call(ranks.stop))
            return found

        states = _on_all(hosts, load)
        if all(state["step"] == "card" for host in hosts for state in states[host]):
            wanted = instance[next(iter(instance))][0].listener_for("ranks").port if len(hosts) > 1 else 0
            address = bracketed(hosts[0].fabric) if len(hosts) > 1 else "127.0.0.1"
            url = f"tcp://{address}:{agents[hosts[0]].call(ranks.free_port, wanted)}"
            states = _on_all(hosts, reduce)
        _on_all(hosts, lambda host: agents[host].call(ranks.stop))
        return [_Rank(end, **state) for host in hosts for end, state in zip(ends[host], states[host], strict=True)]

    def _jobs(self, processes: list[Process]) -> tuple[list[dict[str, Any]], dict[str, str]]:
        """One for each card, with the variables that they need beyond the first process's."""
        hardware = self._plan.hardware
        backend, device = _BACKENDS[hardware.toolkit]
        cards = [card for process in processes for card in self._plan.seen_cards(process)]
        variables = {"HCCL_CONNECT_TIMEOUT": "120"} if backend == "hccl" else {}
        if hardware.cards and hardware.cards.visible_variable in processes[0].variables:
            variables[hardware.cards.visible_variable] = ",".join(map(str, sorted(cards)))
            cards = [sorted(cards).index(card) for card in cards]
        job = {"plugin": hardware.torch_plugin, "device": device, "backend": backend}
        return [job | {"card": card} for card in cards or [0]], variables


def _on_all(hosts: list[Host], work: Callable[[Host], R]) -> dict[Host, R]:
    results = {}
    for host, outcome in list(each(hosts, work)):
        if isinstance(outcome, HostError):
            raise outcome
        results[host] = outcome
    return results


def _said(rank: _Rank) -> str:
    if not rank.has_ended:
        return _("It was still waiting at the deadline.")
    return last_words(Output(1, rank.text), 1)


def _own_faults(states: list[_Rank]) -> list[Trial]:
    """Those that a rank had before it needed any other."""
    for step, fault in (("", "untried"), ("loaded", "reduce-card")):
        if stuck := [rank for rank in states if rank.step == step]:
            return [Trial(CHECK, rank.end, rank.end, fault, _said(rank)) for rank in stuck]
    lost = [rank for rank in states if "no-interface" in collective_faults(rank.text)]
    return [Trial.alone(CHECK, rank.end.host, "reduce-interface", _said(rank)) for rank in lost]


def _fault_of(states: list[_Rank]) -> tuple[str, str]:
    """The fault, if there is one, and its evidence."""
    if own := _own_faults(states):
        return own[0].fault, own[0].evidence
    failed = [rank for rank in states if rank.step != STEPS[-1]]
    if not failed:
        return "", ""
    for sign, fault in _FAULTS.items():
        for rank in failed:
            if sign in collective_faults(rank.text):
                return fault, f"{rank.end.host}: {_said(rank)}"
    rank = min(failed, key=lambda rank: (not rank.has_ended, not collective_faults(rank.text)))
    fault = "reduce-large" if all(one.step == "small" for one in failed) else "reduce-mesh"
    return fault, f"{rank.end.host}: {_said(rank)}"
