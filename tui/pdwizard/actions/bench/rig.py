"""What the steps of a sweep share: the way to send a load, the time that is left, and the levels so far."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pdwizard.actions.bench.sending import Heard, Load, Send
from pdwizard.actions.bench.summing import level_of
from pdwizard.base.bench import Level, Limits, Phase, Workload


@dataclass
class Rig:
    send: Send
    workload: Workload
    limits: Limits
    deadline: float
    seed: int = 0
    on_start: Callable[[Phase, Load], None] = lambda _phase, _load: None
    on_level: Callable[[Level], None] = lambda _level: None
    clock: Callable[[], float] = time.monotonic
    levels: list[Level] = field(default_factory=list)

    @property
    def left(self) -> float:
        return self.deadline - self.clock()

    def measure(self, phase: Phase, load: Load, window: tuple[float, float] | None = None) -> tuple[Level, Heard]:
        """Each level has a seed of its own, so that one draw's luck is not in all of them."""
        seed = self.seed * 1000 + len(self.levels)
        load = replace(load, seconds=max(min(load.seconds, self.left), 0.1), seed=seed)
        self.on_start(phase, load)
        heard = self.send(load)
        level = level_of(phase, load, heard, self.workload, self.limits, window)
        self.levels.append(level)
        self.on_level(level)
        return level, heard

    def mean_tokens(self) -> tuple[float, float]:
        """Of a prompt and of an answer. A few draws say less about made-up ones than what they were drawn from."""
        real = [level for level in self.levels if level.is_real and level.answered]
        answered = sum(level.answered for level in real)
        prompt = sum((level.input_tokens or 0) * level.answered for level in real) / answered
        answer = sum((level.output_tokens or 0) * level.answered for level in real) / answered
        if self.workload.prompts_file:
            return prompt, answer
        return self.workload.input.mean, self.workload.output.mean
