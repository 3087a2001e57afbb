"""The flags that follow from a place in the topology."""

import re
import secrets
from collections.abc import Mapping, Sequence

from pdwizard.base.deployment import bracketed, is_loopback, is_wildcard
from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.fields import Value
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.preset import DECODE, PREFILL, ROUTER
from pdwizard.base.run import Member
from pdwizard.base.settings import Given
from pdwizard.engines.engine import Draft, Handoff
from pdwizard.engines.routers import balancing

RDMA_FLAG, _RDMA_VARIABLE = "disaggregation-ib-device", "SGLANG_DISAGGREGATION_IB_DEVICES"
BOOTSTRAP_FLAG = "disaggregation-bootstrap-port"
ADMIN_FLAG = "control-plane-api-keys"
_ALIASES = {
    "model": "model-path",
    "tp": "tp-size",
    "tensor-parallel-size": "tp-size",
    "dp": "dp-size",
    "data-parallel-size": "dp-size",
    "pp": "pp-size",
    "pipeline-parallel-size": "pp-size",
    "ep": "ep-size",
    "expert-parallel-size": "ep-size",
    "nccl-init-addr": "dist-init-addr",
    "speculative-draft-model": "speculative-draft-model-path",
}
_NUMBER_LISTS = re.compile(
    r"cuda-graph-bs(-decode|-prefill)?|piecewise-cuda-graph-tokens|numa-node|gc-threshold|bucket-.*|.*-buckets"
)


def canonical(name: str, value: Value) -> tuple[str, Value]:
    name = _ALIASES.get(name, name)
    if isinstance(value, str) and _NUMBER_LISTS.fullmatch(name):
        return name, value.replace(",", " ").split() or None
    return name, None if name == RDMA_FLAG and value == "" else value


def complete(draft: Draft, roles: Mapping[str, Draft]) -> None:
    slot, flags, env = draft.slot, draft.flags, draft.env
    if slot.role in (PREFILL, DECODE):
        flags.setdefault("disaggregation-mode", Given(slot.role, "derived"))
    if slot.nodes > 1:
        flags.setdefault("nnodes", Given("${nodes}", "derived"))
        flags.setdefault("node-rank", Given("${rank}", "derived"))
        meeting = flags.setdefault("dist-init-addr", Given("${head.address}:5000", "derived"))
        address, _colon, port = str(meeting.value).rpartition(":")
        if meeting.origin != "operator" and is_loopback(address):
            flags["dist-init-addr"] = Given("${head.address}:" + port, "derived")
    if slot.seat:
        draft.shift("port", 30000, slot.seat)
        if slot.role == PREFILL:
            draft.shift(BOOTSTRAP_FLAG, 8998, slot.seat)
    # The vendor's image has the device list in both places; whichever the operator set, the other follows.
    flag, variable = flags.get(RDMA_FLAG), env.get(_RDMA_VARIABLE)
    if flag and variable and flag.origin != variable.origin:
        if flag.origin == "operator":
            env[_RDMA_VARIABLE] = Given(flag.value if isinstance(flag.value, str) else None, "derived")
        elif variable.origin == "operator" and variable.value:
            flags[RDMA_FLAG] = Given(variable.value, "derived")


def add_key(draft: Draft, program: str | None) -> None:
    draft.flags["api-key"] = Given("${api_key}", "derived")
    if draft.slot.role == ROUTER:  # Otherwise every client could add and remove workers.
        draft.derive(ADMIN_FLAG, "pdwizard:pdwizard:admin:${admin_key}")
    if (small := draft.flags.get("mini-lb")) and small.value:
        if small.origin == "operator":
            raise InputError(
                _("mini-lb drops the API key"), where=at_setting("router", "mini-lb"), fix=_("Use the Rust router.")
            )
        draft.flags["mini-lb"] = Given(None, "derived")


def route(program: str | None, workers: Sequence[Process]) -> tuple[str, list[tuple[str, Value]]]:
    program, heads = program or "sglang_router.launch_router", [worker for worker in workers if worker.slot.serves]
    if not any(head.role == PREFILL for head in heads):
        return program, balancing(heads)
    wiring: list[tuple[str, Value]] = [("pd-disaggregation", True)]
    for head in heads:
        bootstrap = [flag.text for flag in head.flags if flag.name == BOOTSTRAP_FLAG and flag.words]
        wiring.append((head.role, [head.url, *bootstrap] if head.role == PREFILL else head.url))
    return program, wiring


def handoff(prefill: Member) -> Handoff:
    """As sglang-router does: both workers are sent the request, and meet in a room on prefill's bootstrap server."""
    address = prefill.flag("host") or prefill.address
    if is_wildcard(address):
        address = prefill.host.fabric
    port = prefill.flag(BOOTSTRAP_FLAG)
    return Handoff(
        {
            "bootstrap_host": bracketed(address),
            "bootstrap_port": int(port) if port.isdecimal() else 8998,
            "bootstrap_room": secrets.randbits(63),
        }
    )
