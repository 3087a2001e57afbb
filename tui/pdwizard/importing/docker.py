"""A `docker run` or `docker exec` line."""

import re
from dataclasses import dataclass, field

_SWITCHES = {"rm", "interactive", "tty", "detach", "privileged", "init", "read-only", "publish-all", "replace"}
_SWITCHES |= {"oom-kill-disable", "no-healthcheck", "quiet", "sig-proxy", "no-hosts"}
_SHORT = {"i": "interactive", "t": "tty", "d": "detach", "P": "publish-all", "q": "quiet", "e": "env", "v": "volume"}
_SHORT |= {"p": "publish", "w": "workdir", "u": "user", "m": "memory", "h": "hostname", "l": "label", "c": "cpu-shares"}
OURS = {"rm", "interactive", "tty", "detach", "name", "net", "network", "entrypoint", "env", "env-file", "workdir"}
OURS |= {"publish", "publish-all", "restart", "pull", "replace", "quiet", "user"}
"""pdwizard sets these itself, or carries them in another form."""
# The entry points of the projects' own images.
_ENTRIES = {"vllm-openai": ["vllm", "serve"], r"llama\.cpp:server": ["/app/llama-server"]}


@dataclass(frozen=True)
class Container:
    runtime: str
    name: str | None
    image: str | None = None
    options: tuple[tuple[str, str | None], ...] = field(default=())

    def values(self, name: str) -> list[str]:
        return [value for option, value in self.options if option == name and value is not None]


def read(runtime: str, verb: str, words: list[str]) -> tuple[Container, list[str]]:
    """The container, and the command in it. Raises IndexError if the line stops short."""
    options: list[tuple[str, str | None]] = []
    words = words[::-1]
    while (word := words.pop()).startswith("-"):
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            options.append((name, value if equals else None if name in _SWITCHES else words.pop()))
            continue
        for at, letter in enumerate(word[1:], 2):
            name = _SHORT[letter]
            options.append((name, None if name in _SWITCHES else word[at:].removeprefix("=") or words.pop()))
            if name not in _SWITCHES:
                break
    if verb == "exec":
        return Container(runtime, word, None, tuple(options)), words[::-1]
    named = dict(options)
    entry = next((entry for pattern, entry in _ENTRIES.items() if re.search(pattern, word)), [])
    entry = list(filter(None, [named["entrypoint"]])) if "entrypoint" in named else entry
    return Container(runtime, named.get("name"), word, tuple(options)), [*entry, *words[::-1]]
