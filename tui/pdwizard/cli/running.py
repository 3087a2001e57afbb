"""Commands for a deployment that has been started: `status`, `down` and `bench`."""

import sys
from argparse import Namespace

from pdwizard.actions.deploy.changes import current_status
from pdwizard.actions.deploy.stop import stop
from pdwizard.actions.watch import queries, traffic
from pdwizard.base.background import in_background
from pdwizard.base.bench import Load
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.cli import as_json
from pdwizard.cli.target import read_run
from pdwizard.console import steps
from pdwizard.console.steps import open_workspace
from pdwizard.reports import runs


def status(args: Namespace) -> int:
    workspace = open_workspace(args)
    if args.name:
        one = current_status(workspace, read_run(workspace, args, ask_hosts=False))
        as_json.show(as_json.status(one)) if args.json else print(runs.status(one))
        return 1 if one.state in ("failed", "degraded", "unknown") else 0
    asked = [in_background(current_status, workspace, run) for run in workspace.runs.readable(steps.say)]
    every = [future.result() for future in asked]
    if args.json:
        as_json.show([as_json.status(one) for one in every])
    else:
        print("\n\n".join(map(runs.status, every)) or _("Nothing has been deployed from this machine yet."))
    return 0


def down(args: Namespace) -> int:
    workspace = open_workspace(args)
    run = read_run(workspace, args)
    steps.need_yes_or_terminal(args.yes)
    steps.say(runs.stopping(run))
    if not args.yes and not steps.confirm(_("Stop {name}?").format(name=run.name)):
        raise PdwizardError(_("nothing was stopped"))
    stopped = stop(workspace, run, say=steps.say)
    print("\n".join(stopped.lines), file=sys.stderr if args.json or not stopped.complete else sys.stdout)
    if args.json:
        as_json.show(as_json.status(queries.status(workspace, workspace.runs.load(run.name))))
    return 0 if stopped.complete else 1


def bench(args: Namespace) -> int:
    workspace = open_workspace(args)
    run = read_run(workspace, args)
    load = Load(**{name: value for name in vars(Load()) if (value := getattr(args, name))})
    if (state := queries.status(workspace, run).state) != "ready":
        raise PdwizardError(
            _("it is {state}, not ready").format(state=state), where=run.name, fix=_("See `pdwizard status`.")
        )
    steps.say(_("Sending {requests} requests, {concurrency} at a time, for at most {seconds} s.").format(**vars(load)))
    found = traffic.bench(workspace, run, load, lambda _done: None)
    as_json.show(as_json.timings(found)) if args.json else print(runs.timings(found))
    return 1 if found.errors or not found.samples else 0
