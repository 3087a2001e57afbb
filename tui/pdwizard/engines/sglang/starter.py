"""A launch for weights that have no preset. Every flag here is one that a shipped preset uses."""

from collections.abc import Mapping

from pdwizard.base.fields import Value
from pdwizard.engines.starter import LONGEST_CONTEXT, Starter

# By toolkit: what tells SGLang where it runs. No tuning.
DEVICE_FLAGS: Mapping[str | None, Mapping[str, Value]] = {
    "CANN": {"device": "npu", "attention-backend": "ascend"},
    "MUSA": {"attention-backend": "fa3"},
    None: {
        "device": "cpu",
        "attention-backend": "torch_native",
        "dtype": "float32",
        "disable-overlap-schedule": True,
        "disable-cuda-graph": True,
        "max-total-tokens": str(LONGEST_CONTEXT * 2),
    },
}
ENV: Mapping[str | None, Mapping[str, str]] = {
    "MUSA": {"LD_LIBRARY_PATH": "/usr/local/musa/lib:/usr/local/musa/lib64:/usr/lib/x86_64-linux-gnu:"},
    None: {"SGLANG_USE_CPU_ENGINE": "1", "SGLANG_HOST_IP": "${host.address}"},
}


def flags(starter: Starter) -> dict[str, Value]:
    ranks = str(starter.split.cards * starter.split.nodes)
    return {
        **DEVICE_FLAGS[starter.toolkit],
        "tp-size": ranks,
        "ep-size": ranks if starter.split.by_expert else None,
        "context-length": str(starter.context),
        "mem-fraction-static": "0.8",
        "port": "30000",
        "host": starter.address,
        "served-model-name": starter.model_name,
        "trust-remote-code": starter.has_own_code or None,
        "quantization": starter.quantization,
    }
