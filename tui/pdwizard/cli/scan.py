"""`scan`."""

from argparse import Namespace

from pdwizard.actions.choose import scan as action
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.cli import as_json
from pdwizard.cli.target import read_site
from pdwizard.console.steps import ask_trust, offer_keys, open_workspace
from pdwizard.reports.surveys import surveys


def scan(args: Namespace) -> int:
    workspace = open_workspace(args)
    if args.saved and (args.hosts or args.hostfile):
        raise InputError(_("it reads a file in place of hosts"), where="--from", fix=_("Give one or the other."))
    if args.saved:
        found = [survey for path in args.saved for survey in action.scan_file(workspace, path)]
    else:
        found = action.scan(workspace, site := read_site(args), ask_trust)
        offer_keys(workspace, site)
    as_json.show({"hosts": list(map(as_json.survey, found))}) if args.json else print(surveys(found))
    return 1 if any(one.error for one in found) else 0
