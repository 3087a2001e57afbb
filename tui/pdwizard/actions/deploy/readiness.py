"""Waits on a launch, and gives it up as soon as something shows that it will not come up."""

import time
from collections.abc import Callable, Sequence

from pdwizard.actions.watch import queries
from pdwizard.actions.watch.state import ending
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.base.background import in_background
from pdwizard.base.i18n import _
from pdwizard.base.run import ANSWER_SECONDS, KEYLESS_SECONDS, REFUSAL_SECONDS, SILENCE_SECONDS, Failure, Member
from pdwizard.parsers.terminal import printable

_RETURN_SECONDS = 180  # A router that saw a worker die takes it back only after its next health checks.


class Abort(Exception):
    """With no failure, the operator asked for it."""

    def __init__(self, failure: Failure | None) -> None:
        self.failure = failure


class Readiness:
    def __init__(self, timeout: float, *, is_restart: bool) -> None:
        self._timeout, self._deadline = timeout, time.monotonic() + timeout
        self._patience = _RETURN_SECONDS if is_restart else REFUSAL_SECONDS
        self._heard: dict[str, float] = {}
        self.cancelled = False
        """Safe to set from another thread or a signal handler."""

    @property
    def is_over(self) -> bool:
        return self.cancelled or time.monotonic() > self._deadline

    def check_cancelled(self) -> None:
        if self.cancelled:
            raise Abort(None)

    def until_ready(self, watcher: Watcher, ids: Sequence[str]) -> None:
        self._wait(watcher, lambda: all(p.state == "ready" for p in watcher.status.processes if p.member.id in ids))

    def answer(self, watcher: Watcher) -> str:
        run, refused_at = watcher.run, None
        entry = run.member(run.entry)
        while True:
            asked = in_background(queries.fetch, watcher.fleet, run, ANSWER_SECONDS)
            self._wait(watcher, asked.done)
            if (reply := asked.result()).completion:
                break
            refused_at = refused_at or time.monotonic()
            if time.monotonic() - refused_at > self._patience:
                said = [f"HTTP {reply.status}: {printable(reply.body)[:400]}"] if reply.status else []
                raise _blame(watcher, entry, _("the servers are up, but a chat request got no completion"), *said)
            time.sleep(1)
        if run.api_key and queries.fetch(watcher.fleet, run, KEYLESS_SECONDS, keyless=True).completion:
            raise _blame(watcher, entry, _("it answers a request that has no API key"))
        watcher.refresh()
        self._check_processes(watcher)
        return reply.completion

    def _wait(self, watcher: Watcher, done: Callable[[], bool]) -> None:
        while True:
            self.check_cancelled()
            self._check_processes(watcher)
            if done():
                return
            if self.is_over:
                late = [p.member for p in watcher.status.processes if p.state == "starting"]
                reason = _("no answer within {seconds:g} s").format(seconds=self._timeout)
                raise _blame(watcher, late[0] if late else watcher.run.member(watcher.run.entry), reason)
            time.sleep(0.05)

    def _check_processes(self, watcher: Watcher) -> None:
        watcher.raise_if_broken()
        now = time.monotonic()
        for process in watcher.status.processes:
            member, report = process.member, process.report
            if report.life in ("exited", "lost", "stopped"):
                raise _blame(watcher, member, ending(report))
            if watcher.feeds[member.id].fatal_line:
                raise _blame(watcher, member, _("it logged a fatal error"))
            if report.life != "unknown":
                self._heard[member.id] = now
            # Only a try that has failed counts. One that is under way may be in a slow login.
            elif watcher.last_round(member.host) - self._heard.setdefault(member.id, now) > SILENCE_SECONDS:
                raise Abort(Failure(host=member.host.label, reason=report.error))


def _blame(watcher: Watcher, member: Member, reason: str, *more: str) -> Abort:
    lines = [*queries.last_errors(watcher.fleet, watcher.run, member), *more]
    return Abort(Failure(process=member.id, host=member.host.label, reason=reason, lines=lines))
