"""The presets that ship with pdwizard, with the user's own layered on top."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.failures import FailureBase
from pdwizard.base.fields import flag_name
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_VALUES
from pdwizard.base.preset import Hardware, Preset, Recipe
from pdwizard.base.spelling import as_known, loose, short
from pdwizard.base.validation import dotted, validate
from pdwizard.base.xdg import config_dir
from pdwizard.files import strict_yaml
from pdwizard.files.io import read_text
from pdwizard.planning.spellings import Place, settled_preset
from pdwizard.store.first_frame import shipped_folder
from pdwizard.store.locations import PresetFile

# In these mappings, letter case tells keys apart.
_KEYS_OF: dict[str, Callable[[str], str]] = {"flags": flag_name, "env": str, "tuning": str}


@dataclass(frozen=True)
class Catalog:
    hardware: dict[str, Hardware]
    recipes: dict[str, Recipe]
    folders: tuple[Path, ...] = ()
    files: dict[str, PresetFile] = field(default_factory=dict)
    """Where each of the user's own presets was written."""

    def recipe(self, preset: str | Preset, where: str = "") -> Recipe:
        """By id, or for a preset that a deployment file holds itself."""
        if isinstance(preset, Preset):
            return self.recipe_of(preset, lambda key: f"{where}.{dotted(key)}" if where else dotted(key))
        if (recipe := self.recipes.get(as_known(preset, self.recipes))) is None:
            guess = suggest(preset, self.recipes)
            fix = (guess + " " if guess.endswith("?") else "") + _("`pdwizard presets` lists them all.")
            raise InputError(_("unknown preset {name!r}").format(name=short(preset)), where=where, fix=fix)
        return recipe

    def recipe_of(self, preset: Preset, place: Place) -> Recipe:
        return _recipe(settled_preset(preset, place), self.hardware, self.folders, place)


def shipped_catalog() -> Catalog:
    return _load([shipped_folder()])


def load_catalog() -> Catalog:
    return _load([shipped_folder(), config_dir() / "presets"])


def load_failures() -> FailureBase:
    """The user's own come first, so that they win a tie."""
    documents = _documents([config_dir() / "presets", shipped_folder()], "failures")
    files = [validate(FailureBase, document.data, document.place) for document in documents]
    lists = FailureBase.model_fields.keys() - {"format"}
    return files[0].model_copy(update={key: [item for file in files for item in getattr(file, key)] for key in lists})


def _load(folders: list[Path]) -> Catalog:
    hardware = {}
    for document in _documents(folders, "hardware"):
        profile = validate(Hardware, document.data, document.place)
        hardware[profile.id] = profile
    recipes: dict[str, Recipe] = {}
    files = {}
    for document in _documents(folders, "models"):
        for preset, file in _presets(document):
            if not document.path.is_relative_to(shipped_folder()):
                files[preset.id] = file
                preset = settled_preset(preset, file.place, file.written)
                recipes.pop(as_known(preset.id, recipes), None)
            recipes[preset.id] = _recipe(preset, hardware, folders, file.place)
    return Catalog(
        dict(sorted(hardware.items(), key=lambda item: item[1].order)),
        dict(sorted(recipes.items(), key=lambda item: _rank(item[1].preset))),
        tuple(folders),
        files,
    )


def _recipe(preset: Preset, hardware: dict[str, Hardware], folders: Sequence[Path], place: Place) -> Recipe:
    if (chip := as_known(preset.hardware, hardware)) not in hardware:
        message = _("unknown hardware {name!r}").format(name=short(chip))
        raise InputError(message, where=place(("hardware",)), fix=suggest(chip, hardware))
    hooks: dict[str, str] = {}
    for name, option in preset.options.items():
        try:
            hooks |= {option.sitecustomize: _hook(folders, option.sitecustomize)} if option.sitecustomize else {}
        except InputError as error:
            error.where = f"{place(('options', name, 'sitecustomize'))}: {error.where}"
            raise
    return Recipe(preset=preset.model_copy(update={"hardware": chip}), hardware=hardware[chip], hooks=hooks)


def _rank(preset: Preset) -> tuple[int, str]:
    return preset.order, re.sub(r"\d+", lambda n: n[0].zfill(8), preset.id)


def _documents(folders: list[Path], kind: str) -> Iterator[strict_yaml.Document]:
    for folder in folders:
        yield from (
            strict_yaml.load(path, ours=folder == shipped_folder())
            for path in sorted((folder / kind).glob("[!.]*.[yY]*[mM][lL]"))
        )


def _hook(folders: Sequence[Path], name: str) -> str:
    paths = [folder / "hooks" / name for folder in reversed(folders)]
    return read_text(next((path for path in paths if path.exists()), paths[0]))


def _presets(document: strict_yaml.Document) -> Iterator[tuple[Preset, PresetFile]]:
    """A file holds one preset, or shared settings and their `variants` by id."""
    shared = dict(document.data)
    variants = shared.pop(as_known("variants", shared), None)
    if variants is None:
        yield validate(Preset, shared, document.place), PresetFile(document)
        return
    if not isinstance(variants, dict) or not all(isinstance(variant, dict) for variant in variants.values()):
        message = _("variants map each preset id to its own `key: value` lines")
        raise InputError(message, where=document.place(("variants",)))
    if len(variants) * len(document.lines) > 10 * MOST_VALUES:  # Each is a copy of what the file shares.
        message = _("its variants hold more than {n} values").format(n=10 * MOST_VALUES)
        raise InputError(message, where=document.place(("variants",)), fix=_("Split the file."))
    for preset_id, variant in variants.items():
        file = PresetFile(document, (("variants", preset_id), ()))
        yield validate(Preset, _overlay(_overlay(shared, variant), {"id": preset_id}), file.place), file


def _overlay(under: dict[str, Any], over: dict[str, Any], spell: Callable[[str], str] = loose) -> dict[str, Any]:
    """A variant's key replaces the shared one, however each of them is spelt."""
    merged, shared = dict(under), {spell(key): key for key in under if key not in over}
    for key, value in over.items():
        # Once only: a second spelling in the variant stays, for validation to refuse.
        same = key if key in under else shared.pop(spell(key), key)
        below = under.get(same)
        if isinstance(below, dict) and isinstance(value, dict):
            value = _overlay(below, value, _KEYS_OF.get(loose(key), loose) if spell is loose else str)
        elif loose(key) == "warnings" and isinstance(below, list) and isinstance(value, list):
            value = value + below
        elif (
            value is None and isinstance(below, dict) and spell is loose
        ):  # A section with all its lines commented out.
            continue
        merged[same] = value
    return merged
