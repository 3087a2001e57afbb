"""Which commands are servers, and which only wrap one."""

import posixpath
import re
from typing import NamedTuple

from pdwizard.engines import ENGINE_PROGRAMS, ENGINES
from pdwizard.engines.commands import EntryPoint, ServerCommand
from pdwizard.importing.bash.trace import RUN_DIR

PYTHON = "\udc10"
"""Among a command's words, the interpreter."""


class _Known(NamedTuple):
    engine: str
    entry: EntryPoint


_KNOWN = [_Known(engine.NAME, entry) for engine in ENGINES.values() for entry in engine.ENTRY_POINTS]
_BY_MODULE = {known.entry.module: known for known in _KNOWN}
_BY_COMMAND = {known.entry.command: known for known in _KNOWN if known.entry.command}

# Patterns that spot a launch in text that has not been read as shell.
_WORKERS = [known.entry for known in _KNOWN if not known.entry.is_router]
_COMMANDS = "|".join(re.escape(entry.command) for entry in _WORKERS if entry.command)
_COMMAND_NAMES = "|".join(re.escape(entry.command.split()[0]) for entry in _WORKERS if entry.command)
_PACKAGES = "|".join(re.escape(entry.module.partition(".")[0]) for entry in _WORKERS)
_PROGRAMS = "|".join(map(re.escape, ENGINE_PROGRAMS))
LAUNCH = re.compile(rf"{_COMMANDS}|-m +(?:{_PACKAGES})\b|(?:{_PROGRAMS})\b")
"""A line that may start a server."""
SURE_LAUNCH = rf"{_COMMANDS}|-m +(?:{_PACKAGES})|(?:{_PROGRAMS}) +-"
"""The same, but a program needs a flag after it, since its name alone could be a host's."""
FIRST_WORD = rf"{_COMMAND_NAMES}|\S*python[\d.]*|\S*(?:{_PROGRAMS})"
"""What a launch starts with."""

_ONLY_MENTIONS = re.compile(
    r"pkill|pgrep|kill\w*|ps|grep|echo|printf|log\w*|pip\d?|which|type|command|ls|cp|mv|ln|chmod"
)
_UV_VALUED = ("--project", "--python", "-p", "--with", "--directory", "--extra", "--env-file")
# Each one's options that take a value, and how many other words come before the command.
_WRAPPERS = {
    **dict.fromkeys(("nohup", "setsid", "time", "command", "builtin", "unbuffer"), ("", 0)),
    "exec": ("-a", 0),
    "stdbuf": ("-i -o -e", 0),
    "sudo": ("-u -g", 0),
    "timeout": ("-s -k", 1),
    "env": ("-u", 0),
    "nice": ("-n", 0),
    "numactl": ("-N -m -C -i -p --cpunodebind --membind --physcpubind --interleave --preferred", 0),
    "taskset": ("", 1),
    "chrt": ("", 1),
    **dict.fromkeys(("conda run", "mamba run", "micromamba run"), ("-n -p --name --prefix", 0)),
    **dict.fromkeys(("poetry run", "pipenv run", "pixi run"), ("", 0)),
}
KEPT = ("nice", "numactl", "taskset", "chrt", "uv run", *(name for name in _WRAPPERS if name.endswith(" run")))
"""These change how the server runs, so they stay in its command."""


def unwrapped(words: list[str]) -> tuple[str, list[str], list[str]] | None:
    """Splits a wrapped command into the wrapper's name, its own words, and the command inside."""
    first = posixpath.basename(words[0])
    if first == "uv" and "run" in words[1:6]:
        return _uv_run(words)
    name = " ".join([first, *words[1:2]])
    if name not in _WRAPPERS:
        name = first
    is_lookup = name == "command" and words[1:2] in (["-v"], ["-V"])
    if name not in _WRAPPERS or is_lookup:
        return None

    valued, skipped = _WRAPPERS[name]
    at = len(name.split())
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in valued.split() else 1
    at += skipped
    while name in ("env", "sudo") and at < len(words) and re.match(r"(?a)[A-Za-z_]\w*=", words[at]):
        at += 1
    return name, words[:at], words[at:]


def _uv_run(words: list[str]) -> tuple[str, list[str], list[str]]:
    """Its options may come before `run` too, and `-m` stands for `python -m`."""
    at = words.index("run") + 1
    while at < len(words) and words[at].startswith("-") and words[at] != "-m":
        at += 2 if words[at] in _UV_VALUED else 1
    inner = words[at:]
    if inner[:1] == ["-m"]:
        inner = ["python", *inner]
    return "uv run", words[:at], inner


