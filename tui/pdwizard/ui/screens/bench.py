"""A load test or a sweep: latency against throughput as the levels come in, and then the findings."""

from collections.abc import Callable, Mapping
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Label, Static

from pdwizard.actions.bench.job import bench
from pdwizard.actions.bench.orders import Orders, read_orders
from pdwizard.actions.bench.sending import Load
from pdwizard.actions.endpoint import Endpoint
from pdwizard.base.bench import Level, Limits, Measurement, Phase
from pdwizard.base.i18n import N_, _, paragraph
from pdwizard.base.run import Run
from pdwizard.reports import bench as report
from pdwizard.reports import comparing, settings
from pdwizard.reports.curves import curves_of
from pdwizard.reports.layout import table
from pdwizard.ui.hanging import Hanging
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.measuring import MeasuringStep
from pdwizard.ui.screens.step import Step
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.curve_chart import CurveChart
from pdwizard.ui.widgets.top_bar import trail

_STYLES = {"^▲|✗": "yellow", "✓": "green", "^  pdwizard .*": "cyan"}


class BenchScreen(MeasuringStep[Orders, Measurement]):
    BINDINGS = [*MeasuringStep.KEYS, Binding("c", "compare", N_("compare")), *common_keys()]

    def __init__(
        self,
        session: Session,
        run: Run,
        given: Mapping[str, str] | None = None,
        result: Measurement | None = None,
        *,
        is_sweep: bool,
    ) -> None:
        form, first = (settings.SWEEP, settings.FIRST_LIMITS) if is_sweep else (settings.LOAD, {})
        super().__init__(session, run, form, first if given is None else given, result)
        self._is_sweep = is_sweep
        self._step: tuple[Phase, Load] | None = None

    def again(self) -> Maker:
        return partial(BenchScreen, self.session, self.run, self.given, self.result, is_sweep=self._is_sweep)

    def place(self) -> Text:
        return trail(self.run.name, self.help_title())

    def help_title(self) -> str:
        return _("Capacity") if self._is_sweep else _("Load test")

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        yield self.form_table()
        with Vertical(id="work"):
            with Horizontal(id="curves"):
                yield CurveChart()
                yield CurveChart()
            with VerticalScroll(id="figures"):
                yield Static()
        self.set_interval(0.5, self._tell_progress)

    def read(self, where: Callable[[str], str]) -> Orders:
        return read_orders(self.given, where, is_sweep=self._is_sweep)

    def show_start(self, orders: Orders) -> None:
        self.lead(report.intention(orders))
        self._show([], orders.limits, "")

    def work(self, endpoint: Endpoint, orders: Orders) -> Measurement:
        def started(phase: Phase, load: Load) -> None:
            self._step = phase, load

        def ended(level: Level) -> None:
            levels.append(level)
            self.call_later(self._show, list(levels), orders.limits, table(report.level_rows(levels)))

        levels: list[Level] = []
        try:
            result = bench(endpoint, orders, started, ended)
        finally:
            self._step = None
        return self.session.workspace.measurements(self.run.name).try_keeping(result, self.say)

    def _tell_progress(self) -> None:
        if self.endpoint and (step := self._step):
            counted = _("{done} of {requests} have ended.").format(done=self.endpoint.ended, requests=step[1].requests)
            self.lead(paragraph([report.step(*step), counted]))

    def show_result(self, result: Measurement) -> None:
        self.lead(_("o saves a report, and c compares this with another result."), is_error=result.has_failed)
        self._show(result.levels, result.limits, report.measurement(result))

    def _show(self, levels: list[Level], limits: Limits, text: str) -> None:
        for chart, curve in zip(self.query(CurveChart), curves_of(levels, limits), strict=True):
            chart.plot(curve)
        figures = self.query_one("#figures", VerticalScroll)
        figures.query_one(Static).update(Hanging(text, _STYLES))
        figures.focus()
        self.call_after_refresh(figures.scroll_home if self.result else figures.scroll_end, animate=False)

    def action_compare(self) -> None:
        def compare(other: Measurement) -> None:
            assert self.result
            first, second = sorted((other, self.result), key=lambda result: result.time)
            self.show_text(_("Comparison"), comparing.comparison(first, second))

        _offer_kept(self, self.run, _("Compare it with which?"), compare, self.result)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return super().check_action("report" if action == "compare" else action, parameters)

    def explain(self) -> str:
        return _(
            "Each point of a chart is one load with the real workload: the requests a second that were answered, "
            "and the time that 95% of them kept to. ● was within every limit, ✗ was not, and the line is the limit.\n"
            "A sweep also loads prefill alone and decode alone. Those steps are only in the table.\n"
            "Esc ends a load that is under way."
        )


def offer_results(step: Step, run: Run) -> None:
    def show(result: Measurement) -> None:
        step.app.push_screen(BenchScreen(step.session, run, result=result, is_sweep=result.capacity is not None))

    _offer_kept(step, run, _("Show which result?"), show)


def _offer_kept(
    step: Step, run: Run, title: str, then: Callable[[Measurement], None], but: Measurement | None = None
) -> None:
    kept = [result for result in step.session.workspace.measurements(run.name).readable()[::-1] if result != but]
    if not kept:
        step.tell(_("No other load test has been kept.") if but else _("No load test has been kept."))
        return
    lines = comparing.listing(kept)[1:]
    step.offer(title, {line: partial(then, result) for line, result in zip(lines, kept, strict=True)})
