"""The record of what `--fix` changed. It is written for people; pdwizard never reads it."""

import secrets
import time
from pathlib import Path

from pdwizard.base.fields import FORMAT
from pdwizard.files import strict_yaml
from pdwizard.files.io import write_text


class RepairRecord:
    def __init__(self, folder: Path) -> None:
        self.path = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.yaml"
        self.entries: list[dict[str, object]] = []

    def begin(self, host: str, commands: list[str], undo: list[str]) -> dict[str, object]:
        self.entries.append({"host": host, "commands": commands, "changed": "not confirmed", "undo": undo})
        self._save()
        return self.entries[-1]

    def finish(self, entry: dict[str, object], changed: list[str], undo: list[str]) -> None:
        entry.update(changed=changed, undo=undo)
        self._save()

    def _save(self) -> None:
        write_text(self.path, strict_yaml.dump({"format": FORMAT, "repairs": self.entries}))
