"""The flag reference, and the readers of what an installed engine accepts."""

import json
import re
import subprocess
import sys
from importlib import resources

import pytest
import yaml
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from pdwizard.engines import reference
from pdwizard.parsers.usage import accepted
from pdwizard.reports.flags import summary
from support.cli import pdwizard
from support.system import SHARED

corpus = pytest.mark.skipif(not SHARED.exists(), reason="needs the field corpora")
ENGINE = """
import argparse
class DeprecatedAction(argparse.Action):
    def __call__(self, parser, namespace, values, option_string=None):
        parser.error(self.help) if self.help else print("ignored")
def readable_int(text):
    return int(text.replace("k", "000"))
class ServerArgs:
    def add_cli_args(parser):
        print("{noise}")
        parser.add_argument("--size", "--sz", "-s", type=int, default=1)
        parser.add_argument("--length", type=readable_int)
        parser.add_argument("--mode", choices=["a", "b"])
        parser.add_argument("--level", type=str.lower, choices=["low", "high"])
        parser.add_argument("--sizes", type=int, nargs="*")
        parser.add_argument("--cache", action=argparse.BooleanOptionalAction)
        parser.add_argument("--api-key", default="from-the-environment")
        parser.add_argument("--idle", action=DeprecatedAction, nargs=0)
        parser.add_argument("--gone", action=DeprecatedAction, nargs=0, help="use --size")
"""
HELP = """\
-h,    --help, --usage                  this text
-c,    --ctx-size N                     how long (default: 512, 0 = all)
-ngl,  --gpu-layers, --n-gpu-layers N   how many
--port PORT                             where; see also
                                        --host, which is not a flag here
-k,    --keep, -nk, --no-keep           whether
--shape {round,flat}                    which
--fast [on|off|auto]                    when
--old N                                 the argument has been removed. use --port
         --image-skip-count SKIP  Fills the column
"""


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


def test_a_parser_is_reported_no_stricter_than_it_is(tmp_path):
    (tmp_path / "sglang" / "srt").mkdir(parents=True)
    for file, text in {"__init__.py": "", "srt/__init__.py": "", "srt/server_args.py": ENGINE}.items():
        (tmp_path / "sglang" / file).write_text(text)
    source = resources.files("pdwizard.render").joinpath("shell/options.py").read_text()
    argv = [sys.executable, "-B", "-c", source, "sglang.launch_server"]
    program = accepted(subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True, check=True).stdout + "bye")
    flags = by_spelling(program)
    assert program.abbreviates and flags["-s"].spellings == ("size", "sz", "-s") and flags["size"].default == "1"
    types = {"size": "int", "length": "str", "mode": "choice", "level": "str", "sizes": "list", "cache": "switch"}
    assert {name: flags[name].type for name in types} == types
    assert (flags["mode"].choices, flags["level"].choices, flags["length"].usual_type) == (("a", "b"), (), "int")
    assert flags["cache"].opposites == ("no-cache",) and flags["sizes"].optional_value
    assert (flags["idle"].deprecated, flags["idle"].refusal, flags["gone"].refusal) == (True, "", "use --size")
    assert flags["api-key"].default is None


def test_llama_help_is_read():
    flags = by_spelling(accepted("starting\n" + HELP))
    assert (flags["-c"].type, flags["-c"].usual_type, flags["-c"].default) == ("str", "int", "512")
    assert flags["keep"].opposites == ("-nk", "no-keep") and "host" not in flags
    assert (flags["shape"].choices, flags["fast"].choices) == (("round", "flat"), ())
    assert "use --port" in flags["old"].refusal and flags["image-skip-count"].type == "str"


@pytest.mark.parametrize("text", ["", HELP[:90], '{"abbreviates": true, "flags": [{"name": "a", "type": "?"}]}'])
def test_anything_else_is_not_a_list_of_flags(text):
    assert accepted(text) is None


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.text() | st.sampled_from([*re.split("( +)", HELP), HELP, '{"abbreviates":', '"flags":[', "\ud800"])))
def test_no_output_makes_the_reader_raise(pieces):
    accepted("".join(pieces))


@corpus
def test_every_row_of_the_vendor_tables_can_be_looked_up():
    text = next(SHARED.glob("guides/003_*.txt")).read_text()
    tables = re.split(r"^(?:vLLM|SGLang|llama\.cpp|MindIE)$", text, flags=re.MULTILINE)[1:]
    for engine, table in zip(("vllm", "sglang", "llama-box", "mindie"), tables, strict=True):
        rows = re.findall(r"^([A-Za-z][\w.-]*)`? [a-z_]+ ", table, re.MULTILINE | re.ASCII)
        assert len(rows) > 70 and [row for row in rows if not reference.find(engine, row)] == []
        assert look_up(engine, rows[-1])


@corpus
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


@corpus
@pytest.mark.parametrize("dump", sorted(SHARED.glob("field/engine-flags/*.json")), ids=lambda path: path.stem)
def test_the_reference_agrees_with_parsers_dumped_separately(dump):
    flags = by_spelling(reference.accepted_by(*dump.stem.split("-")))
    real = {name.removeprefix("--"): one for one in json.loads(dump.read_text()) for name in one["flags"]}
    assert flags.keys() == real.keys()
    for name, flag in flags.items():
        assert (flag.type == "switch") == (real[name]["nargs"] == 0), name
        assert not flag.choices or set(flag.choices) == set(map(str, real[name]["choices"])) - {"None"}, name
        assert flag.type not in ("int", "float") or real[name].get("type", flag.type) == flag.type, name
