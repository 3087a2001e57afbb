"""The wizard's first screen, in a real terminal."""

import os
import re
import shlex
import subprocess
import sys

import pexpect

from support.cli import COMMAND
from support.system import eventually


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
    assert any(str(30 + n) in style for style in styles for n in range(8))
    assert not any("38" in style or "48" in style for style in styles)
    assert not any({str(30 + n), str(40 + n)} <= set(style) for style in styles for n in range(8))


def test_the_wizard_ends_with_its_terminal_even_if_no_signal_tells_it():
    terminal = pexpect.spawn(COMMAND[0], COMMAND[1:], env=os.environ | {"TERM": "xterm"}, ignore_sighup=True)
    try:
        terminal.expect_exact("quit")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), terminal.child_fd)  # Closes the terminal, where `close` would also send signals.
        eventually(lambda: not terminal.isalive())
        assert terminal.exitstatus == 129
    finally:
        terminal.close(force=True)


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
