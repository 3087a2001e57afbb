"""Keystroke stories through the real wizard on a practice cluster, shared by the tests and the screenshots."""

import asyncio
import contextlib
import importlib
import pkgutil
import platform
import re
import time
from unittest import mock

from rich.cells import cell_len
from textual.events import Key, Paste
from textual.keys import _character_to_key, key_to_character
from textual.widgets import OptionList

import pdwizard
from pdwizard.actions.deploy.stop import stop
from pdwizard.base.xdg import cache_dir
from pdwizard.demo.cluster import PracticeCluster
from pdwizard.parsers import terminal
from pdwizard.ui.app import WizardApp
from support.practice import pids_of
from support.system import own_loopback


def _users_of(decode):
    """Every module is loaded now: one that was first imported under the mask would keep it for all later tests."""
    names = [found.name for found in pkgutil.walk_packages(pdwizard.__path__, "pdwizard.")]
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    return [module for module in modules if getattr(module, "decode", None) is decode]


@contextlib.contextmanager
def steady_wizard(home, pace=0.05):
    """What differs between runs and machines is masked in the hosts' output: the time, the folder, the Python."""
    decode = terminal.decode

    def masked(data):
        text = re.sub(re.escape(str(home)) + r"/host\d", "/home/ops", decode(data)).replace(
            platform.python_version(), "3.x"
        )
        return re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", "2026-01-01 12:00:00", text)

    cluster = PracticeCluster(home, "127.0.9", pace)
    cluster.cache = cache_dir()  # The engines' flags, which the tests share.
    app = WizardApp(cluster)
    app.animation_level = "none"
    with own_loopback(), contextlib.ExitStack() as patches:
        for module in _users_of(decode):
            patches.enter_context(mock.patch.object(module, "decode", masked))
        try:
            yield app
        finally:
            for name in cluster.runs.names():
                stop(cluster, cluster.runs.load(name), grace=2)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def see(pilot, text):
    deadline = time.monotonic() + 40
    while text not in screen_text(pilot.app):
        assert time.monotonic() < deadline, f"{text!r} never showed:\n{screen_text(pilot.app)}"
        await asyncio.sleep(0.1)  # Each look draws the whole screen.
    await pilot.pause()


async def send(pilot, *events):
    """In one burst, as a slow link would bring them. Waits until the app has taken them all, or has ended."""
    app = pilot.app
    for event in events:
        await app.on_event(event)
    taken = asyncio.ensure_future(app.typeahead.waiting.join())
    await asyncio.wait([taken, app.task], return_when=asyncio.FIRST_COMPLETED)
    taken.cancel()
    await pilot.pause()


async def press(pilot, *keys):
    await send(pilot, *(Key(key, key_to_character(key)) for key in keys))


async def pick(pilot, text):
    """Moves to the first line of a menu that holds the text, and presses Enter."""
    await see(pilot, text)
    menu = pilot.app.screen.query_one(OptionList)
    rows = [text in str(option.prompt) for option in menu.options].index(True) - menu.highlighted
    await press(pilot, *["down"] * rows, *["up"] * -rows, "enter")


async def click(pilot, text):
    """On the first place where the screen shows the text."""
    await see(pilot, text)
    y, line = next((y, line) for y, line in enumerate(screen_text(pilot.app).splitlines()) if text in line)
    await pilot.click(offset=(cell_len(line[: line.index(text)]), y))


async def play(pilot, *steps):
    """Keys, `rest` (until each host is asked again), or `see`, `pick`, `click`, `type` or `paste` with `:TEXT`."""
    for step in steps:
        verb, _colon, text = step.partition(":")
        if verb == "see":
            await see(pilot, text)
        elif verb == "pick":
            await pick(pilot, text)
        elif verb == "click":
            await click(pilot, text)
        elif verb == "paste":
            await send(pilot, Paste(text.replace("\n", "\r")))
        elif verb == "rest":
            await asyncio.sleep(1.5)
        elif verb == "type":
            await send(pilot, *(Key(_character_to_key(letter), letter) for letter in text))
        else:
            await press(pilot, *step.split())


