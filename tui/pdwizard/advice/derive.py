"""A conservative launch for weights that have no preset. Every flag here is one that a shipped preset uses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from pdwizard.base.facts import Weights
from pdwizard.base.fields import FORMAT, Value
from pdwizard.base.i18n import N_, _
from pdwizard.base.needs import Sizing
from pdwizard.base.preset import SERVER, Hardware, Preset, Recipe
from pdwizard.base.survey import Survey
from pdwizard.base.validation import validate
from pdwizard.base.wording import DERIVED, gib, hosts_count
from pdwizard.planning.build import sketch
from pdwizard.sizing.estimate import estimate, split_faults
from pdwizard.sizing.identity import of_weights
from pdwizard.sizing.model import Model

FOLDER_ENGINES, GGUF_ENGINES = ("sglang", "vllm", "mindie"), ("llama.cpp", "llama-box")
MODELSLIM = {"sglang": "modelslim", "vllm": "ascend"}
"""The `quantization` that loads weights from Huawei's modelslim. Other kinds are named in config.json."""
MOST_NODES, _CONTEXT = 8, 8192
_SHAPE = ("num_attention_heads", "num_key_value_heads", "hidden_size", "num_hidden_layers")

# By engine and toolkit: what tells the engine where it runs. No tuning.
_FLAGS: dict[tuple[str, str | None], dict[str, Value]] = {
    ("sglang", "CANN"): {"device": "npu", "attention-backend": "ascend"},
    ("sglang", "MUSA"): {"attention-backend": "fa3"},
    ("sglang", None): {
        "device": "cpu",
        "attention-backend": "torch_native",
        "dtype": "float32",
        "disable-overlap-schedule": True,
        "disable-cuda-graph": True,
        "max-total-tokens": str(_CONTEXT * 2),
    },
    ("vllm", "CANN"): {},
    ("vllm", "MUSA"): {},
    ("vllm", None): {"dtype": "float32", "enforce-eager": True},
    ("mindie", "CANN"): {},
}
_ENV: dict[tuple[str, str | None], dict[str, str]] = {
    ("sglang", "MUSA"): {"LD_LIBRARY_PATH": "/usr/local/musa/lib:/usr/local/musa/lib64:/usr/lib/x86_64-linux-gnu:"},
    ("sglang", None): {"SGLANG_USE_CPU_ENGINE": "1", "SGLANG_HOST_IP": "${host.address}"},
    ("vllm", None): {"VLLM_CPU_KVCACHE_SPACE": "1", "VLLM_HOST_IP": "${host.address}"},
}


@dataclass(frozen=True)
class _Split:
    cards: int
    """On each node."""
    nodes: int
    by_expert: bool


def runs_on(engine: str, hardware: Hardware) -> bool:
    return (engine, hardware.toolkit) in _FLAGS


def free_bytes(hardware: Hardware, surveys: Sequence[Survey], cards: int) -> int:
    """Of the fullest of each host's first cards, as the `fit` check counts it."""
    if not hardware.cards:
        return max(min(one.memory_bytes or 0 for one in surveys) - (hardware.engine_mib << 20), 0)
    return min((device.free_bytes for one in surveys for device in one.devices[:cards]), default=0)


def fits(weights: Weights, sizing: Sizing, free: int) -> bool:
    found = estimate([weights], sizing, free)
    if found.tokens is None:  # Its cache cannot be sized, so a tenth is kept for it.
        return found.weights < found.budget * 0.9
    wanted = min(sizing.context or _CONTEXT, _CONTEXT)
    return found.tokens >= min(wanted, found.most_tokens or wanted) and found.weights < found.budget


def derive(engine: str, hardware: Hardware, weights: Weights, path: str, surveys: Sequence[Survey]) -> Recipe | None:
    """The smallest split that divides the model and fits, on more hosts like these if need be."""
    model = Model.of(weights.config or {})
    for split in _splits(engine, model, min(len(one.devices) for one in surveys) if hardware.cards else 0):
        preset = _preset(engine, hardware, weights, path, split)
        sizing = sketch(Recipe(preset=preset, hardware=hardware)).processes[0].needs.sizing
        free = free_bytes(hardware, surveys[: split.nodes], split.cards)
        if fits(weights, sizing, free) and not any(split_faults(model, sizing)):
            note = _sizing_note(hardware, weights, sizing, free, split)
            return Recipe(preset=preset.model_copy(update={"notes": [note]}), hardware=hardware)
    return None


def derive_gguf(engine: str, hardware: Hardware, path: str) -> Recipe:
    flags = {"host": "127.0.0.1", "port": "8080", "ctx-size": "4096"}
    data = _common(engine, hardware, path, "GGUF") | {"flags": flags, "roles": {SERVER: {}}}
    return Recipe(preset=validate(Preset, data), hardware=hardware)


