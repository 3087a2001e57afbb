"""Takes every story's screenshot in as few walks through the wizard as will do."""

import asyncio
import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

from pdwizard.base import i18n
from pdwizard.demo.cluster import practice_cluster
from pdwizard.ui.app import WizardApp
from support.snapshots import as_stored
from support.stories import STORIES, WAYS_BACK, play, pose, steady_wizard
from support.system import collect_less, own_loopback
from support.tour import TOUR

CUES = {
    "zh": {
        "What kind of machines": "用哪种机器",
        "Type to search": "进行搜索",
        "needs 2 hosts": "需要 2 台主机",
        "needs 1 host": "需要 1 台主机",
        "✓ scanned": "✓ 已扫描",
        "Enter goes on": "按 Enter 继续",
        "Enter copies": "开始复制",
        "Every host has": "都已齐全",
        "Enter starts": "开始测试",
        "is blocked": "已被阻断",
        "Run these?": "是否运行",
        "Enter applies": "Enter 应用",
        "Deploy?": "是否部署",
        "First token": "首 token",
        "● ready  ": "● 就绪  ",
        "Go ahead?": "是否继续",
        "loading weights": "加载权重",
        "card load": "卡负载",
        "Restart the chosen": "重启所选",
        "load 0%": "负载 0%",
        "no more": "没有更多",
        "b preview": "b 预览",
        "a actions": "a 操作",
        "o saves": "按 o 保存",
        "Use it": "采用",
        "Save a support bundle": "支持包",
    }
}
"""For each language but English, what to wait for in place of a `see:` step's text."""


@dataclass
class Walk:
    at: tuple = ()
    legs: list = field(default_factory=list)
    """Each is a story's name, the steps to its screen, and the steps back."""


def walks():
    """A story goes on from where a walk stands, if its steps lead through there. Otherwise it starts a new one."""
    found = []
    for name, steps in STORIES.items():
        walk = next((walk for walk in found if steps[: len(walk.at)] == walk.at), None)
        if walk is None:
            found.append(walk := Walk())
        fork, *back = WAYS_BACK.get(name, [steps])
        walk.legs.append((name, steps[len(walk.at) :], back))
        walk.at = fork
    return found


@dataclass
class Camera:
    expected: dict
    """By story. On a busy machine, a screen may need a while to become so."""
    patience: float = 30
    """Seconds, for all the stories together."""

    async def shoot(self, pilot, story):
        shot = pilot.app.export_screenshot(simplify=True)
        while story in self.expected and as_stored(shot) != self.expected[story] and self.patience > 0:
            start = time.monotonic()
            await pilot.pause(0.3)
            shot = pilot.app.export_screenshot(simplify=True)
            self.patience -= time.monotonic() - start
        return shot


async def _follow(app, walk, size, cues, camera):
    def translated(steps):
        return [f"see:{cues.get(step[4:], step[4:])}" if step.startswith("see:") else step for step in steps]

    shots = {}
    async with app.run_test(size=size, notifications=True) as pilot:
        for name, there, back in walk.legs:
            await pose(pilot, translated(there))
            await pilot.wait_for_scheduled_animations()
            await pilot.pause()
            shots[name] = await camera.shoot(pilot, name)
            await play(pilot, *translated(back))
            app.clear_notifications()  # It would go by itself, sooner or later.
    return shots


@contextlib.contextmanager
def _without_timing():
    """Leaves out the figures, the uptime, a paused log's count, and the lines of requests, whose order varies."""
    with (
        mock.patch("pdwizard.ui.overview.history.History.take"),
        mock.patch("pdwizard.ui.overview.heading.uptime", return_value=""),
        mock.patch("pdwizard.logs.window.LogWindow.lines_since", lambda _window, at: (0, at)),
        mock.patch("pdwizard.logs.filter._NOISE", re.compile("GET|POST|Prefill batch|Decode batch")),
    ):
        yield


def _stories(size, cues, camera):
    shots = {}
    for walk in walks():
        with tempfile.TemporaryDirectory() as home:
            os.environ["HOME"] = home
            with _without_timing(), steady_wizard(Path(home)) as app:
                shots |= asyncio.run(_follow(app, walk, size, cues, camera))
    return shots


def _tour(size, cues, camera):
    walk = Walk(legs=[(name, steps, ()) for name, steps in TOUR.items()])
    with tempfile.TemporaryDirectory() as home, own_loopback():
        os.environ["HOME"] = home
        with practice_cluster() as cluster:
            return asyncio.run(_follow(WizardApp(cluster), walk, size, cues, camera))


def _main(kind, size, language, output):
    collect_less()
    i18n.choose(language)
    take = {"stories": _stories, "tour": _tour}[kind]
    shots = take(tuple(map(int, size.split("x"))), CUES.get(language, {}), Camera(json.load(sys.stdin)))
    Path(output).write_text(json.dumps(shots))


def screenshots(size, language="en", kind="stories", expected=None):
    """Each story's SVG, at COLUMNSxROWS. The walk changes HOME, so it takes a process of its own."""
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"COLORTERM": "truecolor"}
    with tempfile.NamedTemporaryFile() as output, tempfile.TemporaryDirectory() as cache:
        env["XDG_CACHE_HOME"] = cache
        words = [sys.executable, "-m", __name__, kind, size, language, output.name]
        subprocess.run(
            words, cwd=Path(__file__).parents[1], env=env, input=json.dumps(expected or {}), text=True, check=True
        )
        return json.load(output)


if __name__ == "__main__":
    _main(*sys.argv[1:])
