"""Waits on a launch, and gives it up as soon as something shows that it will not come up."""

import time
from collections.abc import Callable, Collection, Sequence

from pdwizard.actions.launchers.job import Abort, Deadline
from pdwizard.actions.records.lookup import Say
from pdwizard.actions.watch import queries, trials
from pdwizard.actions.watch.routing import Routing
from pdwizard.actions.watch.state import ending
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.base.background import in_background
from pdwizard.base.i18n import _
from pdwizard.base.preset import ROUTER
from pdwizard.base.run import (
    ANSWER_SECONDS,
    KEYLESS_SECONDS,
    REFUSAL_SECONDS,
    SILENCE_SECONDS,
    TOKEN_SECONDS,
    Failure,
    Member,
)
from pdwizard.base.status import ProcessStatus, Vitals
from pdwizard.base.wording import member_ids
from pdwizard.parsers.replies import Reply
from pdwizard.parsers.terminal import printable

_RETURN_SECONDS = 180  # A router that saw a worker die takes it back only after its next health checks.
_LOOK_SECONDS = 0.05
_LIST_SECONDS = 0.2
_RETRY_SECONDS = 1
_PROOF_SECONDS = (30, 90, 180)  # For a token, on each try. The first request may compile kernels.


class Readiness:
    """Its methods raise `Abort`, with the process or host to blame."""

    def __init__(self, watcher: Watcher, deadline: Deadline, awaited: Collection[str], *, is_restart: bool) -> None:
        """`awaited` has the ids of the processes whose failure is the launch's."""
        self._watcher = watcher
        self._deadline = deadline
        self._awaited = awaited
        self._refusal_seconds = _RETURN_SECONDS if is_restart else REFUSAL_SECONDS
        self._last_heard: dict[str, float] = {}

    def wait_for(self, members: Sequence[Member]) -> None:
        """Returns when the awaited ones pass their health checks, and the others have been asked."""
        ids = {member.id for member in members}

        def are_all_up() -> bool:
            processes = self._watcher.status.processes
            return all(self._is_up(process) for process in processes if process.member.id in ids)

        self._watcher.wake(members)
        self._wait(are_all_up)

    def _is_up(self, process: ProcessStatus) -> bool:
        if process.member.id in self._awaited:
            return _is_healthy(process)
        return process.state != "unknown"

    def wait_for_list(self, routing: Routing) -> bool:
        """For a router that is starting. False if it turns out to have no list to ask for."""
        while True:
            is_healthy = self._is_router_healthy()  # Before the request: a healthy router has opened its port.
            request = in_background(routing.listed)
            self._wait(request.done)
            if request.result() is not None or is_healthy:
                return request.result() is not None
            time.sleep(_LIST_SECONDS)

    def wait_for_router(self) -> None:
        """One that lacked a role's workers has failed its health check until now."""
        end = time.monotonic() + TOKEN_SECONDS
        self._watcher.forget_exam(self._entry)
        self._wait(lambda: self._is_router_healthy() or time.monotonic() > end)

    def _is_router_healthy(self) -> bool:
        return any(process.member.is_router and _is_healthy(process) for process in self._watcher.status.processes)

    def healthy_workers(self) -> list[Member]:
        processes = self._watcher.status.processes
        return [process.member for process in processes if not process.member.is_router and _is_healthy(process)]

    def out_of_router(self) -> list[Member]:
        """The healthy workers that the last exam did not find in the router's list."""
        return [process.member for process in self._watcher.status.processes if process.is_out and _is_healthy(process)]

    def prove_apart(self, heads: Sequence[Member], partners: Sequence[Member], say: Say) -> None:
        """Has each carry a request that no router sees. A prefill or a decode does so with one of `partners`."""
        fleet, run = self._watcher.fleet, self._watcher.run
        failures: list[tuple[Member, str]] = []
        for attempt, seconds in enumerate(_PROOF_SECONDS):
            if failures:
                text = _("No token yet from {names}. Trying again, for up to {seconds} s.")
                say(text.format(names=member_ids(heads), seconds=seconds))
                time.sleep(_RETRY_SECONDS)
            seconds = max(min(seconds, int(self._deadline.seconds_left / 2)), 1)
            request = in_background(trials.failures_of, fleet, run, heads, partners, seconds, attempt)
            self._wait(request.done)
            failures = request.result()
            if not failures:
                return
            heads = [head for head, _reason in failures]
        raise self._blame(*failures[0])

    def prove(self, say: Say) -> bool:
        """Has each instance carry a request. False if one that is not awaited is at fault."""
        if len(self._watcher.run.heads) == 1:  # The question itself proves it.
            return self._are_others_well()
        faulty: list[ProcessStatus] = []
        for attempt, seconds in enumerate(_PROOF_SECONDS):
            if faulty:
                text = _("No token yet from {names}. Trying again, for up to {seconds} s.")
                say(text.format(names=member_ids([process.member for process in faulty]), seconds=3 * seconds))
            self._examine(seconds)
            workers = [process for process in self._watcher.status.processes if process.member.role != ROUTER]
            faulty = [process for process in workers if self._has_failed_proof(process)]
            if not faulty:
                return self._are_others_well()
            is_refused = any(process.vitals and process.vitals.condition == "broken" for process in faulty)
            if (is_refused and attempt) or self._deadline.seconds_left < 2 * TOKEN_SECONDS:
                break
            time.sleep(_RETRY_SECONDS)
        raise self._unproved(faulty)

    def _examine(self, seconds: int) -> None:
        # It tries up to three times, and must end in time to name the instance.
        seconds = max(min(seconds, int(self._deadline.seconds_left / 4)), 1)
        exam = in_background(self._watcher.examine, seconds)
        self._wait(exam.done)
        exam.result()

    def _has_failed_proof(self, process: ProcessStatus) -> bool:
        if process.member.id not in self._awaited or not process.member.is_head:
            return False
        return process.vitals is None or process.vitals.is_faulty

    def _unproved(self, faulty: Sequence[ProcessStatus]) -> Abort:
        first, *others = faulty
        reason = first.vitals.detail if first.vitals else _("its host did not answer")
        more = [f"{other.member.label}: {other.vitals.detail}" for other in others if other.vitals]
        return self._blame(first.member, reason, *more)

    def _are_others_well(self) -> bool:
        """The router is left to the question, since it may take a while to see that a worker is back."""
        for process in self._watcher.status.processes:
            if process.member.id in self._awaited:
                continue
            if not process.report.is_running or (process.is_faulty and process.member.role != ROUTER):
                return False
        return True

    def answering(self) -> list[Member]:
        processes = self._watcher.status.processes
        return [process.member for process in processes if process.vitals and process.vitals.generates]

    def only_through_router(self) -> list[Member]:
        """The workers that no request of ours can be shown to have reached, although the endpoint answers."""
        status = self._watcher.status
        workers = [process for process in status.processes if process.member.is_head and process.member.role != ROUTER]
        if not status.serving or not self._are_others_well():
            return []
        return [process.member for process in workers if process.vitals == Vitals("healthy")]

    def answer(self) -> str:
        """Asks the endpoint until it gives a completion, and returns that."""
        completion = self._first_completion()
        self._demand_key()
        processes = self._watcher.status.processes
        if len(self._watcher.run.heads) > 1 and any(process.state != "ready" for process in processes):
            self._examine(TOKEN_SECONDS)  # What only the router can reach could not be proved before it was ready.
        self._watcher.has_answered()
        self._watcher.refresh()  # A worker may have died of the request.
        self._check_processes()
        return completion

    def _first_completion(self) -> str:
        reply = self._ask()
        first_refusal = time.monotonic()
        while not reply.completion:
            if time.monotonic() - first_refusal > self._refusal_seconds:
                raise self._refused(reply)
            time.sleep(_RETRY_SECONDS)
            reply = self._ask()
        return reply.completion

    def _ask(self) -> Reply:
        request = in_background(queries.fetch, self._watcher.fleet, self._watcher.run, ANSWER_SECONDS)
        self._wait(request.done)
        return request.result()

    def _refused(self, reply: Reply) -> Abort:
        entry = self._entry
        report = next(process.report for process in self._watcher.status.processes if process.member.id == entry.id)
        if report.life == "unknown":
            return Abort(Failure(host=entry.host.label, reason=report.error or _("its host did not answer")))
        reason = _("the servers are up, but a chat request got no completion")
        if not reply.status:
            return self._blame(entry, reason)
        return self._blame(entry, reason, f"HTTP {reply.status}: {printable(reply.body)[:400]}")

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
            if process.state == "starting" and not self._is_up(process):
                return self._blame(process.member, reason)
        return self._blame(self._entry, reason)

    def _check_processes(self) -> None:
        self._watcher.raise_if_broken()
        for process in self._watcher.status.processes:
            member = process.member
            if self._is_silent(process):
                raise Abort(Failure(host=member.host.label, reason=process.report.error))
            if member.id not in self._awaited:
                continue
            if process.report.life in ("exited", "lost", "stopping", "stopped"):
                raise self._blame(member, ending(process.report))
            if self._watcher.feeds[member.id].fatal_line:
                raise self._blame(member, _("it logged a fatal error"))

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


def _is_healthy(process: ProcessStatus) -> bool:
    return process.vitals is not None and not process.vitals.is_faulty
