"""SGLang's constraints on its flags.

A rule fails if 0.5.12, Ascend/sglang bf186cf8 and 1.0.1 all refuse the flags, and warns if only some of them do.
"""

from collections.abc import Iterator, Mapping, Sequence

from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, SERVER
from pdwizard.engines.flags import fault
from pdwizard.engines.routers import open_admin_routes

_HIGHEST_PORT = 55535  # Before 1.0 it validates a gRPC port 10000 above the HTTP one.


def constraints(process: Process, roles: Mapping[str, Process]) -> Iterator[Result]:
    yield from _serving(process)
    yield from _data_parallelism(process)
    yield from _expert_parallelism(process)
    yield from _pipeline_parallelism(process)


def _number(process: Process, name: str, default: int = 1) -> int:
    value = process.flag(name)
    if value.isdecimal() and int(value):
        return int(value)
    return default


def _serving(process: Process) -> Iterator[Result]:
    mode = process.flag("disaggregation-mode")
    if mode in ("", "null"):
        mode = SERVER
    if mode != process.role:
        message = _("disaggregation-mode does not match the role")
        fix = _("Leave that flag to pdwizard, and change the numbers of instances instead.")
        yield fault("fail", process, message, fix, "disaggregation-mode")

    if ":" in process.needs.model_name:
        message = _("the served name may not hold a colon")
        fix = _("Set served-model-name to a name without one.")
        yield fault("fail", process, message, fix, "served-model-name", "model-path")

    if process.needs.http.port > _HIGHEST_PORT and "SGLANG_GRPC_PORT" not in process.variables:
        message = _("SGLang 0.5 needs a port of {most} or lower").format(most=_HIGHEST_PORT)
        yield fault("warn", process, message, _("Choose a lower one."), "port")


def _data_parallelism(process: Process) -> Iterator[Result]:
    if process.has("enable-dp-attention"):
        replicas = 1
        attention_ranks = _number(process, "dp-size")
    else:
        replicas = _number(process, "dp-size")
        attention_ranks = _number(process, "attn-dp-size")

    if replicas > 1 and process.slot.nodes > 1:
        message = _("data parallelism over several nodes needs DP attention")
        yield fault("fail", process, message, _("Set enable-dp-attention, or use several instances."), "dp-size")

    if process.needs.sizing.tp % attention_ranks:
        message = _("with DP attention, tp-size must divide by dp-size")
        yield fault("fail", process, message, _("Change one of them."), "tp-size", "dp-size", "attn-dp-size")

    if process.has("enable-dp-lm-head") and replicas > 1 and attention_ranks == 1:
        message = _("enable-dp-lm-head needs DP attention")
        yield fault("fail", process, message, _("Set enable-dp-attention, or remove it."), "enable-dp-lm-head")

    chunk = _number(process, "chunked-prefill-size", 0) // attention_ranks
    if process.role != DECODE and chunk % _number(process, "page-size"):
        message = _("the prefill chunk of each DP rank must be a multiple of page-size")
        flags = ("chunked-prefill-size", "page-size", "dp-size", "attn-dp-size")
        yield fault("fail", process, message, _("Change chunked-prefill-size."), *flags)

    if process.has("enable-dp-attention") and attention_ranks == 1:
        message = _("at dp-size 1, SGLang silently turns DP attention off")
        yield fault("warn", process, message, _("Raise dp-size, or remove the flag."), "enable-dp-attention")


def _expert_parallelism(process: Process) -> Iterator[Result]:
    sizing = process.needs.sizing
    if sizing.tp % sizing.ep:  # 0.5 asserts it only for block-quantised weights.
        message = _("tp-size must divide by ep-size")
        yield fault("warn", process, message, _("Change one of them."), "tp-size", "ep-size")

    if process.has("ep-size") and _number(process, "ep-size") != sizing.ep:
        message = _("DeepEP overrides ep-size with tp-size")
        yield fault("warn", process, message, _("Set it to {tp}.").format(tp=sizing.tp), "ep-size")

    dense_tp = process.flag("moe-dense-tp-size") or "1"
    if dense_tp not in ("1", str(sizing.tp)):
        message = _("moe-dense-tp-size must be 1 or unset")
        yield fault("fail", process, message, _("Set it to 1."), "moe-dense-tp-size")
    elif dense_tp != "1":
        message = _("SGLang 0.5.12 refuses a moe-dense-tp-size other than 1")
        yield fault("warn", process, message, _("Remove the flag: tp-size is its default."), "moe-dense-tp-size")


def _pipeline_parallelism(process: Process) -> Iterator[Result]:
    if process.needs.sizing.pp == 1 or not process.has("speculative-algorithm"):
        return
    flags = ("pp-size", "speculative-algorithm")
    if process.role == PREFILL or "SGLANG_ENABLE_PP_SPEC" in process.variables:
        message = _("in SGLang 0.5, pipeline parallelism rules out speculative decoding")
        yield fault("warn", process, message, _("Remove one of them."), *flags)
    else:
        message = _("pipeline parallelism rules out speculative decoding")
        yield fault("fail", process, message, _("Remove one of them."), *flags)


def warnings(processes: Sequence[Process]) -> list[str]:
    found = []
    for process in processes:
        if process.role == ROUTER and not (process.has("mini-lb") or process.has("api-key")):
            found += open_admin_routes(process)
        for flag in process.flags:
            if flag.name == "mini-lb" and flag.words is not None:
                found.append(
                    _(
                        "The router is mini-lb, which SGLang describes as for debugging only. "
                        "Set router.mini-lb=null for the Rust router."
                    )
                )
            if flag.name == "node-rank" and flag.given.origin == "operator" and process.slot.nodes > 1:
                found.append(_("You set node-rank, but each {role} node needs its own.").format(role=process.role))
    return found
