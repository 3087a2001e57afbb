"""The deployments that this machine knows, with their state as the hosts report it now."""

from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Paste
from textual.message import Message
from textual.widgets import Static

from pdwizard.actions.watch.observe import current_status
from pdwizard.base.background import in_background
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import N_, _
from pdwizard.base.run import Run
from pdwizard.base.status import Status
from pdwizard.base.wording import some
from pdwizard.reports.runs import stopping
from pdwizard.ui.screens.day_two import DayTwoStep
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.hardware import WantsImport
from pdwizard.ui.screens.waiting import deployments_table
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.badge import coloured
from pdwizard.ui.widgets.table import Table

_AGAIN_SECONDS = 10


class HomeScreen(DayTwoStep):
    BINDINGS = [
        Binding("enter", "open", N_("open")),
        Binding("n", "new", N_("new")),
        Binding("i", "import", N_("import")),
        Binding("b", "app.open_bundle", N_("open a bundle")),
        Binding("a", "actions", N_("actions")),
        Binding("x", "stop", N_("stop")),
        *common_keys(back=False),
    ]

    @dataclass
    class Opened(Message):
        run: Run | None
        """None for a new one."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._runs: list[Run] = []
        self._asked: dict[str, Future[Status]] = {}
        self._known: dict[str, Status] = {}
        self._connections = ExitStack()

    def again(self) -> Maker:
        return partial(HomeScreen, self.session)

    def body(self) -> ComposeResult:
        yield from deployments_table()
        yield Static(classes="detail")

    def on_mount(self) -> None:
        self.set_interval(_AGAIN_SECONDS, lambda: self._ask() if self.is_active else None)

    def on_unmount(self) -> None:
        self._connections.close()

    def on_screen_resume(self) -> None:
        self._ask()

    def _ask(self) -> None:
        workspace = self.session.workspace
        self._runs = sorted(workspace.runs.readable(self.tell), key=lambda run: run.stopped)
        for run in self._runs:
            if run.name not in self._asked:
                self._connections.enter_context(workspace.fleet(run))
            # A stopped one is asked once: its hosts may be long gone.
            if run.name not in self._asked or (
                self._asked[run.name].done() and not (run.stopped and self._status(run))
            ):
                asked = self._asked[run.name] = in_background(current_status, workspace, run)
                asked.add_done_callback(lambda done: self.call_later(self._heard, done))
        self._draw()

    def _heard(self, done: Future[Status]) -> None:
        if isinstance(done.exception(), PdwizardError):
            self.tell(str(done.exception()))
        else:
            self._known[done.result().run.name] = done.result()
            self._draw()

    def _status(self, run: Run) -> Status | None:
        status = self._known.get(run.name)
        return status if status and status.run.revision >= run.revision else None

    def _draw(self) -> None:
        self.query_one(Table).show(
            [
                *(
                    (
                        run.name,
                        run.model,
                        coloured(one.state) if (one := self._status(run)) else _("asking…"),
                        run.endpoint,
                    )
                    for run in self._runs
                ),
                (_("+ New deployment"), "", "", ""),
            ]
        )
        self.on_data_table_row_highlighted()

    @property
    def _chosen(self) -> Run | None:
        row = self.query_one(Table).cursor_row
        run = self._runs[row] if 0 <= row < len(self._runs) else None
        return status.run if run and (status := self._status(run)) else run

    def on_data_table_row_highlighted(self) -> None:
        run = self._chosen
        status = self._status(run) if run else None
        lines = [_("On {hosts}.").format(hosts=some([host.title for host in run.hosts]))] if run else []
        lines += [f"{one.member.label}: {one.detail}" for one in (status.processes if status else ()) if one.detail][:3]
        self.query_one(".detail", Static).update(Text("\n".join(lines) or _("Pick hardware and a model.")))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        run = self._chosen
        return {
            "actions": bool(run and self._status(run)) and not self.busy,
            "stop": bool(run and not run.stopped) and not self.busy,
        }.get(action, True)

    def action_open(self) -> None:
        self.post_message(self.Opened(self._chosen))

    def on_data_table_row_selected(self) -> None:
        self.action_open()

    def action_new(self) -> None:
        self.post_message(self.Opened(None))

    def action_import(self) -> None:
        self.post_message(WantsImport())

    def on_paste(self, event: Paste) -> None:
        self.post_message(WantsImport(event.text))

    def action_actions(self) -> None:
        if (run := self._chosen) and (status := self._status(run)):
            self.offer_actions(status)

    def action_stop(self) -> None:
        if run := self._chosen:
            stopped = {_("Stop"): lambda: self.stop_run(run, lambda lines: self.show_text(run.name, "\n".join(lines)))}
            self.ask(_("Stop {name}?").format(name=run.name), stopping(run), dict(stopped))

    def explain(self) -> str:
        return _(
            "Each state is asked of the hosts, and again every 10 s.\n\n"
            "Enter opens the dashboard. a changes, restarts, rolls back, load-tests or bundles a deployment.\n"
            "One that a colleague started appears here after `pdwizard status ITS_FILE`."
        )
