"""SGLang and its router. Defaults and port rules are those of SGLang 0.5.12 and sglang-router 0.3.2."""

from pdwizard.base.i18n import N_
from pdwizard.base.plan import Process
from pdwizard.base.run import Member
from pdwizard.engines.abilities import Abilities, switched_off
from pdwizard.engines.commands import EntryPoint
from pdwizard.engines.engine import Engine
from pdwizard.engines.passages import MODELSLIM_FILE, SAME_METHOD, Passage
from pdwizard.engines.sglang import control, figures, hybrid, needs, rules, starter, transfer, wiring
from pdwizard.engines.starter import MOST_NODES


class Sglang(Engine):
    NAME = "sglang"
    MODEL_FLAG = "model-path"
    NODES_FLAG = "nnodes"
    MODULES = ("sglang",)
    PACKAGES = ("sglang", "sglang-router")

    STARTS_ON = tuple(starter.DEVICE_FLAGS)
    STARTER_ENV = starter.ENV
    STARTER_NODES = (2, 4, MOST_NODES)
    STARTER_SPLITS_EXPERTS = True
    MODELSLIM = "modelslim"

    ENTRY_POINTS = (
        EntryPoint("sglang.launch_server", command="sglang serve", runs_as_file=True),
        EntryPoint("sglang_router.launch_server"),
        EntryPoint("sglang_router.launch_router", is_router=True, command="sglang-router"),
        EntryPoint("sglang.srt.disaggregation.mini_lb", is_router=True),
        EntryPoint("sglang.srt.disaggregation.launch_lb", is_router=True),
    )

    NEEDS_TRITON = True
    ENFORCES = ("heads", "experts", "blocks", "context", "index", "triton", "budget")
    MUST_AGREE = {"page-size": "", "kv-cache-dtype": "auto", "disaggregation-transfer-backend": "mooncake"}
    PASSAGES = {
        SAME_METHOD: Passage("sglang", "srt/configs/model_config.py", "does not match the quantization"),
        MODELSLIM_FILE: Passage("sglang", "srt/layers/quantization/modelslim/*.py", "quant_model_description.json"),
        **hybrid.PASSAGES,
    }
    REPLACED = {
        "cuda-graph-bs": {"cuda-graph-bs-decode": "${cuda-graph-bs}"},
        "cuda-graph-max-bs": {"cuda-graph-max-bs-decode": "${cuda-graph-max-bs}"},
        "disable-cuda-graph": {"disable-decode-cuda-graph": "true", "disable-prefill-cuda-graph": "true"},
        "disable-piecewise-cuda-graph": {"cuda-graph-backend-prefill": "disabled"},
        "enable-dp-attention": {"attn-dp-size": "${dp-size}", "dp-size": "null"},
        "prefill-round-robin-balance": {},  # It has done nothing since 0.5.9.
        "disable-fast-image-processor": {"image-processor-backend": "pil"},
        "enable-flashinfer-allreduce-fusion": {"flashinfer-allreduce-fusion-backend": "auto"},
        "enable-nsa-prefill-context-parallel": {"enable-prefill-cp": "true"},
        "hybrid-kvcache-ratio": {"swa-full-tokens-ratio": "${hybrid-kvcache-ratio}"},
        "mamba-scheduler-strategy": {"mamba-radix-cache-strategy": "${mamba-scheduler-strategy}"},
        "nsa-decode-backend": {"dsa-decode-backend": "${nsa-decode-backend}"},
        "nsa-prefill-backend": {"dsa-prefill-backend": "${nsa-prefill-backend}"},
        "piecewise-cuda-graph-max-tokens": {"cuda-graph-max-bs-prefill": "${piecewise-cuda-graph-max-tokens}"},
        "piecewise-cuda-graph-tokens": {"cuda-graph-bs-prefill": "${piecewise-cuda-graph-tokens}"},
        "stream-output": {"incremental-streaming-output": "true"},
    }
    # Held to the start of a line, so that a logged prompt cannot quote one.
    FATAL = (
        r"^(\[[^]]*\] *|ERROR: *)*"
        "(error while attempting to bind|Received sigquit from a child|SIGQUIT received|Scheduler hit an exception)"
    )
    PHASES = (
        ("server_args=", N_("spawning workers")),
        ("Init torch distributed begin", N_("joining ranks")),
        ("Load weight begin", N_("loading weights")),
        ("Load weight end", N_("allocating KV cache")),
        (r"Capture .{0,40}graph begin", N_("capturing graphs")),
        ("max_total_num_tokens=", N_("opening the port")),
        ("Uvicorn running|Starting server on", N_("warming up")),
        ("Dummy health check server started", N_("waiting for rank 0")),
    )

    # A decode that waits for a transfer holds tokens too, so they count only while requests run.
    # The other counters move with a probe that is stuck: when it is prefilled, or when it is given up.
    PROGRESS = {
        "/metrics": r'(?m)^sglang:realtime_tokens_total\{.*\bmode="decode".*',
        "/v1/loads": r'"num_running_reqs": ?[1-9][^{}]*?"num_used_tokens": ?(\d+)|"gen_throughput": ?([\d.]+)',
    }
    WORK_LINE = "Decode batch|Prefill batch.*#queue-req: [1-9]"
    SOLO_PATH = "/health_generate"
    WORK_PATHS = ("/v1/loads", "/get_load")
    METRICS_FLAGS = {figures.SWITCH: True}
    LOG_FIGURES = figures.LOG

    starter_flags = staticmethod(starter.flags)
    add_key = staticmethod(wiring.add_key)
    canonical = staticmethod(wiring.canonical)
    complete = staticmethod(wiring.complete)
    route = staticmethod(wiring.route)
    handoff = staticmethod(wiring.handoff)
    router_control = staticmethod(control.router_control)
    work_in = staticmethod(figures.work_in)
    metrics_page = staticmethod(figures.metrics_page)
    load_path = staticmethod(figures.load_path)
    load_in = staticmethod(figures.load_in)
    holds_store = staticmethod(control.holds_store)
    forget_seconds = staticmethod(control.forget_seconds)
    pairing_terms = staticmethod(control.pairing_terms)
    position = staticmethod(needs.position)
    from_first_card = staticmethod(needs.from_first_card)
    needs = staticmethod(needs.needs)
    constraints = staticmethod(rules.constraints)
    transfer_faults = staticmethod(transfer.faults)
    pairing_faults = staticmethod(hybrid.faults)
    warnings = staticmethod(rules.warnings)

    def abilities(self, worker: Member) -> Abilities:
        return Abilities(
            flags={
                "template": "--chat-template",
                "streaming": "--stream-interval",
                "reasoning": "--reasoning-parser",
                "tools": "--tool-call-parser",
                "json": "--grammar-backend",
                "context": "--context-length",
                "images": "--enable-multimodal",
            },
            off=switched_off(
                {
                    "reasoning": worker.flag("reasoning-parser").endswith("append-think"),  # It keeps the tags.
                    "tools": not worker.has("tool-call-parser"),
                    "json": worker.flag("grammar-backend") == "none",
                }
            ),
        )

    def picks_at_random(self, router: Member) -> bool:
        return router.has("mini-lb") or router.runs.endswith("mini_lb") or super().picks_at_random(router)

    def operator_packages(self, process: Process) -> tuple[str, ...]:
        return ("deep_ep",) if process.flag("moe-a2a-backend") in ("deepep", "ascend_fuseep") else ()
