"""What the Model step lists, in which order, and what a pick starts from. The same in every front end."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pdwizard.actions.workspace import Workspace
from pdwizard.advice.match import match
from pdwizard.advice.offer import Advice, Offer
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.preset import PREFILL, Recipe
from pdwizard.base.wording import family, title
from pdwizard.sizing.identity import of_preset


@dataclass(frozen=True)
class Group:
    heading: str
    offers: list[Offer]


def recipes_for(workspace: Workspace, hardware: str) -> list[Recipe]:
    return [recipe for recipe in workspace.catalog.recipes.values() if recipe.hardware.id == hardware]


def broken(workspace: Workspace, recipes: Iterable[Recipe]) -> dict[str, InputError]:
    """Plans them all, which is slow for large P/D layouts. The workspace keeps the plans."""
    errors = {}
    for recipe in recipes:
        try:
            workspace.sketch(recipe)
        except InputError as error:
            errors[recipe.preset.id] = error
    return errors


def groups(workspace: Workspace, recipes: Sequence[Recipe], advice: Advice | None = None) -> list[Group]:
    """Families keep the catalog's order. After a scan, those presets that fit are drawn out to the front."""
    found: dict[tuple[int, str], Group] = {}
    for recipe in recipes:
        with suppress(InputError):  # `broken` reports it.
            fit = match(recipe, workspace.scanned, workspace.sketch) if workspace.scanned.surveys else None
            rank = 2 if not fit else 0 if not fit.obstacle else 1 if fit.close else 2
            name = family(recipe.preset)
            heading = (_("{family}: fits the scanned hosts"), _("{family}: lacks only its engine"), "{family}")[rank]
            group = found.setdefault((rank, name.lower()), Group(heading.format(family=name), []))
            group.offers.append(Offer(recipe, match=fit))
    own = [Group(_("For your model"), list(advice.offers))] if advice and advice.offers else []
    return own + [found[key] for key in sorted(found, key=lambda key: key[0])]


def searched(listed: Sequence[Group], search: str) -> list[Group]:
    def matches(offer: Offer) -> bool:
        preset = offer.recipe.preset
        known = [
            preset.id,
            preset.summary,
            title(preset),
            family(preset),
            preset.engine,
            of_preset(preset).precision,
            offer.kind * (offer.kind != "preset"),
        ]
        known += ["pd p/d disaggregated"] * (PREFILL in preset.roles) + [_("fits")] * offer.fits
        return all(word in " ".join(known).lower() for word in search.lower().split())

    kept = (Group(group.heading, list(filter(matches, group.offers))) for group in listed)
    return [group for group in kept if group.offers]


def with_site(deployment: Deployment, offer: Offer) -> Deployment:
    """Fills in what the scan found, so that it is not typed again."""
    answers = dict(offer.match.answers) if offer.match else {}
    return deployment.model_copy(update=answers | {"flags": deployment.flags | answers.get("flags", {})})


def first_answers(workspace: Workspace, offer: Offer) -> Deployment:
    return with_site(workspace.first_answers(offer.recipe, None), offer)
