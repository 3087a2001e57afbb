"""A shell's variables and arguments."""

import re
from copy import copy
from typing import TypeVar

from pdwizard.base.i18n import _
from pdwizard.importing.bash.excerpts import excerpt
from pdwizard.importing.bash.trace import (
    HOLE,
    HOME,
    LONGEST_VALUE,
    Hole,
    HoleKind,
    Note,
    NoteKind,
    Place,
    Trace,
    too_much,
)

Items = dict[str, str]
"""Every variable is an array, and a plain one has only the item 0. It is replaced, never changed."""
V = TypeVar("V", bound="Variables")

_ADDRESS_NAME = re.compile(
    r"(?i)^(?!.*(nic|if_?name|iface|dev|gate|mac|master|head|leader)).*(ip|addr|address|host)\d*$"
)
_FINDS_ADDRESS = re.compile(r"\bifconfig\b|\bip +(-\w+ +)*(a|addr|address|route +get)\b|gethostname|hostname +-[Ii]")


class Variables:
    address = ""
    """What `hostname -I` prints."""
    in_function = False

    def __init__(self, trace: Trace, place: Place, folder: str, arguments: list[str]) -> None:
        self.trace, self.place, self.script, self.name, self.arguments = trace, place, place.file, "bash", arguments
        self.values: dict[str, Items] = {"HOME": {"0": trace.answers.get("HOME", HOME)}, "PWD": {"0": folder}}
        self.exported: dict[str, Place] = {}
        self.removed: set[str] = set()
        self.maps: set[str] = set()
        self.exports_all, self.script_path = False, ""

    def fork(self: V) -> V:
        """A subshell."""
        twin = copy(self)
        twin.values, twin.exported, twin.removed = dict(self.values), dict(self.exported), set(self.removed)
        return twin

    @property
    def environment(self) -> dict[str, str]:
        return {name: self.values[name]["0"] for name in self.exported if "0" in self.values.get(name, ())}

    def items(self, name: str) -> Items | None:
        """None if it is unset."""
        if name in ("#", "@", "*") or (name.isdecimal() and name != "0"):
            self.trace.asked_arguments |= not self.in_function
        if name.isdecimal():
            words = [self.name, *self.arguments]
            return {"0": words[int(name)]} if len(name) < 5 and int(name) < len(words) else None
        if name in ("@", "*"):
            return {str(number): word for number, word in enumerate(self.arguments)}
        if name in self.values:
            return self.values[name]
        known = {"#": str(len(self.arguments)), "BASH_SOURCE": self.script_path}.get(name, self.trace.answers.get(name))
        if known is None and name in ("$", "!", "RANDOM", "SECONDS", "HOSTNAME", "USER", "UID", "EUID", "BASHPID"):
            known = self.hole("output", f"${name}", name if name.isidentifier() else "")
        return None if known is None else {"0": known}

    def get(self, name: str, default: str = "") -> str:
        return (self.items(name) or {}).get("0", default)

    def put(self, name: str, value: str | Items, *, computed: bool = False) -> None:
        """A `computed` value is not the unknown that it needs, so that one is not asked for under this name."""
        if isinstance(value, str):
            value = self.values.get(name, {}) | {
                "0": self.trace.answers.get(name, value) if computed else self._answered(name, value)
            }
        if (size := sum(map(len, value.values())) + len(value)) > LONGEST_VALUE:
            raise too_much(self.place)
        self.trace.unknowns.spend(self.place, size // 1000)
        self.values[name] = value
        self.removed.discard(name)
        if self.exports_all or name == "PATH":
            self.exported[name] = self.place

    def _answered(self, name: str, value: str) -> str:
        """An answer replaces whatever the script gives that variable. So a hole is best asked for by that name."""
        if name in self.trace.answers:
            return self.trace.answers[name]
        holes = self.trace.unknowns.within(value) if HOLE.fullmatch(value) else []
        if (
            holes
            and holes[0].kind == "output"
            and _ADDRESS_NAME.search(name[:80])
            and _FINDS_ADDRESS.search(holes[0].text)
        ):
            self.trace.asked_address = True
            if not self.address:
                return self.trace.unknowns.mark(Hole("address", holes[0].text, holes[0].place, "--address"))
            text = _("{name} is the host's address, {address}").format(name=name, address=self.address.split()[0])
            self.note("assumed", text)
            return self.address.split()[0]
        if holes and holes[0].kind in ("output", "blank") and not holes[0].key.isidentifier():
            return self.trace.unknowns.mark(Hole(holes[0].kind, holes[0].text, holes[0].place, name))
        return value

    def unset(self, name: str) -> None:
        self.values.pop(name, None)
        self.exported.pop(name, None)
        self.removed.add(name)

    def hole(self, kind: HoleKind, text: str, key: str = "") -> str:
        hole = Hole(kind, excerpt(text), self.place, key or self.place.key)
        return self.trace.unknowns.mark(hole)

    def asked(self, kind: HoleKind, text: str) -> str:
        """The answer for this part of the line, or else its hole."""
        key = self.trace.unknowns.key(self.place, text)
        return self.trace.answers[key] if key in self.trace.answers else self.hole(kind, text, key)

    def note(self, kind: NoteKind, text: str) -> None:
        self.trace.notes.append(Note(kind, str(self.place), text))

    def tested(self, value: str) -> str:
        """As a condition sees it. What is unset counts as empty, as in bash, but not in silence."""
        for hole in self.trace.unknowns.within(value):
            if hole.kind in ("variable", "argument"):
                self.trace.unset.setdefault(hole, self.place)
        return self.trace.unknowns.as_bash(value)

    def missing(self, name: str) -> str:
        """The value of an unset variable. The host may have one, unless the script removed it."""
        if name.isdecimal():
            return self.hole("argument", f"${name} ({self.script.rpartition('/')[2]})", f"${name}")
        return "" if name in self.removed or not name.isidentifier() else self.hole("variable", f"${name}", name)
