"""Findings as a grid of hosts by areas, a list with each finding once, and the details of one."""

from collections.abc import Sequence

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import DataTable, Static

from pdwizard.base.findings import Finding, Group, grouped
from pdwizard.base.i18n import _
from pdwizard.base.wording import hosts_count, some
from pdwizard.checks import AREAS
from pdwizard.reports.checks import evidence, worst
from pdwizard.reports.wording import finding_text
from pdwizard.ui.widgets.badge import coloured
from pdwizard.ui.widgets.table import Table


class Findings(Vertical):
    def __init__(self, *, can_fix: bool = True) -> None:
        super().__init__()
        self._can_fix = can_fix
        self._groups: Sequence[Group] = ()

    @property
    def chosen(self) -> Finding | None:
        """The one under the cursor."""
        row = self.query_one("#findings", Table).cursor_row
        return self._groups[row].first if row < len(self._groups) else None

    def point_at(self, finding: Finding) -> None:
        """It may have moved, since the list is sorted by verdict."""
        rows = [(group.first.check, group.first.message) for group in self._groups]
        self.query_one("#findings", Table).move_cursor(row=rows.index((finding.check, finding.message)))

    def compose(self) -> ComposeResult:
        yield Table([_("Host"), *map(_, AREAS)], 0, id="grid", padding=0)
        yield Table([_("Result"), _("Where"), _("Finding")], 2, id="findings")
        with VerticalScroll(classes="detail"):
            yield Static()

    def show(self, hosts: Sequence[str], found: Sequence[Finding], *, busy: bool) -> None:
        def cell(host: str, area: str) -> Text:
            if verdict := worst(found, host, area):
                return coloured(verdict)
            is_due = busy and worst(found, host, "ssh") != "fail" and not worst(found, host, "software")
            return Text("…" if is_due else "-", "dim")

        self.query_one("#grid", Table).show([host, *(cell(host, area) for area in AREAS)] for host in hosts)
        self._groups = grouped(found)
        rows = (
            (
                coloured(one.first.status),
                hosts_count(len(one.hosts)) if one.hosts[1:] else one.hosts[0],
                finding_text(one.first),
            )
            for one in self._groups
        )
        self.query_one("#findings", Table).show(rows, 0)
        self._detail()

    @on(DataTable.RowHighlighted, "#findings")
    def _detail(self) -> None:
        row, text, box = self.query_one("#findings", Table).cursor_row, Text(), self.query_one(".detail")
        box.border_title = ""
        if row < len(self._groups):
            group = self._groups[row]
            box.border_title = Text(f"{group.first.check} @ {some(group.hosts)}")
            text.append(finding_text(group.first), "bold")
            if found := evidence(group):
                text.append("\n" + found)
            if group.first.fix:
                by_key = self._can_fix and group.first.remedy and not group.first.ignored
                text.append("\n" + (_("Fix (f does it): ") if by_key else _("Fix: ")), "bold cyan")
                text.append(group.first.fix)
        box.query_one(Static).update(text)
