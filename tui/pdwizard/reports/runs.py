"""States, failures and diagnoses."""

from collections.abc import Sequence
from textwrap import indent

from pdwizard.actions.deploy.change import Change
from pdwizard.actions.deploy.comparison import to_mend
from pdwizard.actions.deploy.versions import undoing_command
from pdwizard.actions.launchers import launcher_of
from pdwizard.base.failures import Diagnosis
from pdwizard.base.history import Intent
from pdwizard.base.i18n import _
from pdwizard.base.run import QUESTION, Failure, Leftover, Run
from pdwizard.base.status import Status
from pdwizard.base.wording import member_ids, some, when
from pdwizard.parsers.replies import member_id
from pdwizard.planning.metrics import can_add_metrics
from pdwizard.render.control import curl_line
from pdwizard.render.launchers import scripts_of
from pdwizard.reports import costs
from pdwizard.reports.layout import table
from pdwizard.reports.traffic import known_figures
from pdwizard.reports.wording import badge, diagnosis_heading, headline, standing_of


def curl_for(run: Run) -> str:
    return curl_line(run.endpoint, run.model_name, keyed=bool(run.api_key))


def change(change: Change) -> str:
    """What a launch will do to the hosts."""
    lines = []
    if change.known and change.known.intent:
        lines.append(unfinished(change.known.intent))
    lines += costs.cost(change)
    lines += [f"▲ {warning}" for warning in change.warnings]
    if change.given_up:
        lines.append(giving_up(change.given_up))
    if change.earlier is None:
        lines.append(scripts_of(change.plan).summary() if change.plan else "")
    elif change.in_place:
        lines += [change.diff.strip("\n"), *_faults(change), *_restarts(change)]
    else:
        earlier = change.earlier.run
        lines += [change.diff.strip("\n"), *_faults(change)]
        lines += [_("{name} is replaced as a whole.").format(name=earlier.name), stopping(earlier)]
    if change.leftovers:
        lines.append(
            _("To stop, left on a host that was given up: {processes}").format(processes=_left(change.leftovers))
        )
    return "\n".join(filter(None, lines))


def giving_up(labels: Sequence[str]) -> str:
    text = _(
        "▲ This gives up {hosts}, if it cannot be reached. Whatever of ours runs there is not stopped, and may still "
        "hold its cards and take requests. If it comes back, `status` finds that and offers to stop it."
    )
    return text.format(hosts=some(labels))


def _faults(change: Change) -> list[str]:
    """Why those that are replaced are not left as they are."""
    ids = {member.id for member in change.stop}
    processes = change.earlier.processes if change.earlier else ()
    troubled = [process for process in processes if process.state in ("failed", "degraded") and process.detail]
    return [f"{process.member.label}: {process.detail}" for process in troubled if process.member.id in ids][:8]


def _left(leftovers: Sequence[Leftover]) -> str:
    return some([member.label for leftover in leftovers for member in leftover.members], 8)


def unfinished(intent: Intent) -> str:
    text = _("`{command}` by {user} ({time}) has not finished. It was {doing}.")
    return text.format(command=intent.command, user=intent.user, time=when(intent.time), doing=_doing(intent))


def _doing(intent: Intent) -> str:
    names = some([member_id(stem) for stem in intent.processes], 8)
    if intent.command == "down":
        return _("stopping {names}").format(names=names)
    if not names:
        return _("proving version {version}").format(version=intent.version)
    if intent.step == "draining":
        return _("draining {names} for version {version}").format(names=names, version=intent.version)
    if intent.step == "stopping":
        return _("stopping {names} for version {version}").format(names=names, version=intent.version)
    return _("starting {names} as version {version}").format(names=names, version=intent.version)


def under_way(status: Status) -> list[str]:
    """What the record says is being done, or was, and what is left on hosts that were given up."""
    run, intent = status.run, status.run.intent
    lines = []
    if intent and status.is_changing:
        text = _("`{command}` by {user} is under way, {doing}.")
        lines.append(text.format(command=intent.command, user=intent.user, doing=_doing(intent)))
    elif intent:
        lines.append(unfinished(intent))
    if status.leftovers:
        lines.append(
            _("Left on a host that was given up and is back: {processes}").format(processes=_left(status.leftovers))
        )
    elif run.leftovers:
        labels = list(dict.fromkeys(leftover.host.label for leftover in run.leftovers))
        lines.append(_("Given up, and not seen to stop: {hosts}.").format(hosts=some(labels)))
    if run.later_text:
        lines.append(_("A later release of pdwizard wrote its record. This one can only show it and stop it."))
    return lines


