"""llama.cpp's `llama-server`, and GPUStack's llama-box, which shares its flags and its HTTP interface."""

from collections.abc import Mapping

from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.i18n import N_, _
from pdwizard.base.needs import Listener, Needs, Program, Sizing
from pdwizard.base.plan import Slot
from pdwizard.base.settings import Word
from pdwizard.engines.engine import Engine
from pdwizard.engines.flags import FlagReader


class LlamaCpp(Engine):
    NAME, MODEL_FLAG, PROGRAM = "llama.cpp", "model", "llama-server"
    SPANS_NODES, NEGATES = False, True
    ALIASES = {"md": "model-draft", "spec-draft-model": "model-draft", "gpu-layers": "n-gpu-layers"}
    REPLACED: Mapping[str, Mapping[str, str]] = {
        "no-flash-attn": {"flash-attn": "off"},
        "draft": {"spec-draft-n-max": "${draft}"},
        "draft-max": {"spec-draft-n-max": "${draft-max}"},
        "draft-min": {"spec-draft-n-min": "${draft-min}"},
        "draft-n-min": {"spec-draft-n-min": "${draft-n-min}"},
    }
    PHASES = (("loading model", N_("loading weights")), ("warming up the model", N_("warming up")))
    GAUGES = {"tokens": (rb"  eval time =.* ([\d.]+) tokens per second", 1)}
    KEY_VARIABLE = "LLAMA_API_KEY"

    def needs(self, slot: Slot, program: str | None, flags: FlagReader, env: FlagReader) -> Needs:
        model = flags.required("model")
        if flags.text("api-prefix"):
            message = _("pdwizard asks for /health and /v1 at the root, so it would never see the server ready")
            fix = _("Remove it, and add the prefix in a gateway.")
            raise InputError(message, where=at_setting(slot.role, "api-prefix"), fix=fix)
        return Needs(
            Program("binary", Word.path(program or self.PROGRAM)),
            Listener(flags.text("host", "127.0.0.1"), flags.number("port", 8080), "port"),
            weights=(model, *(flags.required(name) for name in ("model-draft", "mmproj") if flags.text(name))),
            gguf=True,
            model_name=flags.text("alias", model.text.rpartition("/")[2]).partition(",")[0],
            sizing=Sizing(context=flags.largest("ctx-size")),
        )


class LlamaBox(LlamaCpp):
    NAME = PROGRAM = "llama-box"
    KEY_VARIABLE = ""
    REPLACED = {"visual-max-image-cache": {"max-projected-cache": "${visual-max-image-cache}"}}
