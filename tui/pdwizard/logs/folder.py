"""Log files that the operator names, such as a vendor script's output folder."""

import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.logs.blocks import LogText
from pdwizard.logs.stream import START_BYTES, STDIN, is_packed, read_log

_ROLES = {"router": "router|proxy|nginx|mini.?lb|^c\\d+/", "prefill": "prefill|^p\\d+/", "decode": "decode|^d\\d+/"}


def files_in(name: str) -> list[str]:
    if name == STDIN or not os.path.isdir(name):
        return [name]
    found = (path for pattern in ("*.log*", "*.out") for path in Path(name).rglob(pattern))
    files = sorted({str(path) for path in found if path.is_file()})
    if not files:
        raise InputError(_("this folder holds no .log file"), where=name, fix=_("Name the files."))
    return files


class LogFiles:
    """A plain file is read where it lies. A gzip or UTF-16 one is first unpacked into a temporary folder."""

    def __init__(self, files: Sequence[str]) -> None:
        self.files = list(files)
        self._unpacked = tempfile.TemporaryDirectory(prefix="pdwizard-logs-")
        paths = [os.path.abspath(file) for file in files]
        common = os.path.commonpath([os.path.dirname(path) for path in paths])
        self.logs = {os.path.relpath(path, common): self._open(file) for file, path in zip(files, paths, strict=True)}

    def _open(self, file: str) -> LogText:
        pieces = read_log(file)
        first = next(pieces, b"")  # It also says why a file cannot be read.
        if os.path.isfile(file):
            with open(file, "rb") as raw:
                if not is_packed(raw.read(START_BYTES)):
                    return LogText(Path(file))
        with tempfile.NamedTemporaryFile(dir=self._unpacked.name, delete=False) as copy:
            copy.write(first)
            copy.writelines(pieces)
        return LogText(Path(copy.name))

    def by_role(self) -> dict[str, list[str]]:
        """Groups the logs by role, as far as their names tell."""
        roles: dict[str, list[str]] = {role: [] for role in ("prefill", "decode", "logs", "router")}
        for name in self.logs:
            roles[_role_of(name)].append(name)
        return {role: names for role, names in roles.items() if names}

    def close(self) -> None:
        self._unpacked.cleanup()


def _role_of(name: str) -> str:
    for role, sign in _ROLES.items():
        if re.search(sign, name.lower()):
            return role
    return "logs"
