"""Copies the weights and the image to the hosts that lack them. It opens from Check."""

from collections.abc import Callable, Collection
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Label, Static

from pdwizard.actions.hosts.agent import Cancelled
from pdwizard.actions.stage.job import Sources, Staging, cargoes_of
from pdwizard.actions.stage.sources import read_for, source_help
from pdwizard.base.deployment import Host
from pdwizard.base.errors import PdwizardError
from pdwizard.base.findings import Cargo
from pdwizard.base.i18n import N_, _
from pdwizard.base.plan import Plan
from pdwizard.base.validation import validate
from pdwizard.reports import staging as report
from pdwizard.reports.on_screen import on_screen
from pdwizard.ui.hanging import Hanging
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.step import Step
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.table import Table

_STYLES = {r"^\S.*\S  \S.*": "bold", "^  ✓": "green", "^  ○": "cyan", "^  ▲": "yellow", "^  ✗": "bold red"}


def _with_keys(advice: str) -> str:
    """These options are keys on this screen alone."""
    for option, key in (("--draft-from", "s"), ("--from", "s"), ("--port", "p")):
        advice = advice.replace(option, _("key {key}").format(key=key))
    return on_screen(advice)


class StageScreen(Step):
    STEP = 3
    AUTO_FOCUS = "#shipments"
    BINDINGS = [
        Binding("enter", "copy", N_("copy")),
        Binding("enter", "done", N_("check again")),
        Binding("s", "source", N_("source"), tooltip=N_("Say where the files are")),
        Binding("o", "replace", N_("replace"), tooltip=N_("Move aside whatever else is in the way")),
        Binding("r", "survey", N_("read again")),
        Binding("x", "stop", N_("stop")),
        Binding("p", "port", N_("Choose the port on which the hosts pass it on"), show=False),
        *common_keys(),
    ]

    def __init__(self, session: Session, plan: Plan, only: Collection[Cargo], sources: Sources, port: int = 0) -> None:
        super().__init__(session)
        self._plan, self._only, self._sources, self._port = plan, only, sources, port
        self._job: Staging | None = None
        self._is_copying = False

    def again(self) -> Maker:
        return partial(StageScreen, self.session, self._plan, self._only, self._sources, self._port)

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        with VerticalScroll(id="shipments"):
            yield Static()
        yield Table([_("Host"), "", "", "", _("Rate"), ""], 5, id="progress")

    def on_mount(self) -> None:
        self.set_interval(0.5, self._draw_progress)
        self.action_survey()

    def on_unmount(self) -> None:
        self._end_job()

    def _end_job(self) -> None:
        job, self._job = self._job, None
        if job:
            job.close()

    def action_survey(self) -> None:
        def survey() -> None:
            job.log_in(self.ask_trust)
            job.survey()

        self._end_job()
        try:
            job = self._job = Staging(self.session.workspace, self._plan, self._sources, self._only)
        except PdwizardError as error:
            self._failed(error)
            return
        self.start(survey, lambda _nothing: self._draw(), self._failed)
        self.lead(_("Reading what the hosts have. Nothing is changed yet."))
        self._show("")

    def action_copy(self) -> None:
        job = self._job
        assert job
        self.session.findings, self.session.checked = [], None
        self._is_copying = True
        carry = partial(job.carry, lambda _shipment, _delivery: self.call_later(self._draw), self._port)
        self.start(carry, self._copied, self._failed)
        self._draw()

    def _copied(self, _nothing: None) -> None:
        self._is_copying = False
        self._draw()

    def _failed(self, error: PdwizardError) -> None:
        lines = [str(error), report.resuming() if self._is_copying else ""]
        self._is_copying = False
        self._end_job()
        self.lead(_("Not done. r reads the hosts again."), is_error=True)
        self._show("\n".join(lines))

    def _draw(self) -> None:
        job = self._job
        if job is None:  # It was stopped.
            self._failed(Cancelled())
            return
        parts = [report.shipments(job.shipments)]
        if self._is_copying:
            self.lead(_("Copying."))
        elif job.has_work:
            self.lead(_("Nothing is changed yet. Enter copies this."))
            parts.append(report.how_it_travels())
        elif job.is_whole:
            self.lead(_("Every host has it all. Enter checks again."))
        else:
            self.lead(_("Some hosts still lack something. r reads them again."), is_error=True)
        self._show("\n\n".join(parts))

    def _show(self, text: str) -> None:
        self.query_one("#shipments Static", Static).update(Hanging(_with_keys(text), _STYLES))
        self._draw_progress()

    def _draw_progress(self) -> None:
        readings = self._job.progress.read() if self._job else []
        table = self.query_one(Table)
        table.display = bool(readings)
        table.show(sorted(report.progress_row(reading, 24 if self.has_class("-wide") else 10) for reading in readings))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.busy and action in ("copy", "done", "source", "replace", "survey", "port", "stop"):
            return action == "stop"
        job = self._job
        return {
            "copy": bool(job and job.has_work),
            "done": bool(job and job.is_whole),
            "replace": bool(job and job.occupied),
            "stop": False,
        }.get(action, True)

    def action_source(self) -> None:
        def ask(cargo: Cargo) -> None:
            hint = _("HOST:/PATH/FILE.tar, or such a file here.") if cargo == "image" else source_help()
            hint += "\n" + _("(empty: from a host that has it)")
            typed = str(self._sources.get(cargo, ""))
            self.enter(report.cargo_name(cargo), hint, typed, partial(with_source, cargo), take)

        def with_source(cargo: Cargo, typed: str) -> Sources:
            others = {other: source for other, source in self._sources.items() if other != cargo}
            return others | {cargo: read_for(cargo, typed, "")} if typed.strip() else others

        def take(sources: Sources) -> None:
            self._sources = sources
            self.action_survey()

        cargoes = self._only or cargoes_of(self._plan)
        choices: dict[str, Callable[[], object]] = {report.cargo_name(one): partial(ask, one) for one in cargoes}
        if len(choices) == 1:
            ask(*cargoes)
        else:
            self.offer(_("The source of what?"), choices)

    def action_port(self) -> None:
        def read(typed: str) -> int:
            return validate(Host, {"name": "any", "port": typed.strip() or None}, lambda _key: "").port or 0

        def take(port: int) -> None:
            self._port = port

        hint = _("the port on which the hosts pass it on (default: any free one)")
        self.enter(_("Port"), hint, str(self._port or ""), read, take)

    def action_replace(self) -> None:
        def replace() -> None:
            assert self._job
            self._job.replace_occupied()
            self._draw()

        self.ask(_("Replace it?"), report.replacing(), {_("Replace"): replace})

    def action_stop(self) -> None:
        self._unless_copying(self._end_job)

    def action_done(self) -> None:
        self.session.findings = []  # Someone else may have brought the files.
        self.action_back()

    def action_back(self) -> None:
        self._unless_copying(super().action_back)

    def leave(self) -> None:
        self._unless_copying(super().leave)

    def _unless_copying(self, deed: Callable[[], None]) -> None:
        if self._is_copying and self.is_active:
            self.ask(_("Stop copying?"), report.resuming(), {_("Stop"): deed})
        else:
            deed()

    def explain(self) -> str:
        keys = _(
            "With no source, the files come from the hosts that have them, or else from the hub that the preset names. "
            "s names a source, and p the port that a firewall leaves open.\n"
            "A file gets its name only once its sha256 is right."
        )
        return "\n\n".join([keys, report.how_it_travels(), report.resuming()])
