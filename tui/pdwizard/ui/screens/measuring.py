"""What the screens of `verify` and `bench` share: a form, a look for traffic, the work, and the report."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from textual.binding import Binding

from pdwizard.actions.endpoint import Endpoint
from pdwizard.actions.handover import gather, report_name
from pdwizard.base.acceptance import Acceptance
from pdwizard.base.background import in_background
from pdwizard.base.bench import Measurement
from pdwizard.base.errors import InputError, PdwizardError
from pdwizard.base.i18n import N_, _
from pdwizard.base.run import Run
from pdwizard.files.io import expand, new_file
from pdwizard.reports import results
from pdwizard.reports.settings import ON, Setting, label_of
from pdwizard.ui.screens.step import Step
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.table import Table

Orders = TypeVar("Orders")
R = TypeVar("R", Acceptance, Measurement)


class MeasuringStep(Step, Generic[Orders, R]):
    """It has the class `-begun` while it shows the work or its result, in the form's place."""

    AUTO_FOCUS = "#form"
    KEYS = [
        Binding("enter", "begin", N_("start")),
        Binding("e,space", "edit", N_("edit")),
        Binding("o", "report", N_("save a report")),
        Binding("r", "again", N_("again")),
    ]

    def __init__(
        self, session: Session, run: Run, form: tuple[Setting, ...], given: Mapping[str, str], result: R | None
    ) -> None:
        super().__init__(session)
        self.run = run
        self.given = dict(given)
        self.result: R | None = result
        self._form = form
        self.endpoint: Endpoint | None = None

    def read(self, where: Callable[[str], str]) -> Orders:
        """From `given`."""
        raise NotImplementedError

    def show_start(self, orders: Orders) -> None:
        raise NotImplementedError

    def work(self, endpoint: Endpoint, orders: Orders) -> R:
        """On another thread."""
        raise NotImplementedError

    def show_result(self, result: R) -> None:
        raise NotImplementedError

    def form_table(self) -> Table:
        return Table([_("Setting"), _("Value"), ""], stretch=2, id="form")

    def on_mount(self) -> None:
        if self.result:
            self._ended(self.result)
        else:
            self.action_again()

    def on_unmount(self) -> None:
        self._close()

    def _close(self) -> None:
        endpoint, self.endpoint = self.endpoint, None
        if endpoint:
            in_background(endpoint.close)

    def action_again(self) -> None:
        self.result = None
        self.remove_class("-begun")
        table = self.query_one("#form", Table)
        table.show((_(one.label), self.given.get(one.name) or "-", _(one.help)) for one in self._form)
        table.focus()
        self.lead(_("Nothing is sent yet. e changes a setting, and Enter starts."))

    def action_edit(self) -> None:
        def take(text: str) -> None:
            self.given[setting.name] = text.strip()
            self.action_again()

        setting: Setting = self._form[self.query_one("#form", Table).cursor_row]
        present = self.given.get(setting.name, "")
        if setting.metavar:
            self.enter(_(setting.label), _(setting.help), present, str, take)
        else:
            take("" if present else ON)

    def action_begin(self) -> None:
        try:
            orders = self.read(partial(label_of, self._form))
        except InputError as error:
            self.lead(str(error), is_error=True)
            return
        self._close()
        endpoint = self.endpoint = Endpoint(self.session.workspace, self.run)
        self.start(endpoint.look, lambda _nothing: self._looked(endpoint, orders), self._failed)
        self.lead(_("Seeing whether it is ready, and whether it has traffic."))

    def _looked(self, endpoint: Endpoint, orders: Orders) -> None:
        def send() -> None:
            self.add_class("-begun")
            self.start(partial(self.work, endpoint, orders), self._ended, self._failed)
            self.show_start(orders)

        if not endpoint.traffic:
            send()
            return
        self.action_again()
        self.ask(_("Go ahead?"), results.has_traffic(self.run.name, endpoint.traffic), {_("Start"): send})

    def _ended(self, result: R) -> None:
        self._close()
        self.result = result
        self.add_class("-begun")
        self.show_result(result)

    def _failed(self, error: PdwizardError) -> None:
        self._close()
        self.lead(str(error), is_error=True)

    def action_report(self) -> None:
        def read(text: str) -> Path:
            new_file(expand(text))
            return expand(text)

        def save(path: Path) -> None:
            self.find_out(partial(self._save_report, path), self.tell)

        hint = _("A new HTML file, in the language of this screen.")
        self.enter(_("Report"), hint, report_name(self.run), read, save)

    def _save_report(self, path: Path) -> str:
        from pdwizard.reports.page import page  # The chart library is slow to load.

        assert self.result
        handover = gather(self.session.workspace, self.run, self.ask_trust, self.result)
        new_file(path)([page(handover)])
        return _("Saved as {path}").format(path=path)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_form = not self.has_class("-begun")
        possible = {"begin": is_form, "edit": is_form, "again": not is_form, "report": self.result is not None}
        return action not in possible or (possible[action] and not self.busy)
