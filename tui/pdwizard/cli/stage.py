"""`stage`."""

from argparse import Namespace

from pdwizard.actions.stage.job import Staging
from pdwizard.actions.stage.shipments import Delivery, Shipment
from pdwizard.actions.stage.sources import by_cargo, read_for
from pdwizard.base.i18n import _
from pdwizard.cli import as_json
from pdwizard.cli.target import read_target
from pdwizard.console import staging, steps
from pdwizard.reports import staging as report


def stage(args: Namespace) -> int:
    workspace = steps.open_workspace(args)
    sources = by_cargo(args.sources, "--from")
    if args.draft_from is not None:
        sources["draft"] = read_for("draft", args.draft_from, "--draft-from")
    _deployment, plan = read_target(workspace, args)
    steps.need_yes_or_terminal(args.yes)

    def agree(question: str) -> bool:
        return args.yes or steps.confirm(question)

    def may_replace(text: str) -> bool:
        return args.replace or (not args.yes and steps.confirm(f"\n{text}\n" + _("Replace it?")))

    job = Staging(workspace, plan, sources, args.only)
    was_tried = staging.stage(job, agree, may_replace, args.port or 0)
    if args.json:
        as_json.show({"name": plan.name, "ready": job.is_whole, "items": list(map(_item, job.shipments))})
    elif job.has_work:
        steps.say(_("Nothing was copied."))
    else:
        print("\n" + report.shipments(job.shipments))
    if job.occupied:
        steps.say(_("To replace what is in the way, pass --replace.") + " " + report.replacing())
    if was_tried and any(shipment.having("failed") for shipment in job.shipments):
        steps.say(report.resuming())
    return 0 if job.is_whole else 1


def _item(shipment: Shipment) -> dict[str, object]:
    return {
        "item": shipment.cargo,
        "name": shipment.name,
        "source": shipment.source or None,
        "bytes": shipment.size,
        "error": shipment.error and str(shipment.error),
        "hosts": list(map(_host, shipment.deliveries)),
    }


def _host(delivery: Delivery) -> dict[str, object]:
    return {
        "host": delivery.spot.place.label,
        "state": delivery.state,
        "bytes": 0 if delivery.state == "shared" else delivery.size,
        "damaged": delivery.damaged,
        "foreign": delivery.foreign,
        "error": delivery.error and str(delivery.error),
    }
