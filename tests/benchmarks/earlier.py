"""Earlier commits of this project, as baselines."""

import os
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
RELEASED = "690483b"
BEFORE_TUNING = "d44b8de"


def unpack(commit, folder):
    """Writes the commit's source and presets under `folder`, and returns where they are."""
    tree = Path(folder, commit)
    tree.mkdir()
    archive = subprocess.run(["git", "-C", CHECKOUT, "archive", commit, "tui", "presets"], stdout=subprocess.PIPE)
    archive.check_returncode()
    subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
    return tree


def environment(tree, home):
    """Makes Python import that tree's pdwizard."""
    return os.environ | {"PYTHONPATH": str(tree / "tui"), "HOME": str(home)}
