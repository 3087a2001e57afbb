import re

import pytest
import pytest_textual_snapshot

from support.stories import STORIES, pose, steady_wizard


@pytest.fixture(autouse=True)
def without_web_fonts(monkeypatch):
    """A stored snapshot should fetch nothing when it is opened."""
    normalize = pytest_textual_snapshot.normalize_svg
    fonts = re.compile(r"\s*@font-face\s*{.*?}", re.DOTALL)
    monkeypatch.setattr(pytest_textual_snapshot, "normalize_svg", lambda svg: fonts.sub("", normalize(svg)))


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["80x24", "160x48"])
@pytest.mark.parametrize("story", STORIES)
def test_screen(story, size, snap_compare, home, monkeypatch):
    monkeypatch.setattr("pdwizard.ui.readings._KEPT", 1)  # A sparkline's length depends on the timing.
    with steady_wizard(home) as app:
        assert snap_compare(app, terminal_size=size, run_before=lambda pilot: pose(pilot, STORIES[story]))
