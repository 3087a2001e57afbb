"""Findings: the trouble with its fixes, the passes folded, the evidence of one, and a grid of hosts by areas."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll
from textual.widgets import Static
from textual.widgets.option_list import Option

from pdwizard.base.findings import THE_PLAN, Finding, Group, grouped
from pdwizard.base.i18n import N_, _
from pdwizard.base.wording import hosts_count, some
from pdwizard.reports.checks import evidence, is_notable
from pdwizard.reports.on_screen import on_screen
from pdwizard.reports.wording import finding_text
from pdwizard.ui.widgets.badge import coloured
from pdwizard.ui.widgets.host_grid import HostGrid
from pdwizard.ui.widgets.row_list import RowList

_FOLD = "fold"
_MOST_NAMED = 256
_NAME_WIDTH = 12  # The passes are many, and their texts line up.


class Findings(Container):
    BINDINGS = [Binding("space", "fold", N_("passes"), show=False, tooltip=N_("Show or hide the checks that passed"))]

    def __init__(self, *, can_fix: bool = True, has_grid: bool = True) -> None:
        """Without `can_fix`, the fixes name none of the wizard's keys."""
        super().__init__()
        self._can_fix, self._has_grid = can_fix, has_grid
        self._hosts: Sequence[str] = ()
        self._found: Sequence[Finding] = ()
        self._is_busy = False
        self._is_unfolded = False
        self._rows: list[Group | None] = []
        """None is the row that folds the passes."""

    def compose(self) -> ComposeResult:
        findings = RowList(id="findings")
        findings.border_title = _("Findings")
        yield findings
        with Vertical():
            with VerticalScroll(classes="detail"):
                yield Static()
            if self._has_grid:
                yield HostGrid()

    @property
    def _group(self) -> Group | None:
        row = self.query_one(RowList).highlighted
        return None if row is None else self._rows[row]

    @property
    def chosen(self) -> Finding | None:
        """The one under the cursor."""
        group = self._group
        return group.first if group else None

    def point_at(self, finding: Finding) -> None:
        """It may have moved, since the list is sorted by verdict."""
        rows = [group and (group.first.check, group.first.message) for group in self._rows]
        self.query_one(RowList).highlighted = rows.index((finding.check, finding.message))

    def show(self, hosts: Sequence[str], found: Sequence[Finding], *, busy: bool) -> None:
        self._hosts, self._found, self._is_busy = hosts, found, busy
        self._draw_grid()
        self._draw_list(0)

    def on_resize(self) -> None:
        self._draw_grid()

    def _draw_grid(self) -> None:
        share = 3 if self.screen.has_class("-wide") else 6
        most = max(self.screen.size.height // share, 2)
        for grid in self.query(HostGrid):
            grid.show(self._hosts, self._found, busy=self._is_busy, most=most)

    def _draw_list(self, cursor: int) -> None:
        groups = grouped(self._found)
        notable = [group for group in groups if is_notable(group)]
        passes = [group for group in groups if not is_notable(group)]
        self._rows = [*notable]
        if passes:
            self._rows.append(None)
        if self._is_unfolded:
            self._rows += passes
        findings = self.query_one(RowList)
        findings.set_options(self._option(group) if group else self._fold(passes) for group in self._rows)
        if self._rows:
            findings.highlighted = cursor
        self._draw_evidence()

    def _option(self, group: Group) -> Option:
        finding = group.first
        name, text = Text(finding.check, "bold"), Text(finding_text(finding))
        if finding.host != THE_PLAN:
            text.append(f"  ({self._where(group)})", "dim")
        if finding.fix:
            text.append("\n").append(self._fix(finding))
        row = Table.grid(padding=(0, 1))
        row.add_column(no_wrap=True, min_width=6)
        if finding.status == "pass":
            row.add_column(no_wrap=True, min_width=_NAME_WIDTH)
            cells = [name, text]
        else:
            cells = [Text("  ").join([name, text])]  # A fix has commands, which need the width.
        row.add_column(overflow="fold")
        row.add_row(coloured(finding.status), *cells)
        return Option(row)

    def _where(self, group: Group) -> str:
        if len(group.hosts) > 1 and len(group.hosts) == len(self._hosts):
            return hosts_count(len(group.hosts))
        return some(group.hosts, 3)

    def _fix(self, finding: Finding) -> Text:
        if not self._can_fix:
            return Text.assemble((_("Fix: "), "cyan"), finding.fix)
        is_by_key = (finding.remedy or finding.edits or finding.lacks) and not finding.ignored
        label = _("Fix (f does it): ") if is_by_key else _("Fix: ")
        return Text.assemble((label, "cyan"), on_screen(finding.fix))

    def _fold(self, passes: Sequence[Group]) -> Option:
        count = sum(len(group.findings) for group in passes)
        has_others = count < sum(finding.status == "pass" for finding in self._found)
        text = _("the others passed") if has_others else _("{n} passed")
        mark, key = ("▾", _("space hides them")) if self._is_unfolded else ("▸", _("space shows them"))
        return Option(Text.assemble((f"{mark} {text.format(n=count)}", "green"), (f" · {key}", "dim")), id=_FOLD)

    @on(RowList.OptionSelected)
    def _clicked(self, event: RowList.OptionSelected) -> None:
        if event.option_id == _FOLD:
            self.action_fold()

    def action_fold(self) -> None:
        if None in self._rows:
            self._is_unfolded = not self._is_unfolded
            self._draw_list(self._rows.index(None))
            self.query_one(RowList).scroll_to_highlight(top=self._is_unfolded)

    @on(RowList.OptionHighlighted)
    def _draw_evidence(self) -> None:
        box = self.query_one(".detail")
        if group := self._group:
            box.border_title = Text(f"{group.first.check} @ {some(group.hosts)}")
            lines = [evidence(group) or finding_text(group.first)]
            if len(group.hosts) > 4:
                lines.append(f"{hosts_count(len(group.hosts))}: {some(group.hosts, _MOST_NAMED)}")
        else:
            box.border_title = _("Checks that passed")
            lines = [", ".join(dict.fromkeys(finding.check for finding in self._found if finding.status == "pass"))]
        box.query_one(Static).update(Text("\n".join(lines)))
        box.scroll_home(animate=False)
