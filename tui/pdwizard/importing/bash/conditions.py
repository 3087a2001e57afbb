"""`test`, `[ ]` and `[[ ]]`."""

import operator
import re
from collections.abc import Callable

import regex

from pdwizard.importing.bash import patterns
from pdwizard.importing.bash.trace import HOLE, Status, Undecided
from pdwizard.importing.bash.words import Words

_NUMBERS = {f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
_BINARY = {"=", "==", "!=", "<", ">", "=~", "-nt", "-ot", "-ef", *_NUMBERS}
_Lazy = Callable[[], bool]


class Condition:
    """In `[[ ]]` the words are still unexpanded, and only those that decide are looked at."""

    def __init__(self, shell: Words, words: list[str], source: str, *, double: bool) -> None:
        self._shell, self._words, self._double = shell, words[::-1], double
        self._source = source
        self._or, self._and = ("||", "&&") if double else ("-o", "-a")

    def status(self) -> Status:
        holds = self._either()
        return 2 if self._words else int(not holds())

    def _take(self, wanted: str) -> bool:
        return len(self._words) > 1 and self._words[-1] == wanted and bool(self._words.pop())

    def _either(self) -> _Lazy:
        parts = [self._both()]
        while self._take(self._or):
            parts.append(self._both())
        return lambda: any(part() for part in parts)

    def _both(self) -> _Lazy:
        parts = [self._single()]
        while self._take(self._and):
            parts.append(self._single())
        return lambda: all(part() for part in parts)

    def _single(self) -> _Lazy:
        words = self._words
        if len(words) > 2 and words[-2] in _BINARY:
            three = words.pop(), words.pop(), words.pop()
            return lambda: self._compare(*three)
        if self._take("!"):
            inner = self._single()
            return lambda: not inner()
        if self._take("("):
            inner = self._either()
            del words[-1:]
            return inner
        test = words.pop() if len(words) > 1 and re.fullmatch("-[A-Za-z]", words[-1]) else "-n"
        word = words.pop() if words else ""
        return lambda: self._examine(test, self._value(word))

    def _value(self, word: str) -> str:
        return self._shell.tested(self._shell.text(word) if self._double else word)

    def _guess(self, subject: str, *, likely: bool, about_files: bool = False) -> bool:
        text = f"{subject} in {self._source}" if HOLE.search(subject) and not about_files else subject
        return self._shell.trace.holds(Undecided(self._shell.place, text, likely, about_files))

    def _examine(self, test: str, value: str) -> bool:
        trace = self._shell.trace
        if test in ("-n", "-z"):
            kinds = {hole.kind for hole in trace.unknowns.within(value)}
            is_known = HOLE.sub("", value) or "output" not in kinds
            filled = bool(value) if is_known else self._guess(f"-n {value}", likely=True)
            return filled == (test == "-n")
        if test == "-v":
            name, _bracket, key = value.removesuffix("]").partition("[")
            items = self._shell.items(name) or {}
            return bool(items) if key in ("", "@") else self._shell.index(name, key) in items
        if test == "-t" or not value:
            return False
        if trace.exists(value) or value in trace.written or (test != "-d" and trace.read(value)):
            return True
        return self._guess(value, likely=False, about_files=True)

    def _compare(self, one: str, test: str, other: str) -> bool:
        shell, left, right = self._shell, self._value(one), self._value(other)
        if self._double and test in _NUMBERS:
            left, right = shell.number(left), shell.number(right)
        if HOLE.search(left + right) or test in ("-nt", "-ot", "-ef"):
            is_address = any(hole.kind == "address" for hole in shell.trace.unknowns.within(left + right))
            if is_address and not HOLE.search(listed := right if HOLE.search(left) else left):
                shell.trace.compared[listed.strip(" *")] = None
            same = left == right or (not is_address and self._guess(f"{left} {test} {right}", likely=False))
            return same != (test == "!=") if is_address or left == right else same
        if test in _NUMBERS:
            are_numbers = all(re.fullmatch(r"\s*[-+]?[0-9]{1,19}\s*", side) for side in (left, right))
            return are_numbers and bool(_NUMBERS[test](int(left), int(right)))
        if test == "=~":
            found = regex.search(shell.pattern(other, str) if self._double else right, left, timeout=patterns.SECONDS)
            groups = [found[0], *found.groups("")] if found else []
            shell.values["BASH_REMATCH"] = {str(number): text for number, text in enumerate(groups)}
            return bool(found)
        if test in ("<", ">"):
            return left < right if test == "<" else left > right
        pattern = shell.trace.unknowns.as_bash(shell.pattern(other)) if self._double else re.escape(right)
        return patterns.matches(pattern, left) != (test == "!=")
