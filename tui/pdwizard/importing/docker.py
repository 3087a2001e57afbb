"""A `docker run` or `docker exec` line."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from pdwizard.engines import ENGINES

_SWITCHES = {"rm", "interactive", "tty", "detach", "privileged", "init", "read-only", "publish-all", "replace"}
_SWITCHES |= {"oom-kill-disable", "no-healthcheck", "quiet", "sig-proxy", "no-hosts"}
_SHORT = {"i": "interactive", "t": "tty", "d": "detach", "P": "publish-all", "q": "quiet", "e": "env", "v": "volume"}
_SHORT |= {"p": "publish", "w": "workdir", "u": "user", "m": "memory", "h": "hostname", "l": "label", "c": "cpu-shares"}
OURS = {"rm", "interactive", "tty", "detach", "name", "net", "network", "entrypoint", "env", "env-file", "workdir"}
OURS |= {"publish", "publish-all", "restart", "pull", "replace", "quiet", "user"}
"""pdwizard sets these itself, or carries them in another form."""
Option = tuple[str, str | None]
"""Its long name, and its value unless it is a switch."""


@dataclass(frozen=True)
class Container:
    runtime: str
    name: str | None
    image: str | None = None
    options: tuple[Option, ...] = field(default=())

    def values(self, name: str) -> list[str]:
        return [value for option, value in self.options if option == name and value is not None]


def read(runtime: str, verb: str, words: list[str]) -> tuple[Container, list[str]]:
    """Reads the container, and the command in it. Raises IndexError if the line stops short."""
    rest = deque(words)
    options: list[Option] = []
    while rest[0].startswith("-"):
        word = rest.popleft()
        if word.startswith("--"):
            options.append(_long_option(word, rest))
        else:
            options += _short_options(word, rest)

    target, *command = rest
    if verb == "exec":
        return Container(runtime, target, None, tuple(options)), command
    named = dict(options)
    container = Container(runtime, named.get("name"), target, tuple(options))
    if "entrypoint" not in named:
        return container, [*_image_command(target), *command]
    if named["entrypoint"]:
        return container, [named["entrypoint"], *command]
    return container, command


def _long_option(word: str, rest: deque[str]) -> Option:
    name, equals, value = word[2:].partition("=")
    if equals:
        return name, value
    if name in _SWITCHES:
        return name, None
    return name, rest.popleft()


def _short_options(word: str, rest: deque[str]) -> Iterator[Option]:
    """Switches may run together, and the last letter may take a value."""
    for end, letter in enumerate(word[1:], 2):
        name = _SHORT[letter]
        if name not in _SWITCHES:
            yield name, word[end:].removeprefix("=") or rest.popleft()
            return
        yield name, None


def _image_command(image: str) -> tuple[str, ...]:
    for engine in ENGINES.values():
        for pattern, command in engine.IMAGE_COMMANDS.items():
            if re.search(pattern, image):
                return command
    return ()
