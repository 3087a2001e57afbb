"""Carries out a change: stops what must go, copies the scripts, starts the rest, and waits for a real answer."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

from pdwizard.actions import records
from pdwizard.actions.deploy.changes import Change
from pdwizard.actions.deploy.readiness import Abort, Readiness
from pdwizard.actions.deploy.stop import GRACE_SECONDS, end, stop
from pdwizard.actions.events import Emit, Failed, Note, Started
from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.launchers.ansible import play
from pdwizard.actions.watch.state import assess
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import ROUTER
from pdwizard.base.run import LAUNCH_SECONDS, QUESTION, Failure, Member, ProcessReport, Status
from pdwizard.base.wording import some
from pdwizard.files.io import write_folder
from pdwizard.parsers.replies import reports
from pdwizard.render import container, control
from pdwizard.render.preview import playbook_files
from pdwizard.render.process import host_files
from pdwizard.transport import ansible

_SCRIPT_SECONDS = 30
_INTRODUCTION_SECONDS = 300  # It sources the vendor's files, and NNAL's imports torch twice.
R = TypeVar("R")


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
        self._workspace, self._change, self._emit, self._keep, self._copies = workspace, change, emit, keep, copies
        self._run, self._fleet = change.run, workspace.fleet(change.run)
        self.readiness = Readiness(timeout, is_restart=change.in_place)
        waiting = {member.id: ProcessReport("absent") for member in self._run.members}
        self.first_status = assess(self._run, waiting, {}, {}, launching=True)

    def go(self) -> Status:
        with self._fleet, ExitStack() as stack:
            with records.claimed(self._workspace, self._fleet, self._run):
                self._clear_the_way()
                self._save()  # Before the first container or process, so that `down` can always find it.
                watcher = Watcher(self._workspace, self._run, self._emit, launching=True, copies=self._copies)
                stack.enter_context(closing(watcher))
                try:
                    self._start_all(watcher)
                except Abort as abort:
                    self._give_up(abort.failure)
            watcher.launching = False
            if not watcher.has_started:
                watcher.start()
            return watcher.refresh()

    def _say(self, text: str) -> None:
        self._emit(Note(text))

    def _save(self, **changes: object) -> None:
        self._run = records.save(self._workspace, self._fleet, self._run.model_copy(update=changes))

    def _clear_the_way(self) -> None:
        """A failure here leaves the earlier record of this name as it is."""
        change, plan = self._change, self._change.plan
        try:
            if plan and plan.playbook and not change.in_place:
                ansible.find("ansible-playbook")
                write_folder(Path(str(self._run.playbook)), playbook_files(plan))
            elif plan and change.start and (change.in_place or not plan.image):
                self._copy(plan)
            if change.earlier and change.stop:
                self._say(_("Stopping {names}.").format(names=some([member.id for member in change.stop], 8)))
                earlier = change.earlier.run
                if change.in_place:
                    self._on_hosts(change.stop, lambda host, here: end(self._fleet, earlier, host, here, GRACE_SECONDS))
                    self._send(change.start, lambda _host, here: control.reset(self._run, here))
                elif not (stopped := stop(self._workspace, earlier, say=self._say)).complete:
                    raise PdwizardError("\n".join(stopped.lines))
        except Abort as abort:
            if abort.failure is None:
                raise PdwizardError(_("the launch was interrupted before anything was started")) from None
            fix = _("Nothing was started. Mend that, then try again.")
            raise HostError(abort.failure.reason, where=abort.failure.host, fix=fix) from None

    def _start_all(self, watcher: Watcher) -> None:
        members, plan = self._change.start, self._change.plan
        if plan and self._run.preparing:
            self._prepare(plan)
        if plan:
            self._introduce([one.id for one in plan.processes if one.needs.program.introduction])
        self._emit(Started(self._run))
        if self._run.playbook and members:  # Our processes here only wait for the playbook's, and follow them.
            self._spawn(members)
            watcher.start()
            self._play("run_server,run_proxy")
            self._put({"played": ""})
        for routers in (False, True):
            if wanted := [member for member in members if (member.role == ROUTER) == routers]:
                doing = _("Waiting for {names}.") if self._run.playbook else _("Starting {names}.")
                self._say(doing.format(names=some([member.id for member in wanted], 8)))
                self._spawn(wanted)
            watcher.refresh() if watcher.has_started else watcher.start()
            self.readiness.until_ready(
                watcher, [one.id for one in self._run.members if (one.role == ROUTER) == routers]
            )
        self._say(_("Asking the model: {question}").format(question=QUESTION))
        self._save(answer=self.readiness.answer(watcher))

    def _copy(self, plan: Plan) -> None:
        self._say(_("Copying the scripts."))
        self._send(self._change.start, lambda host, _here: control.upload(self._run, host_files(plan, host)))

    def _spawn(self, members: Sequence[Member]) -> None:
        self._send(members, lambda _host, here: control.start(self._run, here, self._change.key))

    def _prepare(self, plan: Plan) -> None:
        def prepare(host: Host, _here: list[Member]) -> bytes:
            script = container.outside(host, self._run.folder, container.preparation(plan, host))
            return self._fleet.run(host.outside, script, 120)

        self._say(_("Looking at the playbook's containers.") if plan.playbook else _("Creating the containers."))
        said = b"".join(self._on_hosts(self._run.members, prepare))
        if plan.playbook:
            if any(reports(said, "unfit")):
                self._play("run_docker")
            self._play("stop_server")
        self._copy(plan)
        self._save(preparing=False)

    def _play(self, tags: str) -> None:
        failure = play(Path(str(self._run.playbook)), tags, self._say, lambda: self.readiness.is_over)
        self.readiness.check_cancelled()
        if failure:
            raise Abort(failure)

    def _introduce(self, ids: list[str]) -> None:
        """Each node says its line, and all of them get every line."""
        if members := [member for member in self._change.start if member.id in ids]:
            self._say(_("Gathering the nodes' addresses."))
            said = self._send(members, lambda _host, here: control.introduce(self._run, here), _INTRODUCTION_SECONDS)
            self._put({"introductions": "".join(f"{line}\n" for (line,) in reports(said, "introduction"))})

    def _put(self, files: dict[str, str]) -> None:
        self._send(self._run.members, lambda _host, _here: control.upload(self._run, files))

    def _send(
        self, members: Sequence[Member], script: Callable[[Host, list[Member]], str], seconds: float = _SCRIPT_SECONDS
    ) -> bytes:
        def run(host: Host, here: list[Member]) -> bytes:
            return self._fleet.run(host, script(host, here), seconds)

        return b"".join(self._on_hosts(members, run))

    def _on_hosts(self, members: Sequence[Member], work: Callable[[Host, list[Member]], R]) -> list[R]:
        self.readiness.check_cancelled()
        hosts, results = list(dict.fromkeys(member.host for member in members)), []
        # Every host is heard out, so that no start is still in flight when we clean up.
        for host, result in list(each(hosts, lambda host: work(host, [one for one in members if one.host == host]))):
            if isinstance(result, HostError):
                raise Abort(Failure(host=host.label, reason=result.message))
            results.append(result)
        return results

    def _give_up(self, failure: Failure | None) -> None:
        name, started = self._run.name, self._change.start
        if failure:
            self._emit(Failed(failure))
            self._save(failure=failure)
        if self._keep:
            self._say(_("Left running. Stop it with `pdwizard down {name}`.").format(name=name))
            return
        self._say(_("Stopping what was started. The logs stay."))
        if not self._change.in_place:
            lines = stop(self._workspace, self._run, grace=2, say=self._say).lines
        else:
            on = {host: [one for one in started if one.host == host] for host in (one.host for one in started)}
            results = each(list(on), lambda host: end(self._fleet, self._run, host, on[host], 2))
            lines = [line for _host, said in results for line in (said if isinstance(said, list) else [str(said)])]
            lines.append(_("The other processes keep running."))
        if self._run.previous:
            lines.append(_("`pdwizard rollback {name}` brings the previous version back.").format(name=name))
        for line in lines:
            self._say(line)
