"""Between MTT cards: MTLink within a host, and `ib_write_bw` between the hosts' RDMA devices."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pdwizard.actions.fabric.pairs import Pair, counterparts
from pdwizard.actions.fabric.testbed import Testbed, in_rounds, last_words, together
from pdwizard.actions.hosts.agent import Agent
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.fabric import End, Trial
from pdwizard.base.i18n import _
from pdwizard.base.wording import speed
from pdwizard.checks.fabric.blame import usual_speed
from pdwizard.checks.rdma import found_at_launch
from pdwizard.onhost import ranks
from pdwizard.parsers import fabric_tools

WRITE_SECONDS = 5
_CHECK = "fabric-rdma"
_TOOL = "ib_write_bw"
_LIMIT_SECONDS = 25
_CALLS = 10


def mtlink(testbed: Testbed) -> list[Trial]:
    def ask(host: Host) -> Iterator[Trial]:
        output = testbed.agent(host).run(_LIMIT_SECONDS, "mthreads-gmi", "mtlink", "-s")
        fault = {True: "", False: "mtlink", None: "untried"}[fabric_tools.mtlinks_are_up(output.text)]
        down = "\n".join(line for line in output.text.splitlines() if "DOWN" in line)
        yield Trial.alone("fabric-mtlink", host.label, fault, last_words(replace(output, text=down or output.text), 6))

    hosts = [host for host in testbed.members if any(len(process.cards) > 1 for process in testbed.plan.on(host))]
    return together("fabric-mtlink", hosts, ask)


class RdmaWrites:
    def __init__(self, testbed: Testbed) -> None:
        self._testbed = testbed
        self._agents: dict[Host, Agent] = {}
        self._mtus: dict[Trial, int] = {}

    def run(self, pairs: Sequence[Pair]) -> list[Trial]:
        hosts = list(dict.fromkeys(host for pair in pairs for host in pair[:2]))
        trials = together(_CHECK, hosts, self._find_tool)
        equipped = [pair for pair in pairs if pair.one in self._agents and pair.other in self._agents]
        trials += in_rounds(_CHECK, equipped, self._of_pair)
        for host in hosts:
            self._testbed.dismiss(self._testbed.plan.on(host)[0])
        speeds = [trial.bits_per_second for trial in trials if trial.bits_per_second is not None]
        usual = usual_speed(speeds or [0])
        return [self._compared(trial, usual) for trial in trials]

    def _devices(self, host: Host) -> list[str]:
        facts = self._testbed.members[host].facts
        named = [name for process in self._testbed.plan.on(host) for name in process.needs.rdma or ()]
        return list(dict.fromkeys(named)) or found_at_launch(facts)

    def _find_tool(self, host: Host) -> Iterator[Trial]:
        """On the host, or else where the engine runs."""
        if not self._devices(host):
            yield Trial.alone(_CHECK, host.label, "untried", _("no active 200 or 400 Gb RDMA device"))
            return
        agent = self._testbed.agent(host)
        if not _has_tool(agent):
            agent = self._testbed.launch_agent(self._testbed.plan.on(host)[0])
        if _has_tool(agent):
            self._agents[host] = agent
        else:
            yield Trial.alone(
                _CHECK, host.label, "untried", _("ib_write_bw is not installed. Its package is perftest.")
            )

    def _of_pair(self, pair: Pair) -> list[Trial]:
        ours, theirs = self._devices(pair.one), self._devices(pair.other)
        couples = [(ours[here], theirs[there]) for here, there in counterparts(ours, theirs)]
        at_once = min(len(ours), len(theirs))
        trials = []
        for start in range(0, len(couples), at_once):
            trials += together(_CHECK, couples[start : start + at_once], lambda couple: [self._write(pair, *couple)])
        return trials

    def _words(self, host: Host, device: str, port: int) -> list[object]:
        """Left to itself, perftest may choose another GID than the engine."""
        variables = self._testbed.plan.on(host)[0].variables
        index = variables.get("MC_GID_INDEX") or variables.get("MCCL_IB_GID_INDEX")
        known = self._testbed.members[host].facts.rdma.get(device)
        gid = ["-x", index] if index and known and known.is_roce else []
        return [_TOOL, "-d", device, *gid, "-p", port, "-s", 1 << 20, "-D", WRITE_SECONDS, "-F", "--report_gbits"]

    def _write(self, pair: Pair, device: str, other_device: str) -> Trial:
        client, server = self._agents[pair.one], self._agents[pair.other]
        port = server.call(ranks.free_port, 0)
        serving = in_background(server.run, _LIMIT_SECONDS, *self._words(pair.other, other_device, port))
        for _call in range(_CALLS):  # The client does not wait for its server.
            output = client.run(_LIMIT_SECONDS, *self._words(pair.one, device, port), pair.other.fabric)
            if "no-server" not in fabric_tools.rdma_faults(output.text) or serving.done():
                break
            time.sleep(0.5)
        trial = Trial(_CHECK, End(pair.one.label, device), End(pair.other.label, other_device), use=pair.use)
        faults = fabric_tools.rdma_faults(output.text)
        if found := fabric_tools.bandwidth(output.text):
            trial = replace(trial, bits_per_second=found.bits_per_second)
            self._mtus[trial] = found.mtu or 0
            return trial
        if "no-answer" in faults or output.timed_out:
            return replace(trial, fault="rdma-silent", evidence=last_words(output))
        if "no-server" in faults and serving.done():
            return Trial.alone(_CHECK, pair.other.label, "untried", last_words(serving.result(), 3), other_device)
        return replace(trial, fault="untried", evidence=last_words(output, 3))

    def _compared(self, trial: Trial, usual: float) -> Trial:
        if trial.bits_per_second is None:
            return trial
        if trial.bits_per_second < usual / 2:
            evidence = _("{speed}, where {usual} is usual").format(
                speed=speed(trial.bits_per_second), usual=speed(usual)
            )
            return replace(trial, fault="rdma-slow", evidence=evidence)
        if 0 < self._mtus[trial] < max(self._mtus.values()):
            return replace(trial, fault="rdma-mtu", evidence=f"MTU {self._mtus[trial]} < {max(self._mtus.values())}")
        return trial


def _has_tool(agent: Agent) -> bool:
    return not agent.run(_LIMIT_SECONDS, _TOOL, "--version").not_found
