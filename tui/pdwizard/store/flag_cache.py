"""The flags that engines have said they take. Only a cache: a file that cannot be read or written is passed over."""

import re
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from pdwizard.base.errors import InputError
from pdwizard.base.flags import Accepted
from pdwizard.files.io import write_text


class AcceptedCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, key: str) -> Path:
        return self._folder / (re.sub(r"(?a)[^\w.+-]", "_", key)[-200:] + ".json")

    def load(self, key: str) -> Accepted | None:
        with suppress(OSError, ValueError):
            return TypeAdapter(Accepted).validate_json(self._path(key).read_bytes())
        return None

    def save(self, key: str, accepted: Accepted) -> None:
        with suppress(InputError):
            write_text(self._path(key), TypeAdapter(Accepted).dump_json(accepted, exclude_defaults=True).decode())
