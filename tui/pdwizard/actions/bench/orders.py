"""What the operator asks of `bench`. The command line and both wizards give it as text."""

import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pdwizard.actions.options import Options
from pdwizard.base.bench import MOST_REQUESTS, MOST_STREAMS, Lengths, Limits, Workload
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_HOSTS, MOST_TOKENS
from pdwizard.base.wording import digest
from pdwizard.files.io import expand
from pdwizard.files.prompts import Prompt, read_prompts
from pdwizard.parsers.terminal import one_line

LOAD_SECONDS, SWEEP_SECONDS = 120, 600
_MOST_SECONDS = 86_400
_ARRIVING_SHARE = 0.75  # Of the time. The rest is for the last answers.
_MOST_DEVIATIONS = 5


@dataclass(frozen=True)
class Orders:
    workload: Workload
    prompts: list[Prompt]
    limits: Limits
    requests: int
    concurrency: int
    rate: float | None
    seconds: int
    seed: int
    is_sweep: bool
    hosts: int | None
    """How many a sweep is to split."""


def read_orders(given: Mapping[str, str], where: Callable[[str], str], *, is_sweep: bool) -> Orders:
    """`given` goes by the options' names, without dashes. `where` gives what the operator knows one as."""
    options = Options(given, where)
    limits = Limits(**{f"{name}_ms": options.number(f"{name}-ms", 1e8) for name in ("ttft", "tpot", "e2e")})
    if is_sweep:
        options.refuse(("requests", "concurrency", "rate"), _("a sweep chooses this itself"))
        options.require(("ttft-ms", "tpot-ms"), _("a sweep needs this limit"))
    else:
        options.refuse(("for-hosts",), _("only a sweep takes this"))
    rate = options.number("rate", 10_000)
    seconds = options.count("seconds", _MOST_SECONDS) or (SWEEP_SECONDS if is_sweep else LOAD_SECONDS)
    requests, concurrency = 32, 8
    if rate:
        requests = min(math.ceil(rate * seconds * _ARRIVING_SHARE), MOST_REQUESTS)
        concurrency = MOST_STREAMS
    workload, prompts = _workload(options)
    return Orders(
        workload,
        prompts,
        limits,
        requests=options.count("requests", MOST_REQUESTS) or requests,
        concurrency=options.count("concurrency", MOST_STREAMS) or concurrency,
        rate=rate,
        seconds=seconds,
        seed=options.seed(),
        is_sweep=is_sweep,
        hosts=options.count("for-hosts", MOST_HOSTS, least=2),
    )


def _workload(options: Options) -> tuple[Workload, list[Prompt]]:
    tokens = _lengths(options, "input-tokens")
    if tokens:
        options.refuse(("input-words",), _("the prompts' length is already given in tokens"))
    prompts: list[Prompt] = []
    title = ""
    if options.text("prompts"):
        options.refuse(("input-words", "input-tokens", "shared-prefix"), _("the prompts come from a file"))
        path = expand(options.text("prompts"))
        prompts = read_prompts(path)
        title = f"{one_line(path.name)} ({digest(json.dumps([vars(prompt) for prompt in prompts]))})"
    else:
        options.refuse(("allow-cache",), _("this is for a file of prompts; made-up ones take a shared prefix"))
    workload = Workload(
        input=tokens or _lengths(options, "input-words") or Lengths.fixed(256),
        input_unit="tokens" if tokens else "words",
        output=_lengths(options, "output-tokens") or Lengths.fixed(128),
        shared_percent=options.percent("shared-prefix"),
        prompts_file=title,
        may_be_cached=options.is_on("allow-cache"),
    )
    return workload, prompts


def _lengths(options: Options, name: str) -> Lengths | None:
    text = options.plain(name)
    if not text:
        return None
    found = re.fullmatch(r"([0-9]{1,7})(?: *([-~:]) *([0-9]{1,7}))?", text)
    if found:
        first, second = int(found[1]), int(found[3] or found[1])
        if found[2] == ":" and 1 <= first <= MOST_TOKENS and second:
            high = min(first + _MOST_DEVIATIONS * second, MOST_TOKENS)
            return Lengths(mean=first, low=1, high=high, deviation=second)
        if 1 <= first <= second <= MOST_TOKENS:
            return Lengths(mean=(first + second) // 2, low=first, high=second)
    fix = _("Write a length up to {most}, a range such as 100-900, or a mean and a deviation such as 500:200.")
    raise options.misfit(name, fix.format(most=MOST_TOKENS))
