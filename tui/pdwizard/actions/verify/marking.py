"""Marks the answers to questions, and finds the instances that are wrong more often than chance explains."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pdwizard.actions.verify.basics import BROKEN_CHARACTER
from pdwizard.actions.watch.trials import Heads
from pdwizard.files.prompts import Prompt
from pdwizard.parsers.answers import Answer, mentions

_FALSE_ALARMS = 0.01


@dataclass(frozen=True)
class Attempt:
    number: int
    """Its question's."""
    question: Prompt
    answer: Answer
    heads: Heads = ()

    @property
    def is_right(self) -> bool:
        """An answer that starts well and then turns to noise is wrong. A parser may have taken it all for reasoning."""
        answer = self.answer
        text = answer.said or answer.reasoning
        has_rambled = answer.finish_reason == "length" and not self.question.max_tokens
        if answer.error or has_rambled or BROKEN_CHARACTER in text:
            return False
        return any(mentions(text, expected) for expected in self.question.answers)


@dataclass(frozen=True)
class Tally:
    instance: str
    role: str
    slips: int
    asked: int
    right: int = 0


def slips_in(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Wrong answers to questions that were also answered right. A question that it never gets right is the model's."""
    known = {attempt.number for attempt in attempts if attempt.is_right}
    return [attempt for attempt in attempts if attempt.number in known and not attempt.is_right]


def tallies(attempts: Sequence[Attempt]) -> list[Tally]:
    roles = {head.instance_id: head.role for attempt in attempts for head in attempt.heads}
    slips = slips_in(attempts)
    right = [attempt for attempt in attempts if attempt.is_right]
    counted = slips, attempts, right
    return [Tally(name, roles[name], *(_count_on(name, some) for some in counted)) for name in sorted(roles)]


def _count_on(instance: str, attempts: Iterable[Attempt]) -> int:
    return sum(head.instance_id == instance for attempt in attempts for head in attempt.heads)


def culprits(found: Sequence[Tally]) -> list[Tally]:
    """Each is held against the others of its role, the worst first, so that two faulty ones do not hide each other."""
    guilty = []
    for role in dict.fromkeys(tally.role for tally in found):
        peers = sorted((tally for tally in found if tally.role == role), key=lambda tally: tally.slips / tally.asked)
        for position in range(1, len(peers)):
            if _chance(peers[position], peers[:position]) < _FALSE_ALARMS / len(found):
                guilty += peers[position:]
                break
    return guilty


def _chance(suspect: Tally, others: Sequence[Tally]) -> float:
    """That so many of all the slips would fall to the suspect, if every instance were alike: Fisher's exact test."""
    slips = suspect.slips + sum(other.slips for other in others)
    elsewhere = sum(other.asked for other in others)
    ways = sum(math.comb(suspect.asked, n) * math.comb(elsewhere, slips - n) for n in range(suspect.slips, slips + 1))
    return ways / math.comb(suspect.asked + elsewhere, slips)
