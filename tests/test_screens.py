"""Single screens, with no host behind them."""

import asyncio

from textual.app import App

from pdwizard.ui.screens.flag_editor import FlagEditor
from support.stories import play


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
