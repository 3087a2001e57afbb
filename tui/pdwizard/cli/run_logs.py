"""`logs` of a deployment."""

import queue
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import closing

from pdwizard.actions.events import Changed, Event, Logged
from pdwizard.actions.watch import crashes, queries
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, InputError
from pdwizard.base.i18n import _
from pdwizard.base.run import Crash, Member, Run
from pdwizard.cli.target import read_run
from pdwizard.console import steps
from pdwizard.console.terminal import print_lines
from pdwizard.parsers.terminal import LineReader


def run_logs(args: Namespace, *, on_screen: bool) -> int:
    workspace = steps.open_workspace(args)
    run = read_run(workspace, args, args.logs[0] if args.logs else _only_run(workspace).name)
    queries.learn_keys_here(run)
    while args.follow:
        run = _follow(workspace, run)
    if on_screen:
        from pdwizard.ui.app import WizardApp

        return WizardApp(workspace, watch=run).run_to_end()
    with workspace.fleet(run):
        queries.learn_keys(workspace, run)
        if args.crashes and not run.crashes:
            steps.say(_("Its record names no crash. One is noted when its process is replaced or stopped."))
        if args.crashes:
            return _print_crashes(workspace, run, run.crashes)
        _print_crashes(workspace, run, crashes.earlier(run))  # Their hosts may be gone for good, which is no error.
        return max([_print_log(workspace, run, member) for member in run.members])


def _prefix(member: Member) -> str:
    return f"[{member.id} {member.host.label}] "


def _print_log(workspace: Workspace, run: Run, member: Member) -> int:
    error = _print(_prefix(member), queries.whole_log(workspace, run, member))
    if error:
        steps.say(_("Not read to its end; any lines above may be this machine's copy. {error}").format(error=error))
    return 1 if error else 0


def _print_crashes(workspace: Workspace, run: Run, chosen: Sequence[Crash]) -> int:
    """A silent host is waited for only once."""
    errors: list[HostError] = []
    for crash in chosen:
        host = crash.member.host.label
        prefix = f"[{crashes.tag(run, crash)} {crash.member.id} {host}] "
        print_lines(prefix, [f"pdwizard: {crashes.title(crash)}"])
        error = next((error for error in errors if error.where == host), None)
        error = error or _print(prefix, crashes.log_of(workspace, run, crash))
        if error:
            steps.say(prefix + _("Not read: {error}").format(error=error.message))
            errors.append(error)
    return 1 if errors else 0


def _print(prefix: str, pieces: Iterable[bytes]) -> HostError | None:
    reader = LineReader()
    try:
        for piece in pieces:
            print_lines(prefix, reader.feed(piece))
    except HostError as error:
        return error
    finally:
        print_lines(prefix, filter(None, [reader.partial]))
    return None


def _only_run(workspace: Workspace) -> Run:
    known = workspace.runs.readable(steps.say)
    if len(choice := [run for run in known if not run.stopped] or known) == 1:
        return choice[0]
    if not choice:
        raise InputError(_("Nothing has been deployed from this machine yet."))
    names = ", ".join(run.name for run in choice)
    raise InputError(_("there are several deployments"), fix=_("Name one of: {names}.").format(names=names))


def _follow(workspace: Workspace, run: Run) -> Run:
    """Returns the newer record when a change has given the deployment other processes or hosts."""
    events: queue.Queue[Event] = queue.Queue(64)  # A slow reader of our output holds the hosts back.
    progress = steps.Progress()
    with closing(Watcher(workspace, run, events.put, with_lines=True)) as watcher:
        watcher.start()
        while True:
            match events.get():
                case Logged(process, lines):
                    print_lines(_prefix(run.member(process)), lines)
                case Changed(status) if not status.run.is_laid_out_as(run):
                    return status.run
                case Changed() as change:
                    progress(change)