def _splits(engine: str, model: Model, per_host: int) -> Iterator[_Split]:
    if not per_host:
        yield _Split(1, 1, False)
        return
    counts = [2**power for power in range(per_host.bit_length())]
    # vLLM's nodes are pipeline stages, so any number will do. MindIE's need certificates or more settings.
    more = {"sglang": (2, 4, MOST_NODES), "vllm": range(2, MOST_NODES + 1)}.get(engine, ())
    for cards, nodes in [*((count, 1) for count in counts), *((counts[-1], nodes) for nodes in more)]:
        yield _Split(cards, nodes, False)
        if model.experts and model.block_size and engine != "mindie":  # Whole experts need not divide into blocks.
            yield _Split(cards, nodes, True)


def _name(path: str) -> str:
    return PurePosixPath(path).name.removesuffix(".gguf") or "model"


def _common(engine: str, hardware: Hardware, path: str, precision: str) -> dict[str, Any]:
    stem = re.sub(r"(?a)[^\w.]+", "-", _name(path).lower())[:40].strip("-._") or "model"
    warning = N_(
        "Derived by pdwizard from the model's files, not a vendor recipe: "
        "it has only the flags that a start needs, and no tuning, tool-call or reasoning parser."
    )
    return {
        "format": FORMAT,
        "id": f"{stem}-{engine}-derived",
        "model": _name(path),
        "summary": ", ".join(filter(None, [precision, N_("derived")])),
        "hardware": hardware.id,
        "engine": engine,
        "engine_version": N_("as installed on the hosts"),
        "source": DERIVED,
        "tested": N_("Nobody has run this launch."),
        "model_path": path,
        "warnings": [{"text": warning}],
    }


def _preset(engine: str, hardware: Hardware, weights: Weights, path: str, split: _Split) -> Preset:
    model, key = Model.of(weights.config or {}), (engine, hardware.toolkit)
    data = _common(engine, hardware, path, of_weights(weights).precision)
    name, context = (
        re.sub(r"[^\w.-]+", "-", _name(path)).strip("-") or "model",
        str(min(model.longest_context or _CONTEXT, _CONTEXT)),
    )
    address, own_code = "0.0.0.0" if hardware.cards else "${host.address}", "auto_map" in model.config
    flags: dict[str, Value]
    if engine == "mindie":
        flags = {"ipAddress": "127.0.0.1", "port": "1025", "httpsEnabled": False, "modelName": name}
        flags |= {"worldSize": str(split.cards), "trustRemoteCode": own_code}
    else:
        if engine == "sglang":
            tp = str(split.cards * split.nodes)
            flags = {"tp-size": tp, "ep-size": tp if split.by_expert else None, "context-length": context}
            flags |= {"mem-fraction-static": "0.8", "port": "30000"}
        else:
            flags = {"tensor-parallel-size": str(split.cards), "enable-expert-parallel": split.by_expert or None}
            flags |= {"pipeline-parallel-size": str(split.nodes) if split.nodes > 1 else None}
            flags |= {"max-model-len": context, "gpu-memory-utilization": "0.8", "port": "8000"}
        flags |= {"host": address, "served-model-name": name, "trust-remote-code": own_code or None}
        flags |= {"quantization": MODELSLIM[engine] if weights.modelslim is not None else None}
    if own_code:
        text = _("config.json names code in the model's folder, and this launch lets the engine run it.")
        data["warnings"].append({"text": text, "about": ["trust-remote-code"]})
    shape = {name: model.number(name) for name in _SHAPE} | {"num_experts": model.experts}
    data |= {
        "shape": {name: size for name, size in shape.items() if size},
        "flags": {name: value for name, value in (_FLAGS[key] | flags).items() if value is not None},
        "env": _ENV.get(key, {}),
        "roles": {SERVER: {"nodes": split.nodes}},
    }
    return validate(Preset, data)


def _sizing_note(hardware: Hardware, weights: Weights, sizing: Sizing, free: int, split: _Split) -> str:
    found = estimate([weights], sizing, free)
    say = {"weights": gib(found.weights), "free": gib(free)}
    if hardware.cards:
        ways = f"TP {sizing.tp}" + f" x PP {sizing.pp}" * (sizing.pp > 1) + f", EP {sizing.ep}" * (sizing.ep > 1)
        text = _(
            "{ways} on {hosts} is the smallest split that fits, by estimate: {weights} of weights a card, {free} free."
        )
        text = text.format(ways=ways, hosts=hosts_count(split.nodes), **say)
    else:
        text = _("It fits, by estimate: {weights} of weights, {free} free.").format(**say)
    return text if found.tokens is not None else text + " " + _("Its KV cache cannot be estimated.")
