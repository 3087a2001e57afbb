"""Deployment files."""

import os
from itertools import count
from pathlib import Path
from typing import Any

from pdwizard.base.deployment import Deployment, spread
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.spelling import as_known
from pdwizard.base.validation import validate
from pdwizard.engines import engine_named
from pdwizard.files import strict_yaml
from pdwizard.files.io import expand, write_text
from pdwizard.planning.spellings import settled
from pdwizard.store.catalog import Catalog
from pdwizard.store.locations import FileOrigin, PresetFile, with_locations


def load_deployment(path: Path) -> tuple[Deployment, strict_yaml.Document]:
    document = strict_yaml.load(path)
    deployment = validate(Deployment, document.data, document.place)
    for key in ("ssh_config", "playbook"):
        if given := getattr(deployment, key):
            deployment = deployment.model_copy(update={key: str(expand(path.parent / os.path.expanduser(given)))})
    return deployment, document


def open_deployment(path: Path, catalog: Catalog) -> tuple[FileOrigin, PresetFile | None]:
    """With its names as the preset spells them, and with the places of its keys and of its preset's."""
    deployment, document = load_deployment(path)
    if isinstance(deployment.preset, str):
        preset = catalog.recipe(deployment.preset, document.place(("preset",))).preset
        file = catalog.files.get(preset.id)
    else:
        file = PresetFile(document, (("preset",),))
        preset = catalog.recipe_of(deployment.preset, file.place).preset
    with with_locations(preset, file):
        engine_named(preset.engine, preset.id)
    written = document.data.get(as_known("hosts", document.data), [])
    places = [document.at(("hosts", index)) for index, host in enumerate(written) for _one in spread(host)]
    hosts = {host.label: place for host, place in zip(deployment.hosts, places, strict=True)}
    return FileOrigin(
        settled(preset, deployment, document.place), document.place, document.at(("preset",)), hosts
    ), file


def deployment_text(deployment: Deployment) -> str:
    data: dict[str, Any] = {"format": deployment.format} | deployment.model_dump(exclude_defaults=True)
    if deployment.hosts:
        data["hosts"] = [
            str(host) if written.keys() <= {"name", "user", "port", "address"} else written
            for host, written in zip(deployment.hosts, data["hosts"], strict=True)
        ]
    if roles := {name: changes for name, changes in data.pop("roles", {}).items() if changes}:
        data["roles"] = roles
    return strict_yaml.dump(data)


def save_deployment(deployment: Deployment, path: Path) -> Path:
    """Save at `path`, or beside it under a numbered name: other answers are never overwritten."""
    if path.is_dir() or not path.name:
        raise InputError(_("this is a folder"), where=str(path), fix=_("Name a file, such as chat.yaml."))
    text = deployment_text(deployment)
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    target = next(one for one in numbered if not one.exists() or (one.is_file() and one.read_bytes() == text.encode()))
    write_text(target, text)
    return target
