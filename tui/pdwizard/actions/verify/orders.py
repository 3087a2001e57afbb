"""What the operator asks of `verify`. The command line and both wizards give it as text."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pdwizard.actions.options import Options
from pdwizard.base.acceptance import TESTS
from pdwizard.base.errors import suggest
from pdwizard.base.limits import MOST_TOKENS
from pdwizard.files.io import expand
from pdwizard.files.prompts import Prompt, read_prompts


@dataclass(frozen=True)
class Orders:
    tests: list[str]
    questions: list[Prompt]
    seconds: int
    concurrency: int
    context: int
    seed: int


def read_orders(given: Mapping[str, str], where: Callable[[str], str]) -> Orders:
    """`given` goes by the options' names, without dashes. `where` gives what the operator knows one as."""
    options = Options(given, where)
    named = re.findall(r"[^,\s]+", options.plain("only").lower())
    for name in named:
        if name not in TESTS:
            raise options.misfit("only", suggest(name, TESTS))
    questions = []
    if options.text("questions"):
        questions = read_prompts(expand(options.text("questions")), with_answers=True)
    wanted = set(named) or TESTS.keys() - {"own-questions"}
    if questions:
        wanted.add("own-questions")
    return Orders(
        [test for test in TESTS if test in wanted],
        questions,
        seconds=options.count("seconds", 86_400) or 300,
        concurrency=options.count("concurrency", 256) or 16,
        context=options.count("context", MOST_TOKENS, least=100) or 16_000,
        seed=options.seed(),
    )
