"""Python tracebacks, under the prefixes that engines put on each line."""

import re
from dataclasses import dataclass, field

from pdwizard.logs.diagnosis.phrases import Phrase
from pdwizard.logs.diagnosis.rules import Rule

_NATIVE_CRASHES = ("panicked at", "terminate called", "(core dumped)", "Fatal Python error")
OPENERS = tuple(map(Phrase.of, ("traceback (most recent call last)", "error: ", "exception: ", *_NATIVE_CRASHES)))

# The lookaheads stand where two repeats in a row would take the square of a line's length.
_PREFIX = re.compile(r"(?:(?:\((?=[^()]*pid=)[^()]*\)|\[[^][]*\]:?|(?:ERROR|CRITICAL|INFO)(?: [\d-]+ [\d:.,]+)?) ?)*")
_RAISED = re.compile(r"(?:[a-z_]\w*\.)*(?!Traceback)[A-Z](?=\w*[a-z])\w*(?::|$)")
_RAISED_ALONE = re.compile(r"(?:[a-z_]\w*\.)*[A-Z]\w*(?:Error|Exception): ")
_NO_FAULT = re.compile(r"KeyboardInterrupt|CancelledError|SystemExit|GeneratorExit")
_MOST_LINES = 400


def _bare(line: str) -> str:
    return _PREFIX.sub("", line, count=1)


@dataclass
class Traceback:
    where: int
    time: str = ""
    ignored: bool = False
    lines: list[str] = field(default_factory=list)
    rules: set[Rule] = field(default_factory=set)
    done: bool = False

    @classmethod
    def starting_at(cls, line: str, line_before: bytes, where: int) -> "Traceback | None":
        """Opens one at a header. A native crash, or an exception pasted without its frames, counts too."""
        if "Traceback (most recent call last)" in line:
            return cls(where, ignored="WARNING" in line or "DEBUG" in line or b"Exception ignored" in line_before)
        if _RAISED_ALONE.match(_bare(line)) or any(crash in line for crash in _NATIVE_CRASHES):
            return cls(where, done=True)
        return None

    def quotes_source(self, line: str) -> bool:
        """Tells the code under a `File` line, which says what could go wrong, not what did.

        A bare assertion has no other words, so it does not count as code.
        """
        under_frame = bool(self.lines) and _bare(self.lines[-1]).lstrip().startswith('File "')
        return under_frame and bool(re.match(r"   +(?! |assert )", _bare(line)))

    def add(self, line: str, rules: tuple[Rule, ...]) -> None:
        """Takes its next line, with the rules which that line fits."""
        raised = len(self.lines) > 1 and _RAISED.match(_bare(line).removeprefix(self._indent))
        self.lines.append(line)
        if raised or len(self.lines) >= _MOST_LINES:
            self.done = True
        # A wrapper's words on the way down do not explain what was raised.
        self.rules.update(rule for rule in rules if self.done or rule.failure.level != "consequence")
        if self.done and _NO_FAULT.search(line):
            self.ignored = True

    @property
    def _indent(self) -> str:
        header = _bare(self.lines[0])
        return header[: len(header) - len(header.lstrip())]

    @property
    def text(self) -> str:
        lines = self.lines
        if len(lines) > 12:
            lines = [lines[0], "  …", *lines[-10:]]
        return "\n".join(line[:500] for line in lines)
