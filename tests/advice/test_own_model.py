"""Weights of the operator's own: what is offered for them, headless, in the wizard and in the prompts."""

import json
import os

import pytest

from pdwizard.actions.workspace import Workspace
from pdwizard.demo import device_tables, equipment
from pdwizard.demo.host import VENV, PracticeHost
from pdwizard.store.deployments import load_deployment
from pdwizard.ui.app import WizardApp
from support import stories
from support.cli import flags_of, pdwizard, plan
from support.stories import drive, hidden, steady_wizard

GB = 10**9


def dense(kind, layers, hidden_size, intermediate, heads):
    sizes = {"num_hidden_layers": layers, "hidden_size": hidden_size, "intermediate_size": intermediate}
    return {"model_type": kind, "num_attention_heads": heads, "vocab_size": 151936, **sizes}


QWEN3_32B = dense("qwen3", 64, 5120, 25600, 64)
LLAMA_70B = dense("llama", 80, 8192, 28672, 64)


@pytest.fixture
def host(home, monkeypatch):
    """This machine, with eight 910B cards of 64 GiB and SGLang."""
    host = PracticeHost("127.0.8.1", home).create()
    equipment.as_910b(host)
    host.add_tool("npu-smi", device_tables.npu_smi(8))
    host.add_package("sglang", "0.5.12", "sglang")
    for name, value in host.env.items():
        monkeypatch.setenv(name, value)
    return host


def offers(*words, code=0):
    ran = pdwizard("suggest", *words, "--json")
    assert ran.code == code, ran.out + ran.err
    return ran.json


def derived(found, engine="sglang"):
    (offer,) = (one for one in found["offers"] if one["derived"] and one["engine"] == engine)
    return offer


def test_a_model_with_no_preset_gets_the_smallest_split_that_passes_the_checks(host, tmp_path):
    host.add_model("tuned [b]模型", 141 * GB, "BF16", **LLAMA_70B)
    before = sorted(host.home.rglob("*"))
    ran = pdwizard("suggest", "~/tuned [b]模型/", "-o", file := tmp_path / "own.yaml")
    assert ran.code == 0
    assert "No preset for Huawei Ascend 910B is near" in ran.out
    assert sorted(host.home.rglob("*")) == before
    flags = flags_of(plan(file)["processes"][0]["argv"])
    assert flags.items() >= {"tp-size": ["4"], "device": ["npu"], "attention-backend": ["ascend"]}.items()
    assert not {"quantization", "trust-remote-code"} & flags.keys()
    assert "not a vendor recipe" in pdwizard("plan", file).out

    def fit(*words):
        found = pdwizard("check", file, "--source", "~/" + equipment.SET_ENV, "--json", *words).json["findings"]
        return [one["status"] for one in found if one["check"] == "fit"]

    assert (fit(), fit("--set", "tp-size=2")) == (["pass"], ["fail"])


def test_the_preset_of_the_same_model_comes_first_and_derived_flags_are_the_presets_own(host):
    host.add_package("vllm", "0.23.0", "vllm")
    host.add_package("mindie-llm", "3.0.0", "mindie_llm")
    host.add_model("mine", 40 * GB, "I8", **QWEN3_32B)
    host.write("mine/quant_model_description.json", json.dumps({"a.weight": "FLOAT", "b.weight": "W8A8_DYNAMIC"}))
    found = offers("~/mine")
    first = found["offers"][0]
    assert (first["model"], first["derived"], first["differences"]) == ("Qwen3-32B", False, [])
    assert first["reasons"] == ["the same architecture (qwen3)", "the same size", "the same precision (W8A8)"]
    assert first["deployment"]["model_path"] == "~/mine"
    presets = [recipe.preset for recipe in Workspace().catalog.recipes.values()]
    for engine, quantization in (("sglang", "modelslim"), ("vllm", "ascend"), ("mindie", None)):
        flags = derived(found, engine)["deployment"]["preset"]["flags"]
        assert flags.get("quantization") == quantization
        assert flags.keys() <= {name for one in presets if one.engine == engine for name in one.flags}


