"""Rewrites the punctuation of YAML that an input method or a word processor changed. Lines keep their numbers.

Only what gives the file its shape is touched: indentation, a key's colon, commas and brackets of lists, and quotes
around a whole value. What stands in straight quotes or in a block, and the inside of a value, stay as typed.
"""

import re

from pdwizard.base.limits import MOST_LEVELS, MOST_VALUES
from pdwizard.base.spelling import INVISIBLE, SPACES, plain

_S = f"[{SPACES}\t]"
_GAP = SPACES + INVISIBLE
_QUOTED = r""""[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*(?:''[^']*)*'"""
_CURLY = r"""[“”„＂][^“”„＂\n]*[“”＂"]|[‘’＇][^‘\n]{0,4096}?[‘’＇'](?![^\s,，:：\]}])"""
_COLON = rf"{_S}{{0,9}}(?:：|:(?={_S}|$)){_S}*"
# A full-width colon is part of a key only in a host's port or range.
_BARE_KEY = r"""(?![][{}"'“‘#＃&*!|>?%@［｛【])(?:[^\s:：]|:(?=\S)|：(?=\d+(?:[]］】]|[:：](?:\s|$)))){1,512}?"""
_START = re.compile(
    rf"(?P<indent>[{_GAP}]*)(?P<dashes>(?:[-－–—?:](?:[{SPACES}]+|$)){{0,{MOST_LEVELS}}})"
    rf"(?:(?P<key>{_QUOTED}|{_CURLY}|{_BARE_KEY})(?P<colon>{_COLON}))?(?P<anchor>(?:[&!]\S*{_S}*){{0,2}})"
)
# In a list, a full-width colon may be in a note or before a port. Only these keys start a mapping there.
_ITEM_KEYS = ("name", "user", "port", "address", "nic", "python", "model_path", "container", "runtime", "text", "about")
# To YAML, the brackets of `node[1-4]` and of `[::1]:22` open a list.
_BRACKETED_HOST = (
    r"(?:[\w.@:=-]{1,255}[\[［【][\w,，:：~ -]{1,255}[]］】]|(?:[\w.-]{1,64}@)?\[[0-9a-fA-F:.]{2,45}\](?=[:=]\w))"
    r"(?:[\w.@:=-]|\[[\w,:~-]{1,255}\]){0,255}"
)
_COMMENT = re.compile(rf"(?:^|(?<={_S}))[#＃]")
_NUMBER = re.compile(r"[-－−]?[0-9０-９]+(?:[.．。][0-9０-９]+)?")
_TOKEN = re.compile(
    rf"(?P<space>[{_GAP}\t\n]+)|(?P<comment>[#＃].*)|(?P<quoted>{_QUOTED})|(?P<curly>{_CURLY})"
    rf"|(?P<host>{_BRACKETED_HOST})|(?P<open>[\[{{])|(?P<close>[]}}])|(?P<mark>[,，、：]|:(?![\w:])|(?<=[\"']):)"
    r"|(?P<anchor>[&!][^\s,\[\]{}]*)"
)
_WORD = r"(?:[^][{{}},:\n#{stop}]|:(?![\s,\[\]{{}}])|(?<!\s)#{more})+"
_KEY_WORD = re.compile(_WORD.format(stop="：，", more=""))
# A full-width comma is text where a sentence goes on: before Chinese in a list, and before all but a key in a mapping.
_ITEM_WORD = re.compile(_WORD.format(stop="，、", more=r"|[，、](?=[^\W\x00-\x7f０-９])"))
_VALUE_WORD = re.compile(_WORD.format(stop="，", more=rf"|，(?!{_S}*(?:[\n}}\"'“]|[!-~]{{1,64}}?(?:：|:\s)))"))


def straightened(text: str) -> str:
    if text.isascii() and not re.search(r"[\w.-]\[\w|\][:=]\w", text):
        return text
    out, at, inside = [], 0, None
    while at < len(text):
        end = end if (end := text.find("\n", at)) >= 0 else len(text)
        line = text[at:end]
        if inside is not None and (not line.strip() or _deeper(line, inside)):
            out.append(line)  # A value goes on.
        else:
            head, used, column = _head(line)
            if flow := _flow_at(text, at + used, end):
                value, end = flow
                inside = None
            elif quoted := re.compile(_QUOTED).match(text, at + used):
                end = end if (end := text.find("\n", quoted.end())) >= 0 else len(text)
                value, inside = quoted[0] + _rest(text[quoted.end() : end]), None
            else:
                value = _scalar(line[used:])
                inside = column if value and not value.lstrip().startswith("#") else None
            out.append(head + value)
        at = end + 1
    return "\n".join(out) + "\n" * text.endswith("\n")


