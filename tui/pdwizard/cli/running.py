"""Commands for a deployment that has been started: `status`, `history` and `down`."""

import sys
from argparse import Namespace
from functools import partial

from pdwizard.actions.deploy.situation import labels_named
from pdwizard.actions.deploy.stop import stop
from pdwizard.actions.records.discovery import discover
from pdwizard.actions.watch import observe
from pdwizard.actions.watch.observe import current_status
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.status import Status
from pdwizard.cli import as_json
from pdwizard.cli.target import read_run, read_site
from pdwizard.console import steps
from pdwizard.console.steps import open_workspace
from pdwizard.reports import runs
from pdwizard.reports.history import versions_of


def status(args: Namespace) -> int:
    workspace = open_workspace(args)
    if args.hosts is not None or args.hostfile is not None:
        return _status_on_hosts(workspace, args)
    ask = partial(current_status, workspace, quick=args.quick, metered=not args.quick, say=steps.say)
    if args.name:
        return _show_one(ask(read_run(workspace, args, ask_hosts=False)), args)
    asked = [in_background(ask, run) for run in workspace.runs.readable(steps.say)]
    _show_all([future.result() for future in asked], args, _("Nothing has been deployed from this machine yet."))
    return 0


def _status_on_hosts(workspace: Workspace, args: Namespace) -> int:
    site = read_site(args)
    ask = partial(observe.status, workspace, quick=args.quick, metered=not args.quick)
    with workspace.fleet(site):
        discovery = discover(workspace, site, steps.ask_trust)
        asked = [
            in_background(partial(ask, lookup.run, lookup=lookup))
            for lookup in discovery.found
            if lookup.run and args.name in (None, lookup.run.name)
        ]
        statuses = [future.result() for future in asked]
    for note in discovery.notes:
        steps.say(note)
    for error in discovery.silent:
        steps.say(_("Not read: {error}").format(error=error))
    if not args.name:
        _show_all(statuses, args, _("No deployment of this user's was found there."))
        return 1 if discovery.silent else 0
    if not statuses:
        message = _("no deployment named {name} was found there").format(name=args.name)
        raise PdwizardError(message, where="--hosts", fix=_("Leave the name out to see what is there."))
    return _show_one(statuses[0], args)


def _show_one(status: Status, args: Namespace) -> int:
    if args.json:
        as_json.show(as_json.status(status))
    else:
        print(runs.status(status))
    has_served = any(version.served for version in status.run.versions)
    is_outage = status.state == "starting" and status.serving is False and has_served
    return 1 if status.state in ("failed", "degraded", "unknown") or is_outage else 0


def _show_all(statuses: list[Status], args: Namespace, if_none: str) -> None:
    if args.json:
        as_json.show([as_json.status(status) for status in statuses])
    else:
        print("\n\n".join(map(runs.status, statuses)) or if_none)


def history(args: Namespace) -> int:
    run = read_run(open_workspace(args), args)
    if args.json:
        as_json.show(as_json.history(run))
    else:
        print(versions_of(run))
    return 0


def down(args: Namespace) -> int:
    workspace = open_workspace(args)
    run = read_run(workspace, args)
    steps.need_yes_or_terminal(args.yes)
    if run.intent:
        steps.say(runs.unfinished(run.intent))
    steps.say(runs.stopping(run))
    if given_up := labels_named(run, args.give_up):
        steps.say(runs.giving_up(sorted(given_up)))
    if not args.yes and not steps.confirm(_("Stop {name}?").format(name=run.name)):
        raise PdwizardError(_("nothing was stopped"))
    with workspace.fleet(run):
        stopped = stop(workspace, run, say=steps.say, give_up=args.give_up)
        print("\n".join(stopped.lines), file=sys.stderr if args.json or not stopped.complete else sys.stdout)
        if args.json:
            as_json.show(as_json.status(current_status(workspace, run, quick=True)))
    return 0 if stopped.complete else 1
