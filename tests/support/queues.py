"""A simulated P/D deployment on a clock of its own, so that a sweep of ten minutes takes a moment.

A prefill takes its requests in turn, in batches. A decode makes one token for each of its streams in a step, and the
step takes longer the more streams it has. Those beyond its slots wait, as in SGLang's scheduler.
"""

import heapq
import itertools
import math
import random
from collections import deque
from dataclasses import dataclass

from pdwizard.actions.bench.sending import Heard, Load, arrivals, drawn
from pdwizard.base.bench import GOOD_SHARE, Sample


@dataclass(frozen=True)
class Speeds:
    prefill_tokens: float
    """A second."""
    step: float
    step_per_stream: float
    slots: int = 10_000
    batch: int = 1
    overhead: float = 0.0
    """Seconds for each prefill batch."""


@dataclass
class _Request:
    due: float
    prompt: int
    tokens: int
    first: float = 0


class Simulation:
    def __init__(self, speeds, workload, prefills=1, decodes=1, routing="random"):
        self.speeds, self.workload, self.routing = speeds, workload, routing
        self.counts = prefills, decodes
        self.now = 0.0

    def send(self, load):
        heard = _Run(self, load).heard()
        self.now += heard.seconds
        return heard

    def capacity(self, limits, requests=6000):
        """By long runs at fixed rates."""
        low, high = 0.05, 2000
        while high / low > 1.02:
            rate = math.sqrt(low * high)
            load = Load(requests, 10**6, math.inf, rate, most_open=1500)
            samples = _Run(self, load).heard().samples
            if sum(map(limits.are_met_by, samples)) >= GOOD_SHARE * requests:
                low = rate
            else:
                high = rate
        return low


class _Run:
    def __init__(self, simulation, load):
        self.speeds, self.routing, self.load = simulation.speeds, simulation.routing, load
        self.dice = random.Random(load.seed)
        lengths = simulation.workload
        self.unsent = deque(
            _Request(
                due,
                max(drawn(lengths.input, self.dice) + load.more_input, 1),
                load.output_tokens or drawn(lengths.output, self.dice),
            )
            for due in arrivals(load, self.dice)
        )
        self.prefills = [deque() for _prefill in range(simulation.counts[0])]
        self.decodes = [{"waiting": deque(), "running": [], "steps": 0} for _decode in range(simulation.counts[1])]
        self.busy = set()
        self.turns = {"prefill": itertools.count(), "decode": itertools.count()}
        self.events, self.order = [], itertools.count()
        self.open, self.samples = {}, []
        self.now, self.has_given_up = 0.0, False

    def heard(self):
        if self.load.rate:
            self.at(self.unsent[0].due, self.arrive)
        else:
            for _stream in range(self.load.concurrency):
                self.arrive()
        while self.events and self.events[0][0] <= self.load.seconds:
            self.now, _order, action, arguments = heapq.heappop(self.events)
            action(*arguments)
        cut = [Sample(request.due, is_cut=True) for request in self.open.values()]
        seconds = self.load.seconds if self.events else self.now
        return Heard(self.samples + cut, seconds, has_given_up=self.has_given_up)

    def at(self, moment, action, *arguments):
        heapq.heappush(self.events, (moment, next(self.order), action, arguments))

    def pick(self, role, instances):
        if self.routing == "random":
            return self.dice.choice(instances)
        return instances[next(self.turns[role]) % len(instances)]

    def arrive(self):
        self.has_given_up = self.has_given_up or len(self.open) >= self.load.most_open
        if self.has_given_up or not self.unsent:
            return
        request = self.unsent.popleft()
        request.due = self.now
        self.open[id(request)] = request
        queue = self.pick("prefill", self.prefills)
        queue.append(request)
        if id(queue) not in self.busy:
            self.prefill(queue, [])
        if self.load.rate and self.unsent:
            self.at(self.unsent[0].due, self.arrive)

    def prefill(self, queue, done):
        for request in done:
            decode = self.pick("decode", self.decodes)
            decode["waiting"].append(request)
            if id(decode) not in self.busy:
                self.busy.add(id(decode))
                self.at(self.now, self.step, decode)
        batch = [queue.popleft() for _request in range(min(len(queue), self.speeds.batch))]
        self.busy.discard(id(queue))
        if batch:
            self.busy.add(id(queue))
            seconds = self.speeds.overhead + sum(request.prompt for request in batch) / self.speeds.prefill_tokens
            self.at(self.now + seconds, self.prefill, queue, batch)

    def step(self, decode):
        decode["steps"] += 1
        running = decode["running"]
        while True:
            if running and running[0][0] <= decode["steps"]:
                self.finish(heapq.heappop(running)[2])
            elif decode["waiting"] and len(running) < self.speeds.slots:
                request = decode["waiting"].popleft()
                request.first = self.now
                heapq.heappush(running, (decode["steps"] + request.tokens - 1, next(self.order), request))
            else:
                break
        if running:
            self.at(self.now + self.speeds.step + self.speeds.step_per_stream * len(running), self.step, decode)
        else:
            self.busy.discard(id(decode))

    def finish(self, request):
        del self.open[id(request)]
        tokens = request.tokens
        self.samples.append(Sample(request.due, request.first, self.now, tokens, tokens, input_tokens=request.prompt))
        if not self.load.rate:
            self.arrive()