def _deeper(line: str, column: int) -> bool:
    return len(line) - len(line.lstrip(" ")) > column


def _spaces(text: str) -> str:
    """An ideographic space is as wide as two."""
    return plain(text.replace("\u3000", "  "))


def _head(line: str) -> tuple[str, int, int]:
    """All before the value; its length as typed; and the column past which a line continues that value."""
    match = _START.match(line)
    assert match
    indent, key = _spaces(match["indent"]), match["key"]
    head = indent + plain(match["dashes"])
    if key and match["dashes"] and "：" in match["colon"] and plain(key).lower() not in _ITEM_KEYS:
        return head, match.end("dashes"), len(indent)
    if not key:
        return head + match["anchor"], match.end(), len(indent) - (not match["dashes"])
    key = _straight(key) if re.fullmatch(_CURLY, key) else key
    return f"{head}{key}: {match['anchor']}", match.end(), len(head)


def _straight(curly: str) -> str:
    inner = curly[1:-1]
    return f'"{inner}"' if plain(curly[0]) == '"' and '"' not in inner else "'" + inner.replace("'", "''") + "'"


def _rest(text: str) -> str:
    """What follows a value on its line."""
    text = text.strip(_GAP)
    return " #" + text[1:] if text.startswith(("#", "＃")) else text


def _scalar(text: str) -> str:
    if (curly := re.match(_CURLY, text)) and _rest(text[curly.end() :])[:2] in ("", " #"):
        return _straight(curly[0])
    value = text[: comment.start() if (comment := _COMMENT.search(text)) else None].rstrip(_GAP + "\t")
    if value.startswith("[") and re.fullmatch(_BRACKETED_HOST, value):
        return f"'{value}'"
    return plain(value) if _NUMBER.fullmatch(value) else value


def _flow_at(text: str, at: int, end: int) -> tuple[str, int] | None:
    """The list or mapping in brackets that starts here, to the end of its last line."""
    if text.startswith(("[", "{"), at) and not re.compile(_BRACKETED_HOST).match(text, at):
        value, at = _flow(text, at)
        end = end if (end := text.find("\n", at)) >= 0 else len(text)
        return value + _rest(text[at:end]), end
    # Chinese text uses these brackets too, so they count only around several entries with no Chinese in them.
    if text.startswith(("［", "｛", "【"), at):
        value = plain(_scalar(text[at:end]))
        if value.isascii() and value.endswith(("]", "}")) and ("," in value or value[0] == "{"):
            return _flow(re.sub("(?<=[:,])(?=[^ :])", " ", value) if value[0] == "{" else value, 0)[0], end
    return None


def _flow(text: str, at: int) -> tuple[str, int]:
    out: list[str] = []
    brackets: list[str] = []
    wants_key = False
    while at < len(text):
        if len(brackets) > MOST_LEVELS or len(out) > MOST_VALUES:
            return "".join(out) + text[at:], len(text)  # Far from anything typed; the parser judges it.
        word = _KEY_WORD if wants_key else _VALUE_WORD if brackets[-1:] == ["{"] else _ITEM_WORD
        if not (match := _TOKEN.match(text, at) or word.match(text, at)):
            return "".join(out) + text[at:], len(text)
        kind, token, at = match.lastgroup, match[0], match.end()
        if kind == "open":
            brackets.append(token)
        elif kind == "close":
            brackets.pop()
        if kind in ("open", "close", "mark"):
            wants_key = brackets[-1:] == ["{"] and plain(token) in "{,"
        out.append(_token(kind, token))
        if not brackets:
            break
    return "".join(out), at


def _token(kind: str | None, token: str) -> str:
    if kind == "curly":
        return _straight(token)
    if kind == "host":
        return f"'{token}'"
    if kind == "comment":
        return " #"
    if kind in ("space", "mark"):
        return token if token.isascii() else plain(token) + " "
    if kind is None and (word := token.rstrip(_GAP)):
        return (plain(word) if _NUMBER.fullmatch(word) else word) + " " * (word != token)
    return token
