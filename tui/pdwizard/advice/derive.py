"""A conservative launch for weights that have no preset. Each engine puts it into its own flags."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from pdwizard.base.facts import Weights
from pdwizard.base.fields import FORMAT
from pdwizard.base.i18n import N_, _
from pdwizard.base.needs import Sizing
from pdwizard.base.preset import SERVER, Hardware, Preset, Recipe
from pdwizard.base.survey import Survey
from pdwizard.base.validation import validate
from pdwizard.base.wording import DERIVED, gib, hosts_count
from pdwizard.engines.engine import Engine
from pdwizard.engines.starter import LONGEST_CONTEXT, Split, Starter
from pdwizard.planning.build import sketch
from pdwizard.sizing.estimate import estimate, split_faults
from pdwizard.sizing.identity import of_weights
from pdwizard.sizing.model import Model

_SHAPE = ("num_attention_heads", "num_key_value_heads", "hidden_size", "num_hidden_layers")


def free_bytes(hardware: Hardware, surveys: Sequence[Survey], cards: int) -> int:
    """The free memory of the fullest of each host's first cards, as the `fit` check counts it."""
    if not hardware.cards:
        least = min(survey.memory_bytes or 0 for survey in surveys)
        return max(least - (hardware.engine_mib << 20), 0)
    return min((device.free_bytes for survey in surveys for device in survey.devices[:cards]), default=0)


def fits(weights: Weights, sizing: Sizing, free: int) -> bool:
    found = estimate([weights], sizing, free)
    if found.tokens is None:  # Its cache cannot be sized, so a tenth is kept for it.
        return found.weights < found.budget * 0.9
    wanted = min(sizing.context or LONGEST_CONTEXT, LONGEST_CONTEXT)
    return found.tokens >= min(wanted, found.most_tokens or wanted) and found.weights < found.budget


def derive(engine: Engine, hardware: Hardware, weights: Weights, path: str, surveys: Sequence[Survey]) -> Recipe | None:
    """Finds the smallest split that divides the model and fits, on more hosts like these if need be."""
    model = Model.of(weights.config or {})
    per_host = 0
    if hardware.cards:
        per_host = min(len(survey.devices) for survey in surveys)
    for split in _splits(engine, model, per_host):
        preset = _preset(engine, hardware, weights, path, split)
        sizing = sketch(Recipe(preset=preset, hardware=hardware)).processes[0].needs.sizing
        free = free_bytes(hardware, surveys[: split.nodes], split.cards)
        if fits(weights, sizing, free) and not any(split_faults(model, sizing)):
            note = _sizing_note(hardware, weights, sizing, free, split)
            return Recipe(preset=preset.model_copy(update={"notes": [note]}), hardware=hardware)
    return None


def derive_gguf(engine: Engine, hardware: Hardware, path: str) -> Recipe:
    data = _common(engine, hardware, path, "GGUF")
    data["flags"] = dict(engine.GGUF_FLAGS)
    data["roles"] = {SERVER: {}}
    return Recipe(preset=validate(Preset, data), hardware=hardware)


def _splits(engine: Engine, model: Model, per_host: int) -> Iterator[Split]:
    """Smallest first."""
    if not per_host:
        yield Split(cards=1, nodes=1, by_expert=False)
        return
    card_counts = [2**power for power in range(per_host.bit_length())]
    sizes = [(cards, 1) for cards in card_counts]
    sizes += [(card_counts[-1], nodes) for nodes in engine.STARTER_NODES]
    for cards, nodes in sizes:
        yield Split(cards, nodes, by_expert=False)
        # Whole experts need not divide into blocks.
        if model.experts and model.block_size and engine.STARTER_SPLITS_EXPERTS:
            yield Split(cards, nodes, by_expert=True)


def _name(path: str) -> str:
    return PurePosixPath(path).name.removesuffix(".gguf") or "model"


def _common(engine: Engine, hardware: Hardware, path: str, precision: str) -> dict[str, Any]:
    stem = re.sub(r"(?a)[^\w.]+", "-", _name(path).lower())[:40].strip("-._") or "model"
    warning = N_(
        "Derived by pdwizard from the model's files, not a vendor recipe: "
        "it has only the flags that a start needs, and no tuning, tool-call or reasoning parser."
    )
    return {
        "format": FORMAT,
        "id": f"{stem}-{engine.NAME}-derived",
        "model": _name(path),
        "summary": ", ".join(filter(None, [precision, N_("derived")])),
        "hardware": hardware.id,
        "engine": engine.NAME,
        "engine_version": N_("as installed on the hosts"),
        "source": DERIVED,
        "tested": N_("Nobody has run this launch."),
        "model_path": path,
        "warnings": [{"text": warning}],
    }


def _starter(engine: Engine, hardware: Hardware, weights: Weights, path: str, split: Split) -> Starter:
    model = Model.of(weights.config or {})
    return Starter(
        toolkit=hardware.toolkit,
        split=split,
        address="0.0.0.0" if hardware.cards else "${host.address}",
        model_name=re.sub(r"[^\w.-]+", "-", _name(path)).strip("-") or "model",
        context=min(model.longest_context or LONGEST_CONTEXT, LONGEST_CONTEXT),
        has_own_code="auto_map" in model.config,
        quantization=quantization_for(engine, weights),
    )


def quantization_for(engine: Engine, weights: Weights) -> str | None:
    """The `quantization` flag that these weights need. Only modelslim's are not named in config.json."""
    if engine.MODELSLIM and weights.modelslim is not None:
        return engine.MODELSLIM
    return None


def _preset(engine: Engine, hardware: Hardware, weights: Weights, path: str, split: Split) -> Preset:
    starter = _starter(engine, hardware, weights, path, split)
    model = Model.of(weights.config or {})
    shape = {name: model.number(name) for name in _SHAPE}
    shape["num_experts"] = model.experts

    data = _common(engine, hardware, path, of_weights(weights).precision)
    data["shape"] = {name: size for name, size in shape.items() if size}
    data["flags"] = {name: value for name, value in engine.starter_flags(starter).items() if value is not None}
    data["env"] = dict(engine.STARTER_ENV.get(hardware.toolkit, {}))
    data["roles"] = {SERVER: {"nodes": split.nodes}}
    if starter.has_own_code:
        text = _("config.json names code in the model's folder, and this launch lets the engine run it.")
        data["warnings"].append({"text": text, "about": ["trust-remote-code"]})
    return validate(Preset, data)


def _sizing_note(hardware: Hardware, weights: Weights, sizing: Sizing, free: int, split: Split) -> str:
    found = estimate([weights], sizing, free)
    sizes = {"weights": gib(found.weights), "free": gib(free)}
    if hardware.cards:
        text = _(
            "{ways} on {hosts} is the smallest split that fits, by estimate: {weights} of weights a card, {free} free."
        )
        text = text.format(ways=_ways(sizing), hosts=hosts_count(split.nodes), **sizes)
    else:
        text = _("It fits, by estimate: {weights} of weights, {free} free.").format(**sizes)
    if found.tokens is None:
        text += " " + _("Its KV cache cannot be estimated.")
    return text


def _ways(sizing: Sizing) -> str:
    text = f"TP {sizing.tp}"
    if sizing.pp > 1:
        text += f" x PP {sizing.pp}"
    if sizing.ep > 1:
        text += f", EP {sizing.ep}"
    return text
