"""From what runs and what is wanted to what must stop and start. Pure: it contacts no host."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from pdwizard.actions.launchers import launcher_of
from pdwizard.base.history import Command
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Leftover, Member, Run
from pdwizard.base.status import ProcessStatus, Status
from pdwizard.base.wording import some
from pdwizard.render.launchers import CONTAINER


@dataclass(frozen=True)
class Change:
    """What a launch is to do."""

    run: Run
    """The record that it will have."""
    start: tuple[Member, ...]
    earlier: Status | None = None
    """What is there now, if anything is."""
    stop: tuple[Member, ...] = ()
    diff: str = ""
    plan: Plan | None = None
    """None if the processes are to have the very scripts that they had."""
    key: str | None = field(default=None, repr=False)
    command: Command = "up"
    known: Run | None = None
    """The record that it was worked out from. It is refused if that is no longer the newest."""
    leftovers: tuple[Leftover, ...] = ()
    """Those to stop."""
    given_up: tuple[str, ...] = ()
    """The labels of the hosts that it gives up."""
    silent: tuple[str, ...] = ()
    """The labels of the hosts that did not answer, and that it can do without."""
    warnings: tuple[str, ...] = ()

    @property
    def in_place(self) -> bool:
        """True if the processes that it does not name keep running."""
        return self.earlier is not None and self.earlier.run.id == self.run.id

    @property
    def kept(self) -> list[ProcessStatus]:
        """How the processes are that it leaves running."""
        if self.earlier is None or not self.in_place:
            return []
        stems = {member.stem for member in self.run.members}
        return [process for process in self.earlier.processes if process.member.stem in stems]

    @property
    def is_idle(self) -> bool:
        """True if it serves as asked already, and its record says so."""
        if self.start or self.stop or self.leftovers or self.earlier is None:
            return False
        recorded = self.earlier.run
        is_finished = not (recorded.intent or recorded.failure) and all(member.proved for member in recorded.members)
        return is_finished and self.earlier.state == "ready"

    @property
    def is_destructive(self) -> bool:
        """True if it ends processes, or may."""
        if self.stop or self.leftovers:
            return True
        return bool(self.start) and launcher_of(self.run).kills_by_name


def is_there(running: Status) -> bool:
    """Whether anything of it is left on the hosts for a launch to deal with."""
    return running.has_running or running.run.own_containers


def compare(running: Status | None, wanted: Run, *, asked: Sequence[Member] = (), key_changed: bool = False) -> Change:
    """The least that must stop and start for `wanted` to run, and for `asked` to start again."""
    if running is None or not is_there(running):
        return replacement(None, wanted)
    known = running.run
    changed = _changed(known, wanted)
    diff = difference(known, wanted)
    if key_changed and not changed:
        diff += "\n" + _("The API key is another.")

    affected = [*changed, *_dropped(known, wanted), *asked]
    if key_changed:
        affected += wanted.members
    if _containers(known) != _containers(wanted):
        return replacement(running, wanted, diff)
    if affected and (launcher_of(known).restarts_together or launcher_of(wanted).restarts_together):
        return replacement(running, wanted, diff)

    return replace(restart(running, wanted, affected), diff=diff)


def restart(running: Status, wanted: Run, affected: Sequence[Member]) -> Change:
    """Replaces the affected instances alone. The run keeps its folder, and what starts gets a new one inside it."""
    known = running.run
    starting = {member.id for member in _instances(wanted, affected)}
    before = {member.id: member for member in known.members}
    members = []
    for member in wanted.members:
        past: dict[str, object] = {"folder": wanted.id, "proved": False}
        if member.id not in starting:
            past = before[member.id].model_dump(include={"folder", "proved"})
        members.append(member.model_copy(update=past))
    run = wanted.model_copy(update={"id": known.id, "playbook": known.playbook, "preparing": False, "members": members})
    return Change(run, start=_instances(run, affected), earlier=running, stop=_instances(known, affected))


def replacement(running: Status | None, wanted: Run, diff: str = "") -> Change:
    """Stops all that runs, and starts all that is wanted."""
    if running is None:
        return Change(wanted, start=tuple(wanted.members))
    return Change(wanted, start=tuple(wanted.members), earlier=running, stop=tuple(running.run.members), diff=diff)


def gone(running: Status) -> list[Member]:
    """Those that have died, or were stopped."""
    return [process.member for process in running.processes if not process.report.is_running]


def to_mend(running: Status) -> list[Member]:
    """Those that are gone, hung, broken or unhealthy. One that is busy or still loading is none of these."""
    return [*gone(running), *(process.member for process in running.processes if process.is_faulty)]


def difference(known: Run, wanted: Run) -> str:
    """Empty if they start the same processes alike. Members that change alike are listed together."""
    before = {member.id: member for member in known.members}
    ids_by_text: dict[str, list[str]] = {}
    for member in _changed(known, wanted):
        text = _member_diff(before.get(member.id), member)
        ids_by_text.setdefault(text, []).append(member.id)
    if dropped := _dropped(known, wanted):
        ids_by_text["  " + _("removed")] = [member.id for member in dropped]
    return "\n".join(f"{some(ids)}:\n{text}" for text, ids in ids_by_text.items())


def _changed(known: Run, wanted: Run) -> list[Member]:
    """The wanted members that are new, or are started differently."""
    launch_of = {member.id: member.launch for member in known.members}
    return [member for member in wanted.members if launch_of.get(member.id) != member.launch]


def _dropped(known: Run, wanted: Run) -> list[Member]:
    wanted_ids = {member.id for member in wanted.members}
    return [member for member in known.members if member.id not in wanted_ids]


def _instances(run: Run, affected: Iterable[Member]) -> tuple[Member, ...]:
    """The affected members' whole instances: ranks cannot start again without each other."""
    ids = set()
    instances = set()
    for member in affected:
        ids.add(member.id)
        instances.add((member.role, member.instance))
    return tuple(member for member in run.members if member.id in ids or (member.role, member.instance) in instances)


def _containers(run: Run) -> set[tuple[str, str]] | None:
    """Each container of ours, with the lines that made it."""
    if not run.own_containers:
        return None
    return {(member.host.title, line) for member in run.members for line in member.launch if line.startswith(CONTAINER)}


def _member_diff(before: Member | None, after: Member) -> str:
    if before is None:
        return "  " + _("new")
    lines = difflib.ndiff(before.launch, after.launch)
    return "\n".join(f"  {line}" for line in lines if line[0] in "+-")
