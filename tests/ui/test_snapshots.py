"""Each story's screen at 80x24, in both languages."""

import pytest

from support.stories import STORIES
from support.walks import screenshots

LANGUAGES = {"80x24": "en", "80x24-zh": "zh"}
"""By the name in the snapshots' files."""
VIEWS = [pytest.param(view, marks=pytest.mark.xdist_group(view)) for view in LANGUAGES]


@pytest.fixture(scope="module")
def shots(request):
    return screenshots("80x24", LANGUAGES[request.param])


@pytest.mark.parametrize("shots", VIEWS, indirect=True)
@pytest.mark.parametrize("story", STORIES)
def test_screen(story, shots, is_as_stored):
    assert is_as_stored(shots[story])
