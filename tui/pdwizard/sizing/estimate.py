"""One card's memory: weights, KV cache and graphs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pdwizard.base.facts import Weights
from pdwizard.base.i18n import _
from pdwizard.base.needs import Sizing
from pdwizard.sizing.model import Model

_STORED = {"F32": 4, "F16": 2, "BF16": 2}
_RUNNING = {"float32": 4, "float": 4, "float16": 2, "half": 2, "bfloat16": 2, "bf16": 2}


@dataclass(frozen=True)
class Estimate:
    free: int
    budget: int
    """The share of free memory that the engine takes for weights and cache."""
    weights: int
    graphs: int
    token_bytes: int | None
    most_tokens: int | None

    @property
    def tokens(self) -> int | None:
        if self.token_bytes is None:
            return None
        room = max(self.budget - self.weights, 0) // self.token_bytes
        return min(room, self.most_tokens or room)

    @property
    def cache(self) -> int:
        return (self.tokens or 0) * (self.token_bytes or 0)


def _weights_per_card(weights: Weights, sizing: Sizing) -> float:
    """Routed experts spread over all of TP; with DP attention, the rest is copied to each DP group."""
    converted = None if Model.of(weights.config or {}).quantisation else _RUNNING.get(sizing.dtype)
    total = 0.0
    for kind, size in (weights.tensor_bytes or {"": sum(weights.sizes.values())}).items():
        group, _colon, dtype = kind.rpartition(":")
        scale = converted / _STORED[dtype] if converted and dtype in _STORED else 1
        total += size * scale / (sizing.tp * sizing.replicas if group else sizing.attention_tp)
    return total / sizing.pp


def estimate(models: Sequence[Weights], sizing: Sizing, free: int) -> Estimate:
    """`models` is the model, then its draft if it has one."""
    model = Model.of(models[0].config or {})
    values = model.cache_values(sizing.attention_tp)
    width = 1 if "fp8" in sizing.kv_dtype else _RUNNING.get(sizing.kv_dtype) or _RUNNING.get(sizing.dtype, 2)
    token_bytes = -(-values * width // sizing.pp) if values and "fp4" not in sizing.kv_dtype else None
    return Estimate(
        free=free,
        budget=int(free * sizing.memory_fraction),
        weights=round(sum(_weights_per_card(weights, sizing) for weights in models)),
        graphs=sizing.graph_bytes,
        token_bytes=token_bytes,
        most_tokens=sizing.cache_bytes // token_bytes if sizing.cache_bytes and token_bytes else sizing.most_tokens,
    )


def split_faults(model: Model, sizing: Sizing) -> Iterator[tuple[str, int, str, int]]:
    """What does not divide: its name and size, and the parallelism and its size."""
    tp = sizing.attention_tp
    if model.heads % tp:
        yield "num_attention_heads", model.heads, "TP", tp
    elif model.kv_heads and model.kv_heads % tp and tp % model.kv_heads:
        yield "num_key_value_heads", model.kv_heads, "TP", tp
    if model.experts and (model.experts + sizing.spare_experts) % sizing.ep:
        yield _("experts"), model.experts + sizing.spare_experts, "EP", sizing.ep
    if block := model.block_size:
        name, ways = (
            ("moe_intermediate_size", sizing.tp * sizing.replicas // sizing.ep)
            if model.experts
            else ("intermediate_size", sizing.tp)
        )
        if ways > 1 and (size := model.number(name, "intermediate_size")) % (ways * block):
            yield name, size, _("TP x the FP8 block of {block}").format(block=block), ways * block


def size_that_fits(models: Sequence[Weights], sizing: Sizing, free: int, tokens: int) -> int | None:
    """The smallest doubling of TP that leaves room for `tokens`."""
    for factor in (2, 4, 8, 16, 32):
        ep = sizing.ep * factor if sizing.ep > 1 else 1
        wider = replace(
            sizing, tp=sizing.tp * factor, attention_tp=sizing.attention_tp * factor, ep=ep, most_tokens=None
        )
        found = estimate(models, wider, free)
        enough = found.weights < found.budget * 0.9 if found.tokens is None else found.tokens >= tokens
        if enough and not any(split_faults(Model.of(models[0].config or {}), wider)):
            return wider.tp
    return None
