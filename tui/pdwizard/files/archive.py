"""A .tar.gz that is written whole or not at all, with secrets masked in every file."""

import io
import json
import tarfile
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.secrets import masked_lines
from pdwizard.files.io import unwritable


class Archive:
    def __init__(self, path: Path, folder: str) -> None:
        if path.exists():
            raise InputError(_("it exists"), where=str(path), fix=_("Name a new file."))
        self._path, self._folder, self._lock = path, folder, threading.Lock()
        self._draft = path.with_name(f".{path.name}.part")

    def __enter__(self) -> "Archive":
        try:
            self._draft.touch(0o600)
            self._tar = tarfile.open(self._draft, "w:gz", compresslevel=6)
        except OSError as error:
            raise unwritable(self._path, error) from None
        return self

    def __exit__(self, kind: object, error: BaseException | None, _traceback: object) -> None:
        try:
            self._tar.close()
            if error is None:
                self._draft.replace(self._path)
        except OSError as own:
            error = error or own
        finally:
            self._draft.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise unwritable(self._path, error) from None

    def add(self, name: str, data: bytes) -> None:
        with self.open(name) as write:
            write(data)

    def add_json(self, name: str, value: object) -> None:
        self.add(name, json.dumps(value, indent=2, ensure_ascii=False, default=sorted).encode())

    def add_masked(self, name: str, data: bytes) -> None:
        """For data whose secrets the caller has masked already."""
        self._put(name, io.BytesIO(data), len(data))

    def _put(self, name: str, file: IO[bytes], size: int) -> None:
        entry = tarfile.TarInfo(f"{self._folder}/{name}")
        entry.size, entry.mtime = size, int(time.time())
        file.seek(0)
        with self._lock:
            self._tar.addfile(entry, file)

    @contextmanager
    def open(self, name: str) -> Iterator[Callable[[bytes], None]]:
        """What was written is kept even if the writer fails."""
        pending = bytearray()
        with tempfile.TemporaryFile() as file:

            def write(data: bytes) -> None:
                lines, newline, rest = data.rpartition(b"\n")
                if newline:
                    file.write(masked_lines(bytes(pending) + lines + newline))
                    pending.clear()
                pending.extend(rest)

            try:
                yield write
            finally:
                file.write(masked_lines(bytes(pending)))
                self._put(name, file, file.tell())