def ways_on(status: Status) -> list[str]:
    run, intent = status.run, status.run.intent
    ways = []
    if status.is_changing or run.later_text:
        return []
    if intent and intent.command == "down":
        ways.append(_("`pdwizard down {name}` finishes that, and `pdwizard up {name}` undoes it."))
    elif undoing_command(run):
        ways.append(_("`pdwizard up {name} --finish` finishes that, and `pdwizard {undo} {name}` undoes it."))
    elif intent:
        ways.append(_("`pdwizard up {name} --finish` finishes this change."))
    elif status.state in ("failed", "degraded") and not run.stopped and to_mend(status):
        ways.append(_("`pdwizard up {name}` replaces what is at fault, and nothing else."))
    elif any(process.is_out for process in status.processes):
        ways.append(_("`pdwizard up {name}` proves what is out of the router, and admits it."))
    if status.leftovers and run.stopped:
        ways.append(_("`pdwizard down {name}` stops what is left."))
    elif status.leftovers:
        ways.append(_("`pdwizard up {name}` stops what is left."))
    if status.state in ("failed", "degraded"):
        ways.append(_("`pdwizard logs {name}` shows the logs, and `pdwizard diagnose {name}` reads them."))
    return [way.format(name=run.name, undo=undoing_command(run)) for way in ways]


def serving(status: Status) -> str:
    """For the first line. A stopped deployment needs no such word."""
    if status.serving is False and status.state != "stopped":
        return _("NOT SERVING")
    if status.serving and status.state != "ready":
        return _("the endpoint answers")
    return ""


def _restarts(change: Change) -> list[str]:
    starting = {member.id for member in change.start}
    groups = (
        (_("To start again: {names}"), change.start),
        (_("To stop: {names}"), [member for member in change.stop if member.id not in starting]),
        (_("Left running: {names}"), [member for member in change.run.members if member.id not in starting]),
    )
    lines = [text.format(names=member_ids(members)) for text, members in groups if members]
    if change.steps:
        return [*costs.numbered_steps(change), *(lines[-1:] if groups[-1][1] else [])]
    if not (change.start or change.stop or change.leftovers):
        lines.append(_("Nothing is restarted. It is asked again, and the result is recorded."))
    return lines


def failure(failure: Failure) -> str:
    return "\n".join([f"{badge('failed')}  {headline(failure)}", *(f"  | {line}" for line in failure.lines)])


def setback(status: Status) -> str:
    """What became of a rolling change that failed."""
    if status.setback is None or status.run.failure or status.run.intent:
        return ""
    text = _("The change failed, and has been undone. {failure}\n`pdwizard logs {name} --crashes` has the log.")
    return text.format(failure=headline(status.setback), name=status.run.name)


def diagnoses(found: Sequence[Diagnosis]) -> str:
    return "\n\n".join(_diagnosis(diagnosis, first=index == 0) for index, diagnosis in enumerate(found))


def _diagnosis(diagnosis: Diagnosis, *, first: bool) -> str:
    heading = f"{diagnosis_heading(diagnosis, first=first)}  ({some(diagnosis.where)})"
    if not first and diagnosis.level == "consequence":
        return "\n".join([heading, indent(diagnosis.failing_line or diagnosis.evidence, "  | ")])
    lines = [heading]
    if first and diagnosis.lead_up:
        lines.append(indent(diagnosis.lead_up, "  : "))
    lines.append(indent(diagnosis.evidence, "  | "))
    sentences = [diagnosis.cause, *diagnosis.notes, _("Fix: {fix}").format(fix=diagnosis.fix)]
    if first:
        sentences.append(standing_of(diagnosis))
    return "\n".join([*lines, indent("\n".join(sentences), "  ")])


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
    first = [run.name, badge(status.state), serving(status), run.endpoint]
    lines = ["  ".join(filter(None, first)), indent(table(rows), "  "), *_traffic(status), *under_way(status)]
    if status.state == "ready" and run.answer:
        lines.append(_("At launch, asked: {question}\nAnswer: {answer}").format(question=QUESTION, answer=run.answer))
    if status.state == "ready":
        lines.append(curl_for(run))
    lines += [*killed(status), *ways_on(status)]
    return "\n\n".join(filter(None, ["\n".join(lines), setback(status), diagnoses(status.diagnoses)]))


def _traffic(status: Status) -> list[str]:
    if status.traffic is None or not (figures := known_figures(status.traffic.whole)):
        return []
    lines = [" · ".join(figures)]
    if can_add_metrics(status.run):
        text = _("`pdwizard up {name} --metrics` restarts the workers with their metrics on, for more figures.")
        lines.append(text.format(name=status.run.name))
    return lines


def stopping(run: Run) -> str:
    lines = [_("To stop: {processes}").format(processes=", ".join(m.label for m in run.members))]
    if run.leftovers:
        lines.append(_("To stop, left on a host that was given up: {processes}").format(processes=_left(run.leftovers)))
    containers = ", ".join(host.title for host in run.hosts)
    if run.own_containers:
        lines.append(_("To remove, with all that is in them: the containers {names}").format(names=containers))
    lines.append(launcher_of(run).stop_warning(run))
    return "\n".join(filter(None, lines))
