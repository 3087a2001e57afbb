"""`make translations`: brings the Chinese catalogs up to date with the source, and compiles them."""

import ast
import io
import re
from pathlib import Path

import yaml
from babel.messages import Catalog, mofile, pofile

import pdwizard
from pdwizard.base.i18n import CHINESE

PACKAGE = Path(pdwizard.__file__).parent
PRESETS = PACKAGE.parents[1] / "presets"
PROSE = {"title", "cause", "fix", "text", "warning", "tested", "notes", "in_containers"}
"""The keys under `presets/` whose values are for people."""
LABELS = {"model", "summary", "requires", "engine_version", "source"}
"""These too, where they hold a plain word and are not only names."""


def messages():
    """Not with Babel's extractor, which sees into f-strings only from Python 3.12."""
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            texts = tuple(one.value for one in call.args[:2] if isinstance(one, ast.Constant))
            if texts and getattr(call.func, "id", "") in ("_", "N_", "ngettext"):
                yield texts if texts[1:] else texts[0], str(path.relative_to(PACKAGE))


def _texts(node, key=""):
    if isinstance(node, dict):
        for name, value in node.items():
            if name not in ("flags", "env") and not (name == "source" and isinstance(value, list)):
                yield from _texts(value, name)
    elif isinstance(node, list):
        for value in node:
            yield from _texts(value, key)
    elif key in PROSE or (key in LABELS and " @" not in node and re.search(r"(^| )([a-z]{2,}|NICs)( |,|$)", node)):
        yield node


def presets():
    for path in sorted(PRESETS.rglob("*.yaml")):
        data = yaml.load(path.read_text(), yaml.CBaseLoader)
        for preset in (data, *data.get("variants", {}).values()) if "models" in path.parts else ():
            preset["summary"] = preset.get("summary", "").split(", ")  # The picker leaves some of its parts out.
        for text in _texts(data):
            yield text, str(path.parent.relative_to(PRESETS))


def flags():
    for path in sorted((PACKAGE / "engines/reference").glob("*.yaml")):
        for text in yaml.load(path.read_text(), yaml.CBaseLoader).values():
            yield text, None


def catalogs():
    """By file: every text that the source has now, with the translation that the file has for it."""
    found, seen = {}, set()
    for texts in (messages, presets, flags):
        path = CHINESE.with_name(f"{texts.__name__}.po")
        old = pofile.read_po(io.BytesIO(path.read_bytes() if path.exists() else b""))
        catalog = found[path] = _Catalog()
        for text, place in texts():
            if text not in seen or text in catalog:
                seen.add(text)
                known = old.get(text)
                message = catalog.add(text, known.string if known else "", [(place, None)] if place else [])
                message.flags.clear()
    return found


class _Catalog(Catalog):
    """With no dates or names in its header, so that the same texts give the same bytes."""

    def __init__(self):
        super().__init__("zh_CN", header_comment="# Simplified Chinese, written by a model.", fuzzy=False)

    @property
    def mime_headers(self):
        return [
            ("Language", "zh_CN"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Plural-Forms", "nplurals=1; plural=0;"),
        ]


def files(found):
    """What each file should hold."""
    whole, written = _Catalog(), {}
    for path, catalog in found.items():
        pofile.write_po(out := io.BytesIO(), catalog, width=0)
        written[path] = out.getvalue().rstrip() + b"\n"
        for message in list(catalog)[1:]:
            whole[message.id] = message
    mofile.write_mo(out := io.BytesIO(), whole)
    return written | {CHINESE: out.getvalue()}


def translated(message):
    return message.string if isinstance(message.string, str) else "".join(message.string)


if __name__ == "__main__":
    for path, content in files(found := catalogs()).items():
        path.write_bytes(content)
    for path, catalog in found.items():
        print(f"{path.name}: {sum(not translated(message) for message in catalog)} of {len(catalog)} to translate")
