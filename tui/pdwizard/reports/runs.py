"""States, failures and diagnoses."""

from collections.abc import Sequence
from textwrap import indent

from pdwizard.base.failures import Diagnosis
from pdwizard.base.i18n import _
from pdwizard.base.preset import ROUTER
from pdwizard.base.run import QUESTION, Failure, Member, Run, Status
from pdwizard.base.wording import badge, diagnosis_heading, headline, some
from pdwizard.render.control import curl_line
from pdwizard.reports.layout import table


def failure(failure: Failure) -> str:
    return "\n".join([f"{badge('failed')}  {headline(failure)}", *(f"  | {line}" for line in failure.lines)])


def diagnoses(found: Sequence[Diagnosis]) -> str:
    blocks = []
    for index, one in enumerate(found):
        lines = [f"{diagnosis_heading(one, first=index == 0)}  ({some(one.where)})", indent(one.evidence, "  | ")]
        if index == 0 or one.level != "consequence":
            lines += [f"  {one.cause}", "  " + _("Fix: {fix}").format(fix=one.fix)]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def status(status: Status) -> str:
    run = status.run
    rows = [
        (
            p.member.id,
            p.member.host.label,
            badge(p.state),
            f"pid {p.reading.pid}" if p.reading.pid else "",
            p.detail or p.reading.log or "",
        )
        for p in status.processes
    ]
    lines = [f"{run.name}  {badge(status.state)}  {run.endpoint}", indent(table(rows), "  ")]
    if status.state == "ready":
        asked = _("At launch, asked: {question}\nAnswer: {answer}").format(question=QUESTION, answer=run.answer)
        lines += [asked, curl_line(run.endpoint, run.model_name)]
    elif status.state in ("failed", "degraded"):
        lines.append(
            _("`pdwizard logs {name}` shows the logs, and `pdwizard diagnose {name}` reads them.").format(name=run.name)
        )
    return "\n\n".join(filter(None, ["\n".join(lines), diagnoses(status.diagnoses)]))


def stopping(run: Run) -> str:
    lines = [_("To stop: {processes}").format(processes=", ".join(m.label for m in run.members))]
    containers = ", ".join(host.title for host in run.hosts)
    if run.own_containers:
        lines.append(_("To remove, with all that is in them: the containers {names}").format(names=containers))
    if run.playbook and not run.stopped:
        text = _("The playbook's stop_server then kills all that is named vllm, python or ray in {names}.")
        lines.append(text.format(names=", ".join(dict.fromkeys(m.host.title for m in run.members if m.role != ROUTER))))
    return "\n".join(lines)


def log_line(member: Member, line: str) -> str:
    return f"[{member.id} {member.host.label}] {line}"
