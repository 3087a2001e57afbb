"""Work that a process which runs many commands need not repeat."""

import functools
import gc
from dataclasses import replace

from pdwizard import cli
from pdwizard.actions import workspace
from pdwizard.base import i18n
from pdwizard.base.xdg import config_dir
from pdwizard.cli.parser import build_parser
from pdwizard.store.catalog import load_catalog, shipped_catalog


def read_shipped_presets_once():
    """Where a test has presets of its own, all are read afresh."""
    shipped = shipped_catalog()

    def load():
        own = config_dir() / "presets"
        if own.exists():
            return load_catalog()
        return replace(shipped, recipes=dict(shipped.recipes), folders=(*shipped.folders, own))

    assert workspace.load_catalog is load_catalog
    workspace.load_catalog = load


def build_the_parser_once():
    """It takes longer than many commands."""
    english = functools.cache(build_parser)
    cli.build_parser = lambda: english() if i18n.language() == "en" else build_parser()


def collect_less():
    """Otherwise the garbage collector goes through all that is imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)
