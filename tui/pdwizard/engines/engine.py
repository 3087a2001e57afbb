"""What an engine tells pdwizard. An engine overrides only what applies to it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, at_key
from pdwizard.base.facts import ProcessFacts
from pdwizard.base.fields import Value, flag_name
from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.needs import Needs
from pdwizard.base.plan import Playbook, Process, Slot
from pdwizard.base.preset import SERVER, Hardware, Recipe
from pdwizard.base.run import Phase
from pdwizard.base.settings import Given
from pdwizard.engines import reference
from pdwizard.engines.flags import FlagReader


@dataclass(frozen=True)
class Draft:
    """A worker before its placeholders are filled."""

    slot: Slot
    flags: dict[str, Given]
    env: dict[str, Given]

    def derive(self, name: str, value: Value) -> None:
        self.flags.setdefault(name, Given(value, "derived"))

    def number(self, name: str, default: int) -> int:
        given = self.flags.get(name)
        text = default if given is None or given.value is None else given.value
        return FlagReader(self.slot.role, {}).number(name, default, value=str(text))

    def shift(self, name: str, default: int, by: int) -> None:
        """Processes that share a host count up from the given port."""
        self.flags[name] = Given(str(self.number(name, default) + by), "derived")


class Position(NamedTuple):
    """What a worker's own flags say of its place."""

    role: str = SERVER
    nodes: int = 1
    rank: int = 0
    meeting: str = ""
    """The address of its instance's first node."""


class Engine(ABC):
    NAME: str
    MODEL_FLAG: str
    NODES_FLAG = ""
    MODULES: tuple[str, ...] = ()
    """An interpreter that has one of these is worth suggesting."""
    SPANS_NODES = True
    SHARES_NODES = False
    """Whether an instance can be several processes on each node."""
    OWN_ENVIRONMENT = False
    """True if the vendor's tooling sets the cards, variables and sourced files."""
    ALIASES: Mapping[str, str] = {}
    """Beyond the short spellings in the flag reference."""
    NEGATES = False
    """True if `--no-x` switches `--x` off."""
    NEEDS_TRITON = False
    ENFORCES: tuple[str, ...] = ()
    """The common rules that its source is known to refuse a launch for. Breaking any other only warns.

    `heads`, `experts` and `blocks` must divide; `context` must be within the model's; `index` names the only shards
    that it loads; `triton` must load if it is installed; `budget` bounds the weights.
    """
    MUST_AGREE: Mapping[str, str] = {}
    """Flags that prefill and decode must share, with their defaults."""
    REPLACED: Mapping[str, Mapping[str, str]] = {}
    """For a flag that later versions reject, the values to set instead. `${flag}` stands for that flag's value."""
    FATAL = ""
    """Log lines that doom a launch while its process lives on, as a pattern for both `re` and `grep -E`."""
    PHASES: tuple[tuple[str, str], ...] = ()
    """The pattern that opens each start-up phase, and its name, marked with `N_`."""
    GAUGES: Mapping[str, tuple[bytes, float]] = {}
    """For `tokens`, `running`, `queued` and `kv`: the pattern that finds it in the log, and its factor."""
    KEY_VARIABLE = ""

    def adapt(self, recipe: Recipe, deployment: Deployment) -> tuple[Recipe, Deployment]:
        """A last word on the inputs, before anything is placed."""
        return recipe, deployment

    def canonical(self, name: str, value: Value) -> tuple[str, Value]:
        """A worker's flag under its main name, so that an alias overrides it."""
        first, dot, key = name.partition(".")
        name = (self.ALIASES.get(first) or reference.short_names(self.NAME).get(first, first)) + dot + key
        if name.startswith("no-") and self._negates(name[3:]):
            return name[3:], False if value is True else None
        return name, value

    def main_name(self, option: str, *, is_router: bool) -> str:
        """Of a flag as it is typed on a command line. One that switches something off keeps its `no-`."""
        name, value = (flag_name(option), True) if is_router else self.canonical(flag_name(option), True)
        return name if value else f"no-{name}"

    def folded(self, flags: dict[str, Given]) -> dict[str, Given]:
        """A worker's flags once the layers are merged."""
        return flags

    def spelt(self, name: str, given: Given) -> tuple[str, Given]:
        """A flag as it is written on the command line."""
        if given.value is False and self._negates(name):
            return f"no-{name}", Given(True, given.origin)
        return name, given

    def _negates(self, name: str) -> bool:
        return self.NEGATES and {name, f"no-{name}"} <= reference.names(self.NAME).keys()

    def complete(self, draft: Draft, roles: Mapping[str, Draft]) -> None:
        """Add what follows from the worker's place. `roles` has the first worker of each role, as it was given."""
        return

    @property
    def takes_key(self) -> bool:
        return bool(self.KEY_VARIABLE) or type(self).add_key is not Engine.add_key

    def add_key(self, draft: Draft, program: str | None) -> None:
        """Make a worker or the router demand `${api_key}`."""
        if not self.KEY_VARIABLE:
            message = _("pdwizard cannot give {engine} an API key").format(engine=self.NAME)
            raise InputError(message, where="api_key", fix=_("Put a gateway in front of it."))
        draft.env[self.KEY_VARIABLE] = Given("${api_key}", "derived")

    def route(self, program: str | None, workers: Sequence[Process]) -> tuple[str, list[tuple[str, Value]]]:
        """The router's program, and the flags that point it at its workers."""
        message = _("pdwizard has no router for {engine}, so it runs one instance").format(engine=self.NAME)
        raise InputError(
            message, where=at_key("roles", workers[0].role), fix=_("Deploy each copy under a name of its own.")
        )

    @abstractmethod
    def needs(self, slot: Slot, program: str | None, flags: FlagReader, env: FlagReader) -> Needs: ...

    def from_first_card(self, count: int) -> Mapping[str, str | None]:
        """The flags that make a worker take the first `count` cards that it sees, for an engine that can skip some."""
        return {}

    def position(self, flags: FlagReader) -> Position:
        return Position()

    def absent_ranks(self, peers: Sequence[Process]) -> set[int]:
        """The ranks that a role's processes wait for, beyond their nodes'."""
        return set()

    def playbook(self, recipe: Recipe, deployment: Deployment, processes: Sequence[Process]) -> Playbook | None:
        return None

    def constraints(self, process: Process, processes: Sequence[Process]) -> Iterator[Result]:
        """The faults that a worker's flags have, wherever it runs."""
        return iter(())

    def on_host(self, process: Process, facts: ProcessFacts, hardware: Hardware) -> Iterator[Result]:
        """What only this engine asks of a host."""
        return iter(())

    def warnings(self, processes: Sequence[Process]) -> list[str]:
        return []

    def phase(self, line: str, current: Phase | None) -> Phase | None:
        """The start-up phase after this log line."""
        for pattern, name in self.PHASES:
            if re.search(pattern, line):
                return Phase(name)
        if current and (bar := re.search(r"(?:shards|Capturing [^:]*): +(\d{1,3})%", line)):
            return Phase(current.name, int(bar[1]))
        return current
