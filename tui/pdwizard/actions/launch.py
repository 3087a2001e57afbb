"""Copies the scripts, starts the workers and then the router, and waits for a real answer."""

import time
from collections.abc import Callable
from pathlib import Path

from pdwizard.actions import inspect
from pdwizard.actions.assess import ending
from pdwizard.actions.events import Emit, Failed, Note
from pdwizard.actions.fleet import each, in_background
from pdwizard.actions.playbook import play, refuse_incomplete
from pdwizard.actions.records import new_run, refuse_if_running
from pdwizard.actions.stop import stop
from pdwizard.actions.watcher import Watcher
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import ROUTER
from pdwizard.base.run import QUESTION, Failure, Member, Status
from pdwizard.base.wording import some
from pdwizard.parsers.replies import reports
from pdwizard.parsers.terminal import printable
from pdwizard.render import container, control
from pdwizard.render.preview import playbook_files
from pdwizard.render.process import host_files
from pdwizard.store.files import write_folder
from pdwizard.transport import ansible

DEFAULT_TIMEOUT = 3600
_ANSWER_SECONDS = 600  # The first request may compile kernels.
_REFUSAL_SECONDS = 30  # A router that has only just started may not know its workers yet.
_SILENCE_SECONDS = 60


class _Abort(Exception):
    """With no failure, the operator asked for it."""

    def __init__(self, failure: Failure | None) -> None:
        self.failure = failure


