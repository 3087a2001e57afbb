"""`check`."""

from argparse import Namespace

from pdwizard.actions.check.replay import replay
from pdwizard.base.errors import InputError
from pdwizard.base.fabric import Fabric
from pdwizard.base.findings import Finding, failures
from pdwizard.base.i18n import _
from pdwizard.cli import as_json
from pdwizard.cli.parser import target_options
from pdwizard.cli.target import ignored, read_target
from pdwizard.console import steps
from pdwizard.console.fabric import picture, try_fabric
from pdwizard.console.fixing import fix
from pdwizard.console.terminal import has_terminal
from pdwizard.files.io import expand
from pdwizard.reports import checks


def check(args: Namespace) -> int:
    if args.even_if_busy and not args.fabric:
        raise InputError(
            _("it is for the fabric test"), where="--even-if-busy", fix=_("Add --fabric, or leave it out.")
        )
    found, fabric = _check_hosts(args) if args.bundle is None else (_check_bundle(args), None)
    if fabric:
        found += fabric.findings
    if args.json:
        as_json.show(as_json.findings(found) | ({"fabric": _links(fabric)} if fabric else {}))
    else:
        print(checks.findings(found, every=args.all, picture=picture(fabric) if fabric else ""))
    return 1 if failures(found) else 0


def _check_hosts(args: Namespace) -> tuple[list[Finding], Fabric | None]:
    if args.target is None:
        raise InputError(_("there is nothing to check"), fix=_("Name a preset or a deployment file, or give --from."))
    workspace = steps.open_workspace(args)
    _deployment, plan = read_target(workspace, args)
    if args.fix:
        steps.need_yes_or_terminal(args.yes)

    def may_disturb(question: str) -> bool:
        """`--yes` is written before anyone knows what runs there, so it does not count."""
        return args.even_if_busy or (not args.yes and has_terminal() and steps.confirm(question))

    with workspace.fleet(plan):
        found = steps.check(workspace, plan)
        if args.fix:
            found = fix(workspace, plan, found, lambda question: args.yes or steps.confirm(question))
        return found, try_fabric(workspace, plan, may_disturb) if args.fabric else None


def _check_bundle(args: Namespace) -> list[Finding]:
    others = [args.target, args.fix and "--fix", args.fabric and "--fabric"]
    others += [option for option in target_options(args) if option != "--ignore"]
    if other := next(filter(None, others), None):
        message = _("--from takes the plan and the facts from the bundle, and contacts no host")
        raise InputError(message, where=other, fix=_("Leave it out."))
    replayed = replay(expand(args.bundle), ignored(args))
    steps.say(replayed.origin)
    return replayed.findings


def _links(fabric: Fabric) -> list[dict[str, object]]:
    return [
        {"from": source, "to": target, "status": cell.status, "fault": cell.fault or None}
        | {"bits_per_second": cell.bits_per_second and round(cell.bits_per_second)}
        for (source, target), cell in fabric.cells.items()
        if source != target
    ]
