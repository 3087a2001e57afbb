"""YAML in which `on`, `8.10` and `010` stay text, a repeated key is an error, and every value knows its line."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from pdwizard.base.errors import InputError
from pdwizard.base.fields import Unquoted
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_BYTES, MOST_LEVELS, MOST_VALUES, lines_of
from pdwizard.base.spelling import loose, plain, short
from pdwizard.base.validation import Key, dotted
from pdwizard.files.fullwidth_yaml import straightened
from pdwizard.files.io import read_text

_Entries = dict[str, tuple[yaml.Node, yaml.Node]]
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_STANDARD = "tag:yaml.org,2002:"
_ANSIBLE_TAGS = ("!vault", "!unsafe")
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass
class Document:
    path: Path
    data: dict[str, Any] = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)
    _values: int = 0
    _characters: int = 0

    def line(self, key: Key) -> int | None:
        """Where this key was written, in whatever spelling."""
        return self.lines.get(key) or self._loose_lines.get(_loose(key))

    def at(self, key: Key) -> str:
        """`file:line`, at the nearest enclosing key that was written."""
        return f"{self.path}:{next(filter(None, (self.line(key[:n]) for n in range(len(key), -1, -1))), 1)}"

    def place(self, key: Key) -> str:
        """`file:line: a.b`."""
        return self.at(key) + (f": {dotted(key)}" if key else "")

    @cached_property
    def _loose_lines(self) -> dict[Key, int]:
        return {_loose(key): line for key, line in self.lines.items()}

    def _where(self, node: yaml.Node) -> str:
        return f"{self.path}:{node.start_mark.line + 1}"

    def _build(self, node: yaml.Node, key: Key, depth: int = 0) -> Any:
        self.lines.setdefault(key, node.start_mark.line + 1)
        self._count(node, key, depth)
        if not node.tag.startswith(_STANDARD) and node.tag not in _ANSIBLE_TAGS:
            message = _("YAML reads {tag!r} as a tag, not as text").format(tag=short(node.tag))
            raise InputError(message, where=self._where(node), fix=_("Put the value in quotes."))
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else None if node.tag == _STANDARD + "null" else Unquoted(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, (*key, index), depth + 1) for index, item in enumerate(node.value)]
        return {
            name: self._entry(written, value, (*key, name), depth + 1)
            for name, (written, value) in self._entries(node, key, depth).items()
        }

    def _entry(self, name: yaml.Node, value: yaml.Node, key: Key, depth: int) -> Any:
        self.lines[key] = name.start_mark.line + 1
        return self._build(value, key, depth)

    def _entries(self, node: yaml.Node, key: Key, depth: int) -> _Entries:
        """A mapping's own entries, over those that `<<` merges in. Of several merged mappings, the first wins."""
        if not isinstance(node, yaml.MappingNode):
            raise InputError(_("<< takes a mapping"), where=self.at(key), fix=_("Write it like `<<: *name`."))
        own: _Entries = {}
        merged: _Entries = {}
        for name, value in node.value:
            if not isinstance(name, yaml.ScalarNode):
                fix = _("Put it in quotes; a value that starts with {{ needs them too.")
                raise InputError(_("a key must be plain text"), where=self._where(name), fix=fix)
            self._characters += len(name.value)
            if name.tag == _STANDARD + "merge":
                for other in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    self._values += len(other.value)
                    self._count(other, key, depth)
                    for its_name, entry in self._entries(other, key, depth + 1).items():
                        merged.setdefault(its_name, entry)
            elif name.value in own:
                message = _("{key!r} appears twice").format(key=short(name.value))
                raise InputError(message, where=self._where(name), fix=_("Keep one of them."))
            else:
                own[name.value] = name, value
        return merged | own

    def _count(self, node: yaml.Node, key: Key, depth: int) -> None:
        """What an alias repeats counts each time."""
        self._values += 1
        self._characters += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        if self._values > MOST_VALUES or self._characters > MOST_BYTES or depth > MOST_LEVELS:
            raise _too_big(f"{self.path}:{self.lines.get(key[:1], 1)}")


