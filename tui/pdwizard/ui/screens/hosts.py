"""Step 3: the hosts, and where things are on them."""

from dataclasses import dataclass
from functools import partial
from typing import cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.message import Message
from textual.widgets import Checkbox, Input, Label, Select, Static

from pdwizard.actions.choose import questions
from pdwizard.actions.choose.questions import HostSource, Question
from pdwizard.actions.choose.scan import scan
from pdwizard.advice.site import answers_for
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import N_, _
from pdwizard.base.plan import Plan
from pdwizard.base.survey import Survey
from pdwizard.base.wording import host_needs, title
from pdwizard.planning.sizes import hosts_by_role
from pdwizard.reports.surveys import advice, surveys
from pdwizard.ui.dialogs import Choice
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.screens.step import Step
from pdwizard.ui.session import Session


class _Switch(Checkbox, inherit_bindings=False):
    BINDINGS = [Binding("space", "toggle_button", N_("switch"))]

    def on_mount(self) -> None:
        self.watch_value()

    def watch_value(self) -> None:
        super().watch_value()
        self.label = _("on") if self.value else _("off")


class _Source(Select[str], inherit_bindings=False):
    BINDINGS = [Binding("space", "show_overlay", N_("choose"))]


class _Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The arrows move between fields."""


class HostsScreen(Step):
    STEP = 2
    AUTO_FOCUS = "#hosts"
    BINDINGS = [
        Binding("enter", "submit", N_("check"), priority=True),
        Binding("ctrl+r", "scan", N_("scan")),
        Binding("down", "app.focus_next", N_("field"), key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
        *common_keys(),
    ]

    @dataclass
    class Answered(Message):
        plan: Plan

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sizes = questions.size_questions(session.recipe, session.deployment)
        self._site = questions.site_questions(session.recipe, session.deployment)
        self._typed = session.typed.setdefault(session.current or "", {})
        self._typed.setdefault("hosts", ", ".join(map(str, session.deployment.hosts)))
        self._fields: dict[Input | _Switch, Question] = {}

    def again(self) -> Maker:
        return partial(HostsScreen, self.session)

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        with _Form():
            with Horizontal(classes="row"):
                yield Label(Text(_("Hosts from")))
                sources = [(label, key) for key, label in questions.host_sources().items()]
                yield _Source(sources, value=self.session.host_source, allow_blank=False, compact=True)
            with Horizontal(classes="row", id="hosts-row"):
                yield Label()
                yield Input(id="hosts", compact=True, select_on_focus=False)
            rows = [*([one] for one in self._site), *(self._sizes[n : n + 2] for n in range(0, len(self._sizes), 2))]
            for row in rows:
                with Horizontal(classes="row"):
                    for question in row:
                        yield Label(Text(question.label))
                        yield self._field(question)
        yield Static(classes="detail")

    def _field(self, question: Question) -> Input | _Switch:
        value = self._typed.get(question.key, question.value)
        field = (
            _Switch(value=value, compact=True, name=question.key)
            if isinstance(value, bool)
            else Input(value, placeholder=question.default, compact=True, name=question.key)
        )
        self._fields[field] = question
        return field

    def on_select_changed(self, event: Select.Changed) -> None:
        source = self.session.host_source = cast(HostSource, event.value)
        self.query_one("#hosts-row").display = source != "local"
        self.query_one("#hosts-row Label", Label).update(Text(_("Hostfile") if source == "file" else _("Hosts")))
        hosts = self.query_one("#hosts", Input)
        hosts.value = self.session.hostfile if source == "file" else str(self._typed["hosts"])
        hosts.placeholder = "./hostfile" if source == "file" else "node1, node2"
        hosts.cursor_position = len(hosts.value)
        self._describe()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.id == "hosts" and self.session.host_source == "file":
            self.session.hostfile = event.input.value
        else:
            self._typed[event.input.name or "hosts"] = event.input.value
        self._describe()

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self._typed[event.checkbox.name or ""] = event.value

    def on_descendant_focus(self) -> None:
        self._describe()

    def _describe(self, error: InputError | None = None) -> None:
        preset, detail = self.session.recipe.preset, self.query_one(".detail", Static)
        detail.update(Text(str(error) if error else self.explain()))
        detail.set_class(error is not None, "error")
        sizes = {question: field.value for field, question in self._fields.items() if question in self._sizes}
        try:
            needs = host_needs(hosts_by_role(preset, questions.answered(self.session.deployment, sizes)))
        except InputError:
            return  # A count is half typed.
        self.query_one(".lead", Label).update(Text(_("{model} needs {needs}").format(model=title(preset), needs=needs)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "scan":
            return not self.busy
        return not (action == "submit" and any(source.expanded for source in self.query(_Source)))

    def _answers(self) -> Deployment:
        session = self.session
        hosts = session.host_source, self.query_one("#hosts", Input).value
        answers = {question: field.value for field, question in self._fields.items()}
        return questions.with_hosts(session.recipe, questions.answered(session.deployment, answers), *hosts)

    def action_submit(self) -> None:
        try:
            deployment = self._answers()
            plan = self.session.workspace.plan(deployment)
        except InputError as error:
            self._describe(error)
            return
        self.session.deployment = deployment
        self.post_message(self.Answered(plan))

    def action_scan(self) -> None:
        try:
            site = self._answers()
        except InputError as error:
            self._describe(error)
            return
        self.query_one(".detail", Static).update(Text(_("Reading the hosts. Nothing is changed on them.")))
        self.start(lambda: scan(self.session.workspace, site, self.ask_trust), self._scanned)

    def _scanned(self, found: list[Survey]) -> None:
        suggested = answers_for(self.session.recipe, found)
        changes = {
            field: suggested[question.key]
            for field, question in self._fields.items()
            if isinstance(field, Input) and suggested.get(question.key) not in (None, field.value or question.default)
        }

        def decided(answer: str | None) -> None:
            for field, value in changes.items() if answer == "use" else ():
                field.value = value
            self._describe()

        labelled = {self._fields[field].label: value for field, value in changes.items()}
        body = advice(self.session.recipe, found, labelled) + "\n\n" + surveys(found)
        buttons = ({"use": _("Use these")} if changes else {}) | {"close": _("Close")}
        if self.is_active:
            self.app.push_screen(Choice(_("Scan (↑↓ scroll)"), body, buttons), decided)

    def explain(self) -> str:
        for field, question in self._fields.items():
            if field is self.focused:
                default = " " + _("Empty means {default}.").format(default=question.default) if question.default else ""
                return question.help + default
        if isinstance(self.focused, _Source):
            return _("Space opens the list: type the hosts, read them from a file, or use this machine.")
        return questions.host_help(self.session.host_source)
