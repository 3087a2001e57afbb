"""Single screens, with no host behind them."""

import asyncio

from textual.app import App

from pdwizard.actions.workspace import Workspace
from pdwizard.ui.app import WizardApp
from pdwizard.ui.screens.flag_editor import FlagEditor
from support.cli import pdwizard
from support.stories import HOSTS, play, screen_text


def test_enter_completes_a_partial_choice_before_it_applies():
    applied = []

    async def story():
        async with App().run_test() as pilot:
            await pilot.app.push_screen(FlagEditor("sglang", "schedule-policy", "", "", applied.append))
            await play(pilot, "type:fc", "enter")
            assert applied == []
            await play(pilot, "enter")

    asyncio.run(story())
    assert applied == ["fcfs"]


def test_the_hosts_footer_fits_80_columns():
    async def story():
        async with WizardApp(Workspace()).run_test(size=(80, 24)) as pilot:
            await play(pilot, *HOSTS, "up", "see:space choose")
            assert "^q quit" in screen_text(pilot.app).splitlines()[-1]

    asyncio.run(story())


def test_llama_cpp_is_listed_before_llama_box():
    out = pdwizard("presets").out
    assert out.index("gguf-llama-cpp") < out.index("gguf-llama-box")
