"""Checking and launching, with progress on stderr and questions only where there is a terminal."""

import atexit
import signal
import sys
import termios
import threading
from argparse import Namespace
from contextlib import closing, suppress
from functools import partial
from getpass import getpass

from pdwizard.actions.check.install_key import install_key, key_offers
from pdwizard.actions.check.preflight import preflight, reach
from pdwizard.actions.choose.holdings import vacancy_after_checks
from pdwizard.actions.deploy.carriers import carrier_for
from pdwizard.actions.deploy.change import Change
from pdwizard.actions.events import Changed, Event, Failed, Note
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, UnknownHostKey
from pdwizard.base.findings import Finding
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import LAUNCH_SECONDS
from pdwizard.base.status import ProcessStatus, Status
from pdwizard.base.wording import hosts_count
from pdwizard.checks import SSH
from pdwizard.console.terminal import has_terminal
from pdwizard.logs.copies import Copies
from pdwizard.reports import holdings, runs
from pdwizard.reports.wording import badge, tally, unknown_keys


def say(message: str) -> None:
    with suppress(OSError):  # A closed terminal must not cut a clean-up short.
        print(message + "\n", end="", file=sys.stderr, flush=True)  # One write: threads report at once.


def need_yes_or_terminal(yes: bool) -> None:
    if not yes and not has_terminal():
        raise InputError(_("there is no terminal to ask on"), fix=_("Pass --yes to go ahead without the question."))


def confirm(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def ask_secret(prompt: str) -> str | None:
    if not has_terminal():
        return None
    # It is asked on a thread that Ctrl-C does not unwind, which would leave the echo off.
    restore = partial(termios.tcsetattr, sys.stdin, termios.TCSANOW, termios.tcgetattr(sys.stdin))
    atexit.register(restore)
    try:
        return getpass(prompt + " ")
    except EOFError:
        return None
    finally:
        atexit.unregister(restore)


def open_workspace(args: Namespace) -> Workspace:
    return Workspace(accept_new_keys=getattr(args, "accept_new_host_keys", False), ask_secret=ask_secret)


def ask_trust(keys: list[UnknownHostKey]) -> bool:
    return has_terminal() and confirm(unknown_keys(keys) + "\n" + _("Trust these keys?"))


def offer_keys(workspace: Workspace, site: Plan | Deployment) -> None:
    for offer in key_offers(workspace, site):
        if confirm(f"{offer}\n" + _("Install your key?")):
            say(install_key(workspace, offer))


def connect(workspace: Workspace, plan: Plan) -> list[Finding]:
    """Logs in to every host. The connections last for as long as the caller holds the plan's fleet."""
    say(_("Connecting to {hosts}.").format(hosts=hosts_count(len(plan.hosts))))
    findings = reach(workspace, plan, ask_trust, _say_host)
    offer_keys(workspace, plan)
    return findings


def check(workspace: Workspace, plan: Plan) -> list[Finding]:
    """Where cards or ports are held, it also names the options that take free ones."""
    with workspace.fleet(plan):
        findings = run_checks(workspace, plan)
        vacancy = vacancy_after_checks(workspace, plan, findings)
    if vacancy.clashes:
        say(holdings.offer(vacancy))
    if vacancy.edits:
        say(_("To take them, add: {options}").format(options=holdings.as_options(vacancy)))
    return findings


def run_checks(workspace: Workspace, plan: Plan) -> list[Finding]:
    say(_("Checking {hosts}.").format(hosts=hosts_count(len(plan.hosts))))
    findings = preflight(workspace, plan, ask_trust, _say_host, say).all()
    offer_keys(workspace, plan)
    return findings


def _say_host(findings: list[Finding]) -> None:
    """One line for a host that has been checked, or could not be reached."""
    if not findings or findings[0].area == "plan":
        return
    first = findings[0]
    if first.check != SSH:
        say(f"  {first.host}: {tally(findings)}")
    elif first.status == "fail":
        say(f"  {first.host}: {first.message}")


class Progress:
    """Prints a line for each change of state or phase, and for each quarter of a progress bar."""

    def __init__(self, rolling: Change | None = None) -> None:
        """Of a rolling change, only the processes that it has started are shown."""
        self._unshown = {member.stem for member in rolling.known.members} if rolling and rolling.known else set()
        self._shown: dict[str, object] = {}
        self._lock = threading.Lock()

    def __call__(self, event: Event) -> None:
        with self._lock:
            match event:
                case Note(note):
                    say(note)
                case Failed(failure):
                    say(runs.failure(failure))
                case Changed(status) if not status.run.failure:
                    for process in status.processes:
                        self._report(process)

    def _report(self, process: ProcessStatus) -> None:
        member, phase = process.member, process.phase
        step = (process.state, phase and (phase.name, (phase.percent or 0) // 25))
        is_news = process.state not in ("waiting", "unknown") or process.report.error
        if is_news and member.stem not in self._unshown and self._shown.get(member.stem) != step:
            self._shown[member.stem] = step
            say(f"  {member.label}  {badge(process.state)}  {phase or process.detail}".rstrip())


def launch(
    workspace: Workspace,
    change: Change,
    *,
    keep: bool = False,
    skip_checks: bool = False,
    timeout: float = LAUNCH_SECONDS,
) -> Status:
    """The first Ctrl-C stops what was started, or pauses a rolling change. A second leaves at once."""

    def interrupt(*_signal: object) -> None:
        if job.is_cancelled:
            raise KeyboardInterrupt
        job.cancel()

    with closing(Copies(workspace.state, change.run)) as copies:
        kept = copies.folder, copies.most
        options = {"keep": keep, "skip_checks": skip_checks, "timeout": timeout, "copies": kept}
        job = carrier_for(workspace, change, Progress(change if change.steps else None), **options)
        before = {number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            status = job.go()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
    if job.is_cancelled and change.steps and status.run.intent:
        say("\n".join([*runs.under_way(status), *runs.ways_on(status)]))
        raise KeyboardInterrupt
    if job.is_cancelled and status.state != "ready":
        raise KeyboardInterrupt
    return status
