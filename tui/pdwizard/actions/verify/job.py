"""Runs the acceptance tests in turn."""

import random
import time
from collections.abc import Callable
from functools import partial

from pdwizard.actions.endpoint import Endpoint
from pdwizard.actions.verify import basics, inputs, structure
from pdwizard.actions.verify.asking import Asker, user
from pdwizard.actions.verify.candidate import Candidate, NotAnswered, OutOfTime, candidate_of
from pdwizard.actions.verify.orders import Orders
from pdwizard.actions.verify.quiz import Quiz
from pdwizard.base.acceptance import Acceptance, Outcome
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import phrase
from pdwizard.base.wording import some

_SHARES = {"answers": 1, "answers-under-load": 2, "instances": 4, "own-questions": 3, "json": 1}
"""How the time that is left is divided between the tests that could use all of it, and the one after them."""


def verify(
    endpoint: Endpoint, orders: Orders, on_progress: Callable[[str, int], None], on_outcome: Callable[[Outcome], None]
) -> Acceptance:
    """`on_progress` gets the test that runs and the answers that it has had, on any thread."""
    asker = Asker(endpoint, time.monotonic() + orders.seconds)
    candidate = candidate_of(endpoint, asker)
    if "chat" not in orders.tests:
        candidate.may_think = candidate.try_asking(user("Say hello.")).has_thought
    outcomes = []
    trouble = None
    for test in orders.tests:
        on_progress(test, 0)
        asker.has_failed = False
        if trouble:
            outcome = Outcome(status="skipped", message=trouble)
        else:
            candidate.dice = random.Random(f"{orders.seed} {test}")  # A test asks the same when it runs by itself.
            quiz = Quiz(candidate, orders.concurrency, partial(on_progress, test))
            outcome = _outcome_of(test, candidate, quiz, orders)
        if asker.has_failed and (dead := endpoint.dead()):
            outcome = _with_death(outcome, dead, endpoint.run.name)
            trouble = phrase(N_("Not tested, since {processes} had died."), processes=some(dead))
        outcomes.append(outcome.model_copy(update={"test": test}))
        on_outcome(outcomes[-1])
    return Acceptance(subject=endpoint.subject, seed=orders.seed, tests=outcomes, notes=endpoint.changes())


def _with_death(outcome: Outcome, dead: list[str], name: str) -> Outcome:
    message = phrase(N_("{processes} died during this test."), processes=some(dead))
    fix = phrase(N_("`pdwizard diagnose {name}` gives the cause, and `pdwizard up {name}` starts it again."), name=name)
    return Outcome(status="fail", message=message, fix=fix, evidence=f"{outcome.message}\n{outcome.evidence}".strip())


def _outcome_of(test: str, candidate: Candidate, quiz: Quiz, orders: Orders) -> Outcome:
    remaining = orders.tests[orders.tests.index(test) :]
    seconds = candidate.asker.left * _SHARES.get(test, 0) / max(sum(_SHARES.get(name, 0) for name in remaining), 1)
    tests: dict[str, Callable[[], Outcome]] = {
        "chat": partial(basics.chat, candidate),
        "streaming": partial(basics.streaming, candidate),
        "chinese": partial(basics.chinese, candidate),
        "stop": partial(basics.stop, candidate),
        "length": partial(basics.length, candidate),
        "reasoning": partial(structure.reasoning, candidate),
        "tool-call": partial(structure.tool_call, candidate),
        "tool-result": partial(structure.tool_result, candidate),
        "json": partial(structure.json_output, candidate),
        "long-context": partial(inputs.long_context, candidate, orders.context),
        "image": partial(inputs.image, candidate),
        "answers": partial(quiz.alone, seconds),
        "answers-under-load": partial(quiz.under_load, seconds),
        "instances": partial(quiz.instances, seconds),
        "own-questions": partial(quiz.own, orders.questions, seconds),
    }
    try:
        return tests[test]()
    except NotAnswered as failure:
        return failure.outcome
    except OutOfTime:
        message = phrase(N_("Not tested: the {seconds} s were up. Give it more."), seconds=orders.seconds)
        return Outcome(status="warn", message=message)
