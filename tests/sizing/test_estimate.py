"""The estimate of a model's memory, from weights on practice hosts."""

import json
import struct

import pytest

from support.planting import (
    DRAFT,
    GIB,
    GLM,
    QWEN,
    VLLM,
    findings,
    option,
)


def write_tensors(host, folder, sizes, **config):
    host.add_model(folder, **config)
    header, end = {}, 0
    for name, (dtype, size) in sizes.items():
        header[name] = {"dtype": dtype, "shape": [size], "data_offsets": [end, end + size]}
        end += size
    text = json.dumps(header).encode()
    with (host.home / folder / "model.safetensors").open("wb") as shard:
        shard.write(struct.pack("<Q", len(text)) + text)
        shard.truncate(shard.tell() + end)


def figures(*target):
    (fit,) = [one for one in findings(*target) if one["check"] == "fit"]
    return fit["figures"]["weight_bytes"] / GIB, fit["figures"].get("draft_bytes", 0) / GIB


def test_each_part_of_a_model_is_split_as_sglang_splits_it(hosts):
    parts = {
        "lm_head.weight": ("BF16", 4 * GIB),
        "model.layers.0.mlp.up_proj.weight": ("BF16", 8 * GIB),
        "model.layers.1.self_attn.o_proj.weight": ("BF16", GIB),
        "model.layers.1.mlp.shared_experts.up_proj.weight": ("BF16", 16 * GIB),
        "model.layers.48.mlp.experts.0.up_proj.weight": ("BF16", 20 * GIB),
        "layers.1.engram.embed.weight": ("BF16", 100 * GIB),
    }
    write_tensors(hosts[0], "model", parts, num_nextn_predict_layers=1)
    spread = (*QWEN, *option("enable-dp-attention", "dp-size=4"))
    assert figures(*spread) == (1 + 2 + 1 + 4, 0)
    whole = option("enable-dp-lm-head", "moe-dense-tp-size=1", "moe-a2a-backend=deepep", "speculative-algorithm=NEXTN")
    assert figures(*spread, *whole) == (4 + 8 + 1 + 16, 5)


def test_a_draft_is_outside_sglangs_budget_and_inside_vllms(hosts):
    hosts[0].add_model("model", 64 * GIB)
    hosts[0].add_model("draft", 8 * GIB)
    assert figures(*DRAFT, "--draft-path", "~/draft") == (8, 1)
    assert figures(*VLLM, *option("speculative-config.model=~/draft")) == (18, 0)


def test_fp8_counts_double_where_vllm_expands_it(hosts):
    hosts[0].add_model("model", 64 * GIB, "F8_E4M3", quantization_config={"quant_method": "fp8"})
    assert figures(*VLLM) == (32, 0)


@pytest.mark.parametrize(
    ("target", "config", "weights", "per_token"),
    [
        # The GLM-5 field guide logs 15.47 GB for 151168 tokens: 109883 bytes each.
        (
            GLM,
            {
                "model_type": "glm_moe_dsa",
                "num_hidden_layers": 78,
                "kv_lora_rank": 512,
                "qk_rope_head_dim": 64,
                "index_head_dim": 128,
            },
            4,
            109824,
        ),
        (QWEN, {}, 16, 48 * 2 * 2 * 128 * 2),
        ((*QWEN, "--set", "kv-cache-dtype=fp8_e4m3"), {}, 16, 48 * 2 * 2 * 128),
        ((*QWEN, "--set", "enable-dp-attention", "--set", "dp-size=4"), {}, 16, 48 * 8 * 2 * 128 * 2),
    ],
    ids=["mla", "gqa", "fp8 cache", "dp attention"],
)
def test_the_estimates_figures(target, config, weights, per_token, hosts):
    hosts[0].add_model("model", 64 * GIB, **config)
    (fit,) = [one for one in findings(*target) if one["check"] == "fit"]
    assert (fit["figures"]["weight_bytes"], fit["figures"]["kv_bytes_per_token"]) == (weights * GIB, per_token)
    assert "estimate" in fit["message"]
    assert "█" in fit["evidence"]
