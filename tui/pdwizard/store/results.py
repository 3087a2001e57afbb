"""The results of `bench` and `verify`, a numbered JSON file each."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.results import Result
from pdwizard.base.validation import dotted, validate
from pdwizard.files.io import read_text, unwritable, write_text

R = TypeVar("R", bound=Result)


class Results(Generic[R]):
    """Those that one command has kept for one deployment."""

    def __init__(self, state: Path, name: str, command: str, kind: type[R]) -> None:
        self._folder = state / "results" / name / command
        self._name = name
        self._command = command
        self._kind = kind

    def numbers(self) -> list[int]:
        return sorted(int(file.stem) for file in self._folder.glob("*.json") if file.stem.isdecimal())

    def try_keeping(self, result: R, say: Callable[[str], None]) -> R:
        """Returns it with its number. A full disk must not cost the operator the sight of it."""
        try:
            return self._keep(result)
        except InputError as error:
            say(_("The result was not kept: {error}").format(error=error))
            return result

    def _keep(self, result: R) -> R:
        number = self._reserve()
        kept = result.model_copy(update={"number": number})
        try:
            write_text(self._file(number), kept.model_dump_json(indent=1))
        except InputError:
            self._file(number).unlink()
            raise
        return kept

    def _reserve(self) -> int:
        """Two commands may end at the same moment."""
        while True:
            number = max(self.numbers(), default=0) + 1
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise unwritable(self._folder, error) from None
            try:
                self._file(number).touch(exist_ok=False)
            except FileExistsError:
                continue
            except OSError as error:
                raise unwritable(self._folder, error) from None
            return number

    def load(self, number: int | None = None) -> R:
        """With no number, the newest."""
        numbers = self.numbers()
        if not numbers:
            fix = _("Run `pdwizard {command} {name}` first.").format(command=self._command, name=self._name)
            raise InputError(_("no result is kept on this machine"), where=self._name, fix=fix)
        if number is not None and number not in numbers:
            fix = _("The newest is {number}.").format(number=numbers[-1])
            raise InputError(_("it has no result {number}").format(number=number), where=self._name, fix=fix)
        file = self._file(number or numbers[-1])
        try:
            data = json.loads(read_text(file, ours=True))
        except (ValueError, RecursionError):
            raise InputError(_("this result is damaged"), where=str(file), fix=_("Remove it.")) from None
        return validate(self._kind, data, lambda key: f"{file}: {dotted(key)}")

    def readable(self) -> list[R]:
        """Oldest first."""
        results = []
        for number in self.numbers():
            with suppress(InputError):
                results.append(self.load(number))
        return results

    def _file(self, number: int) -> Path:
        return self._folder / f"{number}.json"
