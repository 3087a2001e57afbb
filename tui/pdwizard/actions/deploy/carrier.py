"""What the two ways of carrying out a change share: all at once (`launch.py`), and rolling (`rolling/roll.py`)."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pdwizard.actions.deploy import versions
from pdwizard.actions.deploy.change import Change
from pdwizard.actions.deploy.readiness import Readiness
from pdwizard.actions.deploy.stopping import stop_leftover
from pdwizard.actions.events import Emit, Note
from pdwizard.actions.launchers.job import Abort, Deadline, Job
from pdwizard.actions.records.journal import Journal, Superseded, journal_of
from pdwizard.actions.watch import queries
from pdwizard.actions.watch.routing import Routing, control_of
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE, PREFILL
from pdwizard.base.run import LAUNCH_SECONDS, QUESTION, Failure, Leftover, Member, Run
from pdwizard.base.status import Status
from pdwizard.base.wording import member_ids
from pdwizard.engines import engine_named

CLEAN_UP_GRACE_SECONDS = 2
_LONGEST_PAUSE_SECONDS = 300
R = TypeVar("R")


class Carrier(ABC):
    """Call `go` once."""

    _journal: Journal

    def __init__(
        self,
        workspace: Workspace,
        change: Change,
        emit: Emit,
        *,
        keep: bool = False,
        skip_checks: bool = False,
        timeout: float = LAUNCH_SECONDS,
        copies: tuple[Path, int] | None = None,
    ) -> None:
        """With `keep`, what fails is left running. `copies` is as for a `Watcher`."""
        self._workspace = workspace
        self._change = change
        self._emit = emit
        self._keep = keep
        self._skip_checks = skip_checks
        self._copies = copies
        self._run = change.run
        self._fleet = workspace.fleet(change.run)
        self._deadline = Deadline(timeout)
        self._job = Job(change.run, self._fleet, self._say, self._deadline, change.key)
        self._stopped_at: dict[tuple[str, int], float] = {}
        """When each prefill was stopped, by its host and port."""

    @abstractmethod
    def go(self) -> Status:
        """Returns the status at the end, failed or not. It raises if it has started nothing, or has lost its claim."""

    def cancel(self) -> None:
        """Gives the change up at its next step. Safe to call from another thread or a signal handler."""
        self._deadline.is_cancelled = True

    def step_back(self) -> None:
        """As `cancel`, but what it has started is left to load."""
        self._keep = True
        self.cancel()

    @property
    def is_cancelled(self) -> bool:
        return self._deadline.is_cancelled

    @contextmanager
    def _claimed(self) -> Iterator[None]:
        """Opens the journal, and raises unless the change can begin."""
        change = self._change
        skip = set(change.silent) - change.run.labels
        with journal_of(self._workspace, change.run, change.known, say=self._say, skip=skip) as self._journal:
            found, known = self._journal.found.run, change.known
            if (found and (found.lineage, found.revision)) != (known and (known.lineage, known.revision)):
                raise Superseded(change.run.name)
            self._journal.require_hosts(change.run.labels | {member.host.label for member in change.stop})
            self._journal.require_room(change.run)
            yield

    def _stop_leftovers(self) -> list[Leftover]:
        """Returns those for the record to keep: the ones on hosts that are still silent."""
        run = self._change.run
        for leftover in self._change.leftovers:
            for line in stop_leftover(self._fleet, run, leftover):
                self._say(line)
        return [
            leftover
            for leftover in run.leftovers
            if leftover not in self._change.leftovers and leftover.host.label not in run.labels
        ]

    def _note_stopped(self, members: Sequence[Member]) -> None:
        prefills = [member for member in members if member.role == PREFILL]
        self._stopped_at |= {(prefill.host.label, prefill.port): time.monotonic() for prefill in prefills}

    def _let_decodes_forget(self, starting: Sequence[Member], others: Sequence[Member]) -> None:
        """A decode would take a new prefill at the same address for the one that it knew, and fail its requests."""
        times = [self._stopped_at.get((member.host.label, member.port)) for member in starting]
        decodes = [member for member in others if member.role == DECODE]
        pause = min(engine_named(self._run.engine).forget_seconds(decodes), _LONGEST_PAUSE_SECONDS)
        end = max(filter(None, times), default=-pause) + pause
        if end - time.monotonic() > 1:
            text = _("Waiting {seconds:.0f} s, until the decodes have forgotten the earlier prefill.")
            self._say(text.format(seconds=end - time.monotonic()))
        while time.monotonic() < end:
            self._deadline.raise_if_cancelled()
            time.sleep(0.05)

    def _routing(self) -> Routing | None:
        router = control_of(self._run)
        return Routing(self._fleet, self._run, router) if router else None

    def _at_router(self, work: Callable[[], R]) -> R:
        try:
            return work()
        except HostError as error:
            raise Abort(Failure(host=str(error.where), reason=error.message)) from None

    def _give_list(self, readiness: Readiness, ready: Sequence[Member], spared: Sequence[Member]) -> bool:
        """To a router that has just been started, as `Routing.bring_up_to_date`. False if it has no API for that."""
        routing = self._routing()
        if routing is None or not readiness.wait_for_list(routing):
            return False
        self._at_router(lambda: routing.bring_up_to_date(ready, spared, self._workers_key()))
        readiness.wait_for_router()
        return True

    def _workers_key(self) -> str | None:
        return self._change.key or queries.key_of(self._workspace, self._run)

    def _concluded(self, readiness: Readiness, *, is_sound: bool) -> Run:
        """Asks the question, and returns the record of a finished change. `is_sound` is what the proof showed."""
        answer = None
        if is_sound:
            self._say(_("Asking the model: {question}").format(question=QUESTION))
            answer = readiness.answer()
        if unproved := readiness.only_through_router():
            text = _("Only the router can reach {names}, and no counter shows that each carried a request.")
            self._emit(Note(text.format(names=member_ids(unproved)), is_caveat=True))
        run = with_proved(self._run, self._run.members if answer else readiness.answering())
        if answer:
            run = versions.with_served(run, run.version)
        return run.model_copy(update={"answer": answer, "intent": None})

    def _say(self, text: str) -> None:
        self._emit(Note(text))


def with_proved(run: Run, proved: Sequence[Member]) -> Run:
    stems = {member.stem for member in proved}
    members = [member.model_copy(update={"proved": member.proved or member.stem in stems}) for member in run.members]
    return run.model_copy(update={"members": members})


def with_load_time(run: Run, started: Sequence[Member], began: float) -> Run:
    seconds = round(time.monotonic() - began)
    timed = {member.role: seconds for member in started if not member.is_router}
    return run.model_copy(update={"load_seconds": run.load_seconds | timed})


def nothing_started(failure: Failure | None) -> PdwizardError:
    if failure is None:
        return PdwizardError(_("the launch was interrupted before anything was started"))
    return HostError(failure.reason, where=failure.host, fix=_("Nothing was started. Mend that, then try again."))
