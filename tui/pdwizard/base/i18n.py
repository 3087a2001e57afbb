"""The operator's language. A key can change it, so text is translated when it is shown and never at import."""

import gettext
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "中文"}
CHINESE = Path(__file__).parents[1] / "locale/zh_CN/pdwizard.mo"

_language, _catalog = "en", gettext.NullTranslations()
_borrowed: ContextVar[gettext.NullTranslations] = ContextVar("borrowed")


def _(text: str) -> str:
    """Also for a text from `presets/`. One that the catalog lacks, such as a user's own, stays as it is."""
    return text and _borrowed.get(_catalog).gettext(text)


def N_(text: str) -> str:
    """Marks a text for the catalog, where it is kept in English and goes through `_` later."""
    return text


def ngettext(one: str, many: str, count: int) -> str:
    return _borrowed.get(_catalog).ngettext(one, many, count)


def paragraph(sentences: Iterable[str]) -> str:
    """Chinese has no space after a full stop."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def language() -> str:
    return _language


def catalog_in_use() -> gettext.NullTranslations:
    """It heeds `speaking` too, so it tells whether a text that was kept is still in the right language."""
    return _borrowed.get(_catalog)


def other_language() -> str:
    return next(name for name in LANGUAGES if name != _language)


def choose(name: str | None) -> None:
    """`name` is one of `LANGUAGES`. None follows the locale."""
    global _language, _catalog
    _language = name or _of_locale()
    _catalog = _catalog_of(_language)


@contextmanager
def speaking(name: str) -> Iterator[None]:
    """Another language for a moment, and for this thread alone."""
    token = _borrowed.set(_catalog_of(name))
    try:
        yield
    finally:
        _borrowed.reset(token)


def _catalog_of(name: str) -> gettext.NullTranslations:
    if name != "zh":
        return gettext.NullTranslations()
    with CHINESE.open("rb") as file:
        return gettext.GNUTranslations(file)


def language_named(name: str) -> str | None:
    """As people and locales write it, such as `zh_CN.UTF-8`. None if we do not have it."""
    first = re.split("[-_.@]", name.strip().lower())[0]
    if first in LANGUAGES:
        return first
    return {"cn": "zh", "chinese": "zh", "中文": "zh", "english": "en"}.get(first)


def _of_locale() -> str:
    """In gettext's order. A terminal that cannot show Chinese gets English, which beats question marks."""
    wanted = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not LANGUAGES["zh"].encode(getattr(sys.stdout, "encoding", None) or "utf-8", "ignore"):
        return "en"
    return next(filter(None, map(language_named, wanted.split(":"))), "en")
