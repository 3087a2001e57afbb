"""A launch for weights that have no preset. Every flag here is one that a shipped preset uses."""

from collections.abc import Mapping

from pdwizard.base.fields import Value
from pdwizard.engines.starter import Starter

# By toolkit: what vLLM needs to run there. No tuning.
DEVICE_FLAGS: Mapping[str | None, Mapping[str, Value]] = {
    "CANN": {},
    "MUSA": {},
    None: {"dtype": "float32", "enforce-eager": True},
}
ENV: Mapping[str | None, Mapping[str, str]] = {
    None: {"VLLM_CPU_KVCACHE_SPACE": "1", "VLLM_HOST_IP": "${host.address}"},
}


def flags(starter: Starter) -> dict[str, Value]:
    split = starter.split
    return {
        **DEVICE_FLAGS[starter.toolkit],
        "tensor-parallel-size": str(split.cards),
        "enable-expert-parallel": split.by_expert or None,
        "pipeline-parallel-size": str(split.nodes) if split.nodes > 1 else None,
        "max-model-len": str(starter.context),
        "gpu-memory-utilization": "0.8",
        "port": "8000",
        "host": starter.address,
        "served-model-name": starter.model_name,
        "trust-remote-code": starter.has_own_code or None,
        "quantization": starter.quantization,
    }
