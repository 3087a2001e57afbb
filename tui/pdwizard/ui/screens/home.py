"""The deployments that this machine knows, with their state as the hosts report it now."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Paste
from textual.message import Message
from textual.widgets import Static

from pdwizard.actions.records.discovery import Discovery, discover
from pdwizard.actions.watch.observe import current_status
from pdwizard.actions.watch.state import unwatched
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import N_, _
from pdwizard.base.run import Run
from pdwizard.base.status import Status
from pdwizard.base.wording import some
from pdwizard.reports import runs
from pdwizard.reports.standing import is_over
from pdwizard.reports.wording import badge
from pdwizard.ui.screens.day_two import DayTwoStep
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.hardware import WantsImport
from pdwizard.ui.screens.site import FindDialog
from pdwizard.ui.screens.waiting import deployments_table
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.badge import coloured
from pdwizard.ui.widgets.table import Row, Table

_AGAIN_SECONDS = 10
_STOPPED_AGAIN_SECONDS = 300  # Its hosts may be long gone.
_FRESH_SECONDS = 30


@dataclass(frozen=True)
class _Heard:
    status: Status
    time: float = field(default_factory=time.time)

    @property
    def age(self) -> float:
        return time.time() - self.time

    def cell(self) -> Text:
        """One that is no longer fresh is worded as remembered."""
        status = self.status
        if self.age > _FRESH_SECONDS:
            clock = time.strftime("%H:%M", time.localtime(self.time))
            return Text(_("{state} at {time}").format(state=badge(status.state), time=clock), "dim")
        if status.serving is False and status.state != "stopped":
            return Text.assemble(coloured(status.state), " ", (_("NOT SERVING"), "bold red"))
        return coloured(status.state)


class HomeScreen(DayTwoStep):
    BINDINGS = [
        Binding("enter", "open", N_("open")),
        Binding("n", "new", N_("new")),
        Binding("i", "import", N_("import")),
        Binding("f", "find", N_("find")),
        Binding("b", "app.open_bundle", N_("bundle")),
        Binding("a", "actions", N_("actions")),
        Binding("x", "stop", N_("stop")),
        *common_keys(back=False),
    ]

    @dataclass
    class Opened(Message):
        run: Run | None
        """None for a new one."""

    def __init__(self, session: Session, errand: Callable[["HomeScreen"], None] | None = None) -> None:
        """`errand` is what another screen has sent the operator here for."""
        super().__init__(session)
        self._errand = errand
        self._runs: list[Run] = []
        self._asked: dict[str, Future[Status]] = {}
        self._known: dict[str, _Heard] = {}
        self._connections = ExitStack()

    def again(self) -> Maker:
        return partial(HomeScreen, self.session)

    def body(self) -> ComposeResult:
        yield from deployments_table()
        yield Static(classes="detail")

    def on_mount(self) -> None:
        self.set_interval(_AGAIN_SECONDS, lambda: self._ask() if self.is_active else self._draw())
        if self._errand:
            self.call_after_refresh(self._errand, self)

    def on_unmount(self) -> None:
        self._connections.close()

    def on_screen_resume(self) -> None:
        self._ask()

    def _ask(self) -> None:
        workspace = self.session.workspace
        chosen = self._chosen
        self._runs = sorted(workspace.runs.readable(self.tell), key=lambda run: run.stopped)
        for run in self._runs:
            if run.name not in self._asked:
                self._connections.enter_context(workspace.fleet(run))
            if self._is_due(run):
                asked = self._asked[run.name] = in_background(current_status, workspace, run)
                asked.add_done_callback(partial(self.call_later, self._take, run))
        self._draw(chosen.name if chosen else None)

    def _is_due(self, run: Run) -> bool:
        if run.name in self._asked and not self._asked[run.name].done():
            return False
        heard = self._heard(run)
        return heard is None or not is_over(heard.status) or heard.age > _STOPPED_AGAIN_SECONDS

    def _take(self, run: Run, done: Future[Status]) -> None:
        try:
            self._known[run.name] = _Heard(done.result())
        except PdwizardError as error:
            self._known[run.name] = _Heard(unwatched(run, error.message))
        self._draw()

    def _heard(self, run: Run) -> _Heard | None:
        """None if the record has changed since."""
        heard = self._known.get(run.name)
        if heard is None:
            return None
        observed = heard.status.run
        if observed.lineage == run.lineage and observed.revision >= run.revision:
            return heard
        return None

    def _status(self, run: Run) -> Status | None:
        heard = self._heard(run)
        return heard.status if heard else None

    def _draw(self, cursor_on: str | None = None) -> None:
        names = [run.name for run in self._runs]
        rows = [*map(self._row, self._runs), (_("+ New deployment"), "", "", "")]
        self.query_one(Table).show(rows, names.index(cursor_on) if cursor_on in names else None)
        self.on_data_table_row_highlighted()

    def _row(self, run: Run) -> Row:
        heard = self._heard(run)
        if heard is None:
            return run.name, run.model, _("asking…"), run.endpoint
        return run.name, heard.status.run.model, heard.cell(), heard.status.run.endpoint

    @property
    def _chosen(self) -> Run | None:
        row = self.query_one(Table).cursor_row
        run = self._runs[row] if 0 <= row < len(self._runs) else None
        return status.run if run and (status := self._status(run)) else run

    def on_data_table_row_highlighted(self) -> None:
        run = self._chosen
        lines = [_("Pick hardware and a model.")]
        if run:
            lines = [_("On {hosts}.").format(hosts=some([host.title for host in run.hosts]))]
        if run and (status := self._status(run)):
            lines += runs.under_way(status)
            lines += [f"{one.member.label}: {one.detail}" for one in status.processes if one.detail][:3]
        self.query_one(".detail", Static).update(Text("\n".join(lines)))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        run = self._chosen
        status = self._status(run) if run else None
        may_run = not is_over(status) if status else bool(run and not run.stopped)
        return {
            "actions": status is not None and not self.busy,
            "stop": may_run and not self.busy,
            "find": not self.busy,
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
            self.ask_to_stop(run)

    def action_find(self) -> None:
        def answered(site: Deployment | None) -> None:
            if site:
                self.session.searched = site
                self.find_out(lambda: discover(self.session.workspace, site, self.ask_trust), self._show_found)

        self.app.push_screen(FindDialog(self.session.searched), answered)

    def _show_found(self, discovery: Discovery) -> None:
        found = [lookup.run for lookup in discovery.found if lookup.run]
        text = _("Found {name}, on {hosts}.")
        lines = [text.format(name=run.name, hosts=some(sorted(run.labels))) for run in found]
        lines = lines or [_("No deployment of this user's was found there.")]
        lines += discovery.notes
        lines += [_("Not read: {error}").format(error=error) for error in discovery.silent]
        self.show_text(_("Find deployments"), "\n".join(lines))

    def explain(self) -> str:
        return _(
            "Each state is asked of the hosts, with a request for one token, and again every 10 s; a stopped one every "
            "5 minutes. One that is older than 30 s is shown with its time.\n\n"
            "Enter opens the dashboard. a mends, changes, restarts or rolls back a deployment, and more.\n"
            "f finds what a colleague has started on some hosts, if you log in as the same user.\n"
            "b opens a support bundle."
        )
