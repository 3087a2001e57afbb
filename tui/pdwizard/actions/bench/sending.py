"""Draws a load's arrivals and lengths, and has the endpoint's host send it."""

import math
import random
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pdwizard.actions.endpoint import Endpoint
from pdwizard.base.bench import MOST_REQUESTS, Lengths, Sample, Workload
from pdwizard.base.deployment import bracketed
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.files.prompts import Prompt
from pdwizard.onhost import load as onhost
from pdwizard.render.control import CHAT_PATH

_PROBE_WORDS = (16, 400)


@dataclass(frozen=True)
class Load:
    requests: int
    concurrency: int
    seconds: float
    rate: float | None = None
    seed: int = 0
    output_tokens: int | None = None
    """In place of the workload's."""
    more_input: int = 0
    """Tokens that are added to each made-up prompt, or taken off it."""
    most_open: int = MOST_REQUESTS
    """With so many requests open, the server is plainly overloaded, and is sent no more."""


@dataclass(frozen=True)
class Heard:
    samples: list[Sample]
    seconds: float
    cpu_seconds: float = 0
    delay: float = 0
    """How late the client's timers were, at the 95th percentile."""
    has_given_up: bool = False
    was_held: bool = False
    """A request had to wait for one of the client's own places."""


Send = Callable[[Load], Heard]


def arrivals(load: Load, dice: random.Random) -> Sequence[float | None]:
    """A Poisson process that has exactly the rate that was asked for."""
    if load.rate is None:
        return [None] * load.requests
    return sorted(dice.uniform(0, load.requests / load.rate) for _request in range(load.requests))


def drawn(lengths: Lengths, dice: random.Random) -> int:
    if not lengths.deviation:
        return dice.randint(lengths.low, lengths.high)
    variance = math.log(1 + (lengths.deviation / lengths.mean) ** 2)
    length = dice.lognormvariate(math.log(lengths.mean) - variance / 2, math.sqrt(variance))
    return min(max(round(length), lengths.low), lengths.high)


class Sender:
    def __init__(self, endpoint: Endpoint, workload: Workload, prompts: Sequence[Prompt]) -> None:
        self._endpoint = endpoint
        self._workload = workload
        self._prompts = prompts
        self._prefix_seed = secrets.randbits(32)  # An earlier run's prefix may still be cached.
        self._tokens_per_word = 1.0
        self._template_tokens = 0.0
        self._next_prompt = 0

    def calibrate(self, seconds: float) -> None:
        """Learns from the server's own counts how many words make a prompt of so many tokens."""
        if self._workload.input_unit != "tokens":
            return
        probes = [(None, words, 1) for words in _PROBE_WORDS]
        samples = self._send(Load(len(probes), 1, seconds), probes, shared_words=0).samples
        for sample in samples:
            if not sample.is_answered:
                message = _("a request failed: {reason}").format(reason=_(sample.error or "timed out"))
                raise PdwizardError(message, where=self._endpoint.run.endpoint, fix=_("See `pdwizard status`."))
        counts = [sample.input_tokens for sample in samples]
        if len(counts) < len(probes) or counts[1] <= counts[0]:
            message = _("it does not count a prompt's tokens")
            raise PdwizardError(message, where=self._endpoint.run.endpoint, fix=_("Give the length in words."))
        self._tokens_per_word = (counts[1] - counts[0]) / (_PROBE_WORDS[1] - _PROBE_WORDS[0])
        self._template_tokens = counts[0] - _PROBE_WORDS[0] * self._tokens_per_word

    def send(self, load: Load) -> Heard:
        dice = random.Random(load.seed)
        requests = [(due, *self._request(load, dice)) for due in arrivals(load, dice)]
        shared = self._workload.input.mean * self._workload.shared_percent / 100
        return self._send(load, requests, round(shared / self._tokens_per_word))

    def _request(self, load: Load, dice: random.Random) -> tuple[int, int]:
        """The prompt's number in the file or its length in words, and the most tokens of its answer."""
        tokens = drawn(self._workload.output, dice)
        if self._prompts:
            index = self._next_prompt % len(self._prompts)
            self._next_prompt += 1
            return index, load.output_tokens or self._prompts[index].max_tokens or tokens
        length = drawn(self._workload.input, dice) + load.more_input
        words = (length - self._template_tokens) / self._tokens_per_word
        return max(round(words), 1), load.output_tokens or tokens

    def _send(self, load: Load, requests: Sequence[tuple[float | None, int, int]], shared_words: int) -> Heard:
        run, entry = self._endpoint.run, self._endpoint.entry
        body = {"model": run.model_name, "stream": True, "stream_options": {"include_usage": True}}
        if load.output_tokens or not self._prompts:  # A real prompt's answer ends where the model ends it.
            body["ignore_eos"] = True
        job = {
            "address": entry.address,
            "port": entry.port,
            "authority": f"{bracketed(entry.address)}:{entry.port}",
            "path": CHAT_PATH,
            "body": body,
            "requests": requests,
            "conversations": [prompt.messages for prompt in self._prompts],
            "may_be_cached": self._workload.may_be_cached,
            "shared_words": shared_words,
            "prefix_seed": self._prefix_seed,
            "concurrency": load.concurrency,
            "most_open": load.most_open,
            "seconds": load.seconds,
        }
        report = self._endpoint.agent.call(onhost.send, job)
        samples = [Sample(**fields) for fields in report.pop("samples")]
        return Heard(samples, **report)
