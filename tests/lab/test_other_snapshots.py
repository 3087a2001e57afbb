"""Each story's screen at 160x48."""

import pytest

from support.stories import STORIES
from support.walks import screenshots


@pytest.fixture(scope="module")
def shots(request):
    return screenshots(request.param)


@pytest.mark.parametrize("shots", ["160x48"], indirect=True)
@pytest.mark.parametrize("story", STORIES)
def test_screen(story, shots, is_as_stored):
    assert is_as_stored(shots[story])
