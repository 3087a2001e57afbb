"""Turns pydantic's complaints into errors that name the place and the fix."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.i18n import _
from pdwizard.base.spelling import short

Key = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)


class BadEntry(ValueError):
    """Raised by the validator of a mapping or a list, about one entry, so that the error gets that entry's line."""

    def __init__(self, message: str, *key: str | int) -> None:
        super().__init__(message)
        self.key = key


def dotted(key: Key) -> str:
    return ".".join(part if part.isprintable() else repr(part) for part in (short(str(part)) for part in key))


def validate(model: type[M], data: Any, place: Callable[[Key], str] = dotted) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        # A misspelt key also makes the right one missing; the misspelling is the better clue.
        error = min(invalid.errors(), key=lambda error: error["type"] == "missing")
    key = tuple(part for part in error["loc"] if part not in ("[key]", "[id]", "[whole]"))
    if error["type"] == "extra_forbidden":
        raise InputError(_("unknown key"), where=place(key), fix=suggest(str(key[-1]), _keys(model, key[:-1])))
    if error["type"] == "missing":
        raise InputError(_("this key is missing"), where=place(key), fix=_("Add it."))
    if error["type"] == "value_error":
        cause = error["ctx"]["error"]
        raise InputError(str(cause), where=place(key + cause.key if isinstance(cause, BadEntry) else key))
    found = error["input"]
    shown = {dict: _("a mapping"), list: _("a list"), type(None): _("an empty value")}.get(
        type(found), short(repr(found))
    )
    raise InputError(
        _("{found} does not fit here").format(found=shown),
        where=place(key),
        fix=_missing_space(error["type"], found) or _wanted(error["type"], error.get("ctx", {})) or error["msg"],
    )


def _missing_space(kind: str, found: Any) -> str | None:
    glued = kind.startswith(("dict", "model")) and isinstance(found, str) and re.match(r"[\w-]+:\S", found)
    return _("Put a space after the colon.") if glued else None


def _wanted(kind: str, limits: dict[str, Any]) -> str | None:
    return {
        "int": _("Write a whole number."),
        "bool": _("Write true or false."),
        "string": _("Write one piece of text, in quotes if it has brackets or a colon."),
        "list": _("Write a list, such as [a, b]."),
        "dict": _("Write `key: value` lines."),
        "model": _("Write `key: value` lines."),
        "literal": _("Write {choices}.").format(choices=limits.get("expected")),
        "greater": _("Write {n} or more.").format(n=limits.get("ge")),
        "less": _("Write {n} or less.").format(n=limits.get("le")),
    }.get(kind.partition("_")[0])


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if arguments := get_args(annotation):
        for argument in arguments:
            yield from _models(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation


def _keys(model: type[BaseModel], parent: Key) -> list[str]:
    for part in parent:
        if field := model.model_fields.get(str(part)):
            model = next(_models(field.annotation), model)
    return list(model.model_fields)
