"""Step 6: the launch, and the live panes."""

import queue
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Label

from pdwizard.actions.deploy.change import Change
from pdwizard.actions.deploy.launch import Launch
from pdwizard.actions.events import Cards, Changed, Event, Logged, Measured, Note, Started
from pdwizard.actions.watch.collector import Collector
from pdwizard.actions.watch.state import unwatched
from pdwizard.base.background import in_background
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import N_, _
from pdwizard.base.run import Run
from pdwizard.base.status import Status
from pdwizard.base.wording import member_ids
from pdwizard.logs.blocks import LogText
from pdwizard.logs.copies import Copies
from pdwizard.reports import runs
from pdwizard.reports.standing import is_over, trouble
from pdwizard.reports.wording import badge
from pdwizard.ui.gauges import Gauges
from pdwizard.ui.screens.day_two import DayTwoStep
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.processes import ProcessList
from pdwizard.ui.screens.prompt import PromptBox
from pdwizard.ui.screens.watching import WatchScreen
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.badge import coloured, serving
from pdwizard.ui.widgets.outcome import Outcome
from pdwizard.ui.widgets.panes import Panes, log_keys


@dataclass
class Replaced(Message):
    """The deployment has other processes than those that the dashboard was laid out for."""

    run: Run
    note: str


@dataclass
class WantsPruning(Message):
    """Of a stopped deployment. Its record and the copies of its logs may go, so its dashboard must first."""

    run: Run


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

    def __init__(self, session: Session, subject: Change | Run, *, from_preview: bool = False, note: str = "") -> None:
        super().__init__(session)
        self._events: queue.SimpleQueue[tuple[bool, Event]] = queue.SimpleQueue()
        self._launch: Launch | None = None
        self._launching: Future[Status] | None = None
        self._collector: Collector | None = None
        self._change: Change | None = None
        if isinstance(subject, Change):
            self._change = subject
            self._launch = Launch(session.workspace, subject, lambda event: self._events.put((True, event)))
            self._gauges = Gauges(self._launch.first_status)
        else:
            self._gauges = Gauges(unwatched(subject))
        run = self._status.run
        self._copies, self._from_preview = Copies(session.workspace.state, run), from_preview
        roles: dict[str, dict[str, LogText]] = {}
        for member in run.members:
            roles.setdefault(member.role, {})[member.id] = LogText(self._copies.folder / member.id)
        self._panes, self._lacking = Panes(roles, self._gauges.frame), set[str]()
        self._list, self._notes = ProcessList(self._gauges, session.workspace.notice), note.splitlines()
        self._caveats: list[str] = []
        self._replacement: tuple[Run, str] | None = None
        self._refused = self._leaving = self._is_replaced = False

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
            case Note(text, is_caveat):
                self._notes = [text]
                if is_caveat:
                    self._caveats.append(text)
            # While a launch is under way its own word counts; afterwards, nothing older than its last.
            case Changed(status) if (
                from_launch == bool(self._launching) and status.run.revision >= self._status.run.revision
            ):
                self._adopt(status)

    def _adopt(self, status: Status) -> None:
        if not status.run.is_laid_out_as(self._status.run):
            self._give_way(status.run, _("It was changed from elsewhere. These are its processes now."))
            return
        if self._status.state not in ("ready", "unknown") and status.state == "ready" and not self._launching:
            self._notes = []  # They told of what is over.
        failed = [one.member.id for one in status.processes if one.state == "failed"]
        for name in reversed([name for name in failed if self._gauges.processes[name].state != "failed"]):
            self._panes.show_log(name)
        self._gauges.take_status(status)

    def _finish(self) -> None:
        work, self._launching = self._launching, None
        try:
            self._adopt(work.result() if work else self._status)
        except PdwizardError as error:
            self._take_refusal(error)
        if self._status.state == "ready" and not self._refused:
            self._notes = self._caveats
        if self._leaving:
            self._exit()

    def _take_refusal(self, error: PdwizardError) -> None:
        """What ran before may be serving still, or a colleague's change may have taken over."""
        self._notes, self._refused = [str(error)], True
        recorded = self.session.workspace.runs.find(self._status.run.name)
        if recorded and not recorded.stopped and not self._leaving:
            self._give_way(recorded, str(error))

    def _give_way(self, run: Run, note: str) -> None:
        if any(isinstance(screen, WatchScreen) for screen in self.app.screen_stack):
            self._replacement = run, note  # That screen would close with this one, and its healing would end.
        elif not self._is_replaced:
            self._is_replaced = True
            self.post_message(Replaced(run, note))

    def on_screen_resume(self) -> None:
        if self._replacement:
            self._give_way(*self._replacement)

    def _draw(self) -> None:
        status = self._status
        parts = [coloured("failed"), Text(status.run.name)]
        if not self._refused:
            endpoint = Text(status.run.endpoint, "bold" if status.serving else "dim")
            parts = [
                coloured(status.state),
                Text(status.run.name),
                serving(status),
                Text(trouble(status), "red"),
                endpoint,
            ]
        self.query_one(".lead", Label).update(Text("  ").join(filter(None, parts)))
        self.query_one(Outcome).show(status, self._notes, is_own_launch=bool(self._launching or self._refused))
        self.refresh_bindings()

    def on_panes_wants_whole(self) -> None:
        if self._collector and self._lacking:
            self._panes.is_whole = False
            self._collector.reach_back()

    @property
    def _over(self) -> bool:
        return not self._launching and (self._refused or is_over(self._status))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "diagnoses": bool(self._status.diagnoses),
            "copy": self._status.state == "ready",
            "prompt": self._status.state in ("ready", "degraded"),
            "actions": not (self._launching or self.busy or self._refused),
            "stop": not (self._over or self.busy),
            "to_preview": self._from_preview and not self._launching and not self._has_come_up,
        }.get(action, True)

    @property
    def _has_come_up(self) -> bool:
        return not self._refused and self._status.state not in ("failed", "stopped")

    def action_diagnoses(self) -> None:
        self.show_text(_("Diagnosis"), runs.diagnoses(self._status.diagnoses))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(runs.curl_for(self._status.run))
        self.tell(_("Sent to the terminal's clipboard. It is also printed when you quit."))

    def action_list(self) -> None:
        self.app.push_screen(self._list, lambda name: self._panes.show_log(name, focus=True) if name else None)

    def action_prompt(self) -> None:
        self.app.push_screen(PromptBox(self.session.workspace, self._status.run))

    def action_actions(self) -> None:
        self.offer_actions(self._status)

    def offer_prune(self, run: Run, *, keep_history: bool = False) -> None:
        if run.stopped:
            self.post_message(WantsPruning(run))
        else:
            super().offer_prune(run, keep_history=keep_history)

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
        if self._change and self._launching:
            self.ask(_("Interrupt this launch?"), _interrupting(self._change), {_("Interrupt"): self._interrupt})
        else:
            self.ask_to_stop(self._status.run)

    def _interrupt(self) -> None:
        if self._launch and self._launching:
            self._events.put((False, Note(_("Stopping."))))
            self._launch.cancel()
        else:
            self.tell(_("The launch had ended already. Nothing was stopped."))

    def show_stop(self, run: Run, report: str) -> None:
        # The last poll may be from the middle of the stop, and the menu must not be made from that.
        recorded = self.session.workspace.runs.reload(self._status.run)
        self._adopt(replace(self._status, run=recorded, is_changing=False))
        self._events.put((False, Note(report)))
        if self._collector:
            self._collector.refresh()

    def leave(self) -> None:
        def stop_and_leave() -> None:
            self._leaving = True
            self._interrupt() if self._launching else self._exit()

        if not self._launching or self._leaving:
            self._exit()
        elif self._status.run.failure or not self._status.is_changing:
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
        heading = "  ".join(filter(None, [run.name, badge(status.state), runs.serving(status), run.endpoint]))
        lines = [heading, *runs.under_way(status)]
        if self._refused:
            lines = self._notes
        elif self._launching:
            lines = [heading, _("`pdwizard up {name} --finish` finishes this change.").format(name=run.name)]
        if status.state == "ready":
            lines.append(runs.curl_for(run))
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
            "a            mend, change, restart, roll back, and more\n"
            "d  c         the whole diagnosis;  copy the curl line\n"
            "x  Ctrl-Q    stop the deployment;  quit and leave it serving"
        )
        meaning = _("Ready: every instance works. Serving: the endpoint gives tokens.")
        return "\n".join([meaning, "", log_keys(), own])


def _interrupting(change: Change) -> str:
    if not change.in_place:
        return _("All that it has started is stopped. What it has stopped is not started again.")
    text = _("Those of {names} that it has started are stopped, unless they are ready. The others keep running.")
    return text.format(names=member_ids(change.start))
