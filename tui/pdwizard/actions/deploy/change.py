"""What a command is to do to a deployment."""

from dataclasses import dataclass, field
from typing import Literal

from pdwizard.actions.launchers import launcher_of
from pdwizard.base.history import Command
from pdwizard.base.plan import Plan
from pdwizard.base.run import DRAIN_SECONDS, Leftover, Member, Run
from pdwizard.base.status import ProcessStatus, Status

Pace = Literal["rolling", "in place", "at once"]
"""`in place` is rolling too, but uses no spare host."""


@dataclass(frozen=True)
class Step:
    """Of a rolling change. `stop` takes instances out and drains them first; `start` goes on to prove and admit."""

    kind: Literal["stop", "start", "admit"]
    members: tuple[Member, ...]


@dataclass(frozen=True)
class Change:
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
    steps: tuple[Step, ...] = ()
    """With none, all of `stop` stops at once, and then all of `start` starts."""
    obstacle: str = ""
    """Why it cannot do without an outage, where the operator might expect that."""
    switch: str = ""
    """The `--set` for a router that would allow it, if its host has one."""
    moves_to_spares: bool = False
    drain_seconds: int = DRAIN_SECONDS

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
        return is_finished and self.earlier.state == "ready" and spares_of(recorded) == spares_of(self.run)

    @property
    def is_destructive(self) -> bool:
        """True if it ends processes, or may."""
        if self.stop or self.leftovers:
            return True
        return bool(self.start) and launcher_of(self.run).kills_by_name

    @property
    def plan_to_check(self) -> Plan | None:
        """What has run before needs no checks, unless it moves to other hosts."""
        if not self.start:
            return None
        is_moving = self.steps and self.known and not self.run.labels <= self.known.labels
        if self.command in ("up", "scale", "drain") or is_moving:
            return self.plan
        return None


def spares_of(run: Run) -> list[str]:
    """The labels of the hosts that its answers name, and no worker runs on."""
    used = {worker.host.label for worker in run.workers}
    hosts = run.deployment.hosts if run.deployment else []
    return [host.label for host in hosts if host.label not in used]
