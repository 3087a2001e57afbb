"""Step 6: the launch, and the live panes."""

import queue
from collections.abc import Callable
from concurrent.futures import Future

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label

from pdwizard.actions.events import Changed, Event, Failed, Logged, Note
from pdwizard.actions.fleet import in_background
from pdwizard.actions.launch import Launch
from pdwizard.actions.stop import stop
from pdwizard.actions.watcher import Watcher
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Run
from pdwizard.base.wording import badge
from pdwizard.render.control import curl_line
from pdwizard.reports.runs import diagnoses, stopping
from pdwizard.ui.screens.dialogs import Choice
from pdwizard.ui.screens.step import Step, common_keys
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.badge import coloured
from pdwizard.ui.widgets.outcome import Outcome
from pdwizard.ui.widgets.panes import Panes


class DashboardScreen(Step):
    """Launches a plan, or watches a run that is already there."""

    STEP = 5
    AUTO_FOCUS = "LogView"
    BINDINGS = [
        Binding("d", "diagnoses", _("diagnosis")),
        Binding("c", "copy", _("curl")),
        Binding("x", "stop", _("stop")),
        Binding("b", "to_preview", _("preview")),
        *common_keys(back=False),
    ]

    def __init__(self, session: Session, subject: Plan | Run) -> None:
        super().__init__(session)
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._launch = Launch(session.workspace, subject, self._events.put) if isinstance(subject, Plan) else None
        if self._launch:
            self._watcher = self._launch.watcher
        elif isinstance(subject, Run):
            self._watcher = Watcher(session.workspace, subject, self._events.put)
        self._work: Future[object] | None = None
        self._notes: list[str] = []
        self._refused = self._leaving = False

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        yield Panes(self._watcher.run)
        yield Outcome()

    def on_mount(self) -> None:
        if self._launch:
            self._work = in_background(self._launch.go)
        else:
            self._watcher.start()
        self._draw()
        self.set_interval(0.1, self._drain)

    def on_unmount(self) -> None:
        self._watcher.close()

    def _drain(self) -> None:
        """Events are taken in batches, so a flood of lines cannot starve the keyboard."""
        self._watcher.raise_if_broken()
        changed, finished = False, self._work if self._work and self._work.done() else None
        for _event in range(self._events.qsize()):
            event = self._events.get()
            changed |= isinstance(event, Changed | Note | Failed)
            if isinstance(event, Logged):
                self.query_one(Panes).add(event)
            elif isinstance(event, Note):
                self._notes = [event.text]
        if finished:
            self._finish(finished)
        if changed or finished:
            self._draw()
        self.query_one(Panes).draw_frames()

    def _finish(self, work: Future[object]) -> None:
        self._work = None
        try:
            work.result()
            self._notes = self._notes if self._watcher.run.failure or self._watcher.run.answer is None else []
        except PdwizardError as error:
            self._notes, self._refused = [str(error)], self._watcher.run.answer is None
        if self._leaving:
            self._exit()

    def _draw(self) -> None:
        status = self._watcher.status
        state = "failed" if self._refused else status.state
        lead = Text.assemble(
            coloured(state), f"  {status.run.name}  ", (status.run.endpoint, "bold" if state == "ready" else "dim")
        )
        self.query_one(".lead", Label).update(lead)
        self.query_one(Panes).update(status)
        self.query_one(Outcome).show(status, self._notes)
        self.refresh_bindings()

    @property
    def _over(self) -> bool:
        return self._work is None and (self._refused or self._watcher.run.stopped)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "diagnoses": bool(self._watcher.status.diagnoses),
            "copy": self._watcher.status.state == "ready",
            "stop": not self._over,
            "to_preview": self._over and self._launch is not None,
        }.get(action, True)

    def action_diagnoses(self) -> None:
        self.app.push_screen(Choice(_("Diagnosis"), diagnoses(self._watcher.status.diagnoses), {"close": _("Close")}))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(curl_line(self._watcher.run.endpoint, self._watcher.run.model_name))
        self.tell(_("Sent to the terminal's clipboard. It is also printed when you quit."))

    def action_back(self) -> None:
        if not self.query_one(Panes).step_back() and self.check_action("to_preview", ()):
            self.action_to_preview()

    def action_to_preview(self) -> None:
        self.session.checked = None  # The hosts may have changed since.
        self.app.pop_screen()

    def _ask(self, question: str, body: str, choices: dict[str, Callable[[], None]]) -> None:
        buttons = {"": _("Cancel")} | {label: label for label in choices}
        self.app.push_screen(Choice(question, body, buttons), lambda label: choices[label]() if label else None)

    def action_stop(self) -> None:
        run = self._watcher.run
        self._ask(_("Stop {name}?").format(name=run.name), stopping(run), {_("Stop"): self._stop})

    def _stop(self) -> None:
        def work() -> None:
            stopped = stop(self.session.workspace, self._watcher.run, say=lambda text: self._events.put(Note(text)))
            self._watcher.refresh()
            if not stopped.complete:
                raise PdwizardError("\n".join(stopped.lines))

        if self._launch and self._work:
            self._launch.cancel()
        elif not self._work:
            self._work = in_background(work)
        self._events.put(Note(_("Stopping.")))

    def leave(self) -> None:
        def stop_and_leave() -> None:
            self._leaving = True
            self._stop()

        run = self._watcher.run
        if not self._work or self._leaving:
            self._exit()
        elif run.answer is not None or run.failure:
            self._leaving = True  # A stop is under way; let it finish.
        elif self.session.workspace.notice:
            stop_and_leave()
        elif self.is_active:
            body = _("The router starts, and the answer is awaited, only while the wizard is open.")
            choices = {_("Stop it and quit"): stop_and_leave, _("Quit and leave it"): self._exit}
            self._ask(_("The launch is not finished"), body, choices)

    def _exit(self) -> None:
        status = self._watcher.status
        run = status.run
        lines = self._notes if self._refused else [f"{run.name}  {badge(status.state)}  {run.endpoint}"]
        if status.state == "ready":
            lines.append(curl_line(run.endpoint, run.model_name))
        if not self._over:
            lines.append(
                _("Watch it with `pdwizard logs {name}`; stop it with `pdwizard down {name}`.").format(name=run.name)
            )
        self.session.farewell = lines
        self.app.exit(return_code=int(self._launch is not None and (self._refused or status.state == "failed")))

    def explain(self) -> str:
        return _(
            "Ready means that a chat request came back through the endpoint.\n\n"
            "1 2 3, Tab   go to a pane\n"
            "p            the pane's next process, if its role has several\n"
            "↑ ↓ ← →      scroll; scrolling up pauses the pane\n"
            "s            follow the log again\n"
            "f            zoom the pane, or back\n"
            "/            search; Enter goes to an older match, Esc ends it\n"
            "d            the whole diagnosis, once a log shows a fault\n"
            "c            copy the curl line\n"
            "x            stop the deployment\n"
            "Ctrl-Q       quit. The servers keep running, except in the demo."
        )
