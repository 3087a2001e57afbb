"""The constraints that SGLang 0.5.12 asserts as it starts."""

from collections.abc import Iterator, Sequence

from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.preset import DECODE, SERVER
from pdwizard.engines.flags import broken

_HIGHEST_PORT = 55535  # It validates a gRPC port 10000 above the HTTP one.


def constraints(process: Process, processes: Sequence[Process]) -> Iterator[Result]:
    def number(name: str, default: int) -> int:
        return int(process.flag(name)) if process.flag(name).isdecimal() else default

    sizing, dp = process.needs.sizing, number("dp-size", 1)
    dp_attention = process.has("enable-dp-attention") and dp > 1
    chunk = number("chunked-prefill-size", 0) // (dp if dp_attention else 1)
    rules = (
        (
            process.flag("disaggregation-mode") not in ((process.role,) if process.role != SERVER else ("", "null")),
            ("disaggregation-mode",),
            _("disaggregation-mode does not match the role"),
            _("Leave that flag to pdwizard, and change the numbers of instances instead."),
        ),
        (
            dp > 1 and process.slot.nodes > 1 and not dp_attention,
            ("dp-size",),
            _("data parallelism over several nodes needs DP attention"),
            _("Set enable-dp-attention, or use several instances."),
        ),
        (
            dp_attention and sizing.tp % dp,
            ("tp-size", "dp-size"),
            _("with DP attention, tp-size must divide by dp-size"),
            _("Change one of them."),
        ),
        (
            process.has("enable-dp-lm-head") and dp > 1 and not dp_attention,
            ("enable-dp-lm-head",),
            _("enable-dp-lm-head needs DP attention"),
            _("Set enable-dp-attention, or remove it."),
        ),
        (
            process.role != DECODE and chunk % (number("page-size", 1) or 1),
            ("chunked-prefill-size", "page-size", "dp-size"),
            _("the prefill chunk of each DP rank must be a multiple of page-size"),
            _("Change chunked-prefill-size."),
        ),
        (
            sizing.pp > 1 and process.has("speculative-algorithm"),
            ("pp-size", "speculative-algorithm"),
            _("pipeline parallelism rules out speculative decoding"),
            _("Remove one of them."),
        ),
        (sizing.tp % sizing.ep, ("tp-size", "ep-size"), _("tp-size must divide by ep-size"), _("Change one of them.")),
        (
            number("moe-dense-tp-size", 1) != 1,
            ("moe-dense-tp-size",),
            _("moe-dense-tp-size must be 1 or unset"),
            _("Set it to 1."),
        ),
        (
            ":" in process.needs.model_name,
            ("served-model-name", "model-path"),
            _("the served name may not hold a colon"),
            _("Set served-model-name to a name without one."),
        ),
        (
            process.needs.http.port > _HIGHEST_PORT and "SGLANG_GRPC_PORT" not in process.variables,
            ("port",),
            _("the port must be {most} or lower").format(most=_HIGHEST_PORT),
            _("Choose a lower one."),
        ),
    )
    yield from broken(process, rules)
    if process.has("enable-dp-attention") and dp == 1:
        message = _("at dp-size 1, SGLang silently turns DP attention off")
        yield Result(
            "warn", f"{process.role}: {message}", "--enable-dp-attention", _("Raise dp-size, or remove the flag.")
        )
    if process.has("ep-size") and number("ep-size", 1) != sizing.ep:
        message = _("DeepEP overrides ep-size with tp-size")
        yield Result(
            "warn",
            f"{process.role}: {message}",
            f"--ep-size {process.flag('ep-size')}",
            _("Set it to {tp}.").format(tp=sizing.tp),
        )


def warnings(processes: Sequence[Process]) -> list[str]:
    found = []
    for process in processes:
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
