"""Deployment files."""

import os
from pathlib import Path
from typing import Any

from pdwizard.base.deployment import Deployment, spread
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.preset import Preset
from pdwizard.base.spelling import as_known
from pdwizard.base.validation import validate
from pdwizard.engines import engine_named
from pdwizard.files import strict_yaml
from pdwizard.files.io import expand, read_text, write_text
from pdwizard.planning.spellings import settled
from pdwizard.store.catalog import Catalog
from pdwizard.store.locations import FileOrigin, Origins, PresetFile, with_locations

_KEYS_OF_ONE_WORD = {"name", "user", "port", "address"}
"""What `[USER@]HOST[:PORT][=ADDRESS]` can say of a host."""


def load_deployment(path: Path) -> tuple[Deployment, strict_yaml.Document]:
    """Reads the file. A relative path in it counts from the file's folder."""
    document = strict_yaml.load(path)
    deployment = validate(Deployment, document.data, document.place)
    for key in ("ssh_config", "playbook"):
        if given := getattr(deployment, key):
            absolute = expand(path.parent / os.path.expanduser(given))
            deployment = deployment.model_copy(update={key: str(absolute)})
    return deployment, document


def open_deployment(path: Path, catalog: Catalog) -> tuple[Deployment, Origins]:
    """Reads the file, spells its names as the preset does, and notes where each key was written."""
    deployment, document = load_deployment(path)
    if isinstance(deployment.preset, str):
        preset = catalog.recipe(deployment.preset, document.place(("preset",))).preset
        preset_file = catalog.files.get(preset.id)
    else:
        preset_file = PresetFile(document, (("preset",),))
        preset = catalog.recipe_of(deployment.preset, preset_file.place).preset
    _refuse_unknown_engine(preset, preset_file)
    deployment = settled(preset, deployment, document.place)
    file = FileOrigin(deployment, document.place, document.at(("preset",)), _host_lines(deployment, document))
    return deployment, Origins(preset, preset_file, (file,))


def open_preset(name: str, catalog: Catalog) -> tuple[Deployment, Origins]:
    """As `open_deployment`, for a deployment that has only its preset so far."""
    preset = catalog.recipe(name).preset
    preset_file = catalog.files.get(preset.id)
    _refuse_unknown_engine(preset, preset_file)
    return Deployment(preset=preset.id), Origins(preset, preset_file)


def _refuse_unknown_engine(preset: Preset, file: PresetFile | None) -> None:
    """Before any plan, since only the engine can say how a flag is spelt."""
    with with_locations(Origins(preset, file)):
        engine_named(preset.engine, preset.id)


def _host_lines(deployment: Deployment, document: strict_yaml.Document) -> dict[str, str]:
    """Each host's `file:line`, by its label. The hosts of a range share a line."""
    entries = document.data.get(as_known("hosts", document.data), [])
    lines = []
    for index, entry in enumerate(entries):
        lines += [document.at(("hosts", index))] * len(spread(entry))
    return {host.label: line for host, line in zip(deployment.hosts, lines, strict=True)}


def deployment_text(deployment: Deployment) -> str:
    """The deployment as YAML, without what is at its default."""
    data: dict[str, Any] = {"format": deployment.format} | deployment.model_dump(exclude_defaults=True)
    for index, host in enumerate(deployment.hosts):
        if data["hosts"][index].keys() <= _KEYS_OF_ONE_WORD:
            data["hosts"][index] = str(host)
    roles = {name: changes for name, changes in data.pop("roles", {}).items() if changes}
    if roles:
        data["roles"] = roles
    return strict_yaml.dump(data)


def save_deployment(deployment: Deployment, path: Path) -> Path:
    """Saves at `path`, or beside it under a numbered name: other answers are never overwritten."""
    if path.is_dir() or not path.name:
        raise InputError(_("this is a folder"), where=str(path), fix=_("Name a file, such as chat.yaml."))
    text = deployment_text(deployment)
    target = _free_name(path, text)
    write_text(target, text)
    return target


def replace_deployment(deployment: Deployment, path: Path, attic: Path) -> Path:
    """Saves at `path`. What was there may have been edited by hand, so it is kept at `attic`, or beside that."""
    text = deployment_text(deployment)
    if path.is_file() and not _holds(path, text):
        replaced = read_text(path)
        write_text(_free_name(attic, replaced), replaced)
    write_text(path, text)
    return path


def _free_name(path: Path, text: str) -> Path:
    target = path
    number = 1
    while target.exists() and not _holds(target, text):
        number += 1
        target = path.with_stem(f"{path.stem}-{number}")
    return target


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes() == text.encode()
