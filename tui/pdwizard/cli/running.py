"""Commands for a deployment that has been started: `status`, `logs` and `down`."""

import queue
import sys
from argparse import Namespace
from contextlib import closing

from pdwizard.actions import inspect
from pdwizard.actions.events import Changed, Event, Logged
from pdwizard.actions.fleet import Fleet, in_background
from pdwizard.actions.stop import stop
from pdwizard.actions.watcher import Watcher
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, InputError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Run
from pdwizard.cli import as_json
from pdwizard.parsers.terminal import LineReader
from pdwizard.prompts import steps
from pdwizard.prompts.steps import open_workspace
from pdwizard.reports import runs


def status(args: Namespace) -> int:
    workspace = open_workspace(args)
    if args.name:
        one = inspect.status(workspace, workspace.runs.load(args.name))
        as_json.show(as_json.status(one)) if args.json else print(runs.status(one))
        return 1 if one.state in ("failed", "degraded", "unknown") else 0
    asked = [in_background(inspect.status, workspace, run) for run in _readable_runs(workspace)]
    every = [future.result() for future in asked]
    if args.json:
        as_json.show([as_json.status(one) for one in every])
    else:
        print("\n\n".join(map(runs.status, every)) or _("Nothing has been deployed from this machine yet."))
    return 0


def _readable_runs(workspace: Workspace) -> list[Run]:
    found = []
    for name in workspace.runs.names():
        try:
            found.append(workspace.runs.load(name))
        except InputError as error:
            steps.say(_("Passed over a record: {error}").format(error=error))
    return found


def logs(args: Namespace) -> int:
    workspace = open_workspace(args)
    run = workspace.runs.load(args.name) if args.name else _only_run(workspace)
    if args.follow:
        return _follow(workspace, run)
    if steps.has_terminal() and sys.stdout.isatty():
        from pdwizard.ui.app import WizardApp

        return WizardApp(workspace, watch=run).run_to_end()
    with workspace.fleet(run) as fleet:
        return max([_print_log(fleet, run, member) for member in run.members])


def _print_log(fleet: Fleet, run: Run, member: Member) -> int:
    reader = LineReader()
    try:
        for piece in inspect.whole_log(fleet, run, member):
            sys.stdout.writelines(runs.log_line(member, line) + "\n" for line in reader.feed(piece))
    except HostError as error:
        steps.say(_("Not read: {error}").format(error=error))
        return 1
    if reader.partial:
        print(runs.log_line(member, reader.partial))
    return 0


def _only_run(workspace: Workspace) -> Run:
    known = _readable_runs(workspace)
    if len(choice := [run for run in known if not run.stopped] or known) == 1:
        return choice[0]
    if not choice:
        raise InputError(_("Nothing has been deployed from this machine yet."))
    names = ", ".join(run.name for run in choice)
    raise InputError(_("there are several deployments"), fix=_("Name one of: {names}.").format(names=names))


def _follow(workspace: Workspace, run: Run) -> int:
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    progress = steps.Progress()
    with closing(Watcher(workspace, run, events.put)) as watcher:
        watcher.start()
        while True:
            match events.get():
                case Logged(process, lines, _partial):
                    sys.stdout.writelines(runs.log_line(run.member(process), line) + "\n" for line in lines)
                    sys.stdout.flush()
                case Changed() as change:
                    progress(change)


def down(args: Namespace) -> int:
    workspace = open_workspace(args)
    run = workspace.runs.load(args.name)
    steps.need_yes_or_terminal(args.yes)
    steps.say(runs.stopping(run))
    if not args.yes and not steps.confirm(_("Stop {name}?").format(name=run.name)):
        raise PdwizardError(_("nothing was stopped"))
    stopped = stop(workspace, run, say=steps.say)
    print("\n".join(stopped.lines), file=sys.stderr if args.json or not stopped.complete else sys.stdout)
    if args.json:
        as_json.show(as_json.status(inspect.status(workspace, workspace.runs.load(run.name))))
    return 0 if stopped.complete else 1
