"""The fabric test: what it will start, and then its picture and its findings. It opens from Check."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ScrollableContainer
from textual.widgets import Label, Static

from pdwizard.actions.fabric.job import FabricTest
from pdwizard.base.errors import PdwizardError
from pdwizard.base.fabric import Fabric
from pdwizard.base.findings import failures
from pdwizard.base.i18n import N_, _
from pdwizard.base.plan import Plan
from pdwizard.checks.fabric.faults import CHECKS
from pdwizard.reports import fabric as report
from pdwizard.reports.wording import tally
from pdwizard.ui.hanging import Hanging
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.step import Step
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.findings import Findings


class FabricScreen(Step):
    STEP = 3
    AUTO_FOCUS = "#picture"
    BINDINGS = [
        Binding("enter", "run", N_("start")),
        Binding("r", "look", N_("test again")),
        *common_keys(),
    ]

    def __init__(self, session: Session, plan: Plan) -> None:
        super().__init__(session)
        self._plan = plan
        self._test: FabricTest | None = None
        self._fabric: Fabric | None = None

    def again(self) -> Maker:
        return partial(FabricScreen, self.session, self._plan)

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        with ScrollableContainer(id="picture"):
            yield Static()
        yield Findings(has_grid=False)

    def on_mount(self) -> None:
        self.action_look()

    def on_unmount(self) -> None:
        self._end_test()

    def on_resize(self) -> None:
        if self._fabric:
            self._show(report.picture(self._fabric, self.size.width - 2))

    def _end_test(self) -> None:
        test, self._test = self._test, None
        if test:
            test.close()

    def action_look(self) -> None:
        def looked(_nothing: None) -> None:
            self.lead(_("Nothing runs yet. Enter starts the test."))
            warning = f"\n\n▲ {report.workloads(test)}" if test.would_disturb else ""
            self._show(Hanging(report.intentions(test) + warning, {"^▲": "yellow"}))

        self._end_test()
        self._fabric = None
        test = self._test = FabricTest(self.session.workspace, self._plan)
        self.query_one(Findings).display = False
        self.remove_class("-tested")
        self._show(Text())
        self.start(partial(test.look, self.ask_trust), looked, self._failed)
        self.lead(_("Seeing whether the hosts are in use."))

    def action_run(self) -> None:
        def say(text: str) -> None:
            self.call_later(self.lead, text)

        def run(*, even_if_busy: bool) -> None:
            assert test
            self.start(partial(test.run, say, even_if_busy=even_if_busy), self._tested, self._failed)

        test = self._test
        assert test
        if not test.would_disturb:
            run(even_if_busy=False)
            return
        choices = {
            _("Only the light tests"): partial(run, even_if_busy=False),
            _("All"): partial(run, even_if_busy=True),
        }
        self.ask(_("Run those tests there too?"), report.workloads(test), choices)

    def _tested(self, fabric: Fabric) -> None:
        self._end_test()
        self._fabric = fabric
        others = [finding for finding in self.session.findings if finding.check not in CHECKS]
        self.session.findings = others + fabric.findings
        lead = _("There was nothing to test. Esc goes back to Check.")
        if fabric.findings:
            lead = _("{tally}. Esc goes back to Check, and r tests again.").format(tally=tally(fabric.findings))
        self.lead(lead, is_error=bool(failures(fabric.findings)))
        self.add_class("-tested")
        self.on_resize()
        findings = self.query_one(Findings)
        findings.display = True
        findings.show(fabric.hosts, fabric.findings, busy=False)
        self.query_one("#findings").focus()

    def _failed(self, error: PdwizardError) -> None:
        self._end_test()
        self.lead(str(error), is_error=True)

    def _show(self, text: Text | Hanging) -> None:
        self.query_one("#picture Static", Static).update(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_ready = self._test is not None
        return {"run": is_ready and not self.busy, "look": not (is_ready or self.busy)}.get(action, True)

    def explain(self) -> str:
        return _(
            "The picture has a row for each host that sends, and a column for each that receives. "
            "The diagonal has each host's own tests. "
            "A bad row and column point to a host, and a single bad cell to a link.\n"
            "The findings go back to Check with you, where a failure blocks the deploy like any other.\n"
            "Esc ends a test that is under way, with all that it has started."
        )
