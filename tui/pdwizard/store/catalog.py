"""The presets that ship with pdwizard, with the user's own layered on top."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.failures import FailureBase
from pdwizard.base.fields import flag_name
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_VALUES
from pdwizard.base.preset import Hardware, Preset, Recipe
from pdwizard.base.spelling import as_known, loose, short
from pdwizard.base.validation import Key, dotted, validate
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
        """Finds a preset's recipe by its id, or makes one for a preset that a deployment file holds itself."""

        def place(key: Key) -> str:
            if where:
                return f"{where}.{dotted(key)}"
            return dotted(key)

        if isinstance(preset, Preset):
            return self.recipe_of(preset, place)
        recipe = self.recipes.get(as_known(preset, self.recipes))
        if recipe is None:
            fix = _("`pdwizard presets` lists them all.")
            guess = suggest(preset, self.recipes)
            if guess.endswith("?"):
                fix = f"{guess} {fix}"
            raise InputError(_("unknown preset {name!r}").format(name=short(preset)), where=where, fix=fix)
        return recipe

    def recipe_of(self, preset: Preset, place: Place) -> Recipe:
        return _recipe(settled_preset(preset, place), self.hardware, self.folders, place)


def shipped_catalog() -> Catalog:
    """Returns the presets that ship with pdwizard, without the user's."""
    return _catalog(_in_order(_shipped_hardware()), [], (shipped_folder(),))


def load_catalog() -> Catalog:
    """Returns the shipped presets and the user's own. The user's files are read afresh each time."""
    own_folder = _own_folder()
    return _catalog(load_hardware(), _read_presets(own_folder), (shipped_folder(), own_folder))


def load_hardware() -> dict[str, Hardware]:
    """Returns the kinds of hardware alone, which is much quicker than the whole catalog."""
    return _in_order(_shipped_hardware() | _read_hardware(_own_folder()))


def load_failures() -> FailureBase:
    """Returns the known failures. The user's own come first, so that they win a tie."""
    files = [*_read_failures(_own_folder()), *_shipped_failures()]
    joined = {}
    for key in FailureBase.model_fields.keys() - {"format"}:
        joined[key] = [item for file in files for item in getattr(file, key)]
    return files[0].model_copy(update=joined)


def _own_folder() -> Path:
    return config_dir() / "presets"


# What ships with pdwizard cannot change while it runs, so it is read once.
@cache
def _shipped_hardware() -> dict[str, Hardware]:
    return _read_hardware(shipped_folder())


@cache
def _shipped_presets() -> tuple[tuple[Preset, PresetFile], ...]:
    return tuple(_read_presets(shipped_folder()))


@cache
def _shipped_failures() -> tuple[FailureBase, ...]:
    return tuple(_read_failures(shipped_folder()))


def _read_hardware(folder: Path) -> dict[str, Hardware]:
    profiles = [validate(Hardware, document.data, document.place) for document in _documents(folder, "hardware")]
    return {profile.id: profile for profile in profiles}


def _in_order(hardware: dict[str, Hardware]) -> dict[str, Hardware]:
    return dict(sorted(hardware.items(), key=lambda item: item[1].order))


def _read_presets(folder: Path) -> Iterator[tuple[Preset, PresetFile]]:
    for document in _documents(folder, "models"):
        yield from _presets(document)


def _read_failures(folder: Path) -> list[FailureBase]:
    return [validate(FailureBase, document.data, document.place) for document in _documents(folder, "failures")]


def _documents(folder: Path, kind: str) -> Iterator[strict_yaml.Document]:
    for path in sorted((folder / kind).glob("[!.]*.[yY]*[mM][lL]")):
        yield strict_yaml.load(path, ours=folder == shipped_folder())


def _catalog(
    hardware: dict[str, Hardware], own_presets: Iterable[tuple[Preset, PresetFile]], folders: tuple[Path, ...]
) -> Catalog:
    """The shipped recipes are made each time too, since the user may have replaced their hardware or hooks."""
    recipes = {}
    for preset, file in _shipped_presets():
        recipes[preset.id] = _recipe(preset, hardware, folders, file.place)
    files = {}
    for written, file in own_presets:
        files[written.id] = file
        preset = settled_preset(written, file.place, file.written)
        recipes.pop(as_known(preset.id, recipes), None)
        recipes[preset.id] = _recipe(preset, hardware, folders, file.place)
    return Catalog(
        hardware,
        dict(sorted(recipes.items(), key=lambda item: _rank(item[1].preset))),
        folders,
        files,
    )


def _recipe(preset: Preset, hardware: dict[str, Hardware], folders: Sequence[Path], place: Place) -> Recipe:
    chip = as_known(preset.hardware, hardware)
    if chip not in hardware:
        message = _("unknown hardware {name!r}").format(name=short(chip))
        raise InputError(message, where=place(("hardware",)), fix=suggest(chip, hardware))
    hooks = {}
    for name, option in preset.options.items():
        if not option.sitecustomize:
            continue
        try:
            hooks[option.sitecustomize] = _hook(folders, option.sitecustomize)
        except InputError as error:
            error.where = f"{place(('options', name, 'sitecustomize'))}: {error.where}"
            raise
    return Recipe(preset=preset.model_copy(update={"hardware": chip}), hardware=hardware[chip], hooks=hooks)


def _hook(folders: Sequence[Path], name: str) -> str:
    paths = [folder / "hooks" / name for folder in reversed(folders)]
    path = next((path for path in paths if path.exists()), paths[0])
    return read_text(path, ours=path.is_relative_to(shipped_folder()))


def _rank(preset: Preset) -> tuple[int, str]:
    """Numbers are padded, so that 8b comes before 32b."""
    return preset.order, re.sub(r"\d+", lambda number: number[0].zfill(8), preset.id)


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
    merged = dict(under)
    shared = {spell(key): key for key in under if key not in over}
    is_section = spell is loose
    for key, value in over.items():
        # Once only: a second spelling in the variant stays, for validation to refuse.
        same = key if key in under else shared.pop(spell(key), key)
        below = under.get(same)
        if isinstance(below, dict) and isinstance(value, dict):
            spell_inside = _KEYS_OF.get(loose(key), loose) if is_section else str
            value = _overlay(below, value, spell_inside)
        elif loose(key) == "warnings" and isinstance(below, list) and isinstance(value, list):
            value = value + below
        elif value is None and isinstance(below, dict) and is_section:
            continue  # All its lines are commented out.
        merged[same] = value
    return merged
