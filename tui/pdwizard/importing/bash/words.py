"""Expands a word as bash would: quotes, parameters, arithmetic, substitutions and splitting."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import regex

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.importing.bash import patterns
from pdwizard.importing.bash.arithmetic import Arithmetic
from pdwizard.importing.bash.excerpts import excerpt
from pdwizard.importing.bash.lexer import BLANK, Unclosed, piece_end
from pdwizard.importing.bash.trace import HOLE, LONGEST_VALUE, MOST_WORDS, too_much
from pdwizard.importing.bash.variables import Variables

_PLAIN = re.compile(r"(?a)\$([A-Za-z_]\w*|[\d@*#?$!-])")
_BRACED = re.compile(r"(?as)([#!](?=[\w@*]))?([A-Za-z_]\w*|\d+|[@*#?$!-])(?:\[((?:[^][]|\[[^]]*\])*)\])?(.*)")
_OPERATOR = re.compile(r"(?s)(:?[-+=?]|##?|%%?|/[/#%]?|\^\^?|,,?|:|@Q|)(.*)")
_INHERITED = re.compile(r"\w*PATH|LD_PRELOAD")


class Piece(NamedTuple):
    """`split` is an unquoted expansion, and `gap` parts an array's items."""

    kind: Literal["plain", "quoted", "split", "gap"]
    text: str


class _Unknown(Exception):
    pass


