"""What a process takes from its host: ports, cards, memory and libraries."""

from collections.abc import Iterator
from dataclasses import replace

from pdwizard.base.needs import Listener, Needs, Program, Sizing
from pdwizard.base.plan import Slot
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, SERVER
from pdwizard.base.settings import OnHost
from pdwizard.engines.engine import Position
from pdwizard.engines.flags import FlagReader
from pdwizard.engines.routers import metrics
from pdwizard.engines.sglang.transfer import MOONCAKE_SWITCH, is_on
from pdwizard.engines.sglang.wiring import BOOTSTRAP_FLAG, RDMA_FLAG

_ANY = "0.0.0.0"
_TRANSFER_MODULES = {"mooncake": "mooncake.engine", "mooncake_tcp": "mooncake.engine", "ascend": "memfabric_hybrid"}
_USUAL_FRACTION = 0.85  # Unset, SGLang derives it from the card's size; this is near what it picks for 64 and 80 GB.


def needs(slot: Slot, program: str | None, flags: FlagReader, env: FlagReader) -> Needs:
    http = Listener(
        flags.text("host", _ANY if slot.role == ROUTER else "127.0.0.1"), flags.number("port", 30000), "port"
    )
    if slot.role == ROUTER:
        router = Needs(Program.module(str(program), "sglang-router==0.3.2"), http)
        # The Rust router passes /health before it has any worker.
        return (
            router if "mini-lb" in flags else replace(router, other_ports=(metrics(flags, _ANY),), health="/readiness")
        )

    model, sizing = flags.required("model-path"), _sizing(flags)
    replicas = 1 if "enable-dp-attention" in flags else flags.number("dp-size", 1)
    first, step = flags.number("base-gpu-id", 0, least=0), flags.number("gpu-id-step", 1)
    count = min(flags.per_node(sizing.tp * sizing.pp, slot.nodes, "tp-size") * replicas, 1024)
    backend = flags.text("disaggregation-transfer-backend", "mooncake") if slot.role in (PREFILL, DECODE) else ""
    named = flags.text(RDMA_FLAG).replace(OnHost.RDMA_DEVICES.value, "")
    # A JSON map of cards to devices is left to the engine.
    devices = () if "{" in named or "/" in named else tuple(filter(None, map(str.strip, named.split(","))))
    return Needs(
        Program.module(program or "sglang.launch_server"),
        http,
        tuple(_ports(slot, flags, http)) if slot.rank == 0 else (),
        cards=tuple(range(first, first + count * step, step)),
        weights=(model, *(flags.required(name) for name in ("speculative-draft-model-path",) if flags.text(name))),
        model_name=flags.text("served-model-name", model.text),
        sizing=sizing,
        imports=(_TRANSFER_MODULES[backend],) if backend in _TRANSFER_MODULES else (),
        rdma=devices if backend == "mooncake" and _uses_rdma(env) else None,
    )


def _uses_rdma(env: FlagReader) -> bool:
    over_chips = is_on(env.text(MOONCAKE_SWITCH))
    return not over_chips and "MC_FORCE_TCP" not in env


def from_first_card(count: int) -> dict[str, str | None]:
    return {"base-gpu-id": None, "gpu-id-step": None}


def position(flags: FlagReader) -> Position:
    mode = flags.text("disaggregation-mode")
    return Position(
        mode if mode in (PREFILL, DECODE) else SERVER,
        flags.number("nnodes", 1, most=1024),
        flags.number("node-rank", 0, least=0, most=1023),
        flags.text("dist-init-addr").rpartition(":")[0].strip("[]"),
    )


def _ports(slot: Slot, flags: FlagReader, http: Listener) -> Iterator[Listener]:
    meeting = None
    if "dist-init-addr" in flags:
        meeting = flags.number("dist-init-addr", 0, value=flags.text("dist-init-addr").rpartition(":")[2])
        yield Listener(_ANY, meeting, "dist-init-addr", "ranks")
    elif "nccl-port" in flags:
        yield Listener(_ANY, flags.number("nccl-port", 0), "nccl-port")
    if slot.role == PREFILL:
        yield Listener(http.address, flags.number(BOOTSTRAP_FLAG, 8998), BOOTSTRAP_FLAG, "decode")
    if _attention_dp(flags) > 1:
        offsets = (1, 2, 3, 4, 5, 13) if meeting else (13, *range(233, 239))
        yield from (
            Listener(_ANY, (meeting or http.port) + n, "dist-init-addr" if meeting else "port") for n in offsets
        )


def _attention_dp(flags: FlagReader) -> int:
    return flags.number("dp-size" if "enable-dp-attention" in flags else "attn-dp-size", 1)


def _parts(flags: FlagReader, attention_tp: int) -> dict[str, int]:
    parts = {}
    if "enable-dp-lm-head" in flags:
        parts["head"] = attention_tp
    if flags.text("moe-dense-tp-size") == "1":
        parts["dense"] = 1
    if flags.text("moe-a2a-backend", "none") != "none":
        parts["shared"] = 1
    return parts


def _sizing(flags: FlagReader) -> Sizing:
    tp = flags.number("tp-size", 1)
    dp = _attention_dp(flags)
    backend = flags.text("moe-a2a-backend", "none")
    switched_off = "disable-cuda-graph" in flags or "disable-decode-cuda-graph" in flags
    no_graphs = switched_off or (backend, flags.text("deepep-mode")) == ("deepep", "normal")
    listed = flags.largest("cuda-graph-bs-decode", "cuda-graph-bs", "cuda-graph-max-bs-decode", "cuda-graph-max-bs")
    batch = 0 if no_graphs else listed or (256 if tp < 4 else 512)
    return Sizing(
        tp=tp,
        attention_tp=max(tp // dp, 1),
        pp=flags.number("pp-size", 1),
        ep=tp if backend in ("deepep", "ascend_fuseep") else flags.number("ep-size", 1),
        spare_experts=flags.largest("ep-num-redundant-experts") or 0,
        parts=_parts(flags, attention_tp=max(tp // dp, 1)),
        uses_mtp=flags.text("speculative-algorithm").upper() in ("NEXTN", "EAGLE"),
        draft_outside=True,  # It sizes the cache before it loads the draft.
        may_shrink=flags.shrinks_weights("cpu-offload-gb", "offload-group-size", "kt-weight-path", "torchao-config"),
        fraction_flag="mem-fraction-static",
        memory_fraction=flags.fraction("mem-fraction-static", _USUAL_FRACTION),
        dtype=flags.text("dtype", "auto"),
        kv_dtype=flags.text("kv-cache-dtype", "auto"),
        context=flags.largest("context-length"),
        most_tokens=flags.largest("max-total-tokens"),
        largest_batch=batch,
        graph_bytes=batch * (2 + 3 * dp * (dp > 1)) << 20,  # SGLang's own reserve for them.
    )
