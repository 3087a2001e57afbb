"""One fabric test: a look at the hosts that only reads, and then the traffic."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from pdwizard.actions.fabric import collective, mtt
from pdwizard.actions.fabric.ascend import CardPings
from pdwizard.actions.fabric.links import Links
from pdwizard.actions.fabric.pairs import Pair, hosts_with, pairs_of
from pdwizard.actions.fabric.testbed import Testbed
from pdwizard.actions.hosts.connect import AskTrust, connect_all
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.fabric import Fabric, Trial
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.checks.fabric import judge


class FabricTest:
    def __init__(self, workspace: Workspace, plan: Plan) -> None:
        self.plan = plan
        self.pairs = pairs_of(plan)
        self._testbed = Testbed(workspace, plan)
        self._records = workspace.runs
        self._trials: list[Trial] = []
        self._open = ExitStack()
        self._open.enter_context(self._testbed.agents.fleet)
        self._open.callback(self._testbed.agents.close)

    def look(self, ask: AskTrust) -> None:
        read = partial(self._testbed.read, runs=self._records.readable(lambda _damage: None))
        for host, error in connect_all(self._testbed.agents.fleet, self.plan.hosts, read, ask):
            if error:
                self._trials.append(Trial.alone("fabric-reach", host.label, "untried", error.message))
        self.pairs = [pair for pair in self.pairs if {pair.one, pair.other} <= self._testbed.members.keys()]

    @property
    def workloads(self) -> dict[Host, str]:
        """What runs on the hosts that are in use."""
        members = self._testbed.members
        return {host: members[host].workload for host in self.plan.hosts if host in members and members[host].workload}

    @property
    def _worker_pairs(self) -> list[Pair]:
        """A router's own host may well be on a slower network."""
        workers = set(hosts_with(self.plan.workers))
        return [pair for pair in self.pairs if {pair.one, pair.other} <= workers]

    @property
    def card_pairs(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.use != "router" and self.plan.hardware.cards]

    def run(self, say: Callable[[str], None], *, even_if_busy: bool) -> Fabric:
        spared = {} if even_if_busy else self.workloads
        trials, links = self._trials, Links(self._testbed, self.pairs)
        if self.pairs:
            say(_("Trying connections and large packets."))
            trials += links.reach()
            say(_("Measuring the links' speed."))
            trials += links.speeds(_without(self._worker_pairs, spared))
        trials += self._between_cards(say, spared)
        if collective.reducing(self.plan):
            say(_("Running all_reduce. Importing torch can take a minute."))
            trials += collective.Collectives(self._testbed, trials).run(spared)
        for host, workload in spared.items():
            trials += [Trial.alone(check, host.label, "busy", workload) for check in self._loads_on(host)]
        return judge([host.label for host in self.plan.hosts], trials, self.plan.answers.ignore)

    def _between_cards(self, say: Callable[[str], None], spared: dict[Host, str]) -> list[Trial]:
        toolkit = self.plan.hardware.toolkit
        if toolkit == "CANN" and self.card_pairs:
            say(_("Pinging from card to card."))
            return CardPings(self._testbed).run(self.card_pairs)
        if toolkit == "MUSA":
            say(_("Trying MTLink and RDMA."))
            return mtt.mtlink(self._testbed) + mtt.RdmaWrites(self._testbed).run(_without(self.card_pairs, spared))
        return []

    def _loads_on(self, host: Host) -> list[str]:
        """The tests that would load its links or take its cards."""
        checks = []
        if any(host in pair[:2] for pair in self._worker_pairs):
            checks.append("fabric-speed")
            if self.plan.hardware.toolkit == "MUSA":
                checks.append("fabric-rdma")
        if any(host in instance for instance in collective.reducing(self.plan)):
            checks.append(collective.CHECK)
        return checks

    @property
    def would_disturb(self) -> bool:
        return any(map(self._loads_on, self.workloads))

    def close(self) -> None:
        """From any thread. It ends all that was started, and a test that is under way raises `Cancelled`."""
        self._open.close()


def _without(pairs: list[Pair], spared: dict[Host, str]) -> list[Pair]:
    return [pair for pair in pairs if pair.one not in spared and pair.other not in spared]
