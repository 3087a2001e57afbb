"""Which commands are servers, and which only wrap one."""

import posixpath
import re
from dataclasses import dataclass, replace

from pdwizard.engines.vllm.needs import SERVE
from pdwizard.engines.vllm.routing import ROUTER_MODULE
from pdwizard.importing.bash.trace import RUN_DIR

_SERVER, _ROUTER = "sglang.launch_server", "sglang_router.launch_router"
_API_SERVER = "vllm.entrypoints.openai.api_server"
# The engine, and whether it is the router.
_MODULES = {
    _SERVER: ("sglang", False),
    "sglang_router.launch_server": ("sglang", False),
    _ROUTER: ("sglang", True),
    "sglang.srt.disaggregation.mini_lb": ("sglang", True),
    "sglang.srt.disaggregation.launch_lb": ("sglang", True),
    SERVE: ("vllm", False),
    _API_SERVER: ("vllm", False),
    ROUTER_MODULE: ("vllm", True),
}
_COMMANDS = {"sglang serve": _SERVER, "vllm serve": SERVE, "sglang-router": _ROUTER, "vllm-router": ROUTER_MODULE}
_BINARIES = {"llama-server": "llama.cpp", "llama-box": "llama-box"}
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


@dataclass(frozen=True)
class ServerCommand:
    engine: str
    is_router: bool
    program: str
    words: tuple[str, ...]
    """Its own arguments."""
    python: str | None = None
    command: tuple[str, ...] = ()
    """Empty if it is the plain `python -m MODULE`, or the executable alone."""
    rank: int | None = None
    """Where no flag of the engine's own gives it."""


def unwrapped(words: list[str]) -> tuple[str, list[str], list[str]] | None:
    """A wrapper's name, its own words, and the command inside."""
    first = posixpath.basename(words[0])
    if first == "uv" and "run" in words[1:6]:
        return _uv_run(words)
    name = next((name for name in (" ".join([first, *words[1:2]]), first) if name in _WRAPPERS), None)
    if name is None or (name == "command" and words[1:2] in (["-v"], ["-V"])):
        return None
    (valued, skipped), at = _WRAPPERS[name], len(name.split())
    while at < len(words) and words[at].startswith("-"):
        at += 1 + (words[at] in valued.split())
    at += skipped
    while name in ("env", "sudo") and at < len(words) and re.match(r"(?a)[A-Za-z_]\w*=", words[at]):
        at += 1
    return name, words[:at], words[at:]


def _uv_run(words: list[str]) -> tuple[str, list[str], list[str]]:
    """Its options may come before `run` too, and `-m` stands for `python -m`."""
    at = words.index("run") + 1
    while at < len(words) and words[at].startswith("-") and words[at] != "-m":
        at += 1 + (words[at] in ("--project", "--python", "-p", "--with", "--directory", "--extra", "--env-file"))
    return "uv run", words[:at], ["python"] * (words[at : at + 1] == ["-m"]) + words[at:]


def is_python(word: str) -> bool:
    return bool(re.fullmatch(r"python[\d.]*", posixpath.basename(word)))


def _mindie(words: list[str]) -> ServerCommand:
    """As our own exports start it."""
    own, rest = {}, words[2:]
    while rest[1:] and rest[0] in ("--daemon", "--node-rank"):
        own[rest[0]], rest = rest[1], rest[2:]
    rank = int(text) if re.fullmatch("[0-9]{1,3}", text := own.get("--node-rank", "")) else 0
    return ServerCommand("mindie", False, own.get("--daemon", ""), tuple(rest), words[0], rank=rank)


def _module_of(file: str) -> str | None:
    return next((name for name in (_SERVER, _API_SERVER) if file.endswith(name.replace(".", "/") + ".py")), None)


def hides_server(words: list[str]) -> bool:
    """Whether a command that is not known has a whole launch among its words."""
    if re.fullmatch(
        r"pkill|pgrep|kill\w*|ps|grep|echo|printf|log\w*|pip\d?|which|type|command|ls|cp|mv|ln|chmod", words[0]
    ):
        return False
    inner = [part for word in words[1:64] for part in word.split()[:64]]
    if is_python(words[0]) and _MODULES.keys() & {*words[3:]}:
        return True
    found = (started(inner[at:], ()) for at in range(len(inner)))
    return any(
        one and one.words and (one.engine in ("sglang", "vllm") or {"-m", "--model", "-hf"} & {*one.words})
        for one in found
    )


def started(words: list[str], wrapper: tuple[str, ...]) -> ServerCommand | None:
    name = posixpath.basename(words[0])
    if name == "server" and any(word.endswith(".gguf") for word in words):  # Its name before llama-server.
        name = "llama-server"
    if words[1:2] == [RUN_DIR + "/start_mindie.py"]:
        return _mindie(words)
    if name in _BINARIES:
        return ServerCommand(
            _BINARIES[name], False, words[0], tuple(words[1:]), command=wrapper and (*wrapper, words[0])
        )
    if module := _COMMANDS.get(" ".join([name, *words[1:2]])) or _COMMANDS.get(name):
        python = posixpath.join(posixpath.dirname(words[0]), "python3")
        command = (*wrapper, *words[: 1 + (module == _SERVER)])
        return ServerCommand(*_MODULES[module], module, tuple(words[1 + ("serve" in words[1:2]) :]), python, command)
    at = next((at for at, word in enumerate(words) if at and not re.fullmatch("-[uBOsEI]+", word)), 0)
    module, rest = "".join(words[at + 1 : at + 2]), words[at + 2 :]
    if words[at] == "-m" and module in _MODULES and (module != SERVE or rest[:1] == ["serve"]):
        found = ServerCommand(*_MODULES[module], module, tuple(rest[module == SERVE :]), words[0])
        own = words[1 : at + 2]
    elif is_python(words[0]) and (module := _module_of(words[at])):
        command = (*wrapper, PYTHON, *words[1 : at + 1])
        return ServerCommand(*_MODULES[module], module, tuple(words[at + 1 :]), words[0], command)
    elif is_python(words[0]) and re.search(r"proxy.*\.py$", posixpath.basename(words[at])):
        found, own = ServerCommand("vllm", True, words[at], tuple(words[at + 1 :]), words[0]), words[1 : at + 1]
    else:
        return None
    return replace(found, command=(*wrapper, PYTHON, *own)) if wrapper or at > 1 else found


PYTHON = "\udc10"
"""Among a command's words, the interpreter."""
