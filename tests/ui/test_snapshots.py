"""Each story's screen at 80x24, in English. The lab has the other views."""

import pytest

from support.stories import STORIES
from support.walks import screenshots


@pytest.fixture(scope="module")
def shots(request):
    return screenshots(request.param)


@pytest.mark.parametrize("shots", ["80x24"], indirect=True)
@pytest.mark.parametrize("story", STORIES)
def test_screen(story, shots, is_as_stored):
    assert is_as_stored(shots[story])
