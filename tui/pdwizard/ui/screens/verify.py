"""The acceptance tests, which fill in as they run."""

from collections.abc import Callable, Mapping
from functools import partial

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Label, Static

from pdwizard.actions.endpoint import Endpoint
from pdwizard.actions.verify.job import verify
from pdwizard.actions.verify.orders import Orders, read_orders
from pdwizard.base.acceptance import TESTS, Acceptance, Outcome
from pdwizard.base.i18n import N_, _
from pdwizard.base.run import Run
from pdwizard.reports import acceptance, settings
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.measuring import MeasuringStep
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.badge import coloured
from pdwizard.ui.widgets.table import Row, Table
from pdwizard.ui.widgets.top_bar import trail

_REDRAW_SECONDS = 0.3


class VerifyScreen(MeasuringStep[Orders, Acceptance]):
    BINDINGS = [*MeasuringStep.KEYS, Binding("b", "published", N_("benchmarks")), *common_keys()]

    def __init__(
        self, session: Session, run: Run, given: Mapping[str, str] | None = None, result: Acceptance | None = None
    ) -> None:
        super().__init__(session, run, settings.VERIFY, given or {}, result)
        self._tests: list[str] = []
        self._outcomes: dict[str, Outcome] = {}
        self._progress = "", 0
        self._drawn: object = None

    def again(self) -> Maker:
        return partial(VerifyScreen, self.session, self.run, self.given, self.result)

    def place(self) -> Text:
        return trail(self.run.name, _("Acceptance"))

    def help_title(self) -> str:
        return _("Acceptance")

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        yield self.form_table()
        with Vertical(id="work"):
            yield Table(["", _("Test"), _("Result")], stretch=2, id="tests")
            with VerticalScroll(classes="detail"):
                yield Static()
        self.set_interval(_REDRAW_SECONDS, self._draw)

    def read(self, where: Callable[[str], str]) -> Orders:
        return read_orders(self.given, where)

    def show_start(self, orders: Orders) -> None:
        self._tests = orders.tests
        self.lead(acceptance.intention(orders))
        self._draw()
        self.query_one("#tests").focus()

    def work(self, endpoint: Endpoint, orders: Orders) -> Acceptance:
        def progressed(test: str, answers: int) -> None:
            self._progress = test, answers

        def ended(outcome: Outcome) -> None:
            self._outcomes = self._outcomes | {outcome.test: outcome}

        self._outcomes = {}
        result = verify(endpoint, orders, progressed, ended)
        return self.session.workspace.acceptances(self.run.name).try_keeping(result, self.say)

    def show_result(self, result: Acceptance) -> None:
        self._outcomes = {outcome.test: outcome for outcome in result.tests}
        self._tests = list(self._outcomes)
        text = _("{tally}. o saves a report.").format(tally=acceptance.tally(result.tests))
        self.lead(text, is_error=result.has_failed)
        statuses = [outcome.status for outcome in result.tests]
        worst = next((statuses.index(status) for status in ("fail", "warn") if status in statuses), 0)
        self._draw(worst)
        self.query_one("#tests").focus()

    def _draw(self, cursor: int | None = None) -> None:
        state = self._tests, self._outcomes, self._progress, self.busy
        if self.has_class("-begun") and (state != self._drawn or cursor is not None):
            self._drawn = state
            if self.busy and self._progress[0] in self._tests:
                cursor = self._tests.index(self._progress[0])
            self.query_one("#tests", Table).show(map(self._row, self._tests), cursor)
            self._draw_detail()

    def _row(self, test: str) -> Row:
        title = _(TESTS[test])
        if outcome := self._outcomes.get(test):
            return coloured(outcome.status), title, str(outcome.message)
        running, answers = self._progress
        if self.busy and test == running:
            so_far = _("Answers so far: {n}").format(n=answers) if answers else ""
            return Text("◐ " + _("testing"), "bold yellow"), title, so_far
        return coloured("waiting"), title, ""

    @on(Table.RowHighlighted, "#tests")
    def _draw_detail(self) -> None:
        test = self._tests[self.query_one("#tests", Table).cursor_row]
        box = self.query_one(".detail")
        box.border_title = test
        lines = []
        if outcome := self._outcomes.get(test):
            lines = [
                Text(str(outcome.message)),
                Text(acceptance.fix_of(outcome), "cyan"),
                Text(outcome.evidence, "dim"),
            ]
        box.query_one(Static).update(Text("\n").join(filter(None, lines)))

    def action_published(self) -> None:
        self.show_text(_("Published benchmarks"), acceptance.published(self.run))

    def explain(self) -> str:
        return _(
            "Each test sends requests from the endpoint's host, and judges what the answers mean. "
            "The last ones ask every prefill and decode the same questions, to find one that is sometimes wrong.\n"
            "Below the list is what the chosen test asked, and what came back.\n"
            "Esc ends tests that are under way."
        )
