"""The hosts of a fabric test: what they have, whether they are in use, and their agents."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from pdwizard.actions.check.holdings import running_on
from pdwizard.actions.check.preflight import has_its_container
from pdwizard.actions.fabric.pairs import Pair, rounds
from pdwizard.actions.hosts.agent import Agent, Agents
from pdwizard.actions.hosts.connect import PROBE_SECONDS
from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.fabric import Trial
from pdwizard.base.facts import Facts, Output, ProcessFacts
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.base.run import Run
from pdwizard.base.settings import Word
from pdwizard.base.wording import ranges
from pdwizard.checks.subject import excerpt
from pdwizard.parsers.probe import parse_facts
from pdwizard.parsers.terminal import printable
from pdwizard.render.agent import agent_script, launch_agent_script
from pdwizard.render.probe import SURVEY, fabric_script

T = TypeVar("T")


@dataclass(frozen=True)
class Member:
    place: Host
    """The operator's own container, if it runs. Otherwise the host itself."""
    facts: Facts
    workload: str
    """What runs there; empty if it is idle."""
    has_our_container: bool


class Testbed:
    def __init__(self, workspace: Workspace, plan: Plan) -> None:
        self.plan = plan
        self.members: dict[Host, Member] = {}
        self.agents = Agents(workspace.fleet(plan))
        self._workspace = workspace

    def read(self, host: Host, runs: Sequence[Run]) -> None:
        place, facts = self._facts(host)
        running = {}
        for run in runs:
            with self._workspace.fleet(run) as fleet:
                running[run.name] = running_on(fleet, run, host)
        workload = ", ".join(name for name, members in running.items() if members) or self._stranger(host, facts)
        is_ours = has_its_container(self.plan, host, running.get(self.plan.name, []))
        self.members[host] = Member(place, facts, workload, is_ours)

    def _facts(self, host: Host) -> tuple[Host, Facts]:
        place, script = self.plan.on(host)[0].place, fabric_script(self.plan, host)
        if place.container and not self.plan.image:
            with suppress(HostError):  # The `runtime` check says why it cannot be entered.
                return place, parse_facts(self.agents.fleet.run(place, script, PROBE_SECONDS))
        return place.outside, parse_facts(self.agents.fleet.run(place.outside, script, PROBE_SECONDS))

    def _stranger(self, host: Host, facts: Facts) -> str:
        """Any card counts: a workload on the others uses the same links."""
        kind = self.plan.hardware.cards
        devices = facts.processes.get(SURVEY, ProcessFacts()).devices
        held = [one.id for one in devices if one.holders or (kind and (one.memory_used_mib or 0) > kind.idle_mib)]
        if held:
            return _("card {cards}").format(cards=ranges(held))
        servers = [process.needs.http for process in self.plan.on(host)]
        taken = {port for address, port in facts.listening or () if any(one.clashes(address, port) for one in servers)}
        return _("port {ports}").format(ports=ranges(taken)) if taken else ""

    def agent(self, host: Host) -> Agent:
        place = self.members[host].place
        return self.agents.on(place, agent_script(place, [self.plan.on(host)[0].python, Word(("python3",))]))

    def launch_agent(self, process: Process) -> Agent:
        """One at a time on a host: two containers cannot open the same cards."""
        return self.agents.on(process.place, self._launch_script(process))

    def dismiss(self, process: Process) -> None:
        self.agents.dismiss(process.place, self._launch_script(process))

    def _launch_script(self, process: Process) -> str:
        return launch_agent_script(self.plan, process, in_ours=self.members[process.host].has_our_container)


def together(check: str, items: Sequence[T], work: Callable[[T], Iterable[Trial]]) -> list[Trial]:
    """All at once, and the trials in the items' order. A host that is lost meanwhile is named as untried."""
    outcomes = dict(each(range(len(items)), lambda number: list(work(items[number]))))
    trials = []
    for _number, outcome in sorted(outcomes.items()):
        trials += [_untried(check, outcome)] if isinstance(outcome, HostError) else outcome
    return trials


def _untried(check: str, error: HostError) -> Trial:
    label = error.where.partition("/")[0]
    return Trial.alone(check, label, "untried", printable(error.message))


def last_words(output: Output, lines: int = 2) -> str:
    if output.timed_out and not output.text.strip():
        return _("no answer in time")
    return printable(excerpt(output, lines))


def in_rounds(check: str, pairs: Sequence[Pair], work: Callable[[Pair], Iterable[Trial]]) -> list[Trial]:
    """For tests that would disturb each other on one host."""
    return [trial for turn in rounds(pairs) for trial in together(check, turn, work)]
