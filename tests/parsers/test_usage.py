"""The readers of what an installed engine accepts."""

import re
import subprocess
import sys
from importlib import resources

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from pdwizard.parsers.usage import accepted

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


def by_spelling(program):
    return {name: flag for flag in program.flags for name in flag.spellings}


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
    text = "".join(pieces)
    program = accepted(text)
    if program is not None:
        assert program.flags
        assert all(flag.name in text for flag in program.flags)