class Launch:
    """Call `go` once. The watcher keeps following the run afterwards, until it is closed."""

    def __init__(
        self, workspace: Workspace, plan: Plan, emit: Emit, *, keep: bool = False, timeout: float = DEFAULT_TIMEOUT
    ) -> None:
        self._workspace, self._plan, self._emit, self._keep, self._timeout = workspace, plan, emit, keep, timeout
        self._run = new_run(workspace, plan)
        self.watcher = Watcher(workspace, self._run, emit, launching=True)
        self.cancelled = False
        self._deadline = time.monotonic() + timeout
        self._heard: dict[str, float] = {}

    def cancel(self) -> None:
        """Safe to call from another thread or a signal handler."""
        self.cancelled = True

    def go(self) -> Status:
        try:
            self._launch()
        finally:
            self.watcher.launching = False
            self.watcher.update()
        return self.watcher.refresh()

    def _launch(self) -> None:
        runs, plan, members = self._workspace.runs, self._plan, self._run.members
        refuse_incomplete(plan)
        with runs.launching(self._run.name):
            refuse_if_running(self._workspace, self._run.name)
            if self._run.playbook:
                ansible.find("ansible-playbook")
                write_folder(Path(self._run.playbook), playbook_files(plan))
            elif not plan.image:
                self._copy_or_refuse()
            runs.save(self._run)  # Before the first container or process, so that `down` can always find it.
            try:
                if plan.image:
                    self._prepare()
                self._introduce()
                self.watcher.start()
                if plan.playbook:  # Our processes here only wait for the playbook's, and follow them.
                    self._on_hosts(members, lambda _host, here: control.start(self._run, here))
                    self._play("run_server,run_proxy")
                    self._put({"played": ""})
                self._start([member for member in members if member.role != ROUTER])
                self._start([member for member in members if member.role == ROUTER])
                runs.save(self._run.model_copy(update={"answer": self._ask()}))
            except _Abort as abort:
                self._give_up(abort.failure)

    def _say(self, text: str) -> None:
        self._emit(Note(text))

    def _copy(self) -> None:
        self._say(_("Copying the scripts."))
        self._on_hosts(self._run.members, lambda host, _here: control.upload(self._run, host_files(self._plan, host)))

    def _copy_or_refuse(self) -> None:
        """With nothing started, a failure leaves the earlier record of this name as it is."""
        try:
            self._copy()
        except _Abort as abort:
            if abort.failure is None:
                raise PdwizardError(_("the launch was interrupted before anything was started")) from None
            fix = _("Nothing was started. Mend that, then try again.")
            raise HostError(abort.failure.reason, where=abort.failure.host, fix=fix) from None

    def _prepare(self) -> None:
        def script(host: Host, _here: list[Member]) -> str:
            return container.outside(host, self._run.folder, container.preparation(self._plan, host))

        self._say(_("Looking at the playbook's containers.") if self._plan.playbook else _("Creating the containers."))
        said = self._on_hosts(self._run.members, script, outside=True)
        if self._plan.playbook:
            if any(reports(said, "unfit")):
                self._play("run_docker")
            self._play("stop_server")
        self._copy()
        self._run = self._run.model_copy(update={"preparing": False})
        self._workspace.runs.save(self._run)

    def _play(self, tags: str) -> None:
        def give_up() -> bool:
            return self.cancelled or time.monotonic() > self._deadline

        failure = play(Path(str(self._run.playbook)), tags, self._say, give_up)
        self._check_cancelled()
        if failure:
            raise _Abort(failure)

    def _introduce(self) -> None:
        """Each node says its line, and all of them get every line."""
        if members := [self._run.member(one.id) for one in self._plan.processes if one.needs.program.introduction]:
            self._say(_("Gathering the nodes' addresses."))
            said = self._on_hosts(members, lambda _host, here: control.introduce(self._run, here))
            self._put({"introductions": "".join(f"{line}\n" for (line,) in reports(said, "introduction"))})

    def _put(self, files: dict[str, str]) -> None:
        self._on_hosts(self._run.members, lambda _host, _here: control.upload(self._run, files))

    def _on_hosts(
        self, members: list[Member], script: Callable[[Host, list[Member]], str], *, outside: bool = False
    ) -> bytes:
        def send(host: Host) -> bytes:
            here = [one for one in members if one.host == host]
            return self.watcher.fleet.run(host.outside if outside else host, script(host, here), 120 if outside else 30)

        self._check_cancelled()
        said = b""
        # Every host is heard out, so that no start is still in flight when we clean up.
        for host, result in list(each(list(dict.fromkeys(member.host for member in members)), send)):
            if isinstance(result, HostError):
                raise _Abort(Failure(host=host.label, reason=result.message))
            said += result
        return said

    def _start(self, members: list[Member]) -> None:
        if members:
            doing = _("Waiting for {names}.") if self._plan.playbook else _("Starting {names}.")
            self._say(doing.format(names=some([member.id for member in members], 8)))
            self._on_hosts(members, lambda _host, here: control.start(self._run, here))
            self._wait(lambda: all(p.state == "ready" for p in self.watcher.status.processes if p.member in members))

    def _ask(self) -> str:
        run, refused_at = self._run, None
        self._say(_("Asking the model: {question}").format(question=QUESTION))
        request = (run.member(run.entry), _ANSWER_SECONDS, control.CHAT_PATH, control.chat_request(run.model_name))
        while True:
            asked = in_background(inspect.fetch, self.watcher.fleet, run, *request)
            self._wait(asked.done)
            reply = asked.result()
            if reply.completion:
                self.watcher.refresh()
                self._check_processes()
                return reply.completion
            refused_at = refused_at or time.monotonic()
            if time.monotonic() - refused_at > _REFUSAL_SECONDS:
                entry = run.member(run.entry)
                said = [f"HTTP {reply.status}: {printable(reply.body)[:400]}"] if reply.status else []
                lines = [*inspect.last_errors(self.watcher.fleet, run, entry), *said]
                reason = _("the servers are up, but a chat request got no completion")
                raise _Abort(Failure(process=entry.id, host=entry.host.label, reason=reason, lines=lines))
            time.sleep(1)

    def _wait(self, done: Callable[[], bool]) -> None:
        while True:
            self._check_cancelled()
            self._check_processes()
            if done():
                return
            if time.monotonic() > self._deadline:
                late = [p.member for p in self.watcher.status.processes if p.state == "starting"]
                raise self._blame(
                    late[0] if late else self._run.member(self._run.entry),
                    _("no answer within {seconds:g} s").format(seconds=self._timeout),
                )
            time.sleep(0.05)

    def _check_cancelled(self) -> None:
        if self.cancelled:
            raise _Abort(None)

    def _check_processes(self) -> None:
        self.watcher.raise_if_broken()
        now = time.monotonic()
        for process in self.watcher.status.processes:
            member, reading = process.member, process.reading
            if reading.life in ("exited", "lost", "stopped"):
                raise self._blame(member, ending(reading))
            if member.id in self.watcher.fatal_lines:
                raise self._blame(member, _("it logged a fatal error"))
            if reading.life != "unknown":
                self._heard[member.id] = now
            elif now - self._heard.setdefault(member.id, now) > _SILENCE_SECONDS:
                raise _Abort(Failure(host=member.host.label, reason=reading.error))

    def _blame(self, member: Member, reason: str) -> _Abort:
        lines = inspect.last_errors(self.watcher.fleet, self._run, member)
        return _Abort(Failure(process=member.id, host=member.host.label, reason=reason, lines=lines))

    def _give_up(self, failure: Failure | None) -> None:
        if failure:
            self._emit(Failed(failure))
            self._workspace.runs.save(self._run.model_copy(update={"failure": failure}))
        if self._keep:
            self._say(_("Left running. Stop it with `pdwizard down {name}`.").format(name=self._run.name))
            return
        self._say(_("Stopping what was started. The logs stay."))
        for line in stop(self._workspace, self._run, grace=2, say=self._say).lines:
            self._say(line)
