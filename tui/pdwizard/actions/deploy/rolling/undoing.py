"""The way back from a rolling change that has failed. Pure: it contacts no host."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pdwizard.actions.deploy.change import Change, Step
from pdwizard.actions.deploy.new_record import new_id
from pdwizard.actions.deploy.past import MOST_CRASHES
from pdwizard.actions.deploy.rolling.order import order
from pdwizard.actions.deploy.rolling.pacing import idle_stems
from pdwizard.actions.deploy.rolling.roster import Roster
from pdwizard.actions.watch.state import unwatched
from pdwizard.base.history import now
from pdwizard.base.run import Crash, Failure, Member, Run
from pdwizard.base.status import Status
from pdwizard.engines import engine_named


def way_back(change: Change, roster: Roster, *, has_api: bool) -> Change:
    """Stops what the change started. What served before it, and was stopped, starts again from its own scripts."""
    running = change.earlier
    assert running
    earlier_stems = {member.stem for member in running.run.members}
    served = that_served(running, running.run.members, earlier_stems)
    back = again(change, running.run, [member for member in served if member.stem in roster.stopped])
    stop = [member for member in roster.live() if member.stem not in earlier_stems]
    steps = order(engine_named(running.run.engine), stop, back.start, idle=roster.idle, has_api=has_api)
    taken_out = tuple(member for member in served if member.stem in roster.idle - roster.stopped)
    if taken_out:
        steps.insert(0, Step("admit", taken_out))
    return replace(back, stop=tuple(stop), steps=tuple(steps))


def again(change: Change, run: Run, members: Sequence[Member]) -> Change:
    """A change that starts these members of that run anew, with the scripts that they had."""
    folder = new_id()
    firsts = [member.renamed(member.first_instance_id) for member in members]
    fresh = tuple(member.model_copy(update={"folder": folder, "proved": False}) for member in firsts)
    source = unwatched(run.model_copy(update={"members": firsts}))
    return replace(change, start=fresh, plan=None, earlier=source)


def that_served(running: Status, members: Sequence[Member], stems: Collection[str]) -> list[Member]:
    """Of the members with these stems, those that were in service when the change began."""
    idle = idle_stems(running)
    return [member for member in members if member.stem in stems and member.stem not in idle]


def restored(known: Run, present: Sequence[Member]) -> list[Member]:
    """The earlier members in their order. One that was not serving is as it was, and is not started again."""
    by_id = {member.id: member for member in present}
    return [by_id.get(member.id, member) for member in known.members]


def with_crash(run: Run, failure: Failure) -> list[Crash]:
    """The record's crashes, and the process that the failure names: its log outlives its place in the record."""
    failed = [member.model_copy(update={"launch": []}) for member in run.members if member.id == failure.process]
    found = [Crash(run=run.id, member=member, time=now(), reason=failure.reason) for member in failed]
    return [*run.crashes, *found][-MOST_CRASHES:]
