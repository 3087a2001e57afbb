"""Text into shell words, and the shell files that ship with the package."""

import re
import shlex
from functools import cache, lru_cache
from importlib.resources import files

from pdwizard.base.settings import OnHost, Word

_VARIABLES = {
    OnHost.HOME: '"$HOME"',
    OnHost.RUN_DIR: '"$run_dir"',
    OnHost.RDMA_DEVICES: '"$rdma_devices"',
    OnHost.API_KEY: '"$PDWIZARD_API_KEY"',
    OnHost.ADMIN_KEY: '"$PDWIZARD_ADMIN_KEY"',
}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2018\u2019\u201c\u201d]")
_FUNCTION = re.compile(r"^(pd_\w+)\(\) \{.*\n(?:[^}\n].*\n|\n)*\}.*\n", re.MULTILINE)
_FUNCTION_NAME = re.compile(r"pd_\w+")
_COMMENT_LINE = re.compile(r"^(?:#.*)?\n", re.MULTILINE)


def quote(text: str) -> str:
    if _CONTROL.search(text):
        # Spelt out, so that a script can be shown on a terminal and keeps one word on one line.
        escaped = text.replace("\\", "\\\\").replace("'", "\\'")
        return "$'" + _CONTROL.sub(lambda found: "".join(f"\\x{b:02x}" for b in found[0].encode()), escaped) + "'"
    if re.search(r"[$`\\']", text):
        # Shellcheck takes these for mistakes inside single quotes.
        return '"' + re.sub(r'([$`\\"])', r"\\\1", text) + '"'
    return shlex.quote(text)


def quote_word(word: Word) -> str:
    return "".join(quote(part) if isinstance(part, str) else _VARIABLES[part] for part in word.parts) or "''"


def call(*words: object) -> str:
    return " ".join(quote_word(word) if isinstance(word, Word) else quote(str(word)) for word in words)


def framed(script: str) -> str:
    """For `bash -s`, so that no login shell unquotes it. The braces make bash read it whole before it runs any."""
    return f"\\unalias -a\n{{\n{script}\n}} 3<&0 </dev/null; exit\n"


def leased(script: str) -> str:
    """For a script that only reads: it ends, with its children, when the client does."""
    return shipped("lease.sh") + script


def comment(text: str) -> str:
    return "\n".join("# " + _CONTROL.sub(" ", line) for line in text.splitlines())


def host_library() -> str:
    return "\n".join(shipped(name) for name in ("host.sh", "processes.sh", "log.sh", "http.sh"))


def host_library_for(script: str) -> str:
    """Only the functions that the script can reach. To parse the others would cost bash as much as its own start."""
    return _library_with(frozenset(_FUNCTION_NAME.findall(script)))


@lru_cache(maxsize=64)
def _library_with(names: frozenset[str]) -> str:
    variables, functions = _library_parts()
    reached: set[str] = set()
    wanted = set(names.intersection(functions))
    while wanted:
        reached |= wanted
        called = {name for caller in wanted for name in _FUNCTION_NAME.findall(functions[caller])}
        wanted = (called & functions.keys()) - reached
    return variables + "".join(text for name, text in functions.items() if name in reached)


@cache
def _library_parts() -> tuple[str, dict[str, str]]:
    """What stands outside its functions, and each function's text by its name."""
    library = host_library()
    variables = _COMMENT_LINE.sub("", _FUNCTION.sub("", library))
    functions = {found[1]: found[0] for found in _FUNCTION.finditer(library)}
    return variables, functions


@cache
def shipped(name: str) -> str:
    return files("pdwizard.render").joinpath("shell").joinpath(name).read_text(encoding="utf-8")