def drive(app, *steps):
    """Steps as in `play`; a function among them is called with the app."""

    async def story():
        async with app.run_test(size=(80, 24), notifications=True) as pilot:
            for step in steps:
                step(app) if callable(step) else await play(pilot, step)

    asyncio.run(story())


def hidden(text):
    def check(app):
        assert text not in screen_text(app)

    return check


async def pose(pilot, steps):
    await play(pilot, *steps)
    for field in pilot.app.screen.query("Input"):
        field.cursor_blink = False
    await pilot.pause(0.3)


AGREE = ("right", "enter")
"""A dialog that changes something starts on Cancel."""
HARDWARE = ("see:What kind of machines",)
MODEL = (*HARDWARE, "enter", "see:Type to search")
HOSTS = (*MODEL, "enter", "see:needs 2 hosts")
CHECK = (*HOSTS, "enter", "see:Enter goes on")
PREVIEW = (*CHECK, "enter", "see:--model-path")
CONFIRM = (*PREVIEW, "enter", "see:Deploy?")
LAUNCHED = ("see:curl http", "see:a actions")
"""The answer shows a moment before the launch has ended, and the dashboard takes every key."""
READY = (*CONFIRM, "enter", *LAUNCHED)
SERVING = (
    *READY,
    "see:is fired up",
    "see:card load",
    "rest",
)
BLOCKED = (*HARDWARE, "down", "enter", "see:GLM-5", "enter", "see:needs 1 host", "enter", "see:is blocked")
OVERRIDDEN = (*BLOCKED, "o", "right", "enter", "see:--model-path")
SCRIPT = """export MUSA_VISIBLE_DEVICES=0,1
pkill -f sglang
python3 -m sglang.launch_server --model-path /models/Heron-8B --tp-size 2 \\
  --api-key sk-0123456789 --port 30100 \\
  # --log-level debug \\
  --mem-fraction-static 0.8
"""
IMPORTED = (*HARDWARE, f"paste:{SCRIPT}", "see:Use it")

STORIES = {
    "hardware": HARDWARE,
    "import": IMPORTED,
    "model": MODEL,
    "hosts": (*HOSTS, "see:✓ scanned", "rest"),
    "scan": (*HOSTS, "ctrl+r", "see:MTT S5000"),
    "check": CHECK,
    "check-passes": (*CHECK, "space", "see:driver"),
    "check-failed": BLOCKED,
    "check-fix": (*BLOCKED, "f", "see:Run these?"),
    "preview": PREVIEW,
    "preview-script": (*PREVIEW, "right", "right", "see:#!/usr/bin/env bash"),
    "preview-edit": (*PREVIEW, "down", "down", "e", "see:Enter applies"),
    "preview-add": (*PREVIEW, "a", "type:schedule", "down", "see:schedule-policy"),
    "confirm": CONFIRM,
    "dashboard": SERVING,
    "dashboard-list": (*SERVING, "l", "see:load 0%"),
    "dashboard-help": (*SERVING, "question_mark", "see:Ctrl-Q"),
    "dashboard-actions": (*SERVING, "a", "see:Save a support bundle"),
    "dashboard-palette": (*SERVING, "ctrl+p", "type:rest", "see:Restart the chosen"),
    "dashboard-search": (*SERVING, "h", "2", "f", "slash", "type:weight", "enter", "enter", "see:no more"),
    "dashboard-failed": (*OVERRIDDEN, "enter", "see:Deploy?", "enter", "see:b preview", "see:ValueError"),
}
WAYS_BACK = {
    "import": (HARDWARE, "escape", "escape"),
    "dashboard-help": (SERVING, "escape"),
    "dashboard-actions": (SERVING, "escape"),
    "hosts": (HOSTS,),
    "scan": (HOSTS, "escape"),
    "check-passes": (CHECK, "space"),
    "dashboard-palette": (SERVING, "escape"),
    "check-fix": (BLOCKED, "escape"),
    "preview-script": (PREVIEW, "left", "left", "see:--model-path"),
    "preview-edit": (PREVIEW, "escape", "up", "up"),
    "preview-add": (PREVIEW, "escape"),
    "dashboard-list": (SERVING, "escape"),
}
"""Where a story leaves the others' path, and the steps back to there. One walk can then go on to the next story."""


def pids(app):
    return pids_of(app.session.workspace)
