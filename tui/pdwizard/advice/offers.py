"""What to offer for the operator's own weights: the nearest presets, and a derived launch for each engine."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pdwizard.advice import derive
from pdwizard.advice.match import Sketcher, folders_for, has_engine, match
from pdwizard.advice.nearest import nearness
from pdwizard.advice.offer import Advice, Match, Offer
from pdwizard.base.errors import InputError
from pdwizard.base.facts import Weights
from pdwizard.base.i18n import _
from pdwizard.base.preset import Hardware, Recipe
from pdwizard.base.survey import Scan, Survey
from pdwizard.base.wording import gib, hosts_count
from pdwizard.engines import ENGINES, engine_named
from pdwizard.engines.engine import Engine
from pdwizard.engines.starter import MOST_NODES
from pdwizard.sizing.estimate import split_faults
from pdwizard.sizing.identity import of_preset, of_weights, quantization_flag
from pdwizard.sizing.model import Model

_MOST_NEAR = 3


def for_folder(
    recipes: Sequence[Recipe], hardware: Hardware, scan: Scan, path: str, weights: Weights, sketch: Sketcher
) -> Advice:
    """Advises on a folder of weights. Every host in `scan` has this hardware and these weights."""
    surveys = list(scan.surveys.values())
    description = _description(weights)
    refusal = _refusal(hardware, surveys, weights)
    if refusal:
        return Advice(path, description, (), (refusal,))

    near = list(_near(recipes, hardware, scan, path, weights, sketch))[:_MOST_NEAR]
    notes = []
    if not near:
        notes.append(_("No preset for {hardware} is near this model.").format(hardware=_(hardware.title)))

    engines = [engine for engine in ENGINES.values() if hardware.toolkit in engine.STARTS_ON]
    installed = _installed(engines, surveys)
    derived = []
    for engine in installed:
        having = [survey for survey in surveys if has_engine(engine, survey)]
        recipe = derive.derive(engine, hardware, weights, path, having)
        if recipe:
            derived.append(Offer(recipe, "derived", match(recipe, scan, sketch, path), tuple(recipe.preset.notes)))

    if not installed:
        notes.append(_no_engine(engines))
    elif not derived:
        notes.append(_too_large(hardware, surveys))
    elif not any(offer.fits for offer in (*near, *derived)):
        least = min(role.nodes for offer in derived for role in offer.recipe.preset.roles.values())
        text = _("Nothing fits these hosts: by estimate it needs {hosts} with these weights.")
        notes.append(text.format(hosts=hosts_count(least)))
    return Advice(path, description, _ranked([*near, *derived]), tuple(notes))


def for_gguf(
    recipes: Sequence[Recipe], profiles: Mapping[str, Hardware], scan: Scan, path: str, size: int, sketch: Sketcher
) -> Advice:
    """Advises on a GGUF file.

    Its header is not read, so a preset counts only if it is for any GGUF file, or is named like this one.
    """
    surveys = list(scan.surveys.values())
    kinds = {"cpu", surveys[0].hardware}
    offers = [
        Offer(recipe, "near", match(recipe, scan, sketch, path), (_("it serves a GGUF file like this one"),))
        for recipe in recipes
        if recipe.hardware.id in kinds and folders_for(recipe.preset, [path])
    ][:_MOST_NEAR]

    engines = [engine for engine in ENGINES.values() if engine.GGUF_FLAGS]
    installed = _installed(engines, surveys)
    notes = []
    if not installed:
        notes.append(_no_engine(engines))
    if "cpu" in profiles:
        for engine in installed:
            recipe = derive.derive_gguf(engine, profiles["cpu"], path)
            offers.append(Offer(recipe, "derived", match(recipe, scan, sketch, path)))

    free = surveys[0].memory_bytes
    if free is not None and size > free:
        text = _("Nothing fits: the file is larger than the {free} of free memory.").format(free=gib(free))
        notes.append(text)
        offers = [offer if offer.recipe.hardware.cards else _blocked(offer, _("too large"), text) for offer in offers]
    return Advice(path, f"GGUF, {gib(size)}", _ranked(offers), tuple(notes))


def _description(weights: Weights) -> str:
    found = of_weights(weights)
    size = ""
    if found.parameters:
        size = _("about {size} parameters").format(size=found.size)
    return ", ".join(filter(None, [found.type, size, found.precision, gib(sum(weights.sizes.values()))]))


def _installed(engines: Sequence[Engine], surveys: Sequence[Survey]) -> list[Engine]:
    """Those that any of the hosts has."""
    return [engine for engine in engines if any(has_engine(engine, survey) for survey in surveys)]


def _ranked(offers: list[Offer]) -> tuple[Offer, ...]:
    """A vendor's recipe for this very model beats a derived launch, which beats a recipe for another size."""
    return tuple(sorted(offers, key=lambda offer: (not offer.fits, bool(offer.differences), offer.kind == "derived")))


