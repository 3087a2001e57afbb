"""The flag reference."""

import json
import re
from importlib import resources

import pytest
import yaml

from pdwizard.engines import reference
from pdwizard.reports.flags import summary
from support.cli import pdwizard
from support.corpus import SHARED, needs_corpus


def look_up(*words):
    ran = pdwizard("flags", "--json", *words)
    assert ran.code == 0, ran.err
    return ran.json


def by_spelling(program):
    return {name: flag for flag in program.flags for name in flag.spellings}


@pytest.mark.parametrize(
    ("engine", "word", "name"),
    [
        ("SGLang", "Tensor_Parallel_Size", "tp-size"),
        ("sglang", "model", "model-path"),
        ("vllm", "tp", "tensor-parallel-size"),
        ("vllm", "no-enable-prefix-caching", "enable-prefix-caching"),
        ("llamacpp", "gpu-layers", "n-gpu-layers"),
        ("llama-cpp", "c", "ctx-size"),
        ("llama.cpp", "C", "cpu-mask"),
        ("mindie", "port", "ServerConfig.port"),
        ("mindie", "ModelConfig[0].worldSize", "BackendConfig.ModelDeployConfig.ModelConfig.worldSize"),
    ],
)
def test_the_flag_that_is_named_comes_first(engine, word, name):
    assert look_up(engine, word)[0]["name"] == name


def test_names_rank_above_descriptions():
    found = [flag["name"] for flag in look_up("sglang", "port")]
    assert found.index("port") < found.index("nccl-port") < found.index("dist-init-addr")


def test_a_removed_flag_says_when_and_what_replaces_it():
    flag = look_up("sglang", "enable-dp-attention")[0]
    assert (flag["removed"], flag["versions"][-1], flag["type"]) == ("1.0.1", "0.5.14", "switch")
    shown = pdwizard("flags", "sglang", "enable-dp-attention").out
    assert "removed by 1.0.1" in shown and "--attn-dp-size" in shown


def test_mistakes_get_a_suggestion():
    ran = pdwizard("flags", "slang")
    assert ran.code == 2 and "Did you mean sglang?" in ran.err
    ran = pdwizard("flags", "sglang", "mem-fracton-static", "--json")
    assert (ran.code, ran.json) == (0, []) and "--mem-fraction-static" in ran.err
    ran = pdwizard("flags", "llama.cpp", "conn-idle")
    assert (ran.code, ran.out) == (0, "") and "pdwizard flags llama-box" in ran.err


@pytest.mark.parametrize("engine", reference.ENGINES)
def test_every_flag_is_described_and_fits(engine):
    listed = look_up(engine)
    assert [flag["name"] for flag in listed if not 0 < len(flag["description"]) <= 90] == []
    written = yaml.safe_load(resources.files(reference).joinpath(f"{engine}.yaml").read_text())
    assert written == {flag["name"]: flag["description"] for flag in listed}
    assert [line for line in pdwizard("flags", engine).out.splitlines() if len(line) > 80 and " " in line] == []
    assert all(summary(entry).count("\n") == 1 for entry in reference.entries(engine))


def test_each_version_keeps_its_own_flags():
    old, new = (by_spelling(reference.accepted_by("vllm", version)) for version in ("0.7.3", "0.32.0"))
    assert (old["max-model-len"].type, new["max-model-len"].type) == ("int", "str")
    assert "-O" in old["compilation-config"].aliases and "swap-space" not in new
    assert not reference.names("an engine with no reference")


@needs_corpus
def test_every_row_of_the_vendor_tables_can_be_looked_up():
    text = next(SHARED.glob("guides/003_*.txt")).read_text()
    tables = re.split(r"^(?:vLLM|SGLang|llama\.cpp|MindIE)$", text, flags=re.MULTILINE)[1:]
    for engine, table in zip(("vllm", "sglang", "llama-box", "mindie"), tables, strict=True):
        rows = re.findall(r"^([A-Za-z][\w.-]*)`? [a-z_]+ ", table, re.MULTILINE | re.ASCII)
        assert len(rows) > 70 and [row for row in rows if not reference.find(engine, row)] == []
        assert look_up(engine, rows[-1])


@needs_corpus
def test_the_types_are_the_corrected_ones():
    sections = (SHARED / "notes" / "FLAGS.md").read_text().split("\n### ")[1:]
    sources = ("vllm", "0.7.3"), ("sglang", "0.4.4.post1"), ("llama-box", "0.0.139")
    for (engine, version), section in zip(sources, sections, strict=True):
        flags = by_spelling(reference.accepted_by(engine, version))
        for kind, listed in re.findall(r"really \*\*(.+?)\*\* \(.+?\): (.+)", section):
            for name in re.split(r", |\. By .*? also ", listed.rstrip(".")):
                flag = flags[name.replace("_", "-")]
                shown = flag.usual_type or flag.type
                assert shown != "switch" if kind == "takes a value" else shown == kind, name


@needs_corpus
@pytest.mark.parametrize("dump", sorted(SHARED.glob("field/engine-flags/*.json")), ids=lambda path: path.stem)
def test_the_reference_agrees_with_parsers_dumped_separately(dump):
    flags = by_spelling(reference.accepted_by(*dump.stem.split("-")))
    real = {name.removeprefix("--"): one for one in json.loads(dump.read_text()) for name in one["flags"]}
    assert flags.keys() == real.keys()
    for name, flag in flags.items():
        assert (flag.type == "switch") == (real[name]["nargs"] == 0), name
        assert not flag.choices or set(flag.choices) == set(map(str, real[name]["choices"])) - {"None"}, name
        assert flag.type not in ("int", "float") or real[name].get("type", flag.type) == flag.type, name
