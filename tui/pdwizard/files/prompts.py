"""An operator's JSONL file of prompts, or of questions with their answers."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_TOKENS, lines_of
from pdwizard.base.spelling import plain
from pdwizard.files.io import read_text

Messages = list[dict[str, Any]]
_EXAMPLE = '{"prompt": "What is 2 + 2?", "answer": "4"}'


@dataclass(frozen=True)
class Prompt:
    messages: Messages
    answers: tuple[str, ...] = ()
    """A right reply has one of these."""
    max_tokens: int | None = None


def read_prompts(path: Path, *, with_answers: bool = False) -> list[Prompt]:
    """Other keys, such as a data set's ids, are passed over."""
    prompts = []
    for number, line in enumerate(lines_of(read_text(path), str(path)), 1):
        text = line.lstrip("\ufeff").strip()  # Files that were joined have a mark at each seam.
        if text:
            prompts.append(_prompt(text, f"{path}:{number}", with_answers))
    if not prompts:
        raise _bad(_("it has no prompts"), str(path))
    return prompts


def _bad(message: str, where: str) -> InputError:
    fix = _("Write one JSON object on each line, like {example}").format(example=_EXAMPLE)
    return InputError(message, where=where, fix=fix)


def _prompt(line: str, where: str, with_answers: bool) -> Prompt:
    try:
        fields = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        raise _bad(_("this is not JSON, from column {column}").format(column=error.colno), where) from None
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise _bad(_("this is not a JSON object"), where)
    answers = _answers(fields.get("answer"), where) if with_answers else ()
    return Prompt(_messages(fields, where), answers, _max_tokens(fields.get("max_tokens"), where))


def _max_tokens(given: object, where: str) -> int | None:
    """A table's export may have written 20 as 20.0, or as text."""
    if given is None:
        return None
    found = re.fullmatch(r"([0-9]{1,7})(\.0)?", str(given).strip())
    if not (found and 1 <= int(found[1]) <= MOST_TOKENS):
        fix = _("Write a whole number from 1 to {most}.").format(most=MOST_TOKENS)
        raise InputError(_("{key} does not fit here").format(key="max_tokens"), where=where, fix=fix)
    return int(found[1])


def _messages(fields: dict[str, Any], where: str) -> Messages:
    match fields:
        case {"messages": [_, *_] as messages} if all(map(_is_message, messages)):
            return [message | {"role": plain(message["role"]).strip(" .").lower()} for message in messages]
        case {"messages": _}:
            raise _bad(_("messages must be a list, each with a role and a content"), where)
        case {"prompt": str(text)} | {"question": str(text)} if text.strip():
            return [{"role": "user", "content": text}]
    raise _bad(_("it has no prompt, question or messages"), where)


def _is_message(message: object) -> bool:
    match message:
        case {"role": str(), "content": str() | list()} | {"role": "assistant", "tool_calls": list()}:
            return True
    return False


def _answers(given: object, where: str) -> tuple[str, ...]:
    answers = given if isinstance(given, list) else [given]
    if not answers or not all(type(answer) in (str, int, float) and str(answer).strip() for answer in answers):
        raise _bad(_("its answer must be a text or a number, or a list of those that count as right"), where)
    return tuple(map(str, answers))
