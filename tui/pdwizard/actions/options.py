"""Reads the settings of `bench` and `verify`, which come as text from options or from a form."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.spelling import plain, short


@dataclass(frozen=True)
class Options:
    """One that is missing or empty reads as None."""

    given: Mapping[str, str]
    where: Callable[[str], str]

    def text(self, name: str) -> str:
        return self.given.get(name, "").strip()

    def plain(self, name: str) -> str:
        return plain(self.text(name))

    def is_on(self, name: str) -> bool:
        return bool(self.text(name))

    def count(self, name: str, most: int, *, least: int = 1) -> int | None:
        text = self.plain(name)
        if not text:
            return None
        if not (re.fullmatch("[0-9]{1,12}", text) and least <= int(text) <= most):
            raise self.misfit(name, _("Write a whole number from {least} to {most}.").format(least=least, most=most))
        return int(text)

    def seed(self) -> int:
        return self.count("seed", 10**9, least=0) or 0

    def number(self, name: str, most: float) -> float | None:
        text = self.plain(name)
        if not text:
            return None
        if not (re.fullmatch(r"[0-9]*\.?[0-9]{1,9}", text) and 0 < float(text) <= most):
            raise self.misfit(name, _("Write a number above 0, and at most {most}.").format(most=int(most)))
        return float(text)

    def percent(self, name: str) -> int:
        """As 40, 40% or 0.4."""
        text = self.plain(name)
        if re.fullmatch(r"0?\.[0-9]{1,9}|1\.0{1,9}", text):
            return round(float(text) * 100)
        digits = text.removesuffix("%").strip() or "0"
        if not (re.fullmatch("[0-9]{1,3}", digits) and int(digits) <= 100):
            raise self.misfit(name, _("Write a share from 0% to 100%."))
        return int(digits)

    def misfit(self, name: str, fix: str) -> InputError:
        message = _("{found} does not fit here").format(found=short(repr(self.text(name))))
        return InputError(message, where=self.where(name), fix=fix)

    def refuse(self, names: Iterable[str], reason: str) -> None:
        for name in filter(self.text, names):
            raise InputError(reason, where=self.where(name), fix=_("Remove it."))

    def require(self, names: Iterable[str], reason: str) -> None:
        for name in names:
            if not self.text(name):
                raise InputError(reason, where=self.where(name), fix=_("Add it."))
