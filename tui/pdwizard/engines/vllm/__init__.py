"""vLLM with its Ascend and MUSA plugins. Defaults and port rules are those of vLLM 0.32.0 and vllm-ascend 0.23."""

import re

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import N_, _
from pdwizard.base.needs import SharedMemory
from pdwizard.base.plan import Process
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, Least, Role
from pdwizard.base.run import Member
from pdwizard.engines.abilities import Abilities, switched_off
from pdwizard.engines.commands import EntryPoint
from pdwizard.engines.engine import Draft, Engine
from pdwizard.engines.passages import METHODS, MODELSLIM_FILE, SAME_METHOD, Passage
from pdwizard.engines.starter import MOST_NODES
from pdwizard.engines.vllm import control, dotted, figures, hybrid, needs, routing, rules, starter, waiting, wiring


class Vllm(Engine):
    NAME = "vllm"
    MODEL_FLAG = "model"
    NODES_FLAG = "nnodes"
    NEGATES = True
    MODULES = ("vllm",)
    PACKAGES = ("vllm", "vllm-ascend", "vllm-musa")

    STARTS_ON = tuple(starter.DEVICE_FLAGS)
    STARTER_ENV = starter.ENV
    STARTER_NODES = range(2, MOST_NODES + 1)  # They are pipeline stages, so any number will do.
    STARTER_SPLITS_EXPERTS = True
    MODELSLIM = "ascend"

    ENTRY_POINTS = (
        EntryPoint(needs.SERVE, command="vllm serve", subcommand="serve", model_is_positional=True),
        EntryPoint("vllm.entrypoints.openai.api_server", runs_as_file=True),
        EntryPoint(routing.ROUTER_MODULE, is_router=True, command="vllm-router"),
    )
    ROUTER_SCRIPT = r"proxy.*\.py$"
    IMAGE_COMMANDS = {"vllm-openai": ("vllm", "serve")}

    ENFORCES = ("heads", "blocks", "context", "index", "triton", "budget")
    MUST_AGREE = {"kv-cache-dtype": ""}
    REPLACED = {"disable-log-requests": {}}  # That has become the default.
    PASSAGES = {
        METHODS: Passage("vllm_ascend", "platform.py", r"supported_quantization\b.*= \[[^]]+\]"),
        SAME_METHOD: Passage("vllm", "config/model.py", "does not match the quantization"),
        MODELSLIM_FILE: Passage("vllm_ascend", "quantization/*config.py", "quant_model_description.json"),
        **hybrid.PASSAGES,
    }
    LOAD_LIMIT_VARIABLE = waiting.VARIABLE
    FATAL = r"^(\([^)]*\) *)*ERROR [^[]*\[[^]]*\] (EngineCore|WorkerProc) failed to start"
    PHASES = (
        ("non-default args", N_("spawning workers")),
        ("world_size=.* rank=", N_("joining ranks")),
        ("Starting to load model", N_("loading weights")),
        ("Loading weights took", N_("allocating KV cache")),
        (r"Capturing [^:]*: +0%", N_("capturing graphs")),
        (r"init engine \(profile", N_("opening the port")),
        ("Waiting for .* to become healthy", N_("waiting for its workers")),
    )

    PROGRESS = {"/metrics": r"(?m)^vllm:(?:prompt|generation)_tokens_total\b.*"}
    WORK_PATHS = ("/metrics",)
    METRICS_FLAGS = {figures.OFF_SWITCH: None}
    LOG_FIGURES = figures.LOG
    KEY_VARIABLE = "VLLM_API_KEY"

    starter_flags = staticmethod(starter.flags)
    folded = staticmethod(dotted.folded)
    complete = staticmethod(wiring.complete)
    route = staticmethod(routing.route)
    handoff = staticmethod(routing.handoff)
    router_control = staticmethod(control.router_control)
    work_in = staticmethod(control.work_in)
    metrics_page = staticmethod(figures.metrics_page)
    pairing_terms = staticmethod(control.pairing_terms)
    position = staticmethod(needs.position)
    absent_ranks = staticmethod(needs.absent_ranks)
    needs = staticmethod(needs.needs)
    constraints = staticmethod(rules.constraints)
    on_host = staticmethod(rules.on_host)
    pairing_faults = staticmethod(hybrid.faults)
    load_seconds = staticmethod(waiting.load_seconds)
    warnings = staticmethod(rules.warnings)

    def operator_packages(self, process: Process) -> tuple[str, ...]:
        return ("vllm_ascend",)

    def shared_memory(self, process: Process, least: Least) -> SharedMemory | None:
        if "ray" in (process.flag("distributed-executor-backend"), process.flag("data-parallel-backend")):
            return SharedMemory(least.ray_shm_mib, _("Ray's object store"))
        return None

    def rewritten(self, word: str) -> tuple[str, str] | None:
        if not re.fullmatch("-O[0-3]", word):
            return None
        note = _("{flag} is read as --optimization-level; older vLLM calls it --compilation-config")
        return f"--optimization-level={word[2]}", note.format(flag=word)

    def weights_of(self, worker: Member) -> str:
        return super().weights_of(worker) or worker.runs.partition(" serve ")[2]

    def abilities(self, worker: Member) -> Abilities:
        takes_no_image = re.search(r'image"?\s*[:=]\s*0\b', worker.flag("limit-mm-per-prompt"))
        return Abilities(
            flags={
                "template": "--chat-template",
                "streaming": "--stream-interval",
                "reasoning": "--reasoning-parser",
                "tools": "--enable-auto-tool-choice, --tool-call-parser",
                "json": "--structured-outputs-config",
                "context": "--max-model-len",
                "images": "--language-model-only" if worker.has("language-model-only") else "--limit-mm-per-prompt",
            },
            off=switched_off(
                {
                    "reasoning": worker.flag("reasoning-parser").endswith("append_think"),  # It keeps the tags.
                    "tools": not (worker.has("enable-auto-tool-choice") and worker.has("tool-call-parser")),
                    "images": takes_no_image or worker.has("language-model-only"),
                }
            ),
        )

    def shares_nodes(self, role: Role) -> bool:
        return True

    def add_key(self, draft: Draft, program: str | None) -> None:
        """In P/D, vllm-router drops the client's header, so keyed workers would refuse every request."""
        if draft.slot.role in (PREFILL, DECODE) or str(program).endswith(".py"):
            message = _("vLLM's P/D router and proxy do not pass a client's API key on")
            raise InputError(message, where="api_key", fix=_("Put a gateway in front of it."))
        if draft.slot.role != ROUTER:
            super().add_key(draft, program)
