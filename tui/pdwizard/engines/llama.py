"""llama.cpp's `llama-server`, and GPUStack's llama-box, which shares its flags and its HTTP interface."""

from collections.abc import Sequence

from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.i18n import N_, _
from pdwizard.base.needs import Listener, Needs, Program, Sizing
from pdwizard.base.plan import Slot
from pdwizard.base.run import Member
from pdwizard.base.settings import Word
from pdwizard.engines import llama_figures, reference
from pdwizard.engines.abilities import Abilities, Feature, switched_off
from pdwizard.engines.engine import Engine
from pdwizard.engines.flags import FlagReader
from pdwizard.engines.metrics import MetricNames, MetricsPage, Started, own_port


class _Llama(Engine):
    MODEL_FLAG = "model"
    GGUF_FLAGS = {"host": "127.0.0.1", "port": "8080", "ctx-size": "4096"}
    SPANS_NODES = False
    NEGATES = True
    ALIASES = {"md": "model-draft", "spec-draft-model": "model-draft", "gpu-layers": "n-gpu-layers"}
    PHASES = (("loading model", N_("loading weights")), ("warming up the model", N_("warming up")))
    PROGRESS = {"/slots": r'"(?:id_task|n_decoded)": ?\d+', "/metrics": r"(?m)^llamacpp:n_decode_total\b.*"}
    METRICS_FLAGS = {"metrics": True}
    METRICS: MetricNames
    REASONING_FLAG: str
    LOG_FIGURES = llama_figures.LOG

    load_in = staticmethod(llama_figures.load_in)

    def metrics_page(self, process: Started) -> MetricsPage | None:
        if not process.has("metrics"):
            return None
        has_key = any(map(process.has, ("api-key", "api-key-file"))) or bool(process.variable("LLAMA_API_KEY"))
        return MetricsPage(own_port(process, "127.0.0.1"), self.METRICS, needs_key=has_key)

    def abilities(self, worker: Member) -> Abilities:
        flags: dict[Feature, str] = {
            "template": "--chat-template",
            "reasoning": self.REASONING_FLAG,
            "tools": "--jinja",
            "context": "--ctx-size",
            "images": "--mmproj",
        }
        off = switched_off(
            {
                "reasoning": worker.flag("reasoning-format") in ("none", "deepseek-legacy"),  # They keep the tags.
                "tools": worker.has("no-jinja"),
                "images": not worker.has("mmproj"),
            }
        )
        return Abilities(flags, off, sees=worker.has("mmproj"), context_page="/props", context_key="n_ctx")

    def needs(self, slot: Slot, program: str | None, flags: FlagReader, env: FlagReader) -> Needs:
        model = flags.required("model")
        if flags.text("api-prefix"):
            message = _("pdwizard asks for /health and /v1 at the root, so it would never see the server ready")
            fix = _("Remove it, and add the prefix in a gateway.")
            raise InputError(message, where=at_setting(slot.role, "api-prefix"), fix=fix)
        return Needs(
            Program("binary", Word.path(program or self.PROGRAMS[0])),
            Listener(flags.text("host", "127.0.0.1"), flags.number("port", 8080), "port"),
            weights=(model, *(flags.required(name) for name in ("model-draft", "mmproj") if flags.text(name))),
            gguf=True,
            model_name=flags.text("alias", model.text.rpartition("/")[2]).partition(",")[0],
            sizing=Sizing(context=flags.largest("ctx-size")),
        )


class LlamaCpp(_Llama):
    NAME = "llama.cpp"
    PROGRAMS = ("llama-server",)
    IMAGE_COMMANDS = {r"llama\.cpp:server": ("/app/llama-server",)}
    KEY_VARIABLE = "LLAMA_API_KEY"
    METRICS = llama_figures.LLAMA_CPP
    REASONING_FLAG = "--reasoning-format"
    REPLACED = {
        "no-flash-attn": {"flash-attn": "off"},
        "draft": {"spec-draft-n-max": "${draft}"},
        "draft-max": {"spec-draft-n-max": "${draft-max}"},
        "draft-min": {"spec-draft-n-min": "${draft-min}"},
        "draft-n-min": {"spec-draft-n-min": "${draft-n-min}"},
    }

    def load_path(self, worker: Started) -> str:
        return "/slots"

    def is_program(self, name: str, arguments: Sequence[str]) -> bool:
        if name == "server":  # Its name in older builds.
            return any(word.endswith(".gguf") for word in arguments)
        return super().is_program(name, arguments)

    def flag_elsewhere(self, words: Sequence[str]) -> str:
        """Some manuals list llama-box's flags as llama.cpp's."""
        if reference.search(LlamaBox.NAME, words):
            return _("llama-box, a different server, has one: see `pdwizard flags llama-box`.")
        return ""


class LlamaBox(_Llama):
    NAME = "llama-box"
    BUILT_ON = "llama.cpp"
    PROGRAMS = ("llama-box",)
    METRICS = llama_figures.LLAMA_BOX
    REASONING_FLAG = "--no-reasoning-in-content"
    REPLACED = {"visual-max-image-cache": {"max-projected-cache": "${visual-max-image-cache}"}}
