"""The lines of a hostfile or an INI inventory: a host, then `key=value` words. Values stay as typed."""

import re
from collections.abc import Collection, Iterator

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.limits import LONGEST_HOST_LINE, lines_of, past_limit
from pdwizard.base.spelling import INVISIBLE, SPACES, loose, plain, short

_EDGES = SPACES + INVISIBLE + "\t\f"
_HOSTS = re.compile(r"(?:[\[［【][^][［］【】#]*[]］】]|\s*[=＝,，、]\s*|：\s*(?=[0-9０-９]+(?:\s|$))|[^\s#＃])*")
_KEY = re.compile(r"[\s,，;；]*([^\s=＝#＃]+)\s*[=＝](?:\s+(?![^\s=＝]+[=＝]|[#＃]))?")
_PIECE = re.compile(r"""'([^']*)'|"((?:[^"\\]|\\.)*)"|\\([\s"'\\#])|([^\s"'\\#＃]+|[\\#＃])""")
_CURLY = re.compile(r"""(?:[“”＂]([^“”＂]*)[“”＂"]|[‘’＇]([^‘’＇]*)[‘’＇'])(?!\S)""")
_END = re.compile(r"[\s,，]*(?:[#＃;；].*)?")
# Quoted text and comments are matched only to be passed over. A semicolon after a space starts a comment.
_SEPARATOR = re.compile(
    r"""'[^']*'|"(?:[^"\\]|\\.)*"|“[^“”]*”|‘[^‘’]*’|[#＃].*"""
    r"|(?P<mark>[,，、]|(?<!\s)[;；])(?=\s*(?:(?P<key>[\w-]+)\s*[=＝]|[#＃]|$))"
)


def written_lines(text: str, path: str) -> Iterator[tuple[int, str]]:
    """Those that are neither blank nor a comment, with their numbers."""
    for number, line in enumerate(lines_of(text, path), 1):
        if (line := line.strip(_EDGES).strip()) and line[0] not in "#＃;；":
            if len(line) > LONGEST_HOST_LINE:
                message = _("this line is longer than {n} characters").format(n=LONGEST_HOST_LINE)
                raise past_limit(message, f"{path}:{number}")
            yield number, line


def host_line(line: str, where: str, known: Collection[str]) -> tuple[str, dict[str, str]]:
    """The host as ASCII, and its keys. Those that are `known` may be in any letter case."""
    line = _without_separators(line, known)
    at = match.end() if (match := _HOSTS.match(line)) else 0
    host = re.sub(r"\s", "", plain(line[:at]))
    pairs: dict[str, str] = {}
    while not _END.fullmatch(line, at):
        if not (match := _KEY.match(line, at)):
            message = _("{word!r} follows the host but is not key=value").format(word=short(line[at:].split()[0]))
            raise InputError(message, where=where, fix=_("Write one host on each line, and quote a value's spaces."))
        key = loose(match[1]) if loose(match[1]) in known else plain(match[1])
        value, at = _value(line, match.end(), where)
        if key in known and "/" in value and line.startswith(("#", "＃"), at):
            message = _("this # could be part of the path, or start a comment")
            raise InputError(message, where=where, fix=_("Quote the path, or put a space before the comment."))
        if pairs.setdefault(key, value) != value:
            raise InputError(_("{key!r} appears twice").format(key=key), where=where, fix=_("Keep one of them."))
    return host, pairs


def _without_separators(line: str, known: Collection[str]) -> str:
    """A comma before a known key, or at the end, would otherwise become a part of the value before it."""

    def spaced(match: re.Match[str]) -> str:
        return " " if match["mark"] and (not match["key"] or loose(match["key"]) in known) else match[0]

    return _SEPARATOR.sub(spaced, line)


def lone_value(text: str, where: str) -> str:
    """All that follows the `=` on a line of variables."""
    words, at = [], 0
    while (at := len(text) - len(text[at:].lstrip())) < len(text) and text[at] not in "#＃":
        word, at = _value(text, at, where)
        words.append(word)
    return " ".join(words)


def _value(line: str, at: int, where: str) -> tuple[str, int]:
    """One word, quoted as in a shell, and where it ends. A # ends it too."""
    if curly := _CURLY.match(line, at):
        return curly[1] or curly[2] or "", curly.end()
    value = ""
    while piece := _PIECE.match(line, at):
        if piece[4] in ("#", "＃"):
            return value, at
        value += re.sub(r'\\(["\\])', r"\1", piece[2]) if piece[2] else piece[1] or piece[3] or piece[4] or ""
        at = piece.end()
    if line[at : at + 1].strip():
        raise InputError(_("a quote is not closed"), where=where, fix=_("Close it."))
    return value, at
