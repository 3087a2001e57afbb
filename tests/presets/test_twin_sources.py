"""The descriptions that the twins are built from."""

import pytest

from twins import data


@pytest.mark.parametrize(
    "file",
    sorted([*data.FOLDER.glob("images/*.yaml"), *data.FOLDER.glob("machines/*.yaml")]),
    ids=lambda file: file.stem,
)
def test_each_twin_names_its_sources_and_what_is_unconfirmed(file):
    described = data.read(file)
    assert described["sources"]
    assert all(isinstance(line, str) for line in described["sources"] + described["unconfirmed"])
