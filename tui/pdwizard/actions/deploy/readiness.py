"""Waits on a launch, and gives it up as soon as something shows that it will not come up."""

import time
from collections.abc import Callable, Sequence

from pdwizard.actions.launchers.job import Abort, Deadline
from pdwizard.actions.watch import queries
from pdwizard.actions.watch.state import ending
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.base.background import in_background
from pdwizard.base.i18n import _
from pdwizard.base.run import ANSWER_SECONDS, KEYLESS_SECONDS, REFUSAL_SECONDS, SILENCE_SECONDS, Failure, Member
from pdwizard.base.status import ProcessStatus
from pdwizard.parsers.replies import Reply
from pdwizard.parsers.terminal import printable

_RETURN_SECONDS = 180  # A router that saw a worker die takes it back only after its next health checks.
_LOOK_SECONDS = 0.05


class Readiness:
    """Its methods raise `Abort`, with the process or host to blame."""

    def __init__(self, watcher: Watcher, deadline: Deadline, *, is_restart: bool) -> None:
        self._watcher = watcher
        self._deadline = deadline
        self._refusal_seconds = _RETURN_SECONDS if is_restart else REFUSAL_SECONDS
        self._last_heard: dict[str, float] = {}

    def wait_for(self, members: Sequence[Member]) -> None:
        """Returns when all of them pass their health checks."""
        ids = {member.id for member in members}

        def all_ready() -> bool:
            processes = self._watcher.status.processes
            return all(process.state == "ready" for process in processes if process.member.id in ids)

        self._watcher.wake(members)
        self._wait(all_ready)

    def answer(self) -> str:
        """Asks the endpoint until it gives a completion, and returns that."""
        completion = self._first_completion()
        self._demand_key()
        self._watcher.refresh()  # A worker may have died of the request.
        self._check_processes()
        return completion

    def _first_completion(self) -> str:
        reply = self._ask()
        first_refusal = time.monotonic()
        while not reply.completion:
            if time.monotonic() - first_refusal > self._refusal_seconds:
                raise self._refused(reply)
            time.sleep(1)
            reply = self._ask()
        return reply.completion

    def _ask(self) -> Reply:
        request = in_background(queries.fetch, self._watcher.fleet, self._watcher.run, ANSWER_SECONDS)
        self._wait(request.done)
        return request.result()

    def _refused(self, reply: Reply) -> Abort:
        reason = _("the servers are up, but a chat request got no completion")
        if not reply.status:
            return self._blame(self._entry, reason)
        return self._blame(self._entry, reason, f"HTTP {reply.status}: {printable(reply.body)[:400]}")

    def _demand_key(self) -> None:
        run = self._watcher.run
        if not run.api_key:
            return
        reply = queries.fetch(self._watcher.fleet, run, KEYLESS_SECONDS, keyless=True)
        if reply.completion:
            raise self._blame(self._entry, _("it answers a request that has no API key"))

    def _wait(self, is_done: Callable[[], bool]) -> None:
        while True:
            self._deadline.raise_if_cancelled()
            self._check_processes()
            if is_done():
                return
            if self._deadline.has_passed():
                raise self._too_late()
            time.sleep(_LOOK_SECONDS)

    def _too_late(self) -> Abort:
        reason = _("no answer within {seconds:g} s").format(seconds=self._deadline.seconds)
        for process in self._watcher.status.processes:
            if process.state == "starting":
                return self._blame(process.member, reason)
        return self._blame(self._entry, reason)

    def _check_processes(self) -> None:
        self._watcher.raise_if_broken()
        for process in self._watcher.status.processes:
            member = process.member
            if process.report.life in ("exited", "lost", "stopped"):
                raise self._blame(member, ending(process.report))
            if self._watcher.feeds[member.id].fatal_line:
                raise self._blame(member, _("it logged a fatal error"))
            if self._is_silent(process):
                raise Abort(Failure(host=member.host.label, reason=process.report.error))

    def _is_silent(self, process: ProcessStatus) -> bool:
        member = process.member
        if process.report.life != "unknown" or member.id not in self._last_heard:
            self._last_heard[member.id] = time.monotonic()
            return False
        # Only a try that has failed counts. One that is under way may be in a slow login.
        return self._watcher.last_round(member.host) - self._last_heard[member.id] > SILENCE_SECONDS

    @property
    def _entry(self) -> Member:
        run = self._watcher.run
        return run.member(run.entry)

    def _blame(self, member: Member, reason: str, *more_lines: str) -> Abort:
        errors = queries.last_errors(self._watcher.fleet, self._watcher.run, member)
        return Abort(Failure(process=member.id, host=member.host.label, reason=reason, lines=[*errors, *more_lines]))
