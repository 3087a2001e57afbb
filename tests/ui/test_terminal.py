"""The product in a real terminal, and installed outside the checkout."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pexpect
import pytest

from support.cli import COMMAND, pdwizard
from support.paths import ROOT
from support.system import eventually, is_alive, need

PIP_HOME = {"HOME": os.environ["HOME"]}  # Read before the tests replace it: pip's settings are there.


@pytest.fixture
def tmux(tmp_path):
    def run(*words):
        return subprocess.run(
            [need("tmux"), "-u", "-S", tmp_path / "tmux", *words], capture_output=True, text=True
        ).stdout

    yield run
    run("kill-server")


def demo_servers(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            found += [process.name] if f"{folder}/pdwizard-demo-" in os.readlink(process / "cwd") else []
        except OSError:
            continue
    return list(filter(is_alive, found))


@pytest.mark.parametrize("source", [pytest.param("wheel", marks=pytest.mark.slow), "git"])
def test_an_installed_copy_runs_the_demo_to_ready(source, tmp_path, tmux):
    def sh(*words, **options):
        subprocess.run(words, check=True, env=os.environ | PIP_HOME, stdout=subprocess.DEVNULL, **options)

    copy = tmp_path / "copy"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "screenshots"))
    if source == "wheel":
        sh(sys.executable, "-m", "build", "--outdir", tmp_path, copy)  # By way of the sdist.
        package = next(tmp_path.glob("*.whl"))
        sources = [*copy.glob("tui/**/*.*"), *copy.glob("presets/**/*.*")]  # The styles, shell and locale too.
        wanted = {str(path.relative_to(copy)).removeprefix("tui/pdwizard/") for path in sources}
        assert wanted <= {name.removeprefix("pdwizard/") for name in zipfile.ZipFile(package).namelist()}
    else:
        for words in (
            ["init", "-q"],
            ["add", "."],
            ["-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "."],
        ):
            sh(need("git"), *words, cwd=copy)
        package = f"git+file://{copy}"
    sh(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    install = [sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python", "install", "--no-compile"]
    if source == "wheel":
        sh(*install, package)
    else:  # The wheel shows that the dependencies are complete, so this copy borrows ours.
        sh(*install, "--no-deps", package)
        (site,) = tmp_path.glob("venv/lib/*/site-packages")
        (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(copy)

    command = shlex.join(["env", "PYTHONPATH=", f"TMPDIR={tmp_path}", f"{tmp_path}/venv/bin/pdwizard", "demo"])
    tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", "/", command)
    for text in ("What kind", "Type to search", "needs 2 hosts", "Enter goes on", "--model-path", "Deploy?"):
        eventually(lambda text=text: text in tmux("capture-pane", "-p"))
        tmux("send-keys", "Enter")
    eventually(lambda: "Paris" in tmux("capture-pane", "-p"), seconds=60)
    assert "simulated" in tmux("capture-pane", "-p")
    assert demo_servers(tmp_path)
    # One copy quits; the other has its terminal closed.
    tmux("send-keys", "C-q") if source == "wheel" else tmux("kill-server")
    eventually(lambda: not demo_servers(tmp_path) and not list(tmp_path.glob("pdwizard-demo-*")))


def converse(*exchanges):
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    terminal = pexpect.spawn(
        COMMAND[0], [*COMMAND[1:], "demo", "--plain"], encoding="utf-8", dimensions=(50, 200), env=env
    )
    for question, answer in exchanges:
        terminal.expect_exact(question)
        terminal.send(answer)
    terminal.expect(pexpect.EOF)
    return terminal.wait()


DOWN = "\x1b[B"
SITE = [
    (label, "\r")
    for label in (
        "needed)",
        "FABRIC_ADDRESS",
        "Model path",
        "Interpreter",
        "NIC",
        "Container",
        "Image",
        "API key from",
        "SSH port",
        "Name",
    )
]
SITE[2:2] = [("Scan them", "y\r"), ("MiB", "")]


def test_plain_asks_the_same_and_reaches_ready():
    code = converse(
        ("Hardware", "\r"),
        ("Model", "\r"),
        ("prefill instances", "none\r"),
        ("Write a whole number", "\r"),
        *((label, "\r") for label in ("prefill nodes", "decode instances", "decode nodes")),
        *SITE,
        ("short-prefill", "\r"),
        ("passed", ""),
        ("Save and quit", DOWN + "\r"),
        ("NAME=VALUE", "decode.watchdog-timeout=64\r"),
        ("--watchdog-timeout 64", ""),
        ("Save and quit", "\r"),
        ("pdwizard up /", ""),
        ("Answer: Paris", ""),
        ("ends the demo", "\r"),
    )
    assert code == 0


def test_plain_blocks_on_a_failed_check_and_ctrl_c_leaves():
    code = converse(
        ("Hardware", DOWN + "\r"),
        ("Model", "\r"),
        ("server instances", "\r"),
        ("server nodes", "\r"),
        *SITE,
        ("tuning", "\r"),
        ("2 failed", ""),
        ("Run them?", "\r"),
        ("Save and quit", "\r"),
        ("Run them?", "\r"),
        ("Deploy anyway?", "\r"),
        ("Save and quit", "\x03"),
    )
    assert code == 130


def test_the_wizard_does_not_wait_without_a_terminal():
    for words in ([], ["--plain"], ["demo"]):
        ran = pdwizard(*words)
        assert ran.code == 2
        assert "needs a terminal" in ran.err


def test_headless_commands_do_not_load_the_tui():
    code = (
        "import sys, pdwizard.cli.deploy, pdwizard.cli.running\n"
        "pdwizard.cli.main(['plan', 'qwen3-vl-2b-mtt'])\n"
        "sys.exit(bool({'textual', 'questionary'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code], stdout=subprocess.DEVNULL).returncode == 0


def first_screen(**env):
    plain = {name: value for name, value in os.environ.items() if name != "COLORTERM"}
    terminal = pexpect.spawn(COMMAND[0], COMMAND[1:], encoding="utf-8", env=plain | env)
    try:
        terminal.expect_exact("quit")
        return [codes.split(";") for codes in re.findall(r"\x1b\[([\d;]+)m", terminal.before)]
    finally:
        terminal.close(force=True)


def test_no_color_sends_no_colour_and_reverses_the_cursor():
    codes = {code for style in first_screen(TERM="xterm-256color", NO_COLOR="1") for code in style}
    assert "7" in codes
    assert codes <= {"0", "1", "2", "4", "7", "39", "49"}


def test_sixteen_colours_never_put_a_colour_on_itself():
    styles = first_screen(TERM="xterm")
    assert not any("38" in style or "48" in style for style in styles)
    assert not any({str(30 + n), str(40 + n)} <= set(style) for style in styles for n in range(8))


def test_the_first_frame_loads_neither_the_catalog_nor_ssh():
    code = (
        "import sys, pdwizard.cli.interactive, pdwizard.ui.app\n"
        "sys.exit(', '.join({'pydantic', 'paramiko', 'questionary'} & sys.modules.keys()) or None)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_broken_preset_ends_the_wizard_with_its_place(home):
    (folder := home / ".config/pdwizard/presets/models").mkdir(parents=True)
    (folder / "mine.yaml").write_text("format: 1\nmodle: x\n")
    env = os.environ | {"TERM": "xterm"}
    shown, code = pexpect.run(shlex.join(COMMAND), encoding="utf-8", env=env, withexitstatus=True)
    assert (code, "mine.yaml:2: modle: unknown key" in shown, "Traceback" in shown) == (2, True, False)
