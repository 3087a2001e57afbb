"""YAML in which `on`, `8.10` and `010` stay text, a repeated key is an error, and every value knows its line."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from pdwizard.base.errors import InputError
from pdwizard.base.fields import Unquoted
from pdwizard.base.i18n import _
from pdwizard.base.validation import Key, dotted
from pdwizard.store.files import read_text

_MOST_VALUES, _DEEPEST = 100_000, 40
_NULL = "tag:yaml.org,2002:null"


@dataclass
class Document:
    path: Path
    data: dict[str, Any] = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)

    def place(self, key: Key) -> str:
        """`file:line: a.b`, at the nearest enclosing key that was written."""
        line = next((self.lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self.lines), None)
        return (f"{self.path}:{line}" if line else str(self.path)) + (f": {dotted(key)}" if key else "")

    def _build(self, node: yaml.Node, key: Key) -> Any:
        self.lines.setdefault(key, node.start_mark.line + 1)
        if len(self.lines) > _MOST_VALUES or len(key) > _DEEPEST:
            raise _too_big(self.path)
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else None if node.tag == _NULL else Unquoted(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, (*key, index)) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for name, value in node.value:
            where = f"{self.path}:{name.start_mark.line + 1}"
            if not isinstance(name, yaml.ScalarNode):
                raise InputError(_("a key must be plain text"), where=where, fix=_("Put it in quotes."))
            if name.value in mapping:
                message = _("{key!r} appears twice").format(key=name.value)
                raise InputError(message, where=where, fix=_("Keep one of them."))
            self.lines[(*key, name.value)] = name.start_mark.line + 1
            mapping[name.value] = self._build(value, (*key, name.value))
        return mapping


def _too_big(path: Path) -> InputError:
    message = _("it holds more than {values} values or {depth} levels").format(values=_MOST_VALUES, depth=_DEEPEST)
    return InputError(message, where=str(path), fix=_("Check its aliases, and that this is the right file."))


def load(path: Path, *, ours: bool = False) -> Document:
    """libyaml is ten times as fast, but very deep nesting crashes it, so it reads only the files that we wrote."""
    return parse(read_text(path), path, ours=ours)


def parse(text: str, path: Path, *, ours: bool = False) -> Document:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader) if ours else yaml.SafeLoader
    try:
        root = yaml.compose(text, Loader=loader)
    except RecursionError:
        raise _too_big(path) from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            _("this is not valid YAML: {problem}").format(problem=getattr(error, "problem", None) or error),
            where=f"{path}:{mark.line + 1}" if mark else str(path),
            fix=_("Check the indentation (spaces, not tabs), quotes and brackets on this line and the one above."),
        ) from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError(
            _("it holds no `key: value` lines"), where=str(path), fix=_("Check that this is the right file.")
        )
    document = Document(path)
    document.data = document._build(root, ())
    return document


def dump(data: Any) -> str:
    # Unicode line breaks do not survive unless they are escaped.
    breaks = any(char in repr(data) for char in ("\\x85", "\\u2028", "\\u2029"))
    return yaml.dump(
        data,
        Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper),
        sort_keys=False,
        allow_unicode=not breaks,
        width=1000,
    )
