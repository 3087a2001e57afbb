"""`watch`."""

from argparse import Namespace

from pdwizard.actions.healing.notifier import as_line
from pdwizard.actions.healing.sentry import Orders
from pdwizard.actions.healing.unit import save_unit
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.cli import as_json
from pdwizard.cli.target import read_run
from pdwizard.console import steps
from pdwizard.console.watching import keep_watch
from pdwizard.reports import incidents


def watch(args: Namespace) -> int:
    if args.notify is not None and not args.notify.strip():
        raise InputError(_("this is empty"), where="--notify", fix=_("Name a command, or leave the option out."))
    given = {name: getattr(args, name) for name in vars(Orders())}
    orders = Orders(**{name: value for name, value in given.items() if value})
    workspace = steps.open_workspace(args)
    run = read_run(workspace, args)
    if args.unit is not None:
        path = save_unit(run, orders, args.unit)
        as_json.show({"unit": str(path)}) if args.json else print(incidents.saved_unit(path))
        return 0
    if orders.heal:
        steps.say(incidents.healing(run, orders))
    keep_watch(workspace, run, orders, as_line if args.json else incidents.line)
    return 0
