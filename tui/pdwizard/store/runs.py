"""Run records: where to look for each deployment's processes. The hosts hold the truth about them."""

import fcntl
import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pdwizard.base.errors import InputError, PdwizardError, suggest
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.validation import validate
from pdwizard.files import strict_yaml
from pdwizard.files.io import read_text, unwritable, write_text
from pdwizard.store.first_frame import run_names, runs_folder


class RunStore:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or runs_folder()
        self._latest: tuple[object, Run] | None = None
        self._last_saved: tuple[str, Run] | None = None

    def names(self) -> list[str]:
        return run_names(self._folder)

    def load(self, name: str) -> Run:
        names = self.names()
        if name not in names:
            fix = suggest(name, names) if names else _("Nothing has been deployed from this machine yet.")
            raise InputError(_("no deployment is named {name!r}").format(name=name), fix=fix)
        path = self._folder / f"{name}.yaml"
        text = read_text(path, ours=True)
        last_saved = self._last_saved
        if last_saved and last_saved[0] == text:  # A launch reads its own record often, and a large one parses slowly.
            return last_saved[1]
        document = strict_yaml.parse(text, path, ours=True)
        return validate(Run, document.data, document.place)

    def reload(self, run: Run) -> Run:
        """The latest record of this name. It is read again only if its file has changed."""
        try:
            stat = (self._folder / f"{run.name}.yaml").stat()
            stamp = (run.name, stat.st_ino, stat.st_mtime_ns, stat.st_size)
            if self._latest is None or self._latest[0] != stamp:
                self._latest = stamp, self.load(run.name)
        except (OSError, InputError):
            return run
        return self._latest[1] if self._latest[1].revision >= run.revision else run

    def readable(self, say: Callable[[str], None]) -> list[Run]:
        found = []
        for name in self.names():
            try:
                found.append(self.load(name))
            except InputError as error:
                say(_("Passed over a record: {error}").format(error=error))
        return found

    def find(self, name: str) -> Run | None:
        return self.load(name) if name in self.names() else None

    def save(self, run: Run) -> str:
        """Returns the record's text."""
        text = strict_yaml.dump({"format": run.format} | run.model_dump(exclude_defaults=True))
        write_text(self._folder / f"{run.name}.yaml", text)
        self._last_saved = text, run
        return text

    @property
    def owner(self) -> str:
        """Stands for this machine and account in a claim on a host."""
        return hashlib.sha256(os.fsencode(f"{os.uname().nodename} {self._folder}")).hexdigest()[:16]

    @contextmanager
    def launching(self, name: str) -> Iterator[None]:
        """Held for the whole of a launch. The kernel frees it if we are killed."""
        path = self._folder / f"{name}.lock"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            lock = path.open("w")
        except OSError as error:
            raise unwritable(path, error) from None
        with lock:
            for _attempt in range(5):  # `is_launching` holds it for an instant.
                if _take(lock.fileno(), fcntl.LOCK_EX):
                    yield
                    return
                time.sleep(0.05)
        raise PdwizardError(
            _("another pdwizard is starting it now"), where=name, fix=_("Wait for that one, or stop it.")
        )

    def is_launching(self, name: str) -> bool:
        try:
            with (self._folder / f"{name}.lock").open() as lock:
                return not _take(lock.fileno(), fcntl.LOCK_SH)
        except OSError:
            return False


def _take(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
