"""The weights on the practice hosts: a real config.json beside a file that is one large hole."""

from pathlib import PurePosixPath
from typing import Any

from pdwizard.base.plan import Plan
from pdwizard.demo.host import PracticeHost
from pdwizard.sizing.identity import of_preset

SMALL_BYTES = 256 << 20
_WEIGHTS_PER_CARD = 24 << 30
_GLM = {"model_type": "glm_moe_dsa", "num_hidden_layers": 78, "kv_lora_rank": 512, "qk_rope_head_dim": 64}
_DIMENSIONS = ("num_hidden_layers", "hidden_size", "intermediate_size", "num_attention_heads", "vocab_size")
_OWN = {
    "my-llama-70b": ("llama", "BF16", 141 * 10**9, (80, 8192, 28672, 64, 128256)),
    "my-qwen3-vl-8b": ("qwen3_vl", "F8_E4M3", 10 * 10**9, (36, 4096, 12288, 32, 151936)),
}


def _folder(path: str) -> str:
    return f"models/{PurePosixPath(path).name}"


def path_for(path: str) -> str:
    return "~/" + _folder(path)


def add_for_preset(host: PracticeHost, sketch: Plan, size: int = 0) -> None:
    preset, found = sketch.preset, of_preset(sketch.preset)
    config: dict[str, Any] = {"model_type": found.type or preset.model.lower().replace("-", "_"), **preset.shape}
    # Its dimensions are made up, and are sized as a plain transformer's.
    config |= _GLM if found.type == _GLM["model_type"] else {"text_config": {"model_type": "llama"}}
    is_modelslim = found.is_quantised and sketch.hardware.toolkit == "CANN"
    if found.is_quantised and not is_modelslim:
        config["quantization_config"] = {"quant_method": found.precision.lower()}
    size = size or sketch.processes[0].needs.sizing.tp * _WEIGHTS_PER_CARD
    host.add_model(_folder(preset.model_path), size, "U8" if found.is_quantised else "BF16", **config)
    if is_modelslim:
        host.write(f"{_folder(preset.model_path)}/quant_model_description.json", f'{{"weight": "{found.precision}"}}')
    if preset.draft_path:
        host.add_model(_folder(preset.draft_path))


def add_own(host: PracticeHost) -> None:
    """To practise with: one that no preset is near, and one that is like a preset's."""
    for name, (kind, stored, size, dimensions) in _OWN.items():
        host.add_model(_folder(name), size, stored, model_type=kind, **dict(zip(_DIMENSIONS, dimensions, strict=True)))
