"""What a launcher works with: the hosts of one launch, a way to report, and the word to give up."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.plan import Plan
from pdwizard.base.run import Failure, Member, Run, by_host
from pdwizard.render import container, control
from pdwizard.render.launchers import scripts_of

SCRIPT_SECONDS = 30
CONTAINER_SECONDS = 120
R = TypeVar("R")


class Abort(Exception):
    """The launch cannot go on. With no failure, the operator asked for that."""

    def __init__(self, failure: Failure | None) -> None:
        self.failure = failure


class Deadline:
    """The end of a launch's time, which the operator can bring forward."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.is_cancelled = False
        self._end = time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._end - time.monotonic()

    def renew(self) -> None:
        self._end = time.monotonic() + self.seconds

    def has_passed(self) -> bool:
        return time.monotonic() > self._end

    def is_over(self) -> bool:
        return self.is_cancelled or self.has_passed()

    def raise_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise Abort(None)


@dataclass(frozen=True)
class Job:
    """Each method works on its hosts side by side, and raises `Abort` if one of them fails."""

    run: Run
    """As it was first saved. Its folder and its members do not change during a launch."""
    fleet: Fleet
    say: Callable[[str], None]
    deadline: Deadline
    key: str | None = field(default=None, repr=False)

    def on_hosts(self, members: Sequence[Member], work: Callable[[Host, list[Member]], R]) -> list[R]:
        """Calls `work` once for each host, with the members that are there."""
        self.deadline.raise_if_cancelled()
        members_on = by_host(members)
        # Every host is heard out, so that no start is still in flight when we clean up.
        outcomes = list(each(list(members_on), lambda host: work(host, members_on[host])))
        results = []
        for host, outcome in outcomes:
            if isinstance(outcome, HostError):
                raise Abort(Failure(host=host.label, reason=outcome.message))
            results.append(outcome)
        return results

    def send(
        self, members: Sequence[Member], script: Callable[[Host, list[Member]], str], seconds: float | None = None
    ) -> bytes:
        """Runs a script on each host, and returns all that they printed."""

        def run_script(host: Host, here: list[Member]) -> bytes:
            return self.fleet.run(host, script(host, here), seconds or SCRIPT_SECONDS)

        return b"".join(self.on_hosts(members, run_script))

    def put(self, members: Sequence[Member], name: str, text: str) -> None:
        """Writes a file beside these members' scripts."""
        self.send(members, lambda _host, here: control.upload(self.run, {here[0].beside(name): text}))

    def spawn(self, members: Sequence[Member]) -> None:
        """Starts the members' scripts, detached from the connection."""
        self.send(members, lambda _host, here: control.start(self.run, here, self.key))

    def run_preparations(self, plan: Plan) -> bytes:
        """Runs each container's preparation, outside it, and returns all that they printed."""
        scripts = scripts_of(plan)

        def prepare(host: Host, _here: list[Member]) -> bytes:
            script = container.outside(host, self.run.folder, scripts.preparation(host))
            return self.fleet.run(host.outside, script, CONTAINER_SECONDS)

        return b"".join(self.on_hosts(self.run.members, prepare))
