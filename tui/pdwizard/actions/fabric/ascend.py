"""Between Ascend cards: `hccn_tool` pings. They take no card and load no link."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from pdwizard.actions.fabric.pairs import Pair, counterparts
from pdwizard.actions.fabric.testbed import Testbed, in_rounds, last_words, together
from pdwizard.base.deployment import Host
from pdwizard.base.fabric import End, Trial
from pdwizard.base.facts import Output
from pdwizard.base.i18n import _
from pdwizard.checks.npu_network import are_one_pod
from pdwizard.parsers import fabric_tools

_CHECK = "fabric-cards"
_PING_SECONDS = 15
"""A dead address can make it hang without a word."""
_TRIES = 3


class CardPings:
    def __init__(self, testbed: Testbed) -> None:
        self._testbed = testbed
        self._vnics: dict[tuple[Host, int], str | None] = {}

    def run(self, pairs: Sequence[Pair]) -> list[Trial]:
        return in_rounds(_CHECK, pairs, self._of_pair)

    def _cards(self, host: Host) -> list[int]:
        return sorted({card for process in self._testbed.plan.on(host) for card in process.cards})

    def _of_pair(self, pair: Pair) -> Iterator[Trial]:
        """A card sends one ping at a time, so the host with more cards sends them."""
        if len(self._cards(pair.one)) < len(self._cards(pair.other)):
            pair = Pair(pair.other, pair.one, pair.use)
        ours, theirs = self._cards(pair.one), self._cards(pair.other)
        couples = [(ours[here], theirs[there]) for here, there in counterparts(ours, theirs)]
        trials = self._pings(pair, couples)
        yield from trials
        good = [trial for trial in trials if not trial.fault]
        silent = [trial for trial in trials if trial.fault in ("card-silent", "card-loss")]
        if not good:
            return
        # Each end of a bad link tries a card that works, which shows whose fault it is.
        witness = pair._replace(use="witness")
        yield from self._pings(witness, [(int(trial.source.part), int(good[0].target.part)) for trial in silent])
        for trial, helper in zip(silent, cycle(good)):
            yield from self._pings(witness, [(int(helper.source.part), int(trial.target.part))])

    def _pings(self, pair: Pair, couples: list[tuple[int, int]]) -> list[Trial]:
        return together(_CHECK, couples, lambda couple: [self._ping(pair, *couple)])

    def _ping(self, pair: Pair, card: int, other_card: int) -> Trial:
        facts = [self._testbed.members[host].facts for host in pair[:2]]
        if self._testbed.plan.hardware.super_pods and are_one_pod(facts):
            option, address = "-hccs_ping", self._vnic(pair.other, other_card)
        else:
            link = facts[1].npu_links.get(other_card)
            option, address = "-ping", (link and link.address) or facts[1].hccn_conf.get(other_card)
        if not address:
            evidence = _("hccn_tool gives no address for {option}.").format(option=option)
            return Trial.alone(_CHECK, pair.other.label, "untried", evidence, str(other_card))
        trial = Trial(_CHECK, End(pair.one.label, str(card)), End(pair.other.label, str(other_card)), use=pair.use)
        for attempt in range(_TRIES):  # The first packet is often lost while the address is looked up.
            output = self._tool(pair.one, card, option, "-g", "address", address)
            fault = _fault_of(output)
            if not fault or output.not_found or (attempt and fault != "untried"):
                break
            time.sleep(1)
        if fault == "untried":
            return Trial.alone(_CHECK, pair.one.label, fault, last_words(output), str(card))
        return replace(trial, fault=fault, evidence=f"{option} {address}: {last_words(output, 1)}")

    def _vnic(self, host: Host, card: int) -> str | None:
        if (host, card) not in self._vnics:
            self._vnics[host, card] = fabric_tools.vnic_address(self._tool(host, card, "-vnic", "-g").text)
        return self._vnics[host, card]

    def _tool(self, host: Host, card: int, *words: str) -> Output:
        output = self._testbed.agent(host).run(_PING_SECONDS, "hccn_tool", "-i", card, *words)
        counts = [line for line in output.text.splitlines() if fabric_tools.ping(line)]
        return replace(output, text=counts[0]) if counts else output


def _fault_of(output: Output) -> str:
    counts = fabric_tools.ping(output.text)
    if counts and counts.received:
        return "card-loss" if counts.received < counts.sent else ""
    is_silent = output.timed_out or any(words in output.text for words in ("Host Unreachable", "Message too long"))
    return "card-silent" if counts or is_silent else "untried"
