"""Has every instance carry a real request, and then tries again those that did not."""

import math
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.watch import queries, verdicts
from pdwizard.actions.watch.progress import moved, read_figures
from pdwizard.actions.watch.trials import Heads, try_all
from pdwizard.actions.watch.verdicts import Evidence, Trial, answered
from pdwizard.base.preset import DECODE, PREFILL, ROUTER
from pdwizard.base.run import SOLO_SECONDS, TOKEN_SECONDS, Member, Run
from pdwizard.base.status import Vitals
from pdwizard.engines import engine_named
from pdwizard.parsers.replies import Reply
from pdwizard.render.control import HttpRequest

_MOST_THROUGH_ROUTER = 64
_BAD_LUCK = 1e-4  # The chance that we accept of a router's picking only faulty instances.
_FULL_QUEUE_SECONDS = 3  # A full queue refuses at once, and its figures need a moment to move.


@dataclass(frozen=True)
class Results:
    vitals: Mapping[str, Vitals | None]
    """By the id of each head that was examined. None if its host did not answer."""
    serving: bool | None


def examine(fleet: Fleet, run: Run, fit: Collection[str], seconds: int | None = None) -> Results:
    """`fit` has the ids of the heads that run and pass their health checks. `seconds` is for each try."""
    return _Exam(fleet, run, fit, seconds or TOKEN_SECONDS).results()


