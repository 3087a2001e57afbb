"""The sweep's advice, against long runs of every split on a simulated deployment that has a clock of its own."""

from dataclasses import replace

import pytest

from pdwizard.actions.bench.footprint import Footprint
from pdwizard.actions.bench.rig import Rig
from pdwizard.actions.bench.sweep import sweep
from pdwizard.base.bench import Lengths, Limits, Workload
from support.queues import Simulation, Speeds

WORKLOAD = Workload(input=Lengths.fixed(256), output=Lengths.fixed(32))
LIMITS = Limits(ttft_ms=800, tpot_ms=50)
EVEN = Speeds(5000, 0.02, 0.001)
SPLITS = [(1, 3), (2, 2), (3, 1)]


def swept(speeds, seconds=120, *, start=(1, 1), routing="random", limits=LIMITS, seed=0, spoil=None, **footprint):
    simulation = Simulation(speeds, WORKLOAD, *start, routing)

    def send(load):
        heard = simulation.send(load)
        return spoil(load, heard) if spoil else heard

    rig = Rig(send, WORKLOAD, limits, seconds, seed, clock=lambda: simulation.now)
    sizes = {"hosts": {"prefill": 1, "decode": 1}, "hosts_to_split": 4} | footprint
    capacity = sweep(rig, Footprint({"prefill": start[0], "decode": start[1]}, is_random=routing == "random", **sizes))
    assert simulation.now <= seconds + 0.1
    return capacity


@pytest.mark.parametrize(
    ("speeds", "routing", "best", "bottleneck"),
    [
        (Speeds(3000, 0.02, 0.0005), "random", (3, 1), "prefill"),
        (EVEN, "in turn", (2, 2), None),
        (Speeds(12_000, 0.02, 0.002), "in turn", (1, 3), "decode"),
        (Speeds(12_000, 0.02, 0, slots=8), "random", (1, 3), "decode"),
    ],
    ids=["prefill-bound", "even", "decode-bound", "few slots"],
)
def test_the_advice_is_the_best_split_and_its_rate_is_near(speeds, routing, best, bottleneck):
    rates = {split: Simulation(speeds, WORKLOAD, *split, routing).capacity(LIMITS, 2500) for split in SPLITS}
    assert max(rates, key=rates.get) == best
    for seed, start in enumerate([(1, 1), (2, 2)]):
        capacity = swept(speeds, start=start, routing=routing, seed=seed)
        advice = capacity.splits[0]
        assert (advice.prefill, advice.decode) == best
        assert advice.requests_per_second == pytest.approx(rates[best], rel=0.15)
        assert advice.low < advice.requests_per_second <= advice.high
        assert bottleneck in (None, capacity.bottleneck)


def test_an_instance_of_two_hosts_counts_as_two():
    splits = swept(EVEN, hosts={"prefill": 1, "decode": 2}, hosts_to_split=6).splits
    assert [(split.prefill, split.decode) for split in splits][:1] == [(2, 2)]
    assert all(split.prefill + 2 * split.decode <= 6 for split in splits)
    assert "do not fit on 2 hosts" in str(swept(EVEN, hosts={"prefill": 1, "decode": 2}, hosts_to_split=2).reason)


@pytest.mark.parametrize("seconds", [0.5, 2, 5, 11])
def test_with_little_time_there_is_no_advice(seconds):
    capacity = swept(EVEN, seconds)
    assert (capacity.splits, bool(capacity.reason)) == ([], True)


def test_limits_that_nothing_meets_end_it_at_once():
    capacity = swept(EVEN, limits=Limits(ttft_ms=800, tpot_ms=5))
    assert (capacity.whole, str(capacity.reason)) == (None, "Even a lone request misses the limits.")


def test_where_decode_cannot_be_loaded_alone_the_real_mix_tells_or_nothing_does():
    def refuse_waves(load, heard):
        if (load.output_tokens or 0) > 1:
            return replace(heard, samples=[replace(sample, error="HTTP 400") for sample in heard.samples])
        return heard

    slow_decode = Speeds(12_000, 0.02, 0.002)
    capacity = swept(slow_decode, 300, spoil=refuse_waves)
    assert (capacity.bottleneck, capacity.splits[0].decode) == ("decode", 3)
    assert capacity.decode.rate == pytest.approx(swept(slow_decode, 300).decode.rate, rel=0.25)
    assert "longer answers failed" in str(swept(Speeds(3000, 0.02, 0.0005), spoil=refuse_waves).reason)


def test_one_failed_request_does_not_lower_the_ceiling():
    def fail_once(load, heard):
        if load.concurrency != 3:
            return heard
        return replace(heard, samples=[replace(heard.samples[0], error="HTTP 502"), *heard.samples[1:]])

    batching = Speeds(20_000, 0.02, 0.001, batch=16, overhead=0.1)
    assert swept(batching, spoil=fail_once).prefill.ceiling == pytest.approx(swept(batching).prefill.ceiling, rel=0.1)


def test_a_client_that_lags_gives_no_advice():
    def lag(load, heard):
        if (load.rate or 0) < 12:
            return heard
        return replace(heard, delay=1, samples=[replace(one, first=one.first + 1) for one in heard.samples])

    assert "The client was the limit" in str(swept(EVEN, spoil=lag).reason)


def test_a_limit_that_neither_role_has_gives_no_advice():
    def choke(load, heard):
        return replace(heard, has_given_up=not load.output_tokens and (load.rate or 0) > 8)

    assert "something else limits it" in str(swept(EVEN, 300, spoil=choke).reason)
