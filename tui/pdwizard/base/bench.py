"""A load test: what is sent, the limits, and what was measured."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from pdwizard.base.fields import Schema
from pdwizard.base.phrase import Phrase
from pdwizard.base.results import Result

GOOD_SHARE = 0.95
"""A load is within the limits if so many of its requests are good."""
LEAST_SAMPLES = 59
"""With fewer, even a level with no miss does not show 95% at 95% confidence."""
MOST_STREAMS = 4096
MOST_REQUESTS = 100_000

Phase = Literal["load", "alone", "ceiling", "prefill-ceiling", "prefill", "decode", "whole"]
"""A plain `bench` is one `load`. The others are the steps of a sweep."""


class Lengths(Schema):
    """Uniform from `low` to `high`, or with a `deviation` log-normal and cut off there."""

    mean: int
    low: int
    high: int
    deviation: int = 0

    @classmethod
    def fixed(cls, length: int) -> "Lengths":
        return cls(mean=length, low=length, high=length)

    def __str__(self) -> str:
        if self.deviation:
            return f"{self.mean}:{self.deviation}"
        if self.low < self.high:
            return f"{self.low}-{self.high}"
        return str(self.mean)


class Workload(Schema):
    input: Lengths
    input_unit: Literal["words", "tokens"] = "words"
    output: Lengths
    shared_percent: int = 0
    prompts_file: str = ""
    """Its name and a digest of its prompts. They then take the place of `input`."""
    may_be_cached: bool = False


@dataclass(frozen=True)
class Sample:
    """One request. Times are seconds since its load began."""

    due: float
    first: float = 0
    last: float = 0
    asked: int = 0
    tokens: int = 0
    is_counted: bool = True
    """False if the server gave no count, so that `tokens` is a guess."""
    input_tokens: int = 0
    cached_tokens: int = 0
    error: str = ""
    is_cut: bool = False
    """It was still open when the time was up."""

    @property
    def is_answered(self) -> bool:
        return not (self.error or self.is_cut)

    @property
    def ttft_ms(self) -> float:
        return (self.first - self.due) * 1000

    @property
    def tpot_ms(self) -> float:
        return (self.last - self.first) * 1000 / max(self.tokens - 1, 1)

    @property
    def e2e_ms(self) -> float:
        return (self.last - self.due) * 1000


class Limits(Schema):
    ttft_ms: float | None = None
    tpot_ms: float | None = None
    e2e_ms: float | None = None

    @property
    def given(self) -> dict[str, float]:
        return {name: limit for name, limit in vars(self).items() if limit}

    def are_met_by(self, sample: Sample) -> bool:
        return sample.is_answered and all(getattr(sample, name) <= limit for name, limit in self.given.items())


class Spread(Schema):
    mean: float
    p50: float
    p90: float
    p95: float
    p99: float


class Level(Schema):
    """One load, summed up."""

    phase: Phase
    rate: float | None
    """Arrivals a second. Without one, each request waits for a free place among `concurrency`."""
    concurrency: int
    requests: int
    answered: int
    good: int
    errors: dict[str, int]
    unfinished: int
    within_limits: bool
    seconds: float
    requests_per_second: float
    goodput: float
    tokens_per_second: float
    input_tokens: float | None
    output_tokens: float | None
    ttft_ms: Spread | None
    tpot_ms: Spread | None
    e2e_ms: Spread | None
    request_tokens_per_second: Spread | None
    client_cpu_percent: float
    client_limited: bool
    notes: list[Phrase]

    @property
    def is_real(self) -> bool:
        """Whether it had the workload's own prompts and answers."""
        return self.phase not in ("prefill-ceiling", "prefill", "decode")


class Carried(Schema):
    """The requests a second that are carried within the limits, when they arrive at random."""

    rate: float
    low: float
    high: float
    ceiling: float
    """What it would carry with never an idle moment."""
    is_floor: bool = False
    """Its limit was not reached, so it carries at least that."""

    def shared_by(self, instances: int) -> "Carried":
        rates = self.model_dump(exclude={"is_floor"})
        return self.model_copy(update={name: rate / instances for name, rate in rates.items()})


class Split(Schema):
    prefill: int
    decode: int
    requests_per_second: float
    low: float
    high: float
    bottleneck: Literal["prefill", "decode"]


class Capacity(Schema):
    """What a sweep found."""

    whole: Carried | None = None
    prefill: Carried | None = None
    decode: Carried | None = None
    """Of one instance."""
    bottleneck: Literal["prefill", "decode"] | None = None
    hosts: int = 0
    splits: list[Split] = []
    """Of so many hosts, the best first. Empty if there is no advice."""
    command: str = ""
    reason: Phrase | None = None
    """Why there is no advice."""


class Measurement(Result):
    workload: Workload
    limits: Limits
    seconds: int
    levels: list[Level]
    capacity: Capacity | None = None

    @property
    def headline(self) -> Level:
        """The level that stands for it: of a sweep, the highest load within the limits."""
        real = [level for level in self.levels if level.is_real]
        within = [level for level in real if level.within_limits]
        return max(within, key=lambda level: level.rate or 0, default=real[-1])

    @property
    def errors(self) -> Counter[str]:
        return sum((Counter(level.errors) for level in self.levels), Counter[str]())

    @property
    def has_failed(self) -> bool:
        """A sweep may well make requests fail, since it overloads the server."""
        if self.capacity:
            return self.capacity.whole is None
        return bool(self.errors) or not self.headline.answered
