"""Runs what was ordered."""

import time
from collections.abc import Callable

from pdwizard.actions.bench.footprint import footprint_of, scale_command
from pdwizard.actions.bench.orders import Orders
from pdwizard.actions.bench.rig import Rig
from pdwizard.actions.bench.sending import Load, Sender
from pdwizard.actions.bench.sweep import sweep
from pdwizard.actions.endpoint import Endpoint
from pdwizard.base.bench import Capacity, Level, Measurement, Phase
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import Phrase, phrase

_CLOSING_SECONDS = 2


def bench(
    endpoint: Endpoint, orders: Orders, on_start: Callable[[Phase, Load], None], on_level: Callable[[Level], None]
) -> Measurement:
    """The endpoint has been looked at. A sweep's seconds cover that look too."""
    deadline = time.monotonic() + orders.seconds
    if orders.is_sweep:
        deadline -= endpoint.look_seconds + _CLOSING_SECONDS
    sender = Sender(endpoint, orders.workload, orders.prompts)
    sender.calibrate(orders.seconds / 2)
    rig = Rig(sender.send, orders.workload, orders.limits, deadline, orders.seed, on_start, on_level)
    capacity = None
    if orders.is_sweep:
        capacity = _capacity(endpoint, rig, orders.hosts)
    else:
        rig.measure("load", Load(orders.requests, orders.concurrency, orders.seconds, orders.rate))
    return Measurement(
        subject=endpoint.subject,
        workload=orders.workload,
        limits=orders.limits,
        seconds=orders.seconds,
        levels=rig.levels,
        capacity=capacity,
        notes=_notes(endpoint),
    )


def _capacity(endpoint: Endpoint, rig: Rig, hosts: int | None) -> Capacity:
    footprint = footprint_of(endpoint.run, hosts)
    capacity = sweep(rig, footprint)
    if not capacity.splits:
        return capacity
    return capacity.model_copy(update={"command": scale_command(endpoint.run, footprint, capacity.splits[0])})


def _notes(endpoint: Endpoint) -> list[Phrase]:
    notes = endpoint.changes()
    if endpoint.traffic:
        notes.append(phrase(N_("It had other traffic, which is not in these figures and slows them.")))
    return notes
