"""The processes of a deployment while a rolling change adds and removes them, and the record that names them. Pure."""

from collections.abc import Sequence

from pdwizard.actions.deploy.change import Change
from pdwizard.actions.deploy.comparison import named_apart
from pdwizard.actions.deploy.rolling.pacing import idle_stems
from pdwizard.actions.watch.routing import worker_heads
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, SERVER
from pdwizard.base.run import Member, Run
from pdwizard.base.status import Status

_ROLES = (SERVER, PREFILL, DECODE, ROUTER)
_CARRIED = ("versions", "presets", "crashes", "leftovers", "ssh_config")


class Roster:
    """A member is known by its stem: its id changes while its successor runs beside it."""

    def __init__(self, change: Change, running: Status) -> None:
        known = running.run
        self.members = list(known.members)
        self.idle = idle_stems(running)
        """The stems of those that the router is not to use."""
        self.stopped: set[str] = set()
        """Of those that this change has stopped."""
        carried = {name: getattr(change.run, name) for name in _CARRIED}
        is_mixed = known.mixed or bool(change.diff)
        is_wired = known.wired or change.run.wired or running.has_router_list
        self.base = known.model_copy(update=carried | {"mixed": is_mixed, "wired": is_wired, "failure": None})
        """The record, but for its members and its intent. It is of the earlier version until the last step."""
        self._labels = {*known.former_hosts, *known.labels}

    def record(self) -> Run:
        self._labels |= {member.host.label for member in self.members}
        run = self.base.model_copy(update={"members": self.members})
        return run.model_copy(update={"former_hosts": sorted(self._labels - run.labels)})

    def update(self, **changes: object) -> None:
        self.base = self.base.model_copy(update=changes)

    def now(self, members: Sequence[Member]) -> list[Member]:
        """These, under the ids that they have at present."""
        stems = {member.stem for member in members}
        return [member for member in self.members if member.stem in stems]

    def serving(self) -> list[Member]:
        """The workers' heads that the router is to use."""
        return [head for head in worker_heads(self.members) if head.stem not in self.idle]

    def live(self) -> list[Member]:
        return [member for member in self.members if member.stem not in self.stopped]

    def add(self, members: Sequence[Member]) -> None:
        """Each takes its id from its predecessor, and that one's place too if it has been stopped."""
        ids = {member.instance_id for member in members}
        self.drop([one for one in self.members if one.stem in self.stopped and one.first_instance_id in ids])
        self.idle |= {member.stem for member in members}
        keeping_ids = [member for member in self.members if not member.started_as and member.instance_id not in ids]
        self._take(named_apart([*self.members, *members], {member.stem for member in (*members, *keeping_ids)}))

    def drop(self, members: Sequence[Member]) -> None:
        stems = {member.stem for member in members}
        staying = [member for member in self.members if member.stem not in stems]
        self._take(named_apart(staying, {member.stem for member in staying if not member.started_as}))

    def admit(self, members: Sequence[Member]) -> None:
        stems = {member.stem for member in members}
        self.idle -= stems
        self.members = [one.model_copy(update={"proved": one.proved or one.stem in stems}) for one in self.members]

    def _take(self, members: Sequence[Member]) -> None:
        self.members = sorted(members, key=lambda member: (_ROLES.index(member.role), member.instance))
