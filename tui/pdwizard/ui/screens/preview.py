"""Step 5: exactly what will run, and the place to change it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import DataTable, Label, Tabs

from pdwizard.actions.deploy.change import Change, Pace
from pdwizard.actions.deploy.changes import change_for
from pdwizard.actions.export import export
from pdwizard.actions.own_presets import not_carried, save_preset
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import PdwizardError
from pdwizard.base.fields import flag_name
from pdwizard.base.findings import grouped
from pdwizard.base.i18n import N_, _
from pdwizard.base.plan import Plan, Process
from pdwizard.base.preset import ROUTER
from pdwizard.base.wording import DERIVED, is_derived
from pdwizard.checks import check_plan
from pdwizard.engines import reference
from pdwizard.files.io import expand
from pdwizard.planning.edits import assign, format_value, reset
from pdwizard.reports import runs
from pdwizard.reports.flags import details
from pdwizard.reports.menu import other_paces
from pdwizard.reports.wording import origin_name, placement
from pdwizard.ui.dialogs import Choice, Entry
from pdwizard.ui.screens.changing import ChangingStep
from pdwizard.ui.screens.flag_editor import FlagEditor
from pdwizard.ui.screens.frame import Maker, common_keys
from pdwizard.ui.session import Session
from pdwizard.ui.widgets.badge import coloured
from pdwizard.ui.widgets.process_view import ProcessView
from pdwizard.ui.widgets.table import Table


class PreviewScreen(ChangingStep):
    STEP = 4
    AUTO_FOCUS = "#flags"
    BINDINGS = [
        Binding("enter", "deploy", N_("deploy")),
        Binding("tab", "process(1)", N_("process"), priority=True),
        Binding("shift+tab", "process(-1)", show=False, priority=True),
        Binding("right", "page(1)", N_("view"), key_display="←→", priority=True),
        Binding("left", "page(-1)", show=False, priority=True),
        Binding("e", "edit", N_("edit")),
        Binding("a", "add", N_("add")),
        Binding("u", "undo", show=False),
        Binding("s", "save", N_("save")),
        Binding("S", "save_preset", show=False),
        Binding("x", "export", N_("export")),
        Binding("X", "export('systemd')", show=False),
        *common_keys(back=False),
    ]

    @dataclass
    class Confirmed(Message):
        change: Change

    @dataclass
    class Unchecked(Message):
        plan: Plan

    def __init__(self, session: Session, plan: Plan, *, deploy: bool = False) -> None:
        super().__init__(session)
        self._plan, self._deploy_at_once = plan, deploy

    def again(self) -> Maker:
        return partial(PreviewScreen, self.session, self.session.workspace.plan(self.session.deployment))

    def body(self) -> ComposeResult:
        yield Label(classes="lead")
        table = Table([_("Process"), _("Host"), _("Cards"), _("Port")], 1, id="placement")
        table.can_focus = False
        yield table
        yield ProcessView()

    def on_mount(self) -> None:
        self._draw()
        if self._deploy_at_once:
            self.call_after_refresh(self.action_deploy)

    def _draw(self) -> None:
        lead = Text(f"{self._plan.name} → {self._plan.entry.url}")
        if is_derived(self._plan.preset):
            lead.append("\n▲ " + _(DERIVED), "yellow")
        for group in grouped(check_plan(self._plan))[:2]:
            lead.append("\n").append(coloured(group.first.status)).append(f" {group.first.message}")
        self.query_one(".lead", Label).update(lead)
        self.query_one("#placement", Table).show(map(placement, self._plan.processes))
        self._show_process()

    @property
    def _process(self) -> Process:
        return self._plan.processes[self.query_one("#placement", Table).cursor_row]

    @on(DataTable.RowHighlighted, "#placement")
    def _show_process(self) -> None:
        self.query_one(ProcessView).show(self._plan, self._process)

    def on_tabs_tab_activated(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("edit", "add", "undo") or self.query_one(ProcessView).kind is not None

    def action_process(self, step: int) -> None:
        table = self.query_one("#placement", Table)
        table.move_cursor(row=(table.cursor_row + step) % table.row_count)

    def action_page(self, step: int) -> None:
        tabs = self.query_one(Tabs)
        tabs.action_next_tab() if step > 0 else tabs.action_previous_tab()

    def _adopt(self, deployment: Deployment) -> None:
        self._plan = self.session.workspace.plan(deployment)
        self.session.deployment = deployment
        self._draw()

    def _assign(self, assignment: str) -> None:
        view = self.query_one(ProcessView)
        if kind := view.kind:
            self._adopt(
                assign(self._plan.preset, self.session.deployment, kind, f"{self._process.role}.{assignment}", "")
            )
            name = assignment.partition("=")[0]
            view.point_at(flag_name(name) if kind == "flags" else name)

    def _value_hint(self) -> str:
        scope = _("For every {role} process.").format(role=self._process.role)
        if self.query_one(ProcessView).kind == "flags":
            return scope + " " + _("true is a bare flag, null removes it, [1, 2] is several words.")
        return scope + " " + _("null unsets it.")

    @property
    def _reference(self) -> str | None:
        """The engine, if what is in view are flags that its reference covers."""
        covered = self._plan.preset.engine in reference.ENGINES and self._process.role != ROUTER
        return self._plan.preset.engine if covered and self.query_one(ProcessView).kind == "flags" else None

    def action_edit(self) -> None:
        def apply(text: str) -> None:
            if text != before:
                self._assign(f"{name}={text}")

        if setting := self.query_one(ProcessView).setting:
            name, before = setting.name, format_value(setting.given.value)
            now = "\n" + _("Here it becomes: {value}").format(value=setting.text) if "${" in before else ""
            hint = self._value_hint() + now
            engine = self._reference
            self.app.push_screen(
                FlagEditor(engine, name, hint, before, apply) if engine else Entry(name, hint, before, apply)
            )

    def action_add(self) -> None:
        asked = self._value_hint(), "", self._assign
        engine = self._reference
        self.app.push_screen(FlagEditor(engine, "", *asked) if engine else Entry(_("Add NAME=VALUE"), *asked))

    def action_undo(self) -> None:
        view = self.query_one(ProcessView)
        if view.kind and (setting := view.setting):
            try:
                self._adopt(
                    reset(self._plan.preset, self.session.deployment, view.kind, self._process.role, setting.name)
                )
            except PdwizardError as error:
                self.tell(str(error))

    def _saved(self) -> str:
        try:
            return _("Your answers are saved. To repeat them:\n{command}").format(command=self.session.save())
        except PdwizardError as error:
            return _("Your answers could not be saved. {error}").format(error=error)

    def action_save(self) -> None:
        dialog = Choice(_("Save"), self._saved(), {"close": _("Close"), "preset": _("Save as a preset too")})
        self.app.push_screen(dialog, lambda answer: self.action_save_preset() if answer == "preset" else None)

    def action_save_preset(self) -> None:
        def apply(text: str) -> None:
            path = save_preset(workspace, deployment, text.strip())
            said.append(_("Saved as the preset {id}, in {path}").format(id=text.strip(), path=path))
            said.extend(not_carried(workspace, deployment))

        def report(_answer: None) -> None:
            if said:
                self.app.push_screen(Choice(_("Save as a preset"), "\n\n".join(said), {"close": _("Close")}))

        workspace, deployment = self.session.workspace, self.session.deployment
        said: list[str] = []
        hint = _("An id for a preset of your own. It keeps your changes and paths, but no hosts.")
        self.app.push_screen(Entry(_("Save as a preset"), hint, f"{self._plan.name[:60]}-own", apply), report)

    def action_export(self, form: str = "shell") -> None:
        def apply(text: str) -> None:
            export(self._plan, expand(text), form)
            self.tell(_("Exported to {folder}").format(folder=expand(text)))

        hint = _("A new folder for run.sh, stop.sh and these scripts. They need only bash and ssh.")
        if form == "systemd":
            hint = _("A new folder for each host's units, which start at boot and restart on failure.")
        self.app.push_screen(Entry(_("Export as {form}").format(form=form), hint, f"./{self._plan.name}", apply))

    def action_deploy(self) -> None:
        plan = self._plan
        if self.session.checked != plan or self.session.blocking:
            self.post_message(self.Unchecked(plan))
        elif not self.busy:
            self._work_change_out(plan, "rolling")

    def _work_change_out(self, plan: Plan, pace: Pace) -> None:
        def work(give_up: Sequence[str]) -> Change:
            return change_for(self.session.workspace, plan, give_up=give_up, pace=pace)

        self.work_out(plan.name, work, partial(self._confirm, plan))

    def _confirm(self, plan: Plan, change: Change) -> None:
        def decided(answer: str | None) -> None:
            if answer in paces:
                self._work_change_out(plan, paces[answer])
            if answer != "deploy":
                return
            try:
                self.session.save()
            except PdwizardError as error:
                self.tell(_("Your answers could not be saved. {error}").format(error=error))
            self.post_message(self.Confirmed(change))

        if plan != self._plan or not self.is_active:
            return
        what = runs.change(change)
        if change.is_idle:
            what = "\n".join([*(f"▲ {text}" for text in change.warnings), _("It is already running as asked.")])
        saving = _("Going ahead saves your answers, as this deployment's one file.")
        body = "\n\n".join(filter(None, [what, saving, "\n".join(f"▲ {text}" for text in plan.warnings)]))
        buttons = [("deploy", _("Watch it") if change.is_idle else _("Deploy")), ("cancel", _("Cancel"))]
        if change.is_destructive or change.given_up:
            buttons.reverse()  # Enter then cancels.
        paces = other_paces(change)
        buttons += [(label, label) for label in paces]
        self.app.push_screen(Choice(_("Deploy?"), body, dict(buttons)), decided)

    def explain(self) -> str:
        setting = self.query_one(ProcessView).setting
        focus = f"{setting.name} = {setting.text}  ({origin_name(setting.given.origin)})\n\n" if setting else ""
        if setting and self._reference and (known := reference.find(self._reference, setting.name)):
            focus += details(self._reference, known) + "\n\n"
        return focus + _(
            "Origins, from weakest to strongest:\n"
            "hardware, preset, role: published values.\n"
            "derived: follows from the placement, or is found on the host at launch.\n"
            "site: from the Hosts step.\n"
            "operator: your own edit. u undoes it.\n\n"
            "Tab shows the next process; ← and → switch the view. The script is, byte for byte, what the host runs. "
            "After an edit the hosts are checked again before the deploy. S saves it as a preset of your own. "
            "X exports systemd units. Esc goes back."
        )
