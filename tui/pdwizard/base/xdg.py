"""Where our files live on the operator's machine."""

import os
from pathlib import Path


def _folder(variable: str, fallback: str) -> Path:
    root = os.environ.get(variable, "")
    return (Path(root) if os.path.isabs(root) else Path.home() / fallback) / "pdwizard"


def config_dir() -> Path:
    return _folder("XDG_CONFIG_HOME", ".config")


def state_dir() -> Path:
    return _folder("XDG_STATE_HOME", ".local/state")


def cache_dir() -> Path:
    return _folder("XDG_CACHE_HOME", ".cache")
