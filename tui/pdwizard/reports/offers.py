"""The picker's rows, and the offers for the operator's own weights."""

from textwrap import indent

from pdwizard.advice.offer import Advice, Offer
from pdwizard.base.i18n import _
from pdwizard.base.wording import DERIVED, hosts_count
from pdwizard.parsers.terminal import printable
from pdwizard.planning.sizes import hosts_as_published


def label(offer: Offer) -> str:
    """The engine has a column of its own, so the summary need not name it."""
    preset = offer.recipe.preset
    words = [_(word) for word in preset.summary.split(", ") if word.lower().removeprefix("with ") != preset.engine]
    if offer.kind == "derived":  # In front, where a long name cannot push it out of view.
        return printable(_("Derived: {model}").format(model=" ".join([preset.model, *words[:-1]])))
    text = printable(f"{_(preset.model)} {_(', ').join(words)}".strip())
    return (_("Near: {model}") if offer.kind == "near" else "{model}").format(model=text)


def verdict(offer: Offer) -> str:
    if not offer.match:
        return ""
    if offer.fits:
        return "▲ " + _("differs") if offer.differences else "✓ " + _("fits")
    return ("▲ " if offer.match.close else "✗ ") + offer.match.obstacle


def reasons(offer: Offer) -> list[str]:
    lines = []
    if offer.kind == "derived":
        lines += ["▲ " + _(DERIVED), *offer.reasons]
    elif offer.reasons:
        lines.append(_("Near: {reasons}.").format(reasons=_("; ").join(offer.reasons)))
    if offer.differences:
        lines.append(_("Differs: {differences}.").format(differences=_("; ").join(offer.differences)))
    return [printable(line) for line in [*lines, *([offer.match.detail] if offer.match else [])]]


def heading(advice: Advice) -> str:
    return printable("\n".join([f"{advice.model_path}: {advice.description}", *(f"▲ {note}" for note in advice.notes)]))


def advice(found: Advice) -> str:
    blocks = [heading(found)]
    for number, offer in enumerate(found.offers, 1):
        preset = offer.recipe.preset
        first = f"{number}. {preset.id} ({preset.engine}, {hosts_count(hosts_as_published(preset))})  {verdict(offer)}"
        blocks.append(first + "\n" + indent("\n".join(reasons(offer)), "   "))
    return "\n\n".join(blocks)
