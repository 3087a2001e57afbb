"""A load test and its timings."""

from dataclasses import dataclass
from math import ceil

PERCENTILES = (50, 90, 99)


@dataclass(frozen=True)
class Load:
    requests: int = 32
    concurrency: int = 8
    input_words: int = 256
    output_tokens: int = 128
    seconds: int = 120


@dataclass(frozen=True)
class Sample:
    """One answer. `first` and `last` are seconds since its request; `end` is since the load began."""

    first: float
    last: float
    tokens: int
    end: float


@dataclass(frozen=True)
class Timings:
    load: Load
    samples: tuple[Sample, ...]
    errors: tuple[str, ...]

    @property
    def unfinished(self) -> int:
        return self.load.requests - len(self.samples) - len(self.errors)

    @property
    def tokens_per_second(self) -> float:
        return sum(one.tokens for one in self.samples) / max((one.end for one in self.samples), default=1)

    @property
    def percentiles(self) -> dict[str, dict[str, float]]:
        """By nearest rank."""
        series = {
            "ttft_ms": [one.first * 1000 for one in self.samples],
            "time_per_token_ms": [
                (one.last - one.first) * 1000 / (one.tokens - 1) for one in self.samples if one.tokens > 1
            ],
            "request_tokens_per_second": [one.tokens / one.last for one in self.samples],
        }
        return {
            name: {f"p{p}": round(sorted(values)[ceil(len(values) * p / 100) - 1], 2) for p in PERCENTILES if values}
            for name, values in series.items()
        }
