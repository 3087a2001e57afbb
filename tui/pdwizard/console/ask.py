"""The kinds of question that `--plain` asks."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import questionary

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.spelling import plain
from pdwizard.console.terminal import is_dumb

T = TypeVar("T")


def choose(message: str, choices: Mapping[T, str], *, default: T | None = None, searchable: bool = False) -> T:
    if is_dumb():
        return _by_number(message, choices, default)
    answer: T = questionary.select(
        message,
        [questionary.Choice(label, value) for value, label in choices.items()],
        default=default,  # type: ignore[arg-type]  # It takes any choice's value.
        instruction=_("(↑↓ choose, or type to search)") if searchable else _("(↑↓ choose)"),
        use_search_filter=searchable,
        use_jk_keys=not searchable,
    ).unsafe_ask()
    return answer


def _by_number(message: str, choices: Mapping[T, str], default: T | None) -> T:
    numbered = {str(number): value for number, value in enumerate(choices, 1)}
    print("\n".join(f"{number:>3}. {choices[value]}" for number, value in numbered.items()))
    usual = next((number for number, value in numbered.items() if value == default), "1")
    while (typed := plain(input(f"? {message} [{usual}] ")).strip() or usual) not in numbered:
        print(_("Type a number from 1 to {n}.").format(n=len(numbered)))
    return numbered[typed]


def type_in(message: str, value: str = "", *, instruction: str | None = None, **options: Any) -> str:
    if is_dumb():  # The value cannot be edited in place.
        kept = value and _("(Enter keeps {value}; - empties it)").format(value=value)
        typed = input(" ".join(filter(None, ["?", message, instruction, kept])) + " ")
        return "" if value and typed.strip() == "-" else typed or value
    return str(questionary.text(message, default=value, instruction=instruction, **options).unsafe_ask())


def agree(question: str, *, default: bool = False, auto_enter: bool = False) -> bool:
    if is_dumb():
        typed = plain(input(f"? {question} {'(Y/n)' if default else '(y/N)'} ")).strip().lower()
        return typed in ("y", "yes") if typed else default
    return bool(questionary.confirm(question, default=default, auto_enter=auto_enter).unsafe_ask())


def until_valid(attempt: Callable[[], T]) -> T:
    while True:
        try:
            return attempt()
        except InputError as error:
            print(error)