class Words(Variables):
    def capture(self, script: str) -> str:
        """What these commands print."""
        raise NotImplementedError

    def text(self, word: str, *, quoted: bool = False, assigned: bool = False) -> str:
        return "".join(piece.text for piece in self._expanded(word, quoted, assigned))

    def pattern(self, word: str, unquoted: Callable[[str], str] = patterns.from_glob) -> str:
        pieces = self._expanded(word, False, False)
        return "".join(re.escape(text) if kind == "quoted" else unquoted(text) for kind, text in pieces)

    def fields(self, word: str) -> list[str]:
        found = [field for one in patterns.braces(word) for field in self._split(self._expanded(one, False, False))]
        if len(found) > MOST_WORDS:
            raise too_much(self.place)
        self.trace.unknowns.spend(self.place, len(found) // 20)
        return found

    def _split(self, pieces: list[Piece]) -> Iterator[str]:
        marks, field = self.get("IFS", " \t\n"), None
        spaces, others = (re.escape("".join(c for c in marks if c.isspace() == kind)) for kind in (True, False))
        gap = [f"[{spaces}\0]*[{others}][{spaces}\0]*"] * bool(others) + [f"[{spaces}\0]+"]
        is_glob = any(kind == "plain" and "*" in text for kind, text in pieces)
        if is_glob and re.match(r"(?!/sys/)[/.\udc00]", whole := "".join(text for _kind, text in pieces)):
            yield self.asked("output", whole.replace("\udc00", "~"))
            return
        for kind, text in pieces:
            parts = re.split(f"({'|'.join(gap)})", text) if kind == "split" else ["", " "] if kind == "gap" else [text]
            for number, part in enumerate(parts):
                if number % 2 and (field is not None or part.strip()):
                    yield field or ""
                    field = None
                elif not number % 2 and (part or kind == "quoted"):
                    field = (field or "") + part
        if field is not None:
            yield field

    def _expanded(self, word: str, quoted: bool, assigned: bool) -> list[Piece]:
        pieces: list[Piece] = []
        at = size = 0
        while at < len(word):
            end, more = self._piece(word, at, quoted, assigned)
            if (size := size + sum(len(piece.text) + 1 for piece in more)) > 2 * LONGEST_VALUE:
                raise too_much(self.place)
            pieces += more
            at = end
        return pieces

    def _piece(self, word: str, at: int, quoted: bool, assigned: bool) -> tuple[int, list[Piece]]:
        def result(text: str) -> list[Piece]:
            return [Piece("quoted" if quoted else "split", text)]

        if run := re.compile(r"""[^\\$`"'~<:]+""").match(word, at):
            return run.end(), [Piece("quoted" if quoted else "plain", run[0])]
        if plain := _PLAIN.match(word, at):
            return plain.end(), self._parameter(plain[1], quoted)
        if blank := BLANK.match(word, at) if not quoted or (BLANK.fullmatch(word) and "_" in word) else None:
            return blank.end(), [Piece("quoted", self.asked("blank", blank[0]))]
        if not quoted and word.startswith("<(", at):
            self.trace.written["/dev/fd/63"] = self.capture(word[at + 2 : -1])
            return len(word), [Piece("quoted", "/dev/fd/63")]
        starts_path = at == 0 or (assigned and word[at - 1] == ":")
        if word[at] == "~" and starts_path and not quoted and word[at + 1 : at + 2] in ("", "/", ":"):
            return at + 1, [Piece("quoted", self.get("HOME"))]
        end = piece_end(word, at, quoted=quoted)
        text = word[at:end]
        if text[0] == "\\":
            keeps = quoted and text[1:] not in ("$", "`", '"', "\\")
            return end, [] if text == "\\\n" else [Piece("quoted", text if keeps else text[1:])]
        if text[0] == '"':
            return end, self._expanded(text[1:-1], True, False) if len(text) > 2 else [Piece("quoted", "")]
        if len(text) == 1:
            return end, [Piece("quoted" if quoted else "plain", text)]
        if text[-1] == "'":
            return end, [Piece("quoted", patterns.unescaped(text[2:-1]) if text[0] == "$" else text[1:-1])]
        if text.startswith("${"):
            return end, self._parameter(text[2:-1], quoted)
        if text.startswith("$[") or (text.startswith("$((") and text.endswith("))")):
            return end, result(self.number(text[2:-1]))
        script = re.sub(r"\\([\\`$])", r"\1", text[1:-1]) if text[0] == "`" else text[2:-1]
        printed = self.capture(script).rstrip("\n")
        if any(hole.kind == "output" for hole in self.trace.unknowns.within(printed)):
            printed = self.asked("output", text)
        return end, result(printed)

    def number(self, expression: str) -> str:
        """Its value, or a mark if it needs something unknown."""

        def known(text: str) -> str:
            if hole := HOLE.search(text):
                raise _Unknown(hole[0])
            return text

        def get(name: str) -> int:
            text = known(self.text(f"${{{name}-0}}"))
            return Arithmetic(text, get, put).value()

        def put(name: str, value: int) -> None:
            self.put(name, str(value))

        self.trace.unknowns.spend(self.place)
        try:
            return str(Arithmetic(known(self.text(expression, quoted=True)), get, put).value())
        except _Unknown as unknown:
            return str(unknown.args[0])
        except (ValueError, ArithmeticError):
            return self.asked("output", f"$(({expression}))")

    def index(self, name: str, subscript: str) -> str:
        key = self.text(subscript) if name in self.maps else self.number(subscript)
        return str(len(self.items(name) or ()) + int(key)) if re.fullmatch(r"-\d{1,9}", key) else key

    def _parameter(self, inside: str, quoted: bool) -> list[Piece]:
        if not (found := _BRACED.fullmatch(inside)):
            message = _("bash refuses this expansion: {text}").format(text=excerpt(f"${{{inside}}}", 60))
            raise InputError(message, where=str(self.place), fix=_("Write the value itself."))
        prefix, name, subscript, rest = found.groups("")
        operator, operand = _OPERATOR.fullmatch(rest).groups()  # type: ignore[union-attr]
        if prefix == "!" and not subscript:
            return self._parameter((self.trace.unknowns.as_bash(self.get(name)) or "_") + rest, quoted)
        items, every = self.items(name) or {}, name if name in ("@", "*") else subscript * (subscript in ("@", "*"))
        if every:
            values = list(items if prefix == "!" else items.values())
        else:
            key = self.index(name, subscript) if subscript else "0"
            values = [key] if HOLE.fullmatch(key) else [items[key]] if key in items else []
        if prefix == "#":
            values, every = [str(len(values if every else self.trace.unknowns.as_bash("".join(values))))], ""
        elif operator.strip(":") in ("-", "+", "=", "?"):
            seen = self.trace.unknowns.as_bash("".join(values))
            is_set = bool(seen) or (values == [""] and operator[0] != ":")
            if operator[-1] == "+" and not values and name not in self.removed and _INHERITED.fullmatch(name):
                is_set = f"${name}" in operand.replace("{", "")  # The idiom for adding to the host's own list.
            if is_set == (operator[-1] == "+") and operator[-1] != "?":
                pieces = self._expanded(operand.replace("\\}", "}") if quoted else operand, quoted, False)
                if operator[-1] == "=":
                    self.put(name, "".join(piece.text for piece in pieces))
                kept = [Piece("split" if kind == "plain" else kind, text) for kind, text in pieces]
                return kept or [Piece("quoted", "")] * quoted
            values = [""] if operator[-1] == "+" else values
        elif operator == ":":
            values = self._sliced(values, operand, every, name)
        elif operator or operand:
            values = [self._changed(value, operator, operand) for value in values]
        if not values and not every:
            values = ["" if items and not name.isdecimal() else self.missing(name)]
        if every == "*" and quoted:
            values = [self.get("IFS", " ")[:1].join(values)]
        pieces = [
            piece for value in values for piece in (Piece("gap", " "), Piece("quoted" if quoted else "split", value))
        ]
        return pieces[1:]

    def _sliced(self, values: list[str], operand: str, every: str, name: str) -> list[str]:
        bounds = [self.number(part) for part in operand.split(":", 1)]
        if hole := HOLE.search("".join(bounds)):
            return [hole[0]]
        if not every and HOLE.search("".join(values)):
            return [self._changed(values[0], ":", operand)]
        if not all(re.fullmatch("-?[0-9]{1,19}", bound) for bound in bounds):
            raise Unclosed(0)
        start, length = int(bounds[0]), int(bounds[1]) if bounds[1:] else None
        if every:
            return ([self.name, *values] if name == every else values)[start:][:length]
        return [value[start:][:length] for value in values]

    def _changed(self, value: str, operator: str, operand: str) -> str:
        if HOLE.search(value) or not operator:
            is_unset = not self.trace.unknowns.as_bash(value)
            named = [hole for hole in self.trace.unknowns.within(value) if not hole.key[-1].isdigit()]
            # Once that hole is answered, the script is read again and the change is made.
            return value if is_unset or named else self.asked("output", "${…" + operator + operand + "}")
        if operator[0] in "#%":
            return patterns.trimmed(value, self.pattern(operand), operator)
        if operator[0] == "/":
            at = 0
            while at < len(operand) and operand[at] != "/":
                at = piece_end(operand, at)
            pattern, new = self.pattern(operand[:at]), self.text(operand[at + 1 :])
            if len(new) * len(value) > 16 * LONGEST_VALUE:
                raise too_much(self.place)
            pattern = {"/#": f"^{pattern}", "/%": f"{pattern}$"}.get(operator, pattern and f"(?=.){pattern}")
            count = int(operator != "//")
            return regex.sub(pattern, lambda _old: new, value, count, timeout=patterns.SECONDS) if pattern else value
        if operator == "@Q":
            return "'" + value.replace("'", "'\\''") + "'"
        end = 1 if len(operator) == 1 else len(value)
        return (value[:end].upper() if operator[0] == "^" else value[:end].lower()) + value[end:]
