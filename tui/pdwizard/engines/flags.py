"""Reads a process's flags as its engine will, and names the flag when a value cannot be read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.findings import Result, Verdict
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.settings import Setting


@dataclass(frozen=True)
class FlagReader:
    role: str
    flags: Mapping[str, Setting]

    def __contains__(self, name: str) -> bool:
        return name in self.flags

    def text(self, name: str, default: str = "") -> str:
        return self.flags[name].text if name in self.flags else default

    def refuse(self, name: str, value: str, fix: str) -> InputError:
        return InputError(
            _("{value!r} does not fit here").format(value=value), where=at_setting(self.role, name), fix=fix
        )

    def number(self, name: str, default: int, least: int = 1, most: int = 65535, *, value: str | None = None) -> int:
        value = self.text(name, str(default)) if value is None else value
        if not (re.fullmatch("[0-9]{1,5}", value) and least <= int(value) <= most):
            raise self.refuse(
                name, value, _("Write a whole number from {least} to {most}.").format(least=least, most=most)
            )
        return int(value)

    def largest(self, *names: str) -> int | None:
        """The largest plain number in the first of these flags that has one. The engine judges other spellings."""
        numbers = ([int(word) for word in self.text(name).split() if word.isdecimal()] for name in names)
        return next((max(found) for found in numbers if found), None)

    def fraction(self, name: str, default: float) -> float:
        value = self.text(name, str(default))
        if not (re.fullmatch(r"[01]?\.[0-9]+|1\.?", value) and 0 < float(value) <= 1):
            raise self.refuse(name, value, _("Write a fraction above 0 and up to 1, such as 0.8."))
        return float(value)

    def shrinks_weights(self, *offloading: str) -> bool:
        """Whether they are offloaded, or may be quantised as they load. Huawei's methods only name what is stored."""
        quantised = self.text("quantization") not in ("", "ascend", "modelslim")
        return quantised or any(self.text(name) not in ("", "0") for name in offloading)

    def per_node(self, ranks: int, nodes: int, name: str) -> int:
        if ranks % nodes:
            raise InputError(
                _("TP x PP is {ranks}, which {nodes} nodes cannot share evenly").format(ranks=ranks, nodes=nodes),
                where=self.role,
                fix=_("Change the number of nodes, or set {flag} to a multiple of it.").format(
                    flag=f"{self.role}.{name}"
                ),
            )
        return ranks // nodes

    def required(self, name: str) -> Setting:
        if not self.text(name):
            raise InputError(
                _("the engine needs this flag"), where=at_setting(self.role, name), fix=_("Give it a value.")
            )
        return self.flags[name]


def fault(status: Verdict, process: Process, message: str, fix: str, *flags: str) -> Result:
    """A rule that the process breaks, with those of the flags that it has as evidence."""
    written = [f"--{name} {process.flag(name)}".strip() for name in flags if process.has(name)]
    return Result(status, f"{process.role}: {message}", " ".join(written), fix)
