"""Carries out a change: stops what must go, copies the scripts, starts the rest, and waits for a real answer."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from pdwizard.actions import records
from pdwizard.actions.deploy.comparison import Change
from pdwizard.actions.deploy.readiness import Readiness
from pdwizard.actions.deploy.stop import stop, stop_members, stop_on_host
from pdwizard.actions.events import Emit, Failed, Note, Started
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.launchers.job import Abort, Deadline, Job
from pdwizard.actions.watch.state import waiting
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import LAUNCH_SECONDS, QUESTION, Failure, Member
from pdwizard.base.status import Status
from pdwizard.base.wording import member_ids
from pdwizard.parsers.replies import reports
from pdwizard.render import control
from pdwizard.render.process import host_files

_INTRODUCTION_SECONDS = 300  # It sources the vendor's files, and NNAL's imports torch twice.
_CLEAN_UP_GRACE_SECONDS = 2


class Launch:
    """Call `go` once."""

    def __init__(
        self,
        workspace: Workspace,
        change: Change,
        emit: Emit,
        *,
        keep: bool = False,
        timeout: float = LAUNCH_SECONDS,
        copies: tuple[Path, int] | None = None,
    ) -> None:
        """With `keep`, a launch that fails is left running. `copies` is as for a `Watcher`."""
        self._workspace = workspace
        self._change = change
        self._emit = emit
        self._keep = keep
        self._copies = copies
        self._run = change.run
        self._launcher = launcher_of(change.run)
        self._fleet = workspace.fleet(change.run)
        self._deadline = Deadline(timeout)
        self._job = Job(change.run, self._fleet, self._say, self._deadline, change.key)
        self.first_status = waiting(change.run)

    def cancel(self) -> None:
        """Gives the launch up at its next step. Safe to call from another thread or a signal handler."""
        self._deadline.is_cancelled = True

    @property
    def is_cancelled(self) -> bool:
        return self._deadline.is_cancelled

    def go(self) -> Status:
        """Returns the status at the end, failed or not. It raises only if it has started nothing."""
        with self._fleet, ExitStack() as until_the_end:
            with records.claimed(self._workspace, self._fleet, self._run):
                self._clear_the_way()
                self._save()  # Before the first container or process, so that `down` can always find it.
                watcher = until_the_end.enter_context(closing(self._new_watcher()))
                try:
                    self._bring_up(watcher)
                except Abort as abort:
                    self._give_up(abort.failure)
            return watcher.after_launch()

    def _clear_the_way(self) -> None:
        """A failure here leaves the earlier record of this name as it is."""
        try:
            self._get_ready()
            self._stop_earlier()
        except Abort as abort:
            raise _nothing_started(abort.failure) from None

    def _bring_up(self, watcher: Watcher) -> None:
        readiness = Readiness(watcher, self._deadline, is_restart=self._change.in_place)
        self._prepare_containers()
        self._introduce_nodes()
        self._watch(watcher)
        self._start(self._run.workers, self._launcher.start_workers, readiness)
        self._start(self._run.routers, self._launcher.start_router, readiness)
        self._ask(readiness)

    def _get_ready(self) -> None:
        """Does all that can be done while the earlier processes still serve."""
        plan = self._change.plan
        if plan is None:
            return
        if not self._change.in_place:
            self._launcher.get_ready(self._job, plan)
        if self._change.start and not self._run.preparing:
            self._copy_scripts(plan)

    def _stop_earlier(self) -> None:
        change = self._change
        if change.earlier is None or not change.stop:
            return
        earlier = change.earlier.run
        self._say(_("Stopping {names}.").format(names=member_ids(change.stop)))
        if change.in_place:
            self._job.on_hosts(change.stop, lambda host, here: stop_on_host(self._fleet, earlier, host, here))
            self._job.send(change.start, lambda _host, here: control.reset(self._run, here))
            return
        stopped = stop(self._workspace, earlier, say=self._say)
        if not stopped.complete:
            raise PdwizardError("\n".join(stopped.lines))

    def _prepare_containers(self) -> None:
        plan = self._change.plan
        if plan is None or not self._run.preparing:
            return
        self._launcher.prepare(self._job, plan)
        self._copy_scripts(plan)  # Only now is there a place to copy them to.
        self._save(preparing=False)

    def _copy_scripts(self, plan: Plan) -> None:
        self._say(_("Copying the scripts."))
        self._job.send(self._change.start, lambda host, _here: control.upload(self._run, host_files(plan, host)))

    def _introduce_nodes(self) -> None:
        """For an engine whose nodes must know each other first: each says its line, and all of them get every line."""
        plan = self._change.plan
        if plan is None:
            return
        ids = {process.id for process in plan.processes if process.needs.program.introduction}
        members = [member for member in self._change.start if member.id in ids]
        if not members:
            return
        self._say(_("Gathering the nodes' addresses."))
        output = self._job.send(members, lambda _host, here: control.introduce(self._run, here), _INTRODUCTION_SECONDS)
        lines = [f"{line}\n" for (line,) in reports(output, "introduction")]
        self._job.put({"introductions": "".join(lines)})

    def _new_watcher(self) -> Watcher:
        return Watcher(self._workspace, self._run, self._emit, launching=True, copies=self._copies)

    def _watch(self, watcher: Watcher) -> None:
        self._emit(Started(self._run))
        watcher.start()

    def _start(
        self, members: Sequence[Member], start: Callable[[Job, Sequence[Member]], None], readiness: Readiness
    ) -> None:
        """Starts those of the members that the change names, and waits until all are ready."""
        named = {member.id for member in self._change.start}
        starting = [member for member in members if member.id in named]
        if starting:
            start(self._job, starting)
        readiness.wait_for(members)

    def _ask(self, readiness: Readiness) -> None:
        self._say(_("Asking the model: {question}").format(question=QUESTION))
        self._save(answer=readiness.answer())

    def _give_up(self, failure: Failure | None) -> None:
        name = self._run.name
        if failure:
            self._emit(Failed(failure))
            self._save(failure=failure)
        if self._keep:
            self._say(_("Left running. Stop it with `pdwizard down {name}`.").format(name=name))
            return
        self._say(_("Stopping what was started. The logs stay."))
        for line in self._stop_started():
            self._say(line)
        if self._run.versions:
            self._say(_("`pdwizard rollback {name}` brings the previous version back.").format(name=name))

    def _stop_started(self) -> list[str]:
        if not self._change.in_place:
            return stop(self._workspace, self._run, _CLEAN_UP_GRACE_SECONDS, self._say).lines
        lines = stop_members(self._fleet, self._run, self._change.start, _CLEAN_UP_GRACE_SECONDS)
        return [*lines, _("The other processes keep running.")]

    def _say(self, text: str) -> None:
        self._emit(Note(text))

    def _save(self, **changes: object) -> None:
        self._run = records.save(self._workspace, self._fleet, self._run.model_copy(update=changes))


def _nothing_started(failure: Failure | None) -> PdwizardError:
    if failure is None:
        return PdwizardError(_("the launch was interrupted before anything was started"))
    return HostError(failure.reason, where=failure.host, fix=_("Nothing was started. Mend that, then try again."))
