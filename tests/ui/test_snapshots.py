import re

import pytest
import pytest_textual_snapshot
from textual.app import App

from support.stories import STORIES
from support.walks import screenshots

VIEWS = {"80x24": ("80x24", "en"), "160x48": ("160x48", "en"), "80x24-zh": ("80x24", "zh")}
"""By the name in the snapshots' files: a size and a language."""


@pytest.fixture(autouse=True)
def without_web_fonts(monkeypatch):
    """A stored snapshot should fetch nothing when it is opened."""
    normalize = pytest_textual_snapshot.normalize_svg
    fonts = re.compile(r"\s*@font-face\s*{.*?}", re.DOTALL)
    monkeypatch.setattr(pytest_textual_snapshot, "normalize_svg", lambda svg: fonts.sub("", normalize(svg)))


@pytest.fixture(scope="module")
def shots(request):
    return screenshots(*VIEWS[request.param])


def marks(view):
    return [pytest.mark.xdist_group(view), *[pytest.mark.slow] * (view == "160x48")]


@pytest.mark.parametrize("shots", [pytest.param(view, marks=marks(view)) for view in VIEWS], indirect=True)
@pytest.mark.parametrize("story", STORIES)
def test_screen(story, shots, snap_compare, monkeypatch):
    # The plugin would run an app for each screen. It is left to compare, and to report the differences.
    monkeypatch.setattr("textual._doc.take_svg_screenshot", lambda **_options: shots[story])
    assert snap_compare(App())
