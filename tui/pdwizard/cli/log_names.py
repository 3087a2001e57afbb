"""Tells a log file from a deployment, for the commands that take either."""

import os

from pdwizard.base.xdg import state_dir
from pdwizard.logs.stream import STDIN


def is_log(name: str) -> bool:
    if name.endswith((".yaml", ".yml")) or (state_dir() / "deployments" / f"{name}.yaml").exists():
        return False
    return name == STDIN or "/" in name or name.endswith((".log", ".gz", ".out")) or os.path.exists(name)