class _Exam:
    def __init__(self, fleet: Fleet, run: Run, fit: Collection[str], seconds: int) -> None:
        self._fleet = fleet
        self._run = run
        self._fit = fit
        self._seconds = seconds
        self._engine = engine_named(run.engine)
        self._entry = run.member(run.entry)
        self._workers = [head for head in run.heads if head.role != ROUTER and head.id in fit]
        self._prefills = [head for head in self._workers if head.role == PREFILL]
        self._decodes = [head for head in self._workers if head.role == DECODE]
        self._can_pair = all(self._engine.handoff(head) for head in run.heads if head.role == PREFILL)

    def results(self) -> Results:
        # Where only the router can pair them, their counters show which instances its requests went to.
        is_spread = not self._can_pair and max(len(self._prefills), len(self._decodes)) > 1
        figures = read_figures(self._fleet, self._run, self._workers) if is_spread else {}
        first = self._try([*self._pairs(), *self._alone(), *self._through_router()])
        if not self._is_worth_another_try(first):
            carried = moved(figures, read_figures(self._fleet, self._run, self._workers)) if is_spread else {}
            return self._judge(first, first, Evidence(answered(first), carried, self._seconds))

        figures = read_figures(self._fleet, self._run, self._workers)
        second = self._try(self._second_try(first))
        if any(reply and reply.status in verdicts.FULL for trial in second for reply in trial.replies.values()):
            time.sleep(_FULL_QUEUE_SECONDS)
        movement = moved(figures, read_figures(self._fleet, self._run, self._workers))
        good = answered([*first, *second])
        soloists = self._soloists(second, good, movement)
        results = self._judge(first, second, Evidence(good, movement, 2 * self._seconds, soloists))
        if results.serving is False and self._serves_in_part(results.vitals):
            return replace(results, serving=True)
        return results

    def _serves_in_part(self, vitals: Mapping[str, Vitals | None]) -> bool:
        """A router that picks at random may have sent both tries to faulty instances, while others work."""
        share = verdicts.share_that_works(self._run.heads, vitals)
        if self._entry.role != ROUTER or share in (0, 1):
            return False
        count = math.ceil(math.log(_BAD_LUCK) / math.log(1 - share))
        trials = self._try([(self._entry,)] * min(count, _MOST_THROUGH_ROUTER))
        return any(trial.has_passed for trial in trials)

    def _soloists(self, trials: Sequence[Trial], good: Collection[str], movement: Mapping[str, bool]) -> set[str]:
        """Of two that waited for each other in vain, those that generate when they are asked alone."""
        suspects: list[Member] = []
        for trial in trials:
            is_explained = any(head.id in good or movement.get(head.id) for head in trial.heads)
            if trial.is_standoff and not is_explained:
                suspects += trial.heads
        replies = self._solo(suspects, min(self._seconds, SOLO_SECONDS))
        return {head for head, reply in replies.items() if reply.status == 200}

    def _partnerless(self) -> dict[str, Vitals]:
        """While one role has no fit instance, a hang in the other can be seen only by asking it alone."""
        if self._prefills and self._decodes:
            return {}
        seconds = 2 * self._seconds
        replies = self._solo([*self._prefills, *self._decodes], seconds)
        return {head: verdicts.of_solo(reply, seconds) for head, reply in replies.items()}

    def _solo(self, heads: Sequence[Member], seconds: int) -> dict[str, Reply]:
        path = self._engine.SOLO_PATH
        if not path:
            return {}
        requests = {head.id: HttpRequest(head, path, seconds) for head in heads}
        replies = queries.ask(self._fleet, self._run, list(requests.values()))
        return {head: reply for head, reply in zip(requests, replies, strict=True) if reply}

    def _pairs(self) -> list[Heads]:
        """As few as have each prefill and each decode in one."""
        if not (self._can_pair and self._prefills and self._decodes):
            return []
        count = max(len(self._prefills), len(self._decodes))
        return list(islice(zip(cycle(self._prefills), cycle(self._decodes)), count))

    def _alone(self) -> list[Heads]:
        return [(head,) for head in self._workers if head.role not in (PREFILL, DECODE) or head.id == self._entry.id]

    def _through_router(self) -> list[Heads]:
        if self._entry.role != ROUTER:
            return []
        most = max(len(self._prefills), len(self._decodes))
        if self._can_pair or most < 2:
            return [(self._entry,)]
        return [(self._entry,)] * min(2 * most, _MOST_THROUGH_ROUTER)

    def _is_worth_another_try(self, trials: Sequence[Trial]) -> bool:
        """Not if only the endpoint failed, and some role has no fit instance that could have answered."""
        failed = [trial for trial in trials if not trial.has_passed]
        roles = {head.role for head in self._run.heads}
        if roles - {head.role for head in self._run.heads if head.id in self._fit}:
            return any(trial.heads[0].role != ROUTER for trial in failed)
        return bool(failed)

    def _second_try(self, first: Sequence[Trial]) -> list[Heads]:
        """Each of a pair that failed gets another partner, one that has answered if there is one."""
        good = answered(first)
        failed = [trial.heads for trial in first if not trial.has_passed]
        again = [heads for heads in failed if len(heads) == 1]
        pairs: dict[tuple[str, str], Heads] = {}
        for prefill, decode in (heads for heads in failed if len(heads) == 2):
            if prefill.id not in good:
                partner = _other_than(decode, self._decodes, good)
                pairs[prefill.id, partner.id] = prefill, partner
            if decode.id not in good:
                partner = _other_than(prefill, self._prefills, good)
                pairs[partner.id, decode.id] = partner, decode
        return [*again, *pairs.values()]

    def _try(self, groups: Sequence[Heads]) -> list[Trial]:
        return try_all(self._fleet, self._run, groups, self._seconds)

    def _judge(self, first: Sequence[Trial], last: Sequence[Trial], evidence: Evidence) -> Results:
        at_entry = _of(self._entry, last) or _of(self._entry, first)
        failed = [trial.replies[self._entry.id] for trial in at_entry if not trial.has_passed]
        vitals = {head.id: self._of_worker(head, last, evidence, has_failed=bool(failed)) for head in self._workers}
        vitals |= {head: found for head, found in self._partnerless().items() if head not in evidence.answered}
        if self._entry.role == ROUTER:
            vitals[self._entry.id] = self._of_router(failed, vitals, evidence)

        if self._entry.id in evidence.answered:
            return Results(vitals, serving=True)
        if None in failed:
            return Results(vitals, serving=None)
        at_endpoint = vitals.get(self._entry.id)
        return Results(vitals, serving=bool(at_endpoint and at_endpoint.generates))

    def _of_worker(self, head: Member, last: Sequence[Trial], evidence: Evidence, *, has_failed: bool) -> Vitals | None:
        if head.id in evidence.answered:
            return Vitals("answering")
        trials = _of(head, last)
        if trials:
            # Beside a partner that has answered, a failure can only be its own.
            telling = max(trials, key=lambda trial: any(other.id in evidence.answered for other in trial.heads))
            return verdicts.of_worker(head, telling, evidence)
        if self._can_pair:
            return Vitals("healthy")
        peers = [other for other in self._workers if other.role == head.role]
        if has_failed:
            return verdicts.of_unpaired(head, peers, evidence)
        if len(peers) == 1 or evidence.moved.get(head.id):
            return Vitals("answering")
        return Vitals("healthy")

    def _of_router(
        self, failed: Sequence[Reply | None], vitals: Mapping[str, Vitals | None], evidence: Evidence
    ) -> Vitals | None:
        if not failed:
            return Vitals("answering")
        if failed[0] is None:
            return None
        workers = [vitals.get(head.id) for head in self._run.heads if head.role != ROUTER]
        return verdicts.of_router(failed[0], workers, evidence)


def _of(head: Member, trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if any(other.id == head.id for other in trial.heads)]


def _other_than(tried: Member, candidates: Sequence[Member], good: Collection[str]) -> Member:
    """The next after it that has answered, or else simply the next."""
    position = candidates.index(tried)
    following = [*candidates[position + 1 :], *candidates[: position + 1]]
    return next((candidate for candidate in following if candidate.id in good), following[0])
