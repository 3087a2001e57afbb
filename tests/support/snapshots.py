"""Compares a screenshot that a walk has taken with the stored one."""

import re

import pytest
import pytest_textual_snapshot
from textual.app import App

_WEB_FONTS = re.compile(r"\s*@font-face\s*{.*?}", re.DOTALL)


@pytest.fixture
def is_as_stored(snap_compare, monkeypatch):
    normalize = pytest_textual_snapshot.normalize_svg
    # A stored snapshot should fetch nothing when it is opened.
    monkeypatch.setattr(pytest_textual_snapshot, "normalize_svg", lambda svg: _WEB_FONTS.sub("", normalize(svg)))

    def compare(svg):
        # The plugin would run an app for each screen. It is left to compare, and to report the differences.
        monkeypatch.setattr("textual._doc.take_svg_screenshot", lambda **_options: svg)
        return snap_compare(App())

    return compare
