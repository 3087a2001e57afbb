"""One module or package for each engine: all that pdwizard knows of its flags, ports and logs."""

from collections.abc import Mapping

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.i18n import _
from pdwizard.engines.engine import Engine
from pdwizard.engines.llama import LlamaBox, LlamaCpp
from pdwizard.engines.mindie import MindIe
from pdwizard.engines.omni import OmniInfer
from pdwizard.engines.sglang import Sglang
from pdwizard.engines.vllm import Vllm

# Launches are offered in this order.
_LISTED = (
    Sglang(),
    Vllm(),
    MindIe(),
    LlamaCpp(),
    LlamaBox(),
    OmniInfer(),
)

ENGINES: Mapping[str, Engine] = {engine.NAME: engine for engine in _LISTED}
ENGINE_MODULES: tuple[str, ...] = tuple(module for engine in _LISTED for module in engine.MODULES)
ENGINE_PROGRAMS: tuple[str, ...] = tuple(program for engine in _LISTED for program in engine.PROGRAMS)


def engine_named(name: str, where: str = "") -> Engine:
    if name not in ENGINES:
        raise InputError(_("unknown engine {name!r}").format(name=name), where=where, fix=suggest(name, ENGINES))
    return ENGINES[name]
