"""Reading files as people save them, and writing files whole or not at all."""

import codecs
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _

_LARGEST = 4 * 2**20


def expand(path: str | Path) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise InputError(
            error.strerror or str(error), where=str(path), fix=_("Name a file that you can read.")
        ) from None
    if len(data) > _LARGEST:
        raise InputError(_("it is larger than 4 MiB"), where=str(path), fix=_("Check that this is the right file."))
    for encoding in (
        ["utf-16"] if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else ["utf-8-sig", "gb18030"]
    ):
        try:
            if "\0" not in (text := data.decode(encoding)):
                return text
        except UnicodeDecodeError:
            continue
    raise InputError(_("it is not text in UTF-8, UTF-16 or GBK"), where=str(path), fix=_("Save it as UTF-8."))


def unwritable(path: Path, error: OSError) -> InputError:
    message = _("cannot write here: {reason}").format(reason=error.strerror or error)
    return InputError(message, where=str(path), fix=_("Use a place that you can write to, with room to spare."))


def write_text(path: Path, text: str) -> None:
    _write(path, [text])


def _write(path: Path, pieces: Iterable[str]) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(pieces)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def new_file(path: Path) -> Callable[[Iterable[str]], None]:
    """Refuses at once a file that exists. What it returns writes one of any size, whole or not at all."""
    if path.exists():
        raise InputError(_("it exists"), where=str(path), fix=_("Name a new file."))
    return partial(_write, path)


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Fill a new or empty folder. Files that start with `#!` become executable."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(_("it exists and is not an empty folder"), where=str(folder), fix=_("Name a new folder."))
        created = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder))
        try:
            for name, text in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_text(text, encoding="utf-8")
                (draft / name).chmod(0o755 if text.startswith("#!") else 0o644)
            for entry in list(draft.iterdir()):
                entry.rename(folder / entry.name)
        finally:
            shutil.rmtree(draft)
            if created and not any(folder.iterdir()):
                folder.rmdir()
    except OSError as error:
        raise unwritable(folder, error) from None