def is_python(word: str) -> bool:
    return bool(re.fullmatch(r"python[\d.]*", posixpath.basename(word)))


def hides_server(words: list[str]) -> bool:
    """Whether a command that is not known has a whole launch among its words."""
    if _ONLY_MENTIONS.fullmatch(words[0]):
        return False
    if is_python(words[0]) and _BY_MODULE.keys() & words[3:]:
        return True
    inner = [part for word in words[1:64] for part in word.split()[:64]]
    for at in range(len(inner)):
        server = started(inner[at:], ())
        if server and _is_whole(server):
            return True
    return False


def _is_whole(server: ServerCommand) -> bool:
    """An executable's name could be a container's or a service's, so it counts only with a model."""
    if ENGINES[server.engine].ENTRY_POINTS:
        return bool(server.words)
    return bool({"-m", "--model", "-hf"}.intersection(server.words))


def started(words: list[str], wrapper: tuple[str, ...]) -> ServerCommand | None:
    """Reads a command as one of the engines' servers. `wrapper` has the words to keep in front of it."""
    return _launcher(words) or _executable(words, wrapper) or _command(words, wrapper) or _python(words, wrapper)


def _launcher(words: list[str]) -> ServerCommand | None:
    """`python $run_dir/FILE`, as our own exports start some engines."""
    if len(words) < 2 or not words[1].startswith(RUN_DIR + "/"):
        return None
    file = words[1].removeprefix(RUN_DIR + "/")
    for engine in ENGINES.values():
        server = engine.read_launcher(words[0], file, words[2:])
        if server:
            return server
    return None


def _executable(words: list[str], wrapper: tuple[str, ...]) -> ServerCommand | None:
    path, *arguments = words
    name = posixpath.basename(path)
    for engine in ENGINES.values():
        if engine.is_program(name, arguments):
            command = (*wrapper, path) if wrapper else ()
            return ServerCommand(engine.NAME, False, path, tuple(arguments), command=command)
    return None


def _command(words: list[str], wrapper: tuple[str, ...]) -> ServerCommand | None:
    """A command that a Python package installs beside its interpreter."""
    folder, name = posixpath.split(words[0])
    for length in (2, 1):
        known = _BY_COMMAND.get(" ".join([name, *words[1:length]]))
        if not known:
            continue
        kept = words[:1] if known.entry.subcommand else words[:length]
        return _server(known, words[length:], posixpath.join(folder, "python3"), (*wrapper, *kept))
    return None


def _python(words: list[str], wrapper: tuple[str, ...]) -> ServerCommand | None:
    """An interpreter with a module or a file. Before `-m`, any word will do as the interpreter."""
    python = words[0]
    at = 1
    while at < len(words) and re.fullmatch("-[uBOsEI]+", words[at]):
        at += 1
    if at == len(words):
        return None
    start = (*wrapper, PYTHON, *words[1 : at + 1])
    is_plain = not wrapper and at == 1
    target, *arguments = words[at:]

    if target == "-m":
        return _module(python, arguments, () if is_plain else start)
    if not is_python(python):
        return None
    for known in _KNOWN:
        if known.entry.runs_as_file and target.endswith(known.entry.module.replace(".", "/") + ".py"):
            return _server(known, arguments, python, start)
    for engine in ENGINES.values():
        if engine.ROUTER_SCRIPT and re.search(engine.ROUTER_SCRIPT, posixpath.basename(target)):
            return ServerCommand(engine.NAME, True, target, tuple(arguments), python, () if is_plain else start)
    return None


def _module(python: str, words: list[str], start: tuple[str, ...]) -> ServerCommand | None:
    """`words` follow `-m`. `start` is the command up to there, if it is more than the plain `python -m`."""
    if not words or words[0] not in _BY_MODULE:
        return None
    module, *arguments = words
    known = _BY_MODULE[module]
    if known.entry.subcommand:
        if arguments[:1] != [known.entry.subcommand]:
            return None
        arguments = arguments[1:]
    command = (*start, module) if start else ()
    return _server(known, arguments, python, command)


def _server(known: _Known, arguments: list[str], python: str, command: tuple[str, ...]) -> ServerCommand:
    return ServerCommand(
        engine=known.engine,
        is_router=known.entry.is_router,
        program=known.entry.module,
        words=tuple(arguments),
        python=python,
        command=command,
        model_is_positional=known.entry.model_is_positional,
    )
