"""Step 6: the launch, and the live panes."""

import queue
from concurrent.futures import Future
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label

from pdwizard.actions.deploy.comparison import Change
from pdwizard.actions.deploy.launch import Launch
from pdwizard.actions.events import Cards, Changed, Event, Logged, Measured, Note, Started
from pdwizard.actions.watch.collector import Collector
from pdwizard.actions.watch.state import unwatched
from pdwizard.base.background import in_background
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import N_, _
from pdwizard.base.run import Run
from pdwizard.base.status import Status
from pdwizard.logs.blocks import LogText
from pdwizard.logs.copies import Copies
from pdwizard.reports.runs import curl_for, diagnoses, stopping
from pdwizard.reports.wording import badge
from pdwizard.ui.gauges import Gauges
from pdwizard.ui.screens.day_two import DayTwoStep, Replaced
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.processes import ProcessList
from pdwizard.ui.screens.prompt import PromptBox
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.badge import coloured
from pdwizard.ui.widgets.outcome import Outcome
from pdwizard.ui.widgets.panes import Panes, log_keys


class DashboardScreen(DayTwoStep):
    """Carries out a change, or watches a run that is already there."""

    STEP = 5
    AUTO_FOCUS = "LogView"
    BINDINGS = [
        Binding("l", "list", N_("list")),
        Binding("t", "prompt", N_("try")),
        Binding("a", "actions", N_("actions")),
        Binding("x", "stop", N_("stop")),
        Binding("b", "to_preview", N_("preview")),
        Binding("d", "diagnoses", show=False),
        Binding("c", "copy", show=False),
        *common_keys(back=False),
    ]

    def __init__(self, session: Session, subject: Change | Run, *, from_preview: bool = False) -> None:
        super().__init__(session)
        self._events: queue.SimpleQueue[tuple[bool, Event]] = queue.SimpleQueue()
        self._launch: Launch | None = None
        self._launching: Future[Status] | None = None
        self._collector: Collector | None = None
        run = subject.run if isinstance(subject, Change) else subject
        if isinstance(subject, Change):
            self._launch = Launch(session.workspace, subject, lambda event: self._events.put((True, event)))
        self._gauges = Gauges(self._launch.first_status if self._launch else unwatched(run))
        self._copies, self._from_preview = Copies(session.workspace.state, run), from_preview
        roles: dict[str, dict[str, LogText]] = {}
        for member in run.members:
            roles.setdefault(member.role, {})[member.id] = LogText(self._copies.folder / member.id)
        self._panes, self._lacking = Panes(roles, self._gauges.frame), set[str]()
        self._list, self._notes = ProcessList(self._gauges, session.workspace.notice), list[str]()
        self._refused = self._leaving = False

    def again(self) -> Maker:
        return partial(DashboardScreen, self.session, self._status.run, from_preview=self._from_preview)

    @property
    def is_working(self) -> bool:
        return self.busy or self._refused or self._launching is not None

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        yield self._panes
        yield Outcome()

    def on_mount(self) -> None:
        if self._launch:
            self._launching = in_background(self._launch.go)
        else:
            self._collect(self._status.run)
        self.app.install_screen(self._list, f"list-{id(self)}")  # Kept, so that it opens at once.
        self._draw()
        self.set_interval(0.2, self._tick)

    def _collect(self, run: Run) -> None:
        self._collector = Collector(
            self.session.workspace, run, self._copies, lambda one: self._events.put((False, one))
        )

    def on_unmount(self) -> None:
        if self._list not in self.app.screen_stack:
            self.app.uninstall_screen(self._list)
            self._list.remove()
        if self._collector:
            self._collector.close()
        self._copies.close()

    @property
    def _status(self) -> Status:
        return self._gauges.status

    def _tick(self) -> None:
        """Events are taken in batches, so a flood of lines cannot starve the keyboard."""
        before, finished = (self._status, self._notes), self._launching and self._launching.done()
        for _event in range(self._events.qsize()):
            self._take(*self._events.get())
        if finished:
            self._finish()
        if finished or (self._status, self._notes) != before:
            self._draw()
        if self._lacking == set() and not self._panes.is_whole:
            self._panes.now_whole()
        if self.is_active:  # Behind a dialog, each new line would redraw the whole screen.
            self._panes.tick()

    def _take(self, from_launch: bool, event: Event) -> None:
        match event:
            case Started(run):
                self._collect(run)
            case Logged(process, _lines, is_whole) if not from_launch:
                self._panes.grew([process])
                self._lacking.discard(process) if is_whole else self._lacking.add(process)
            case Measured() | Cards() if not from_launch:
                self._gauges.take(event)
            case Note(text):
                self._notes = [text]
            # While a launch is under way its own word counts; afterwards, nothing older than its last.
            case Changed(status) if (
                from_launch == bool(self._launching) and status.run.revision >= self._status.run.revision
            ):
                self._adopt(status)

    def _adopt(self, status: Status) -> None:
        if [one.id for one in status.run.members] != list(
            self._gauges.processes
        ) or status.run.id != self._status.run.id:
            self.post_message(Replaced(status.run))
            return
        failed = [one.member.id for one in status.processes if one.state == "failed"]
        for name in reversed([name for name in failed if self._gauges.processes[name].state != "failed"]):
            self._panes.show_log(name)
        self._gauges.take_status(status)

    def _finish(self) -> None:
        work, self._launching = self._launching, None
        try:
            self._adopt(work.result() if work else self._status)
            self._notes = self._notes if self._status.run.answer is None else []
        except PdwizardError as error:
            self._notes, self._refused = [str(error)], True
        if self._leaving:
            self._exit()

    def _draw(self) -> None:
        status = self._status
        state = "failed" if self._refused else status.state
        lead = Text.assemble(
            coloured(state), f"  {status.run.name}  ", (status.run.endpoint, "bold" if state == "ready" else "dim")
        )
        self.query_one(".lead", Label).update(lead)
        self.query_one(Outcome).show(status, self._notes)
        self.refresh_bindings()

    def on_panes_wants_whole(self) -> None:
        if self._collector and self._lacking:
            self._panes.is_whole = False
            self._collector.reach_back()

    @property
    def _over(self) -> bool:
        return not self._launching and (self._refused or self._status.run.stopped)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "diagnoses": bool(self._status.diagnoses),
            "copy": self._status.state == "ready",
            "prompt": self._status.state in ("ready", "degraded"),
            "actions": not (self._launching or self.busy or self._refused),
            "stop": not (self._over or self.busy),
            "to_preview": self._from_preview and not self._launching and self._status.run.answer is None,
        }.get(action, True)

    def action_diagnoses(self) -> None:
        self.show_text(_("Diagnosis"), diagnoses(self._status.diagnoses))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(curl_for(self._status.run))
        self.tell(_("Sent to the terminal's clipboard. It is also printed when you quit."))

    def action_list(self) -> None:
        self.app.push_screen(self._list, lambda name: self._panes.show_log(name, focus=True) if name else None)

    def action_prompt(self) -> None:
        self.app.push_screen(PromptBox(self.session.workspace, self._status.run))

    def action_actions(self) -> None:
        self.offer_actions(self._status)

    def action_back(self) -> None:
        if self._panes.step_back() or self._launching:
            return
        if self.check_action("to_preview", ()):
            self.action_to_preview()
        elif not self._from_preview and len(self.app.screen_stack) > 2:
            self.app.pop_screen()

    def action_to_preview(self) -> None:
        self.session.checked = None  # The hosts may have changed since.
        self.app.pop_screen()

    def action_stop(self) -> None:
        run = self._status.run
        self.ask(_("Stop {name}?").format(name=run.name), stopping(run), {_("Stop"): self._stop})

    def _stop(self) -> None:
        def stopped(lines: list[str]) -> None:
            self._events.put((False, Note("\n".join(lines))))
            if self._collector:
                self._collector.refresh()

        self._events.put((False, Note(_("Stopping."))))
        if self._launch and self._launching:
            self._launch.cancel()
        else:
            self.stop_run(self._status.run, stopped)

    def leave(self) -> None:
        def stop_and_leave() -> None:
            self._leaving = True
            self._stop()

        if not self._launching or self._leaving:
            self._exit()
        elif self._status.run.answer is not None or self._status.run.failure:
            self._leaving = True  # It is about to end; let it.
        elif self.session.workspace.notice:
            stop_and_leave()
        elif self.is_active:
            body = _("The router starts, and the answer is awaited, only while the wizard is open.")
            choices = {_("Stop it and quit"): stop_and_leave, _("Quit and leave it"): self._exit}
            self.ask(_("The launch is not finished"), body, dict(choices))

    def _exit(self) -> None:
        status = self._status
        run = status.run
        lines = self._notes if self._refused else [f"{run.name}  {badge(status.state)}  {run.endpoint}"]
        if status.state == "ready":
            lines.append(curl_for(run))
        if not self._over:
            lines.append(
                _("Watch it with `pdwizard logs {name}`; stop it with `pdwizard down {name}`.").format(name=run.name)
            )
        self.session.farewell = lines
        self.app.exit(return_code=int(self._launch is not None and (self._refused or status.state == "failed")))

    def explain(self) -> str:
        own = _(
            "l            list every process, with its gauges and cards\n"
            "t            try a prompt\n"
            "a            change, restart, roll back, load-test or bundle\n"
            "d  c         the whole diagnosis;  copy the curl line\n"
            "x  Ctrl-Q    stop the deployment;  quit and leave it serving"
        )
        return "\n".join([_("Ready means that a chat request came back through the endpoint."), "", log_keys(), own])
