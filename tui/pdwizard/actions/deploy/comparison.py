"""From what runs and what is wanted to what must stop and start. Pure: it contacts no host."""

import difflib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from pdwizard.actions.deploy.change import Change
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.watch.routing import control_of, worker_heads
from pdwizard.base.i18n import _
from pdwizard.base.run import CONTAINER, Member, Run, by_instance
from pdwizard.base.status import Status
from pdwizard.base.wording import some


def is_there(running: Status) -> bool:
    """Whether anything of it is left on the hosts for a launch to deal with."""
    return running.has_running or running.run.own_containers


def compare(running: Status | None, wanted: Run, *, asked: Sequence[Member] = (), key_changed: bool = False) -> Change:
    """The least that must stop and start at once for `wanted` to run, and for `asked` to start again."""
    if running is None or not is_there(running):
        return replacement(None, wanted)
    change = by_instances(running, wanted, asked=asked, key_changed=key_changed)
    known = running.run
    if _containers(known) != _containers(change.run):
        return replacement(running, wanted, change.diff)
    if (change.start or change.stop) and (
        launcher_of(known).restarts_together or launcher_of(wanted).restarts_together
    ):
        return replacement(running, wanted, change.diff)
    return change


def by_instances(running: Status, wanted: Run, *, asked: Sequence[Member] = (), key_changed: bool = False) -> Change:
    """As `compare`, for one who can also replace a single host's container."""
    running = _facing(running, wanted)
    known = running.run
    wanted = _in_routers_container(known, wanted)
    changed = _changed(known, wanted)
    diff = difference(known, wanted)
    if key_changed and not changed:
        diff += "\n" + _("The API key is another.")

    stems = {member.stem for member in asked}
    affected = [*changed, *_dropped(known, wanted), *(member for member in known.members if member.stem in stems)]
    if key_changed:
        affected += wanted.members
    if not running.has_router_list and _urls(known) != _urls(wanted):
        affected += wanted.routers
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
            past = before[member.id].model_dump(include={"folder", "proved", "launch"})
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
    faulty = [process.member for process in running.processes if process.is_faulty]
    members = [*gone(running), *faulty]
    lacks_workers = any(not member.is_router for member in members) or any(one.is_out for one in running.processes)
    if running.has_router_list and lacks_workers:  # It fails its health check until they are back in its list.
        return [member for member in members if not member.is_router]
    return members


def difference(known: Run, wanted: Run) -> str:
    """Empty if they start the same processes alike. Members that change alike are listed together."""
    wanted = _in_routers_container(known, wanted)
    before = {member.id: identity(known, member) for member in known.members}
    ids_by_text: dict[str, list[str]] = {}
    for member in _changed(known, wanted):
        text = _lines_diff(before.get(member.id), identity(wanted, member), _unchanged_lines(known, member))
        ids_by_text.setdefault(text, []).append(member.id)
    if dropped := _dropped(known, wanted):
        ids_by_text["  " + _("removed")] = [member.id for member in dropped]
    return "\n".join(f"{some(ids)}:\n{text}" for text, ids in ids_by_text.items())


def changed_ids(known: Run, wanted: Run) -> set[str]:
    return {member.id for member in _changed(known, _in_routers_container(known, wanted))}


def identity(run: Run, member: Member) -> list[str]:
    """What it is started with, less a list of workers that can be changed while it runs."""
    router = control_of(run) if member.is_router else None
    if router is None:
        return member.launch
    return [line for line in member.launch if not router.names_workers(line)]


def named_apart(members: Sequence[Member], first: Collection[str]) -> list[Member]:
    """Of instances that were started under one id, the one with a stem in `first` has it. Another is `ID-old`."""
    instances: dict[tuple[str, str | None], list[Member]] = {}
    for member in members:
        instances.setdefault((member.first_instance_id, member.folder), []).append(member)
    names: dict[str, str] = {}
    bearers: Counter[str] = Counter()
    for (first_id, _folder), ranks in sorted(instances.items(), key=lambda entry: entry[1][0].stem not in first):
        earlier = bearers[first_id]
        bearers[first_id] += 1
        suffix = {0: "", 1: "-old"}.get(earlier, f"-old{earlier}")
        names |= dict.fromkeys((rank.stem for rank in ranks), first_id + suffix)
    return [member.renamed(names[member.stem]) for member in members]


def _facing(running: Status, wanted: Run) -> Status:
    """Where an interrupted move left two of an instance, the one that is wanted has its id."""
    known = running.run
    if not any(member.started_as for member in known.members):
        return running
    launches = {tuple(member.launch) for member in wanted.members}
    as_wanted = [member for member in known.members if tuple(member.launch) in launches]
    settled = {member.first_instance_id for member in as_wanted}
    others = [member for member in known.members if not member.started_as and member.instance_id not in settled]
    first = {member.stem for member in (*as_wanted, *others)}
    members = named_apart(known.members, first)
    processes = [replace(process, member=member) for process, member in zip(running.processes, members, strict=True)]
    return replace(running, run=known.model_copy(update={"members": members}), processes=tuple(processes))


def _in_routers_container(known: Run, wanted: Run) -> Run:
    """A router that is left alone on its host keeps its container, though that was made for a worker too."""
    if not (known.routers and wanted.routers):
        return wanted
    before, router = known.routers[0], wanted.routers[0]
    is_alone = len(wanted.on(router.host)) == 1
    if not (is_alone and before.host == router.host and before.creation == router.creation):
        return wanted
    own_lines = [line for line in router.launch if not line.startswith(CONTAINER)]
    kept = router.model_copy(update={"launch": own_lines + [CONTAINER + line for line in before.container_lines]})
    return wanted.model_copy(update={"members": [*wanted.workers, kept]})


def _changed(known: Run, wanted: Run) -> list[Member]:
    """The wanted members that are new, or are started differently."""
    lines_of = {member.id: identity(known, member) for member in known.members}
    return [member for member in wanted.members if lines_of.get(member.id) != identity(wanted, member)]


def _dropped(known: Run, wanted: Run) -> list[Member]:
    wanted_ids = {member.id for member in wanted.members}
    return [member for member in known.members if member.id not in wanted_ids]


def _instances(run: Run, affected: Iterable[Member]) -> tuple[Member, ...]:
    """The affected members' whole instances: ranks cannot start again without each other."""
    ids = by_instance(affected).keys()
    return tuple(member for member in run.members if member.instance_id in ids)


def _urls(run: Run) -> set[str]:
    router = control_of(run)
    return set(map(router.url_of, worker_heads(run.members))) if router else set()


def _containers(run: Run) -> set[tuple[str, str]] | None:
    """Each container of ours, with the lines that made it."""
    if not run.own_containers:
        return None
    return {(member.host.title, line) for member in run.members for line in member.container_lines}


def _unchanged_lines(known: Run, member: Member) -> list[str]:
    """The lines that a router had already. Its list is among them, and is no news when it gains or loses an API."""
    if not (member.is_router and known.routers):
        return []
    return [line for line in member.launch if line in known.routers[0].launch]


def _lines_diff(before: list[str] | None, after: list[str], common: Collection[str]) -> str:
    if before is None:
        return "  " + _("new")
    lines = difflib.ndiff(before, after)
    return "\n".join(f"  {line}" for line in lines if line[0] in "+-" and line[2:] not in common)
