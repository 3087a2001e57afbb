"""States, failures and diagnoses."""

from collections import Counter
from collections.abc import Sequence
from textwrap import indent

from pdwizard.actions.deploy.comparison import Change
from pdwizard.actions.launchers import launcher_of
from pdwizard.base.bench import PERCENTILES, Timings
from pdwizard.base.failures import Diagnosis
from pdwizard.base.i18n import _
from pdwizard.base.run import QUESTION, Failure, Run
from pdwizard.base.status import Status
from pdwizard.base.wording import member_ids, some
from pdwizard.render.control import curl_line
from pdwizard.render.launchers import scripts_of
from pdwizard.reports.layout import table
from pdwizard.reports.wording import badge, diagnosis_heading, headline


def curl_for(run: Run) -> str:
    return curl_line(run.endpoint, run.model_name, keyed=bool(run.api_key))


def change(change: Change) -> str:
    """What a launch will do to the hosts."""
    if change.earlier is None:
        return scripts_of(change.plan).summary() if change.plan else ""
    earlier = change.earlier.run
    lines = [change.diff.strip("\n")]
    if change.in_place:
        lines += _restarts(change)
    else:
        lines += [_("{name} is replaced as a whole.").format(name=earlier.name), stopping(earlier)]
    return "\n".join(filter(None, lines))


def _restarts(change: Change) -> list[str]:
    starting = {member.id for member in change.start}
    groups = (
        (_("To start again: {names}"), change.start),
        (_("To stop: {names}"), [member for member in change.stop if member.id not in starting]),
        (_("Left running: {names}"), [member for member in change.run.members if member.id not in starting]),
    )
    return [text.format(names=member_ids(members)) for text, members in groups if members]


def timings(found: Timings) -> str:
    labels = (_("Time to first token, ms"), _("Time per token, ms"), _("Tokens a second, one request"))
    rows = [
        [label, *(f"{value:.1f}" for value in values.values())]
        for label, values in zip(labels, found.percentiles.values(), strict=True)
        if values
    ]
    summary = _("{done} of {requests} requests answered, {concurrency} at a time: {rate:.1f} tokens a second in all.")
    lines = [summary.format(done=len(found.samples), rate=found.tokens_per_second, **vars(found.load))]
    lines += [table([["", *(f"p{p}" for p in PERCENTILES)], *rows])] * bool(rows)
    lines += [
        _("{n} failed: {reason}").format(n=count, reason=reason)
        for reason, count in Counter(found.errors).most_common(3)
    ]
    if found.unfinished:
        lines.append(_("{n} did not finish within {seconds} s.").format(n=found.unfinished, seconds=found.load.seconds))
    return "\n".join(lines)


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


def killed(status: Status) -> list[str]:
    """SIGKILL leaves nothing in a log to diagnose."""
    hosts = [p.member.host.label for p in status.processes if p.state == "failed" and p.report.exit_code == 128 + 9]
    text = _("Signal 9 is sent by a person, or by the kernel when RAM runs out: see `dmesg -T` on {hosts}.")
    return [text.format(hosts=some([*dict.fromkeys(hosts)]))] if hosts and not status.diagnoses else []


def status(status: Status) -> str:
    run = status.run
    rows = [
        (
            p.member.id,
            p.member.host.label,
            badge(p.state),
            f"pid {p.report.pid}" if p.report.pid else "",
            p.detail or p.report.log or "",
        )
        for p in status.processes
    ]
    lines = [f"{run.name}  {badge(status.state)}  {run.endpoint}", indent(table(rows), "  ")]
    if status.state == "ready":
        asked = _("At launch, asked: {question}\nAnswer: {answer}").format(question=QUESTION, answer=run.answer)
        lines += [asked, curl_for(run)]
    elif status.state in ("failed", "degraded"):
        lines += killed(status)
        lines.append(
            _("`pdwizard logs {name}` shows the logs, and `pdwizard diagnose {name}` reads them.").format(name=run.name)
        )
    return "\n\n".join(filter(None, ["\n".join(lines), diagnoses(status.diagnoses)]))


def stopping(run: Run) -> str:
    lines = [_("To stop: {processes}").format(processes=", ".join(m.label for m in run.members))]
    containers = ", ".join(host.title for host in run.hosts)
    if run.own_containers:
        lines.append(_("To remove, with all that is in them: the containers {names}").format(names=containers))
    lines.append(launcher_of(run).stop_warning(run))
    return "\n".join(filter(None, lines))
