"""Reading files as people save them, and writing files whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from pdwizard.base.encoding import encodings_of
from pdwizard.base.errors import InputError, reason_of
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_BYTES, past_limit


def expand(path: str | Path) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(reason_of(error), where=str(path), fix=_("Name a file that you can read.")) from None
    return decoded(data, str(path))


def decoded(data: bytes, name: str) -> str:
    """Turns a file's bytes into text, or names the first line that is not text."""
    if len(data) > MOST_BYTES:
        raise past_limit(_("it is larger than 4 MiB"), name)
    bad_line = 1
    for encoding in encodings_of(data):
        text = _up_to_fault(data, encoding)
        if "\0" not in text:
            return text.lstrip("\ufeff")
        readable = text.partition("\0")[0]
        bad_line = max(bad_line, readable.count("\n") + 1)
    message = _("it is not text in UTF-8, UTF-16 or GBK")
    raise InputError(message, where=f"{name}:{bad_line}", fix=_("Save it as UTF-8."))


def _up_to_fault(data: bytes, encoding: str) -> str:
    """The text, ended with a NUL at the first byte that is not in this encoding."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        return error.object[: error.start].decode(encoding, "replace") + "\0"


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
