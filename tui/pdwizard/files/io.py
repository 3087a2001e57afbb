"""Reading files as people save them, and writing files whole or not at all."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from pdwizard.base.encoding import OF_FILES, encoding_of
from pdwizard.base.errors import InputError, reason_of
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_BYTES, past_limit


def expand(path: str | Path) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))


def read_text(path: Path, *, ours: bool = False) -> str:
    """Reads a file in whatever encoding it was saved. One of `ours` is known to be in UTF-8."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(reason_of(error), where=str(path), fix=_("Name a file that you can read.")) from None
    return decoded(data, str(path), ours=ours)


def decoded(data: bytes, name: str, *, ours: bool = False) -> str:
    """Turns a file's bytes into text, or names the first line that is not text."""
    if _is_workbook(data):
        message = _("this is a spreadsheet's own file (.xlsx, .xls, .et or .ods), not text")
        raise InputError(message, where=name, fix=_("Save the sheet as CSV, and name that file."))
    if len(data) > MOST_BYTES:
        raise past_limit(_("it is larger than 4 MiB"), name)
    encoding = "utf-8" if ours else encoding_of(data, OF_FILES)
    with suppress(UnicodeDecodeError):
        text = data.decode(encoding)
        if "\0" not in text:
            return text.lstrip("\ufeff")
    line = max(_first_bad_line(data, encoding), _first_bad_line(data, "utf-8"))  # Damage can mislead the guess.
    raise InputError(_("it is not text in UTF-8, UTF-16 or GBK"), where=f"{name}:{line}", fix=_("Save it as UTF-8."))


def _is_workbook(data: bytes) -> bool:
    """A zip archive or an older Office file, by the names of its parts."""
    if data.startswith(b"PK\3\4"):
        return b"xl/" in data or b"opendocument.spreadsheet" in data
    return data.startswith(b"\xd0\xcf\x11\xe0") and "Workbook".encode("utf-16-le") in data


def _first_bad_line(data: bytes, encoding: str) -> int:
    readable = re.split("[\0\ufffd]", data.decode(encoding, "replace"), maxsplit=1)[0]
    return readable.count("\n") + 1


def unwritable(path: Path, error: OSError) -> InputError:
    message = _("cannot write here: {reason}").format(reason=reason_of(error))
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
    """Refuses at once a file that exists or cannot be made. What it returns writes any size, whole or not at all."""
    if os.path.exists(path):
        raise InputError(_("it exists"), where=str(path), fix=_("Name a new file."))
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(path, error) from None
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