def _blocked(offer: Offer, word: str, detail: str) -> Offer:
    return replace(offer, match=replace(offer.match or Match(), obstacle=word, detail=detail, close=False))


def _refusal(hardware: Hardware, surveys: Sequence[Survey], weights: Weights) -> str:
    chip = next((device.name for device in surveys[0].devices), "")
    if hardware.cards and of_weights(weights).precision == "FP8" and re.fullmatch(hardware.cards.no_fp8, chip):
        return _("Nothing fits: {chip} does not run FP8. Use BF16 or W8A8 weights.").format(chip=chip)
    if weights.modelslim is not None and hardware.toolkit != "CANN":
        return _("Nothing fits: weights from modelslim run only on Ascend. Use the model's original weights.")
    return ""


def _no_engine(engines: Sequence[Engine]) -> str:
    text = _("No launch can be derived: the scan found none of {engines}. Name the interpreter or container.")
    return text.format(engines=", ".join(engine.NAME for engine in engines))


def _too_large(hardware: Hardware, surveys: Sequence[Survey]) -> str:
    free = gib(derive.free_bytes(hardware, surveys, len(surveys[0].devices)))
    if not hardware.cards:
        return _("Nothing fits: by estimate, {free} of free memory is too little. Use a smaller model.").format(
            free=free
        )
    text = _(
        "Nothing fits: with {free} free on a card, no split that divides the heads holds it, "
        "even on {most} such hosts. "
        "Free the cards, or use a smaller or quantised model."
    )
    return text.format(free=free, most=MOST_NODES)


def _near(
    recipes: Sequence[Recipe], hardware: Hardware, scan: Scan, path: str, weights: Weights, sketch: Sketcher
) -> Iterator[Offer]:
    offers = []
    for recipe in recipes:
        if recipe.hardware.id != hardware.id or recipe.preset.model_path.endswith(".gguf"):
            continue
        if near := nearness(recipe.preset, weights, path):
            try:
                offer = Offer(recipe, "near", match(recipe, scan, sketch, path), near.reasons, near.differences)
                offers.append((near.distance, _sized(_requantised(offer, weights), scan, weights, sketch)))
            except InputError:
                continue  # The picker and `presets` report a preset that cannot be planned.
    offers.sort(key=lambda pair: (pair[0][0], not pair[1].fits, pair[0]))
    return (offer for _distance, offer in offers)


def _requantised(offer: Offer, weights: Weights) -> Offer:
    """The preset's `quantization` is for its own weights. With others the engine would refuse to start."""
    preset = offer.recipe.preset
    engine = engine_named(preset.engine)
    if not offer.match or not engine.MODELSLIM:
        return offer
    given = quantization_flag(preset)
    wanted = derive.quantization_for(engine, weights)
    if given == (wanted or ""):
        return offer
    if wanted:
        change = _("quantization is set to {value}").format(value=wanted)
    elif given != engine.MODELSLIM and of_weights(weights).precision == of_preset(preset).precision:
        return offer
    else:
        change = _("its quantization flag is removed")
    answers = {**offer.match.answers, "flags": {"quantization": wanted}}
    return replace(offer, match=replace(offer.match, answers=answers), differences=(*offer.differences, change))


def _sized(offer: Offer, scan: Scan, weights: Weights, sketch: Sketcher) -> Offer:
    if not offer.fits or not offer.match:
        return offer
    hardware = offer.recipe.hardware
    chosen = {host.label for host in offer.match.answers["hosts"]}
    surveys = [survey for host, survey in scan.surveys.items() if host.label in chosen]
    by_role = {worker.role: worker for worker in sketch(offer.recipe).workers}
    for process in by_role.values():
        sizing = process.needs.sizing
        if process.cards and any(split_faults(Model.of(weights.config or {}), sizing)):
            return _blocked(offer, _("uneven split"), _("Your model does not divide by its parallel sizes."))
        if not derive.fits(weights, sizing, derive.free_bytes(hardware, surveys, max(process.cards, default=0) + 1)):
            return _blocked(offer, _("too large"), _("By estimate, your weights do not fit at its parallel size."))
    return offer
