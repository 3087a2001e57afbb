"""What a change costs, and its steps."""

import math
from collections.abc import Iterator, Sequence

from pdwizard.actions.deploy.change import Change, Step
from pdwizard.actions.deploy.rolling.cost import Cost, cost_of, load_seconds
from pdwizard.actions.deploy.rolling.pacing import idle_stems
from pdwizard.base.i18n import _, ngettext
from pdwizard.base.run import Member, by_instance
from pdwizard.base.wording import some
from pdwizard.engines import engine_named


def cost(change: Change) -> list[str]:
    """Nothing for a first launch, or for a change that stops and starts nothing."""
    running = change.earlier
    if running is None or not (change.start or change.stop or change.steps):
        return []
    found = cost_of(change, running)
    lines = [_("Cost: {verdict}.").format(verdict=_verdict(change, found))]
    if not found.is_down_now:
        shares = [
            _("{lowest} of {now} {role}").format(lowest=found.lowest[role], now=count, role=role)
            for role, count in running.run.instance_counts.items()
        ]
        lines.append(_("Lowest capacity on the way: {shares}.").format(shares=_(", ").join(shares)))
    if change.run.endpoint != running.run.endpoint:
        lines.append("▲ " + _("The endpoint moves to {endpoint}.").format(endpoint=change.run.endpoint))
    if change.steps and (holders := list(filter(engine_named(change.run.engine).holds_store, change.stop))):
        text = _("{name} holds the Ascend store. While it is down, instances that have not met yet cannot.")
        lines.append("▲ " + text.format(name=holders[0].instance_id))
    if not found.loses_nothing:
        lines += _ways_round(change, found)
    return lines


def _verdict(change: Change, found: Cost) -> str:
    if found.is_down_now and not found.outages:
        return _("the endpoint is down now, until this is done")
    if found.is_down_now:
        return _("the endpoint is down now, and for {time} more").format(time=_duration(found.down_seconds))
    if found.outages:
        return _("the endpoint is down for {time}").format(time=_duration(found.down_seconds))
    if found.cut_off:
        names = some(list(by_instance(found.cut_off)))
        if change.earlier and change.earlier.has_router_list:
            return _("the requests that {names} has are cut off").format(names=names)
        time = _duration(load_seconds(change, {member.role for member in found.cut_off}))
        return _("the requests that the router sends to {names} fail, for {time}").format(names=names, time=time)
    if found.router_restarts:
        return ngettext(
            "the endpoint is down for a few seconds, while the router restarts",
            "the endpoint is down for a few seconds, up to {n} times, while the router restarts",
            found.router_restarts,
        ).format(n=found.router_restarts)
    if change.earlier and change.run.endpoint != change.earlier.run.endpoint:
        return _("clients must be given a new address")
    return _("no downtime")


def _duration(seconds: int | None) -> str:
    if seconds is None:
        return _("as long as the model takes to load")
    minutes = max(math.ceil(seconds / 60), 1)
    return ngettext("about {n} minute", "about {n} minutes", minutes).format(n=minutes)


def _ways_round(change: Change, found: Cost) -> Iterator[str]:
    if change.obstacle:
        yield change.obstacle
    if change.switch:
        text = _("Its host has a router that can: `pdwizard up {name} --set {switch}` switches to that.")
        yield text.format(name=change.run.name, switch=change.switch)
    lone = [role for role, count in found.serving.items() if count == 1 and not found.lowest[role]]
    if change.steps and found.outages and lone:
        yield _("With a spare among its hosts, a new instance could start before the old one stops.")


def steps(change: Change) -> list[str]:
    """A line for each."""
    return [_step(change, step) for step in change.steps]


def numbered_steps(change: Change) -> list[str]:
    lines = [_("Steps:"), *(f"  {number}.  {line}" for number, line in enumerate(steps(change), 1))]
    if any(_drains(change, step) for step in change.steps):
        lines.append(_("Draining waits for up to {seconds} s each time.").format(seconds=change.drain_seconds))
    if change.diff and change.start:
        lines.append(_("If a new instance fails, the change undoes itself."))
    return lines


def _drains(change: Change, step: Step) -> bool:
    """A router has nothing to drain, and nor has an instance that does not work."""
    idle = idle_stems(change.earlier) if change.earlier else set()
    return step.kind == "stop" and not all(member.is_router or member.stem in idle for member in step.members)


def _step(change: Change, step: Step) -> str:
    names = _placed(step.members)
    is_router = all(member.is_router for member in step.members)
    if step.kind == "admit":
        return _("Prove and admit {names}").format(names=names)
    if step.kind == "start":
        text = _("Start {names}") if is_router else _("Start, prove and admit {names}")
        return text.format(names=names)
    text = _("Take out, drain and stop {names}") if _drains(change, step) else _("Stop {names}")
    return text.format(names=names)


def _placed(members: Sequence[Member]) -> str:
    instances = []
    for name, ranks in by_instance(members).items():
        hosts = list(dict.fromkeys(rank.host.label for rank in ranks))
        instances.append(f"{name} @ {some(hosts, 2)}")
    return some(instances)
