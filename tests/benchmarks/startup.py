"""From the command to its first frame, beside an empty Textual app; and `--help`, beside importing Textual."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pexpect

PDWIZARD = str(Path(sys.executable).with_name("pdwizard"))
EMPTY = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("first frame")

Empty().run()
"""
ROUNDS = 11


def on_screen(words, *texts):
    """Seconds until the last text shows. Enter is pressed at each one before it."""
    start = time.monotonic()
    child = pexpect.spawn(words[0], words[1:], dimensions=(24, 80), timeout=60, maxread=1 << 16)
    child.delaybeforesend = child.delayafterread = None
    try:
        for text in texts:
            child.expect_exact(text.encode())
            seconds = time.monotonic() - start
            child.send("\r")
        return seconds
    finally:
        child.close(force=True)


def to_end(*words):
    start = time.monotonic()
    subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - start


def compare(cases):
    """The first is the baseline. They take turns, and a round that fills the caches is left out."""
    rounds = [[case() for case in cases.values()] for _round in range(ROUNDS + 1)][1:]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    for name, median in zip(cases, medians, strict=True):
        print(f"{name:44}{median:6.3f} s{median / medians[0]:7.2f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        for name in [name for name in os.environ if name.startswith(("XDG_", "LC_", "LANG", "PYTHONDONT"))]:
            del os.environ[name]
        os.environ.update(HOME=home, TERM="xterm-256color", LANG="C.UTF-8")
        compare(
            {
                "An empty Textual app": lambda: on_screen([sys.executable, "-c", EMPTY], "first frame"),
                "The hardware choices": lambda: on_screen([PDWIZARD], "Huawei Ascend 910C"),
                "The same in Chinese": lambda: on_screen([PDWIZARD, "--lang", "zh"], "华为昇腾 910C"),
                "The models, with Enter pressed at once": lambda: on_screen([PDWIZARD], "Ascend 910C", "MiniMax-M3"),
            }
        )
        compare(
            {
                "import textual": lambda: to_end(sys.executable, "-c", "import textual"),
                "import textual.app": lambda: to_end(sys.executable, "-c", "import textual.app"),
                "pdwizard --help": lambda: to_end(PDWIZARD, "--help"),
            }
        )
