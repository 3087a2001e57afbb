"""Preset files that pdwizard writes for the operator."""

from pathlib import Path

from pdwizard.base.preset import Preset
from pdwizard.base.validation import validate
from pdwizard.files import strict_yaml
from pdwizard.files.io import new_file


def _text(preset: Preset) -> str:
    return strict_yaml.dump(preset.model_dump(exclude_defaults=True))


def as_stored(preset: Preset) -> Preset:
    """As it will be read back."""
    return validate(Preset, strict_yaml.parse(_text(preset), Path(preset.id)).data)


def write_preset(preset: Preset, folder: Path) -> Path:
    path = folder / "models" / f"{preset.id}.yaml"
    new_file(path)([_text(preset)])
    return path


def read_presets(folder: Path) -> list[Preset]:
    """Those that `write_preset` has put there."""
    return [validate(Preset, strict_yaml.load(path).data) for path in sorted(folder.glob("models/*.yaml"))]
