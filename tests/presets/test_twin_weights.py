"""The twins' simulated weights: every preset has them, the files are sound, and the sizes are the published ones."""

import json
import re
import struct
from math import prod

import pytest

from pdwizard.store.catalog import shipped_catalog
from twins.weights import for_preset, write_weights
from twins.weights.catalog import checkpoints
from twins.weights.tensors import parts

PRESETS = {name: recipe.preset for name, recipe in shipped_catalog().recipes.items() if recipe.preset.hardware != "cpu"}
CHECKPOINTS = checkpoints()
BITS = {"BOOL": 8, "I8": 8, "F8_E4M3": 8, "F8_E8M0": 8, "BF16": 16, "F32": 32, "I32": 32, "I64": 64}


@pytest.fixture(scope="module")
def folder_of(tmp_path_factory):
    root = tmp_path_factory.mktemp("weights")

    def written(name):
        if not (root / name).exists():
            write_weights(root / name, name)
        return root / name

    return written


def read_header(path):
    """A shard's tensors, and the number of bytes that follow the header."""
    with path.open("rb") as file:
        (length,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(length))
    del header["__metadata__"]
    return header, path.stat().st_size - 8 - length


def read_tensors(folder):
    tensors = {}
    for path in folder.glob("*.safetensors"):
        header, _ = read_header(path)
        tensors.update(header)
    return tensors


def with_figure(figure):
    return [name for name, checkpoint in CHECKPOINTS.items() if figure in checkpoint.published]


def is_mtp(name, config):
    layer = re.match(r"model\.layers\.(\d+)\.", name)
    if layer:
        return int(layer[1]) >= config["num_hidden_layers"]
    return name.startswith("mtp.")


def test_every_accelerator_preset_has_one_model():
    listed = [preset for checkpoint in CHECKPOINTS.values() for preset in checkpoint.presets]
    assert sorted(listed) == sorted(PRESETS)


def test_a_preset_gets_its_own_model_in_its_own_precision():
    for name, preset in PRESETS.items():
        model, _ = for_preset(name)
        assert model.startswith(preset.model), name
        precision = preset.summary.split(",")[0]
        if precision == "BF16":
            assert not CHECKPOINTS[model].linears, name
        else:
            assert precision in model.upper(), name


def test_the_presets_that_ask_for_draft_weights_get_a_draft_that_suits_their_model():
    for name, preset in PRESETS.items():
        model, draft = for_preset(name)
        assert (draft is not None) == any("draft weights" in need for need in preset.requires), name
        if draft:
            config = CHECKPOINTS[model].config
            text = config.get("text_config", config)
            assert CHECKPOINTS[draft].config["hidden_size"] == text["hidden_size"], name
            assert CHECKPOINTS[draft].config["vocab_size"] == text["vocab_size"], name


def test_a_preset_without_weights_is_named():
    with pytest.raises(KeyError, match="no-such-preset"):
        for_preset("no-such-preset")


@pytest.mark.parametrize("name", with_figure("billion_parameters"))
def test_the_parameters_are_as_many_as_published(name):
    checkpoint = CHECKPOINTS[name]
    count = sum(prod(part.shape) for part in parts(checkpoint) if not is_mtp(part.name, checkpoint.config))
    assert count / 1e9 == pytest.approx(checkpoint.published["billion_parameters"], rel=0.02)


@pytest.mark.parametrize("name", with_figure("elements"))
def test_the_shards_hold_exactly_as_many_elements_as_published(name, folder_of):
    count = sum(prod(entry["shape"]) for entry in read_tensors(folder_of(name)).values())
    assert count == CHECKPOINTS[name].published["elements"]


@pytest.mark.parametrize("name", with_figure("gigabytes"))
def test_the_shards_are_as_large_as_published(name, folder_of):
    size = sum(path.stat().st_size for path in folder_of(name).glob("*.safetensors"))
    assert size / 1e9 == pytest.approx(CHECKPOINTS[name].published["gigabytes"], rel=0.005)


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_the_shards_are_sound_sparse_and_indexed(name, folder_of):
    shards = list(folder_of(name).glob("*.safetensors"))
    weight_map = {}
    for path in shards:
        header, data_size = read_header(path)
        position = 0
        for tensor, entry in header.items():
            size = prod(entry["shape"]) * BITS[entry["dtype"]] // 8
            assert entry["data_offsets"] == [position, position + size]
            assert tensor not in weight_map
            weight_map[tensor] = path.name
            position += size
        assert position == data_size
        assert path.stat().st_blocks * 512 < 2**20
    if len(shards) > 1:
        (index,) = folder_of(name).glob("*.safetensors.index.json")
        assert json.loads(index.read_text())["weight_map"] == weight_map


def test_a_modelslim_checkpoint_has_its_own_file_names_and_packs_four_bit_experts(folder_of):
    folder = folder_of("GLM-5-w4a8")
    assert (folder / "quant_model_weights.safetensors.index.json").exists()
    assert list(folder.glob("quant_model_weights-00001-of-00*.safetensors"))
    assert "quantization_config" not in json.loads((folder / "config.json").read_text())

    tensors = read_tensors(folder)
    description = json.loads((folder / "quant_model_description.json").read_text())
    assert description.keys() >= tensors.keys()
    experts = "model.layers.3.mlp.experts.up_proj.weight"
    assert description[experts] == "W4A8_DYNAMIC"
    assert tensors[experts]["dtype"] == "I8"
    assert tensors[experts]["shape"] == [256, 2048 // 2, 6144]
    assert description["model.layers.78.mlp.experts.up_proj.weight"] == "FLOAT"


def test_the_code_that_auto_map_names_is_in_the_folder(folder_of):
    names = {path.name for path in folder_of("Kimi-K2.6-w4a8").glob("*.py")}
    assert names >= {"configuration_kimi_k25.py", "configuration_deepseek.py"}
