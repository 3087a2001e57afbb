"""One process of a plan: its flags, its environment and its script, with the plan's warnings beside them."""

from rich.syntax import Syntax
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import ContentSwitcher, Static, Tab, Tabs

from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.base.settings import Kind, Setting
from pdwizard.render.preview import process_texts
from pdwizard.reports.plans import notes
from pdwizard.reports.wording import origin_name, settings
from pdwizard.ui.widgets.table import Table

_KINDS: tuple[Kind, ...] = ("flags", "env")
_ORIGIN_STYLES = {"operator": "bold yellow", "site": "cyan", "derived": "green"}


class ProcessView(Horizontal):
    """A wide terminal shows the script beside the tabs as well."""

    _process: Process

    def compose(self) -> ComposeResult:
        with Vertical():
            names = {"flags": _("Flags"), "env": _("Environment"), "script": _("Script"), "warnings": _("Warnings")}
            tabs = Tabs(*(Tab(name, id=f"tab-{key}") for key, name in names.items()))
            tabs.can_focus = False
            yield tabs
            with ContentSwitcher(initial="flags"):
                for kind in _KINDS:
                    yield Table([_("Name"), _("Value"), _("Origin")], 1, id=kind)
                yield VerticalScroll(Static(classes="script"), id="script")
                yield VerticalScroll(Static(), id="warnings")
        yield VerticalScroll(Static(classes="script"), id="beside", can_focus=False)

    def show(self, plan: Plan, process: Process) -> None:
        self._process = process
        for kind in _KINDS:
            rows = settings(process, kind)
            self.query_one(f"#{kind}", Table).show(
                (name, value, Text(origin_name(origin), _ORIGIN_STYLES.get(origin, ""))) for name, value, origin in rows
            )
        script = Text("\n").join(
            Syntax("", language, theme="ansi_dark").highlight(f"# {title}\n{text}" if title else text)
            for title, language, text in process_texts(plan, process)
        )
        for view in self.query(".script").results(Static):
            view.update(script)
        listed = notes(plan)
        warnings = Text("\n\n").join(Text(text, "" if text in plan.warnings else "bold") for text in listed)
        self.query_one("#warnings Static", Static).update(warnings or Text(_("None.")))
        self.query_one("#tab-warnings", Tab).label = _("Warnings ({n})").format(n=len(listed))

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        page = self.query_one(ContentSwitcher).current = (event.tab.id or "").removeprefix("tab-")
        self.query_one(f"#{page}").focus()

    @property
    def kind(self) -> Kind | None:
        return next((kind for kind in _KINDS if kind == self.query_one(ContentSwitcher).current), None)

    @property
    def setting(self) -> Setting | None:
        """The flag or variable under the cursor."""
        listed: tuple[Setting, ...] = getattr(self._process, self.kind) if self.kind else ()
        return listed[self.query_one(f"#{self.kind}", Table).cursor_row] if listed else None

    def point_at(self, name: str) -> None:
        names = [setting.name for setting in getattr(self._process, self.kind)] if self.kind else []
        if name in names:
            self.query_one(f"#{self.kind}", Table).move_cursor(row=names.index(name))
