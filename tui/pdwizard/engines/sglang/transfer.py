"""What carries the KV cache between Ascend chips."""

from collections.abc import Iterator

from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.preset import DECODE, PREFILL, Hardware

BACKEND_FLAG = "disaggregation-transfer-backend"
MOONCAKE_SWITCH = "ENABLE_ASCEND_TRANSFER_WITH_MOONCAKE"


def is_on(value: str) -> bool:
    """Reads a switch in the environment, as `EnvBool` in SGLang's srt/environ.py does."""
    return value.lower() in ("true", "1", "yes", "y")


def faults(process: Process, hardware: Hardware) -> Iterator[Result]:
    if hardware.toolkit != "CANN" or process.role not in (PREFILL, DECODE):
        return
    backend = process.flag(BACKEND_FLAG) or "mooncake"
    if backend == "ascend":
        return
    if backend == "mooncake" and is_on(process.variables.get(MOONCAKE_SWITCH, "")):
        return
    # Only a warning: the host may have its own Mooncake build, and set the switch itself.
    message = _("on Ascend, P/D wants the ascend transfer backend, not {backend}").format(backend=backend)
    evidence = _("SGLang's NPU image has only memfabric. Mooncake needs an Ascend build, and {switch}=true.")
    yield Result("warn", message, evidence.format(switch=MOONCAKE_SWITCH), f"--set {BACKEND_FLAG}=ascend")
