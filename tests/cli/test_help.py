"""Help, usage errors and the choice of language."""

import gettext
import os
import re
import shlex
import subprocess
import sys

import pexpect
import pytest
from rich.cells import cell_len

from pdwizard import __version__
from pdwizard.base import i18n
from pdwizard.cli import examples, parse, parser
from pdwizard.store.catalog import shipped_catalog
from support.cli import COMMAND, pdwizard

EXAMPLES = {"": examples.WIZARD} | examples.BY_COMMAND


class Chinese(gettext.NullTranslations):
    """Stands in for the catalog: each word becomes two wide characters, with no space to break at."""

    def gettext(self, text):
        return re.sub(r"(%\(\w+\)\w|%\w|\{[^}]*\})|[A-Za-z]+ ?", lambda found: found[1] or "汉字", text)


@pytest.fixture(autouse=True)
def _english_at_80_columns(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")
    yield
    i18n.choose("en")


@pytest.fixture
def stand_in(monkeypatch):
    """A parser keeps the texts that it was built with, so none may pass between this catalog and the real one."""
    monkeypatch.setattr(gettext, "GNUTranslations", lambda _file: Chinese())
    parser._parser_in.cache_clear()
    yield
    parser._parser_in.cache_clear()


def test_version():
    assert pdwizard("--version").out == f"pdwizard {__version__}\n"


@pytest.mark.parametrize("command", EXAMPLES)
def test_each_help_ends_with_examples_that_parse(command):
    assert pdwizard(*command.split(), "--help").out.endswith("".join(f"  {line}\n" for line in EXAMPLES[command]))
    for line in EXAMPLES[command]:
        words = shlex.split(re.search(r"pdwizard([^|>)]*)", line)[1])
        assert not command or words[0] == command
        if "--help" not in words:
            handler = parse(words).command.partition(".")[2].rstrip("_")
            assert handler == next((word for word in words if word in examples.BY_COMMAND), "wizard")


def test_the_examples_name_real_presets():
    named = {
        getattr(parse(line.split()[1:]), "target", "")
        for name in ("plan", "export", "check", "up")
        for line in EXAMPLES[name]
    }
    presets = {target for target in named if target and not target.endswith(".yaml")} - {"minimax"}  # A deployment.
    assert presets <= shipped_catalog().recipes.keys()


@pytest.mark.parametrize("language", ["en", "zh", "stand_in"])
def test_help_fits_80_columns_and_lines_up(language, request):
    if language == "stand_in":
        request.getfixturevalue(language)
    for command in EXAMPLES:
        text = pdwizard(*command.split(), "--help", "--lang", "en" if language == "en" else "zh").out
        assert max(map(cell_len, text.splitlines())) <= 80, text
        first, *rest = text.partition("\n\n")[0].splitlines()
        assert {len(line) - len(line.lstrip()) for line in rest} <= {cell_len(first.partition("[")[0])}, text


@pytest.mark.parametrize(
    "words",
    [
        "--lang zh status",
        "status --lang zh",
        "status --lang=zh_CN",
        "--lang zh flags vllm --tp",
        "flags vllm --lang zh",
    ],
)
def test_lang_goes_before_or_after_the_command(words):
    assert getattr(parse(words.split()), "words", []) == ["tp"] * ("--tp" in words)
    assert i18n.language() == "zh"


def test_the_locale_decides_unless_lang_is_given(monkeypatch, stand_in):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert pdwizard("--help").out.startswith("汉字")
    assert pdwizard("--help", "--lang", "en").out.startswith("usage")
    assert parse(["logs", "--", "--lang", "en"]).logs == ["--lang", "en"]


def test_a_wrong_lang_is_bad_input():
    for words, said in ((["--lang", "fr"], "Use one of: en, zh."), (["status", "--lang"], "expected one argument")):
        ran = pdwizard(*words)
        assert ran.code == 2
        assert said in ran.err


@pytest.mark.parametrize(
    "words",
    [
        "up",
        "upp",
        "status --x",
        "up x --hosts",
        "scan --hosts x --hostfile y",
        "status --json=x",
        "bench x --seconds 0",
    ],
)
def test_usage_errors_are_translated(words, stand_in):
    ran = pdwizard(*words.split(), "--lang", "zh")
    assert ran.code == 2
    assert not re.search("usage|error|argument|choice|expected|allowed|number", ran.err), ran.err


def test_help_loads_no_library():
    code = (
        "import atexit, sys; before = set(sys.modules)\n"
        "atexit.register(lambda: print(*sys.modules.keys() - before, file=sys.stderr))\n"
        "import pdwizard.__main__"
    )
    loaded = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True).stderr.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"pdwizard"}
    assert "importlib.metadata" not in loaded


@pytest.mark.parametrize("words", ["--help", "upp", "plan qwen3-vl-2b-mtt"])
def test_no_color_holds_in_a_terminal(words):
    env = os.environ | {"NO_COLOR": "1", "TERM": "xterm-256color"}
    shown = pexpect.run(shlex.join([*COMMAND, *words.split()]), env=env)
    assert shown
    assert b"\x1b" not in shown
