"""`suggest`."""

import shlex
from argparse import Namespace
from pathlib import Path

from pdwizard.actions.choose.picker import first_answers
from pdwizard.actions.choose.suggest import advice_for
from pdwizard.advice.offer import Offer
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.validation import validate
from pdwizard.cli import as_json
from pdwizard.cli.target import read_site
from pdwizard.console.steps import ask_trust, offer_keys, open_workspace, say
from pdwizard.planning.sizes import hosts_as_published
from pdwizard.reports import offers
from pdwizard.store.deployments import save_deployment


def suggest(args: Namespace) -> int:
    workspace = open_workspace(args)
    try:
        site = read_site(args)
    except InputError as error:
        error.where = "PATH" if error.where == "--model-path" else error.where
        raise
    validate(Deployment, {"preset": "", "model_path": site.model_path or ""}, lambda _key: "PATH")
    advice = advice_for(workspace, site, ask_trust)
    offer_keys(workspace, site)
    if args.json:
        listed = [_as_json(offer, first_answers(workspace, offer)) for offer in advice.offers]
        as_json.show(
            {"model_path": advice.model_path, "model": advice.description, "notes": advice.notes, "offers": listed}
        )
    else:
        print(offers.advice(advice))
    if not (advice.offers and advice.offers[0].fits):
        if args.output:
            say(_("No offer fits these hosts, so nothing is saved."))
        return 1
    if args.output:
        path = save_deployment(first_answers(workspace, advice.offers[0]), Path(args.output))
        say(
            _("Saved the first offer. To see it: {command}").format(command=shlex.join(["pdwizard", "plan", str(path)]))
        )
    elif not args.json:
        say("\n" + _("With -o FILE, the first offer is saved as a deployment file."))
    return 0


def _as_json(offer: Offer, deployment: Deployment) -> dict[str, object]:
    preset = offer.recipe.preset
    return preset.model_dump(include={"id", "model", "hardware", "engine", "source"}) | {
        "derived": offer.kind == "derived",
        "hosts": hosts_as_published(preset),
        "fits": offer.fits,
        "obstacle": offer.match.detail if offer.match and not offer.fits else None,
        "reasons": offer.reasons,
        "differences": offer.differences,
        "deployment": deployment.model_dump(mode="json", exclude_defaults=True),
    }