def test_a_near_preset_says_what_differs_and_drops_a_quantization_that_would_not_load(host, home):
    preset = "format: 1\nid: mine\nmodel: Qwen3-14B\nsummary: W4A4\nhardware: 910b\nengine: sglang\nengine_version: 1\n"
    rest = "source: me\nmodel_path: /m\nflags: {tp-size: 2, quantization: modelslim}\nroles: {server: {}}\n"
    host.write(".config/pdwizard/presets/models/mine.yaml", preset + rest)
    host.add_model("mine", 40 * GB, "BF16", **dense("qwen3", 40, 5120, 25600, 64))
    found = offers("~/mine")
    assert found["offers"][0]["derived"]
    (near,) = (one for one in found["offers"] if one["id"] == "mine")
    assert near["differences"] == [
        "it is for 14B parameters, and yours has about 21B",
        "it is for W4A4 weights, and yours are BF16",
        "its quantization flag is removed",
    ]
    assert near["deployment"]["flags"] == {"quantization": None}


@pytest.mark.parametrize("kind", ["llama", "qwen3_next_generation"])
def test_a_folders_name_does_not_make_another_family_near(host, kind):
    host.add_model("Qwen3-32B-W8A8", 33 * GB, "I8", **QWEN3_32B | {"model_type": kind})
    assert [one["derived"] for one in offers("~/Qwen3-32B-W8A8")["offers"]] == [True]


@pytest.mark.parametrize(
    ("size", "stored", "config", "said"),
    [
        (700, "BF16", LLAMA_70B, "it needs 2 hosts"),
        (300, "BF16", LLAMA_70B | {"num_attention_heads": 28, "num_key_value_heads": 4}, "no split that divides"),
        (70, "F8_E4M3", LLAMA_70B, "910B2C does not run FP8"),
    ],
)
def test_it_says_plainly_when_nothing_fits_and_saves_nothing(host, tmp_path, size, stored, config, said):
    host.add_model("big", size * GB, stored, **config)
    ran = pdwizard("suggest", "~/big", "-o", tmp_path / "own.yaml")
    assert (ran.code, "Nothing fits" in ran.out, said in ran.out) == (1, True, True), ran.out
    assert not (tmp_path / "own.yaml").exists()


def test_a_gguf_file_goes_to_the_llama_server_that_the_host_has(host, monkeypatch):
    monkeypatch.setenv("PATH", f"{host.home / VENV}/bin:/usr/bin:/bin")
    host.write("tiny.gguf", "GGUF" + "\0" * 60)
    assert "found none of llama.cpp" in offers("~/tiny.gguf", code=1)["notes"][0]
    host.add_tool("llama-server", "")
    found = offers("~/tiny.gguf")
    assert [one["engine"] for one in found["offers"] if one["fits"]] == ["llama.cpp"] * 2


def test_what_cannot_be_read_is_named_with_a_fix(host):
    host.add_model("cut", GB, "BF16", **LLAMA_70B)
    os.truncate(host.home / "cut/model.safetensors", 1000)
    host.write("bad/config.json", "{")
    host.write("text.gguf", "version https://git-lfs")
    for path, said in {
        "~/$(touch ran)": "cannot read the folder",
        f"~/{VENV}": "has no config.json",
        "~/cut": "cut short",
        "~/bad": "is not valid",
        "~/text.gguf": "is not a GGUF file",
    }.items():
        ran = pdwizard("suggest", path)
        assert (ran.code, said in ran.err, "local: " in ran.err, "Fix: " in ran.err) == (2, True, True, True), ran.err
    assert "PATH: 'weights' is not a path" in pdwizard("suggest", "weights", "--hosts", "local").err


def test_the_wizard_takes_a_large_model_over_two_nodes_and_opens_it_again(home):
    with steady_wizard(home) as app:
        cluster = app.session.workspace
        for host in cluster.hosts["mtt"][1:]:
            host.add_model("big", 810 * GB, "BF16", **dense("llama", 126, 16384, 53248, 128))
        drive(
            app,
            *(*stories.MODEL, "ctrl+o", "type:~/bi", "enter", "see:cannot read the folder", "type:g", "enter"),
            *("see:Left out 127.0.9.1", "see:TP 16 on 2 hosts", "see:not a vendor recipe", "enter"),
            *("see:127.0.9.2, 127.0.9.3", "see:~/big", "enter", "see:Enter goes on", "enter", "see:server-rank1"),
            *("see:not a vendor recipe", "s", "see:pdwizard up"),
        )
        opened = load_deployment(home / "big-sglang-derived.yaml")[0]
        again = WizardApp(cluster, opened=opened)
        drive(again, "see:needs 2 hosts", "escape", "see:Not in the catalog", hidden("Near"), "enter", "see:~/big")
        assert again.session.deployment == opened
        assert cluster.plan(opened).processes == cluster.plan(app.session.deployment).processes
