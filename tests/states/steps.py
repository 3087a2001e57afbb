"""What can happen to a deployment. A sequence prints as the Python that `World.take` replays."""

from dataclasses import dataclass, fields

CLIENTS = ("first", "second")
INTERRUPTIONS = ("ctrl-c", "ctrl-c twice", "kill", "lost link", "lost links", "dropped connection")
"""A lost link, to the called host or to all, stays lost until the command ends. A dropped connection comes back."""
CHANGING_CALLS = ("claim", "put", "publish", "stop", "start", "admin", "release")
CALLS = (*CHANGING_CALLS, "show", "list", "poll", "ask", "fetch")

_PRESET = {"decode.watchdog-timeout": "1800", "decode.mem-fraction-static": "0.88", "decode.max-running-requests": "64"}
FLAGS = {
    "other decode": _PRESET | {"decode.watchdog-timeout": "7"},
    "cannot start": _PRESET | {"decode.mem-fraction-static": "0.99"},
    "never serves": _PRESET | {"decode.max-running-requests": "0"},
    "first decode": _PRESET,
    "other prefill": {"prefill.watchdog-timeout": "9"},
    "rust router": {"router.mini-lb": "null"},
}
"""Each change of decode gives all three flags, so it also takes an earlier bad value back."""
FIRST_HOSTS = (1, 2)
HOSTS = {
    "first hosts": FIRST_HOSTS,
    "swapped hosts": (2, 1),
    "moved decode": (1, 3),
    "other hosts": (3, 4),
    "two decodes": (1, 2, 3),
    "two decodes, moved prefill": (4, 2, 1),
}
"""One for prefill and the router, and one for each decode."""


class _Brief:
    def __repr__(self):
        given = [field.name for field in fields(self) if getattr(self, field.name) != field.default]
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


@dataclass(frozen=True, repr=False)
class Mishap(_Brief):
    """It befalls one of the live servers, which are counted round in the order of their roles and hosts."""

    kind: str
    """`crash`, `hang` or `recovery`."""
    server: int = 0


@dataclass(frozen=True, repr=False)
class Fault(_Brief):
    """It strikes before or after a command's nth call of one kind, to any host."""

    what: "str | Mishap | Command"
    """One of `INTERRUPTIONS`, or what happens while the command stands still."""
    moment: str
    call: str
    nth: int = 1


@dataclass(frozen=True, repr=False, kw_only=True)
class Command(_Brief):
    client: str = "first"
    fault: Fault | None = None
    at_once: bool = False
    """Otherwise it comes so much later that the claims of dead and standing commands have lapsed."""


@dataclass(frozen=True, repr=False)
class Up(Command):
    change: str | None = None
    """A key of `FLAGS` or of `HOSTS`."""
    finish: bool = False
    hosts: str | None = None
    """A key of `HOSTS`, beside a change of flags."""
    spare: int | None = None


@dataclass(frozen=True, repr=False)
class Scale(Command):
    role: str = "decode"
    count: int = 2
    host: int | None = None


@dataclass(frozen=True, repr=False)
class Drain(Command):
    host: int = 2
    to: int | None = None


@dataclass(frozen=True, repr=False)
class Restart(Command):
    role: str | None = None
    instance: str | None = None


@dataclass(frozen=True, repr=False)
class Rollback(Command):
    to: int | None = None


@dataclass(frozen=True, repr=False)
class Down(Command):
    pass


@dataclass(frozen=True, repr=False)
class Status(Command):
    pass


def cannot_start(flags):
    return "0.99" in flags.get("mem-fraction-static", ())


def never_serves(flags):
    return "0" in flags.get("max-running-requests", ())
