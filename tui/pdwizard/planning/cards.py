"""Which of a host's cards each process gets."""

from collections.abc import Sequence, Set
from dataclasses import replace

from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process, Slot
from pdwizard.base.preset import Cards
from pdwizard.base.settings import Given, Setting, Word
from pdwizard.engines.engine import Engine


def assign_cards(
    kind: Cards | None,
    slot: Slot,
    wanted: tuple[int, ...],
    env: dict[str, Setting],
    taken: Set[int],
    *,
    as_written: bool = False,
) -> tuple[int, ...]:
    """The host's numbers for the cards that the engine counts from 0.

    Workers that share a host take the next free ones, and `env` gains the variable that holds them to those.
    """
    if kind is None or not wanted:
        return ()
    variable = kind.visible_variable
    count = wanted[-1] + 1
    visible = None
    if variable in env and env[variable].words is not None:
        visible = env[variable].text

    if visible is None:
        listed: list[int] = []
        is_list = True
        free = [card for card in range(len(taken) + count) if card not in taken]
    else:
        listed, is_list = _card_numbers(visible)
        free = [card for card in listed if card not in taken]
    if len(free) < count or not is_list:
        if as_written:  # Ray may supply the rest. If not, it is the script's fault, and `script_faults` says so.
            return tuple(free[index] for index in wanted if index < len(free))
        needed = count + len(taken & set(listed))
        raise InputError(
            _("{value!r} does not list the {count} cards that each node needs").format(value=visible, count=needed),
            where=at_setting(slot.role, variable),
            fix=_("List enough card numbers, such as 0,1,2,3, or lower the parallel size."),
        )

    own = ",".join(map(str, free[:count]))
    if (slot.shares_host or slot.cards) and own != visible:
        env[variable] = Setting(variable, (Word((own,)),), Given(own, "derived"))
    return tuple(free[index] for index in wanted)


def _card_numbers(text: str) -> tuple[list[int], bool]:
    """The numbers in a list of cards, and whether it holds nothing else."""
    words = [word.strip() for word in text.split(",")]
    numbers = [int(word) for word in dict.fromkeys(words) if word.isdecimal() and len(word) < 5]
    return numbers, all(word.isdecimal() for word in words)


def inside_container(process: Process, mapped: Sequence[int], kind: Cards, engine: Engine) -> Process:
    """A container that has only the cards `mapped` counts them from 0. The process is told its own by those numbers."""
    seen = ",".join(str(mapped.index(card)) for card in process.cards)
    flags = process.flags
    for name, value in engine.from_first_card(len(process.cards)).items():
        if process.has(name):
            flags = _with_value(flags, name, value)
    return replace(process, flags=flags, env=_with_value(process.env, kind.visible_variable, seen))


def _with_value(settings: tuple[Setting, ...], name: str, value: str | None) -> tuple[Setting, ...]:
    """What the operator wrote stays with it, so that the preview edits the host's numbers."""
    by_name = {setting.name: setting for setting in settings}
    given = by_name[name].given if name in by_name else Given(value, "derived")
    by_name[name] = Setting(name, None if value is None else (Word((value,)),), given)
    return tuple(by_name.values())
