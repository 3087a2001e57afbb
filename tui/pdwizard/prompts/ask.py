"""The kinds of question that `--plain` asks."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import questionary

from pdwizard.base.errors import InputError

T = TypeVar("T")


def choose(message: str, choices: Mapping[T, str], **options: Any) -> T:
    listed = [questionary.Choice(label, value) for value, label in choices.items()]
    answer: T = questionary.select(message, listed, **options).unsafe_ask()
    return answer


def type_in(message: str, value: str = "", **options: Any) -> str:
    return str(questionary.text(message, default=value, **options).unsafe_ask())


def agree(question: str) -> bool:
    return bool(questionary.confirm(question, default=False, auto_enter=False).unsafe_ask())


def until_valid(attempt: Callable[[], T]) -> T:
    while True:
        try:
            return attempt()
        except InputError as error:
            print(error)
