"""The box under the panes: progress, then the answer or the failure."""

from itertools import islice

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from pdwizard.base.failures import UNRECOGNISED
from pdwizard.base.i18n import _
from pdwizard.base.run import QUESTION
from pdwizard.base.status import Status
from pdwizard.base.wording import some
from pdwizard.logs.diagnosis.answers import garbled
from pdwizard.reports.runs import curl_for, killed
from pdwizard.reports.wording import diagnosis_heading, headline


class Outcome(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, status: Status, notes: list[str]) -> None:
        run = status.run
        lines = [Text(headline(run.failure), "bold red")] if run.failure else []
        if not run.failure:
            troubled = (one for one in status.processes if one.detail and one.state != "stopped")
            lines += [Text(f"{one.member.label}: {one.detail}", "red") for one in islice(troubled, 3)]
        if status.diagnoses:
            first, *rest = status.diagnoses
            more = "  " + _("(and {n} more; d shows all)").format(n=len(rest)) if rest else ""
            lines.append(
                Text.assemble((diagnosis_heading(first, first=True), "bold red"), f"  {some(first.where, 2)}{more}")
            )
            if first.id == UNRECOGNISED:
                lines.append(Text(first.evidence.splitlines()[-1]))
            else:
                lines += [Text(first.cause), Text.assemble((_("Fix: "), "bold cyan"), first.fix)]
        elif run.failure:
            lines += [Text(line) for line in run.failure.lines[-3:]]
        lines += map(Text, killed(status))
        if run.answer is not None and status.state in ("failed", "degraded"):
            lines.append(Text(_("Press a to restart it or to change it."), "dim"))
        if status.state == "ready":
            answer = (" ".join((run.answer or "").split()), "bold red" if garbled(run.answer) else "bold green")
            lines += [Text.assemble((QUESTION + " ", "dim"), answer), Text(curl_for(run))]
        lines += [Text(note) for note in notes]
        self.query_one(Static).update(Text("\n").join(lines or [Text(_("The logs stay on the hosts."))]))
