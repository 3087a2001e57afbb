"""One module or package for each engine: all that pdwizard knows of its flags, ports and logs."""

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.i18n import _
from pdwizard.engines.engine import Engine
from pdwizard.engines.llama import LlamaBox, LlamaCpp
from pdwizard.engines.mindie import MindIe
from pdwizard.engines.omni import OmniInfer
from pdwizard.engines.sglang import Sglang
from pdwizard.engines.vllm import Vllm

_ENGINES = {engine.NAME: engine for engine in (Sglang(), Vllm(), MindIe(), LlamaCpp(), LlamaBox(), OmniInfer())}
ENGINE_MODULES = tuple(module for engine in _ENGINES.values() for module in engine.MODULES)


def engine_named(name: str, where: str = "") -> Engine:
    if name not in _ENGINES:
        raise InputError(_("unknown engine {name!r}").format(name=name), where=where, fix=suggest(name, _ENGINES))
    return _ENGINES[name]
