"""Finds where words end, and hides their insides from the grammar.

tree-sitter-bash misreads some words, such as `$a.$b-c` and two backticks in one command. So it is given a skeleton of
the same length, in which every word is a run of `x`.
"""

import re
from dataclasses import dataclass, field, replace

BLANK = re.compile(r"<(?:[^\W\d]|\d(?=\w*_))(?:[\w ./:-]{0,60}\w)?>")
"""What a page leaves for the reader to fill in, such as <model_path>."""
ASSIGNMENT = re.compile(r"(?as)([A-Za-z_]\w*)(?:\[(.*?)\])?(\+?)=(.*)")
_REDIRECT = re.compile(r"(\d*(?:<<<|<<-?|<&|>&|>>|>\||<>|[<>](?!\())|&>>?)[ \t]*")
_OPERATOR = re.compile(r";;&?|;&|&&|\|[|&]?|[;&()\n]")
_HEREDOC = re.compile(r"""<<-?[ \t]*['"\\]?(\w+)""")
_TEST_END = re.compile(r"\]\](?![^\s;&|)])")
_OPENING = {"if", "then", "elif", "else", "do", "while", "until", "{", "!"}
_CLOSING = {"fi", "done", "esac", "}"}
_PAIRS = {"(": ")", "{": "}", "[": "]"}


class Unclosed(Exception):
    def __init__(self, at: int) -> None:
        self.at = at


@dataclass(frozen=True)
class Redirect:
    operator: str
    target: str
    body: str = ""


def piece_end(text: str, at: int, *, quoted: bool = False) -> int:
    """Past the escape, quotation or expansion that starts here; else past this character."""
    char, after = text[at], text[at + 1 : at + 2]
    if char == "\\":
        return min(at + 2, len(text))
    if char == "$" and after in _PAIRS:
        return _closed(text, at + 1, quoted=quoted and after == "{")
    is_ansi = char + after == "$'" and not quoted
    if not (is_ansi or char in '`"' or (char == "'" and not quoted)):
        return at + 1
    mark, end = "'" if is_ansi else char, at + 1 + is_ansi
    while end < len(text) and text[end] != mark:
        escapes = text[end] == "\\" and char != "'"
        end = piece_end(text, end, quoted=True) if mark == '"' else end + 1 + escapes
    if end >= len(text):
        raise Unclosed(at)
    return end + 1


def _closed(text: str, at: int, *, quoted: bool = False) -> int:
    opening, depth, end = text[at], 0, at
    has_commands = opening == "(" and text[at + 1 : at + 2] != "("
    while end < len(text):
        depth += (text[end] == opening and (opening != "{" or end == at)) - (text[end] == _PAIRS[opening])
        if not depth:
            return end + 1
        if has_commands and text[end] == "#" and text[end - 1] in " \t\n(":
            end = _line_end(text, end)
        elif has_commands and text[end - 1] != "<" and (heredoc := _HEREDOC.match(text, end)):
            end = _body(text, _line_end(text, end) + 1, heredoc[1])[1]
        else:
            end = piece_end(text, end, quoted=quoted)
    raise Unclosed(at)


def _line_end(text: str, at: int) -> int:
    return end if (end := text.find("\n", at)) >= 0 else len(text)


def _body(text: str, at: int, delimiter: str) -> tuple[str, int]:
    last = re.compile(rf"^[ \t]*{re.escape(delimiter)}[ \t]*$", re.MULTILINE).search(text, at)
    return (text[at : last.start()], last.end()) if last else (text[at:], len(text))


def word_end(text: str, start: int) -> int:
    at = start
    while at < len(text):
        char = text[at]
        if blank := char == "<" and BLANK.match(text, at):
            at = blank.end()
        elif char in "<>" and text[at + 1 : at + 2] == "(":
            at = _closed(text, at + 1)
        elif char == "(" and at > start and text[at - 1] in "=?*+@":
            at = _closed(text, at)
        elif char in " \t\n;&|()<>":
            break
        else:
            at = piece_end(text, at)
    return at


def split(text: str) -> list[str]:
    """The words and operators of an array or a test."""
    found: list[str] = []
    at = 0
    skipped, operator = re.compile(r"(?:[ \t\n]|\\\n|#.*)*"), re.compile(r"&&|\|\||.", re.DOTALL)
    while (at := skipped.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        if found[-1:] == ["=~"]:  # A regular expression has brackets and bars of its own.
            end = at
            while end < len(text) and not text[end].isspace():
                end = _closed(text, end) if text[end] == "(" else piece_end(text, end)
        elif (end := word_end(text, at)) == at:
            end = operator.match(text, at).end()  # type: ignore[union-attr]
        found.append(text[at:end])
        at = end
    return found


@dataclass
class Skeleton:
    text: str
    shape: list[str] = field(default_factory=list)
    redirects: dict[int, Redirect] = field(default_factory=dict)
    """By where each starts."""
    trailing: dict[int, list[int]] = field(default_factory=dict)
    """Those after a compound command, by where it ends."""

    def __post_init__(self) -> None:
        text, at = self.text, 0
        before: list[str] = []  # The words of this command so far.
        closed, heredocs = 0, []
        while at < len(text):
            if text[at] in " \t#" or text.startswith("\\\n", at):
                end = _line_end(text, at) if text[at] == "#" else at + 1 + (text[at] == "\\")
                shape = " " * (end - at)
            elif not BLANK.match(text, at) and (found := _REDIRECT.match(text, at)):
                end = word_end(text, found.end())
                self.redirects[at] = Redirect(found[1], text[found.end() : end])
                heredocs += [at] * (found[1].strip("0123456789-") == "<<")
                self.trailing.setdefault(closed, []).extend([at] if closed else [])
                shape = (" " if closed else "x") * (end - at)
            elif (found := _OPERATOR.match(text, at)) and not (text.startswith("((", at) and before in ([], ["for"])):
                end, shape, before = found.end(), found[0], []
                closed = end if shape == ")" else 0
                while shape[0] == "\n" and heredocs:
                    end = self._read_body(heredocs.pop(0), end)
                    shape = "\n" * (end - at)
            else:
                end, shape = self._word(at, before)
                closed = end if shape in _CLOSING else 0
                ends_head = shape in _OPENING or (shape, before[:1]) == ("in", ["case"]) or before == ["function"]
                before = [] if ends_head or closed or shape[-1] == ";" else [*before[:2], shape]
            self.shape.append(shape)
            at = end

    def _word(self, at: int, before: list[str]) -> tuple[int, str]:
        text = self.text
        if text.startswith("((", at):
            end = _closed(text, at)
            needs_end = before == ["for"] and re.compile(r"[ \t]*do\b").match(text, end)
            return end, "x" * (end - at - 1) + (";" if needs_end else "x")
        end = word_end(text, at)
        word = text[at:end]
        if word == "[[" and not before:
            while end < len(text) and not (text[end - 1] in " \t\n)" and _TEST_END.match(text, end)):
                end = piece_end(text, end)
            if end == len(text):
                raise Unclosed(at)
            end += 2
        elif (not before and word in {*_OPENING, *_CLOSING, "for", "case", "function"}) or (
            word == "in" and len(before) == 2 and before[0] in ("for", "case")
        ):
            return end, word
        return end, "x" * (end - at)

    def _read_body(self, start: int, at: int) -> int:
        redirect = self.redirects[start]
        body, end = _body(self.text, at, re.sub(r"""['"\\]""", "", redirect.target))
        body = re.sub(r"(?m)^\t+", "", body) if redirect.operator.endswith("-") else body
        self.redirects[start] = replace(redirect, body=body)
        return min(end + 1, len(self.text))