def _loose(key: Key) -> Key:
    return tuple(loose(part[:200]) if isinstance(part, str) else part for part in key)


def _too_big(where: str) -> InputError:
    message = _("it holds more than {values} values, {depth} levels or 4 MiB of text, with its aliases written out")
    fix = _("Check its aliases and brackets, and that this is the right file.")
    return InputError(message.format(values=MOST_VALUES, depth=MOST_LEVELS), where=where, fix=fix)


def load(path: Path, *, ours: bool = False) -> Document:
    """A file that is `ours` was written by pdwizard or ships with it, and needs no mending."""
    return parse(read_text(path, ours=ours), path, ours=ours)


def parse(text: str, path: Path, *, ours: bool = False) -> Document:
    try:
        if not ours:
            text = _mended(text, path)
            _refuse_huge(text, path)
        roots = [root for root in yaml.compose_all(text, Loader=_LOADER) if root.value != ""]
    except yaml.YAMLError as error:
        raise _invalid(error, text, path) from None
    document = Document(path)
    if len(roots) > 1:
        fix = _("Remove the --- above this line, or split the file.")
        raise InputError(_("a second YAML document starts here"), where=document._where(roots[1]), fix=fix)
    if not roots or not isinstance(roots[0], yaml.MappingNode):
        fix = _("Check that this is the right file, and that a space follows each colon.")
        where = document._where(roots[0]) if roots else f"{path}:1"
        raise InputError(_("it holds no `key: value` lines"), where=where, fix=fix)
    document.data = document._build(roots[0], ())
    return document


def _mended(text: str, path: Path) -> str:
    text = "\n".join(lines_of(text, str(path)))
    if bad := _UNPRINTABLE.search(text):
        message = _("it holds the control character {char!r}").format(char=bad[0])
        raise InputError(message, where=f"{path}:{text.count(chr(10), 0, bad.start()) + 1}", fix=_("Remove it."))
    return straightened(text)


def _refuse_huge(text: str, path: Path) -> None:
    """Before any tree is built: libyaml's parser takes any depth, but its composer crashes."""
    depth = values = 0
    for event in yaml.parse(text, Loader=_LOADER):
        values += isinstance(event, yaml.NodeEvent)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MOST_LEVELS or values > MOST_VALUES:
            raise _too_big(f"{path}:{event.start_mark.line + 1 if event.start_mark else 1}")


def _invalid(error: yaml.YAMLError, text: str, path: Path) -> InputError:
    problem, lines = getattr(error, "problem", None) or str(error), text.rstrip("\n").split("\n")
    # An open quote or a key with no colon is noticed later than it is written.
    noticed_late = "quoted scalar" in (context := getattr(error, "context", None) or "") or "simple key" in context
    mark = getattr(error, "context_mark" if noticed_late else "problem_mark", None)
    number = min(mark.line + 1 if mark else 1, len(lines))
    if "nesting" in problem:  # libyaml's own limit, met as it looks ahead.
        return _too_big(f"{path}:{number}")
    if re.match(r" *\t", lines[number - 1]):
        problem, fix = _("this line is indented with a tab"), _("Indent with spaces.")
    elif glued := [n for n in (number, number - 1) if n and re.match(r" *[\w-]+:[^\s:]", lines[n - 1])]:
        number, fix = glued[0], _("Put a space after the colon.")  # The parser may stumble only on the next line.
    else:
        fix = _("Check the indentation (spaces, not tabs), quotes and brackets on this line and the one above.")
    message = _("this is not valid YAML: {problem}").format(problem=f"{problem} {context}".strip())
    return InputError(message, where=f"{path}:{number}", fix=fix)


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def represent_text(self, text: str) -> Any:
        """Quotes keep full-width punctuation from being mended, and Unicode line breaks survive only as escapes."""
        fragile = plain(text) != text or re.search("[\x85\u2028\u2029]", text)
        return self.represent_scalar(_STANDARD + "str", text, '"' if fragile else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def dump(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)
