"""Turns pydantic's complaints into errors that name the place and the fix."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.i18n import _

Key = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)


def dotted(key: Key) -> str:
    return ".".join(map(str, key))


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
        raise InputError(str(error["ctx"]["error"]), where=place(key))
    found = error["input"]
    shown = {dict: _("a mapping"), list: _("a list"), type(None): _("an empty value")}.get(type(found), repr(found))
    raise InputError(
        _("{found} does not fit here").format(found=shown),
        where=place(key),
        fix=_wanted(error["type"], error.get("ctx", {})) or error["msg"],
    )


def _wanted(kind: str, limits: dict[str, Any]) -> str | None:
    return {
        "int": _("Write a whole number."),
        "bool": _("Write true or false."),
        "string": _("Write one piece of text, in quotes if it has brackets or a colon."),
        "list": _("Write a list, such as [a, b]."),
        "dict": _("Write `key: value` lines."),
        "model": _("Write `key: value` lines."),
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
