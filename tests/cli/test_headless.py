"""The command line without a terminal."""

import subprocess
import sys

from support.cli import pdwizard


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
