"""Simple commands: assignments, redirections, functions, builtins and text tools."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from getopt import GetoptError
from typing import TypeVar

import regex

from pdwizard.base.i18n import _
from pdwizard.importing.bash import lexer, patterns
from pdwizard.importing.bash.builtins import BUILTINS
from pdwizard.importing.bash.conditions import Condition
from pdwizard.importing.bash.excerpts import excerpt
from pdwizard.importing.bash.files import Files, absolute
from pdwizard.importing.bash.lexer import ASSIGNMENT, Redirect
from pdwizard.importing.bash.statements import Leave
from pdwizard.importing.bash.syntax import Node
from pdwizard.importing.bash.tools import TOOLS
from pdwizard.importing.bash.trace import HOLE, Place, Status, Undecided
from pdwizard.importing.bash.variables import Items

_DECLARES = ("export", "local", "declare", "typeset", "readonly")
# A use of a builtin or a tool that is not in our subset.
_BEYOND = (ValueError, LookupError, GetoptError, regex.error, TimeoutError)
_COMPLAINT = re.compile(r"(?i)(usage|error|用法|错误)[:：].+")
S = TypeVar("S", bound="Shell")


class Shell(Files):
    """A subclass says what to make of the commands that are not bash's own."""

    _saved: dict[str, tuple[Items | None, Place | None]] | None = None

    @property
    def command(self) -> str:
        """The latest one, as a message may quote it."""
        return excerpt(self.source)

    def external(self, words: list[str]) -> Status:
        self.note("left out", self.command)
        self.trace.guesses += 1
        self.out.append(self.hole("output", self.command))
        is_lookup = words[0] in ("command", "which", "type", "hash")
        return Undecided(self.place, self.command, about_files=is_lookup)

    def fresh(self: S, arguments: list[str], *, inherits: bool = True) -> S:
        """Another bash, which has only what was exported; or, on another host, nothing."""
        child = self.fork()
        kept = {"HOME", "PWD", *(self.exported if inherits else ())}
        child.values = {name: items for name, items in self.values.items() if name in kept}
        child.functions, child.arguments, child.exports_all, child._saved = {}, arguments, False, None
        if not inherits:
            child.exported, child.removed, child.sourced = {}, set(), ()
        return child

    def simple(self, node: Node) -> Status:
        raw = list(node.children)
        self.source = node.text
        if raw and raw[0].text.startswith("(("):
            return self.computed(raw[0].text[2:-2])
        if raw and re.match(r"\[\[\s", raw[0].text):
            return Condition(self, lexer.split(raw[0].text[2:-2]), self.source, double=True).status()
        count = next((n for n, word in enumerate(raw) if not ASSIGNMENT.match(word.text)), len(raw))
        assignments, raw = raw[:count], raw[count:]
        if raw and raw[0].text in _DECLARES:
            return self._declare(raw[0].text, raw[1:])
        self.status_inside = 0
        words = []
        for word in raw:
            self.place = word.place
            words += self.fields(word.text)
        while words and not self.trace.unknowns.as_bash(words[0]) and words[1:] and not re.match("-|serve$", words[1]):
            del words[0]  # An unset wrapper, such as $SUDO.
        self.place = node.place
        if not words:
            for word in assignments:
                self._assign(word.text)
            if not assignments and node.redirects and self.stdin[0] is not None:
                self.out.append(self.stdin[0])  # $(<file)
            return self.status_inside
        with self._scope() if assignments else nullcontext():
            for word in assignments:
                self._keep(name := str(ASSIGNMENT.findall(word.text)[0][0]))
                self._assign(word.text)
                self.exported[name] = word.place
            return self.call(words)

    def call(self, words: list[str]) -> Status:
        self.trace.unknowns.spend(self.place)
        name, *rest = words
        if name in self.functions:
            return self._function(self.functions[name], rest)
        if re.match(r"--?[A-Za-z]", name):
            flags = ", ".join(word.partition("=")[0] for word in words if re.match(r"--?[A-Za-z][\w.-]*(=|$)", word))
            message = _(
                "bash ends the command above, at a comment, an empty line or a missing backslash. Lost: {flags}"
            )
            self.note("fault", message.format(flags=flags))
            return 127
        try:
            if name in BUILTINS:
                return BUILTINS[name](self, rest)
            if name in TOOLS:
                printed = TOOLS[name](rest, self.read)
                self.trace.unknowns.spend(self.place, len(printed) // 200)
                if complaint := _COMPLAINT.search(printed[:2000]):
                    self.trace.complaint = complaint[0]
                self.out.append("" if "grep" in name and any(re.match(r"-\w*q", one) for one in rest) else printed)
                return int("grep" in name and not printed)
        except _BEYOND:
            pass
        return self.external(words)

    @contextmanager
    def _scope(self) -> Iterator[None]:
        outer, self._saved = self._saved, {}
        saved = self._saved
        try:
            yield
        finally:
            for name, (items, place) in saved.items():
                self.values.pop(name, None) if items is None else self.values.update({name: items})
                self.exported.pop(name, None) if place is None else self.exported.update({name: place})
            self._saved = outer

    def _keep(self, name: str) -> None:
        """It gets its old value back when this function or command ends."""
        if self._saved is not None:
            self._saved.setdefault(name, (self.values.get(name), self.exported.get(name)))

    def _function(self, body: Node, arguments: list[str]) -> Status:
        before = self.arguments, self.in_function
        self.arguments, self.in_function = arguments, True
        try:
            with self._scope():
                return self.run(body)
        except Leave as leave:
            if leave.kind != "return":
                raise
            return leave.status
        finally:
            self.arguments, self.in_function = before

    def _declare(self, how: str, words: Sequence[Node]) -> Status:
        options = "".join(word.text for word in words if word.text.startswith("-"))
        for word in (word for word in words if not word.text.startswith("-")):
            self.place = word.place
            is_plain = ASSIGNMENT.match(word.text) and not self._has_braces(word.text)
            for text in [word.text] if is_plain else self.fields(word.text):
                name = re.split(r"[\[+=]", text)[0]
                if not (name.isascii() and name.isidentifier()):
                    message = _("this sets no variable: {text}").format(text=self.command)
                    self.note("warning" if HOLE.search(text) else "fault", message)
                    continue
                if how != "export" and "g" not in options and how != "readonly":
                    self._keep(name)
                self.maps |= {name} if "A" in options else set()
                if ASSIGNMENT.match(text):
                    self._assign(text, expand=bool(is_plain))
                elif how == "local":
                    self.values[name] = {"0": ""} if not {"a", "A"} & {*options} else {}
                if "i" in options:
                    self.put(name, self.number(self.get(name)))
                if how == "export" or "x" in options:
                    self.exported.pop(name, None) if "n" in options else self.exported.update({name: word.place})
        return 0

    def _has_braces(self, word: str) -> bool:
        """`export A={1,2}` is `export A=1 A=2`, which ruins JSON with no quotes round it."""
        if re.match(r"\w+\+?=\(", word) or len(patterns.braces(word)) == 1:
            return False
        self.note("fault", _("bash expands the braces and keeps only the last part: {text}").format(text=excerpt(word)))
        return True

    def _assign(self, word: str, *, expand: bool = True) -> None:
        name, subscript, adds, value = ASSIGNMENT.findall(word)[0]
        if not expand:
            self.put(name, value)
        elif value.startswith("(") and value.endswith(")"):
            items = dict(self.values.get(name, {})) if adds else {}
            for item in lexer.split(value[1:-1]):
                if keyed := re.fullmatch(r"(?s)\[(.*?)\]=(.*)", item):
                    items[self.index(name, keyed[1])] = self.text(keyed[2])
                    continue
                last = next(reversed(items), "-1")
                start = int(last) + 1 if re.fullmatch("-?[0-9]{1,9}", last) else len(items)
                items.update({str(number): field for number, field in enumerate(self.fields(item), start)})
            self.put(name, items)
        else:
            key, text = self.index(name, subscript) if subscript else "0", self.text(value, assigned=True)
            text = self.values.get(name, {}).get(key, "") + text if adds else text
            computed = bool(re.search(r"\$(\(\(|\[)", value))
            self.put(name, self.values.get(name, {}) | {key: text} if subscript else text, computed=computed)

    @contextmanager
    def redirected(self, node: Node) -> Iterator[None]:
        before, target = (self.stdin, self.out), None
        for redirect in node.redirects:
            if redirect.operator.lstrip("0").startswith("<"):
                self.stdin = [self._input(redirect)]
            elif redirect.operator.lstrip("1&") in (">", ">>", ">|", ">&") and redirect.target != "1":
                self.out, target = [], redirect
        path = absolute(self, self.text(target.target)) if target and not re.match(r"[2-]$|>\(", target.target) else ""
        out, noted = self.out, len(self.trace.notes)
        try:
            yield
        finally:
            self.stdin, self.out = before
        if target and path and not path.startswith("/dev/"):
            earlier = self.trace.written.get(path, "") if target.operator.endswith(">>") else ""
            self.trace.written[path] = earlier + "".join(out)
            if any(out) and noted == len(self.trace.notes) and node.kind == "command":
                self.place = node.place
                self.note("left out", self.command)

    def _input(self, redirect: Redirect) -> str:
        if redirect.operator.endswith("<<<"):
            return self.text(redirect.target) + "\n"
        if "<<" in redirect.operator:
            is_literal = re.search(r"""['"\\]""", redirect.target)
            return redirect.body if is_literal else self.text(_inside_quotes(redirect.body), quoted=True)
        path = self.text(redirect.target)
        found = self.find(path) if path != "/dev/null" else ("", "")
        return found[1] if found else self.hole("output", f"< {redirect.target}") + "\n"


def _inside_quotes(body: str) -> str:
    """In a here-document a double quote is plain text."""
    pieces, at = [], 0
    while at < len(body):
        end = at + 1 if body[at] == '"' else lexer.piece_end(body, at, quoted=True)
        pieces.append({'"': '\\"', '\\"': '\\\\\\"'}.get(body[at:end], body[at:end]))
        at = end
    return "".join(pieces)
