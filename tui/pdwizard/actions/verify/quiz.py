"""The tests that ask many questions: alone, under load, of each instance, and the operator's own."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pdwizard.actions.verify.candidate import Candidate, OutOfTime, exchange, passed, shown
from pdwizard.actions.verify.marking import Attempt, Tally, culprits, slips_in, tallies
from pdwizard.actions.verify.questions import generated
from pdwizard.actions.watch.trials import Heads
from pdwizard.base.acceptance import Grade, Outcome
from pdwizard.base.background import in_background
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import phrase
from pdwizard.base.preset import DECODE, PREFILL
from pdwizard.base.run import Member, by_instance
from pdwizard.engines import engine_named
from pdwizard.files.prompts import Prompt

_ALONE = 12
_UNDER_LOAD = 120
_FOR_EACH_INSTANCE = 120
_MOST_ROUNDS = 5
_TOLERATED = 0.1
_SECOND_TRIES = 2
_MOST_RETRIED = 16
_EXAMPLES = 3
Errand = tuple[int, Prompt, Heads]


@dataclass
class Quiz:
    candidate: Candidate
    concurrency: int
    on_answer: Callable[[int], None]
    """Is told how many there have been."""
    answers: int = 0

    def alone(self, seconds: float) -> Outcome:
        return self._marked(self._ask(self._new(_ALONE), 1, seconds))

    def own(self, questions: Sequence[Prompt], seconds: float) -> Outcome:
        if not questions:
            return Outcome(status="skipped", message=phrase(N_("No file of questions was given.")))
        errands = [(number, question, ()) for number, question in enumerate(questions)]
        attempts = self._ask(errands, self.concurrency, seconds, thinks=True)
        outcome = self._marked(attempts)
        if len(attempts) == len(questions):
            return outcome
        fix = phrase(N_("Give it more time: {n} questions were not asked."), n=len(questions) - len(attempts))
        return outcome.model_copy(update={"fix": fix, "status": "fail" if outcome.status == "fail" else "warn"})

    def under_load(self, seconds: float) -> Outcome:
        """A wrong answer is asked for again, alone. If it is then right, the deployment is not steady."""
        attempts = self._ask(self._new(_UNDER_LOAD), self.concurrency, 0.7 * seconds)
        wrong = [attempt for attempt in attempts if not attempt.is_right][:_MOST_RETRIED]
        errands = [(attempt.number, attempt.question, ()) for attempt in wrong for _try in range(_SECOND_TRIES)]
        again = self._ask(errands, 1, 0.3 * seconds)
        right_again = Counter(attempt.number for attempt in again if attempt.is_right)
        slips = [attempt for attempt in wrong if right_again[attempt.number] == _SECOND_TRIES]
        marked = self._marked(attempts)
        if not slips or (marked.status == "fail" and len(slips) < len(wrong)):
            return marked
        text = N_("Under load, {n} of {asked} answers were wrong, and right when they were asked again alone.")
        message = phrase(text, n=len(slips), asked=len(attempts))
        return self.candidate.outcome("fail" if slips[1:] else marked.status, message, _examples(slips))

    def instances(self, seconds: float) -> Outcome:
        """Every instance gets the same questions. While there are slips and no culprit, more rounds follow."""
        run = self.candidate.run
        heads = [head for head in run.heads if not head.is_router]
        roles = {role: [head for head in heads if head.role == role] for role in {head.role for head in heads}}
        if all(len(by_instance(members)) == 1 for members in roles.values()):
            return Outcome(status="skipped", message=phrase(N_("No role has two instances to compare.")))
        if not all(map(engine_named(run.engine).handoff, roles.get(PREFILL, ()))):
            message = phrase(N_("Only its router can pair a prefill with a decode, so none can be asked by itself."))
            return Outcome(status="skipped", message=message)
        sides = [roles[PREFILL], roles[DECODE]] if PREFILL in roles else [heads]
        until = self.candidate.asker.left - seconds
        attempts: list[Attempt] = []
        for turn in range(_MOST_ROUNDS):
            questions = self._new(_FOR_EACH_INSTANCE, first=turn * _FOR_EACH_INSTANCE)
            errands = [(number, asked, route) for number, asked, _any in questions for route in _routes(sides, number)]
            attempts += self._ask(errands, self.concurrency, self.candidate.asker.left - until)
            if not slips_in(attempts) or culprits(tallies(attempts)):
                break
        return self._blamed(attempts, len(by_instance(heads)))

    def _new(self, count: int, first: int = 0) -> list[Errand]:
        return [(first + number, generated(self.candidate.dice), ()) for number in range(count)]

    def _ask(self, errands: Iterable[Errand], streams: int, seconds: float, *, thinks: bool = False) -> list[Attempt]:
        """As many as there is time for."""
        asker = self.candidate.asker
        until = max(asker.left - seconds, 0)
        waiting = iter(list(errands))  # A list's iterator can be shared by threads.
        attempts = []

        def work() -> None:
            for number, question, heads in waiting:
                if asker.left <= until:
                    return
                answer = self.candidate.try_asking(question.messages, question.max_tokens, heads, thinks=thinks)
                if not answer.is_cut:
                    attempts.append(Attempt(number, question, answer, heads))
                    self.answers += 1
                    self.on_answer(self.answers)

        for worker in [in_background(work) for _stream in range(streams)]:
            worker.result()
        return sorted(attempts, key=lambda attempt: attempt.number)

    def _marked(self, attempts: Sequence[Attempt]) -> Outcome:
        if not attempts:
            raise OutOfTime
        wrong = [attempt for attempt in attempts if not attempt.is_right]
        if not wrong:
            return passed(phrase(N_("All {n} answers were right."), n=len(attempts)), _examples(attempts[:1]))
        if failed := [attempt for attempt in wrong if attempt.answer.error]:
            message = phrase(N_("{n} of {asked} requests failed."), n=len(failed), asked=len(attempts))
            return self.candidate.failed(message, _examples(failed))
        message = phrase(N_("{n} of {asked} answers were wrong."), n=len(wrong), asked=len(attempts))
        status: Grade = "fail" if len(wrong) > _TOLERATED * len(attempts) else "warn"
        return self.candidate.outcome(status, message, _examples(wrong))

    def _blamed(self, attempts: Sequence[Attempt], instances: int) -> Outcome:
        found = tallies(attempts)
        if len(found) < instances:
            raise OutOfTime
        slips = slips_in(attempts)
        guilty = culprits(found)
        names = [tally.instance for tally in guilty]
        theirs = [slip for slip in slips if any(head.instance_id in names for head in slip.heads)]
        evidence = "\n".join([*map(_tally_line, found), _examples(theirs or slips)]).strip()
        if guilty:
            text = N_("{instances} answered wrongly where the others were right: {n} of {asked} times.")
            message = phrase(text, instances=", ".join(names), n=len(theirs), asked=sum(one.asked for one in guilty))
            text = N_("Try `pdwizard restart {name} --instance {instance}`; if it stays, `check --fabric` or `drain`.")
            fix = phrase(text, name=self.candidate.run.name, instance=names[0])
            return Outcome(status="fail", message=message, fix=fix, evidence=evidence, instances=names)
        if slips:
            text = N_("{n} of {asked} answers differed from another instance's right one, but no instance stands out.")
            return self.candidate.outcome("warn", phrase(text, n=len(slips), asked=len(attempts)), evidence)
        if any(tally.right < tally.asked / 2 for tally in found) or any(attempt.answer.error for attempt in attempts):
            return self._marked(attempts)
        fewest = min(tally.right for tally in found)
        text = N_("They agreed, with {n} right answers or more each. One wrong answer in {odds} would have shown.")
        return passed(phrase(text, n=fewest, odds=math.ceil(fewest / 3)), evidence)


def _routes(sides: Sequence[Sequence[Member]], number: int) -> list[Heads]:
    """As few as have every instance in one. The pairs, and the servers inside an instance, change with the number."""
    of_side = [list(by_instance(heads).values()) for heads in sides]
    count = max(map(len, of_side))
    routes = []
    for position in range(count):
        chosen = [instances[(position + side * number) % len(instances)] for side, instances in enumerate(of_side)]
        routes.append(tuple(servers[number // count % len(servers)] for servers in chosen))
    return routes


def _tally_line(tally: Tally) -> str:
    return f"{tally.instance}: {tally.right} ✓  {tally.asked - tally.right} ✗"


def _examples(attempts: Sequence[Attempt]) -> str:
    lines = []
    for attempt in attempts[:_EXAMPLES]:
        lines.append(exchange(_text_of(attempt.question), attempt.answer))
        if not attempt.is_right:
            route = " → ".join(head.id for head in attempt.heads)
            lines.append(f"≠ {shown(attempt.question.answers[0])}  {route}".rstrip())
    return "\n".join(lines)


def _text_of(question: Prompt) -> str:
    content = question.messages[-1].get("content")
    return content if isinstance(content, str) else "…"
