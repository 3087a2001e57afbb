"""The presets that ship with pdwizard, with the user's own layered on top."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.failures import FailureBase
from pdwizard.base.i18n import _
from pdwizard.base.preset import Hardware, Preset, Recipe
from pdwizard.base.validation import Key, validate
from pdwizard.base.xdg import config_dir
from pdwizard.store import strict_yaml
from pdwizard.store.files import read_text


def _shipped() -> Path:
    package = Path(__file__).parents[1]
    return package / "presets" if (package / "presets").is_dir() else package.parents[1] / "presets"


@dataclass(frozen=True)
class Catalog:
    hardware: dict[str, Hardware]
    recipes: dict[str, Recipe]
    folders: tuple[Path, ...] = ()

    def recipe(self, preset: str | Preset, where: str = "") -> Recipe:
        """By id, or for a preset that a deployment file holds itself."""
        if isinstance(preset, Preset):
            return _recipe(preset, self.hardware, self.folders, where and f"{where}.hardware")
        if (recipe := self.recipes.get(preset) or self.recipes.get(preset.lower())) is None:
            guess = suggest(preset, self.recipes)
            fix = (guess + " " if guess.endswith("?") else "") + _("`pdwizard presets` lists them all.")
            raise InputError(_("unknown preset {name!r}").format(name=preset), where=where, fix=fix)
        return recipe


def shipped_catalog() -> Catalog:
    return _load([_shipped()])


def load_catalog() -> Catalog:
    return _load([_shipped(), config_dir() / "presets"])


def load_failures() -> FailureBase:
    """The user's own come first, so that they win a tie."""
    documents = _documents([config_dir() / "presets", _shipped()], "failures")
    files = [validate(FailureBase, document.data, document.place) for document in documents]
    lists = FailureBase.model_fields.keys() - {"format"}
    return files[0].model_copy(update={key: [item for file in files for item in getattr(file, key)] for key in lists})


def _load(folders: list[Path]) -> Catalog:
    hardware = {}
    for document in _documents(folders, "hardware"):
        profile = validate(Hardware, document.data, document.place)
        hardware[profile.id] = profile
    recipes = {}
    for document in _documents(folders, "models"):
        for preset in _presets(document):
            recipes[preset.id] = _recipe(preset, hardware, folders, document.place(("hardware",)))
    return Catalog(
        dict(sorted(hardware.items(), key=lambda item: item[1].order)),
        dict(sorted(recipes.items(), key=lambda item: _rank(item[1].preset))),
        tuple(folders),
    )


def _recipe(preset: Preset, hardware: dict[str, Hardware], folders: Sequence[Path], where: str) -> Recipe:
    if preset.hardware not in hardware:
        message = _("unknown hardware {name!r}").format(name=preset.hardware)
        raise InputError(message, where=where, fix=suggest(preset.hardware, hardware))
    hooks = {name: _hook(folders, name) for option in preset.options.values() if (name := option.sitecustomize)}
    return Recipe(preset=preset, hardware=hardware[preset.hardware], hooks=hooks)


def _rank(preset: Preset) -> tuple[int, str]:
    return preset.order, re.sub(r"\d+", lambda n: n[0].zfill(8), preset.id)


def _documents(folders: list[Path], kind: str) -> Iterator[strict_yaml.Document]:
    for folder in folders:
        yield from (
            strict_yaml.load(path, ours=folder == _shipped()) for path in sorted((folder / kind).glob("[!.]*.y*ml"))
        )


def _hook(folders: Sequence[Path], name: str) -> str:
    paths = [folder / "hooks" / name for folder in reversed(folders)]
    return read_text(next((path for path in paths if path.exists()), paths[0]))


def _presets(document: strict_yaml.Document) -> Iterator[Preset]:
    """A file holds one preset, or shared settings and their `variants` by id."""
    shared = dict(document.data)
    variants = shared.pop("variants", None)
    if variants is None:
        yield validate(Preset, shared, document.place)
        return
    if not isinstance(variants, dict) or not all(isinstance(variant, dict) for variant in variants.values()):
        message = _("variants map each preset id to its own `key: value` lines")
        raise InputError(message, where=document.place(("variants",)))
    for preset_id, variant in variants.items():

        def place(key: Key, inside: Key = ("variants", preset_id)) -> str:
            return document.place(key if key in document.lines and inside + key not in document.lines else inside + key)

        yield validate(Preset, _overlay(shared, variant) | {"id": preset_id}, place)


def _overlay(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = under | over
    for key in under.keys() & over.keys():
        if isinstance(under[key], dict) and isinstance(over[key], dict):
            merged[key] = _overlay(under[key], over[key])
        elif key == "warnings" and isinstance(under[key], list) and isinstance(over[key], list):
            merged[key] = over[key] + under[key]
    return merged
