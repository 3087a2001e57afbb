"""Converts SmolLM2 from its safetensors folder to one F16 GGUF file. It runs in the SGLang environment."""

import json
import sys
from pathlib import Path

import gguf
from safetensors.torch import load_file

FROM_CONFIG = {
    "add_block_count": "num_hidden_layers",
    "add_context_length": "max_position_embeddings",
    "add_embedding_length": "hidden_size",
    "add_feed_forward_length": "intermediate_size",
    "add_head_count": "num_attention_heads",
    "add_head_count_kv": "num_key_value_heads",
    "add_layer_norm_rms_eps": "rms_norm_eps",
    "add_rope_freq_base": "rope_theta",
}


def add_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    tokens = [token for token, _id in sorted(tokenizer["model"]["vocab"].items(), key=lambda item: item[1])]
    control = {added["content"] for added in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if one in control else gguf.TokenType.NORMAL for one in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def paired_rows(rows, head_size):
    """Transformers rotates a head's first half against its second; llama.cpp rotates neighbours."""
    half = head_size // 2
    return [row - row % head_size + row % head_size // 2 + row % 2 * half for row in range(rows)]


def convert(folder, target):
    config, writer = json.loads((folder / "config.json").read_text()), gguf.GGUFWriter(target, "llama")
    for method, key in FROM_CONFIG.items():
        getattr(writer, method)(config[key])
    add_tokenizer(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        values = tensor.float().numpy()
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            values = values[paired_rows(len(values), config["hidden_size"] // config["num_attention_heads"])]
        stem = names.get_name(name.removesuffix(".weight"))
        writer.add_tensor(f"{stem}.weight", values.astype("float16") if values.ndim == 2 else values)
    for part in ("header", "kv_data", "tensors"):
        getattr(writer, f"write_{part}_to_file")()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), sys.argv[2])
