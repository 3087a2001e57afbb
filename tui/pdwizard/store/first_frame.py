"""What the wizard's first frame needs. Nothing is validated here, since pydantic takes as long to load as a frame."""

from pathlib import Path
from typing import NamedTuple

import yaml

from pdwizard.base.xdg import state_dir


class Kind(NamedTuple):
    """Of hardware."""

    id: str
    title: str
    summary: str
    presets: str = "…"


def shipped_folder() -> Path:
    package = Path(__file__).parents[1]
    return package / "presets" if (package / "presets").is_dir() else package.parents[1] / "presets"


def shipped_kinds() -> list[Kind]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    files = [yaml.load(path.read_bytes(), loader) for path in shipped_folder().glob("hardware/*.yaml")]
    return [Kind(one["id"], one["title"], one["summary"]) for one in sorted(files, key=lambda one: int(one["order"]))]


def runs_folder() -> Path:
    return state_dir() / "deployments"


def run_names(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("[!.]*.yaml"))
