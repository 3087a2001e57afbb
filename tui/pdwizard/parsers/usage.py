"""Reads what a program says it accepts: the report of `render/shell/options.py`, or a llama server's `--help`."""

import re
from dataclasses import replace

from pydantic import TypeAdapter

from pdwizard.base.flags import Accepted, Flag, FlagType

_REPORT = TypeAdapter(Accepted)
_OPTION = r"--?[A-Za-z][\w.-]*"
_HEAD = re.compile(rf" {{0,9}}(?P<options>{_OPTION}(?:,? +{_OPTION})*)(?P<rest>(?: .*)?)")
_HELP_COLUMN = 34
"""Where llama-box's help begins. llama-server's begins further right, after at least two spaces."""
_UNSTATED_VALUE = {"reverse-prompt", "image-slg-skip-layer"}
"""llama-box lists these as switches, yet reads a value."""
_UNLISTED = {"embeddings": "embedding", "rerank": "reranking", "image-slg-skip-layer": "image-skip-layer"}
"""Spellings that llama-box takes and its help leaves out."""


def accepted(text: str) -> Accepted | None:
    """None when the text is neither, as after a crash."""
    lines = text.splitlines()
    return _report(lines) or _llama_help(lines)


def _report(lines: list[str]) -> Accepted | None:
    for line in reversed(lines):
        if line.lstrip().startswith("{") and '"abbreviates"' in line:
            try:
                found = _REPORT.validate_json(line)
            except ValueError:
                continue
            if found.flags:
                return found
    return None


def _llama_help(lines: list[str]) -> Accepted | None:
    blocks: list[tuple[list[str], str, list[str]]] = []
    for line in lines:
        if head := _HEAD.fullmatch(line.rstrip()):
            value, about = _split(head["rest"], head.start("rest"))
            blocks.append((re.findall(_OPTION, head["options"]), value, [about]))
        elif blocks and line.startswith(" "):
            blocks[-1][2].append(line)
    flags = tuple(_flag(options, value, " ".join(" ".join(about).split())) for options, value, about in blocks)
    # Any other program's help, or the start of a llama's, would make good flags look unknown.
    if not {"usage", "ctx-size", "n-gpu-layers", "port"} <= {name for flag in flags for name in flag.spellings}:
        return None
    return Accepted(flags)


def _split(rest: str, column: int) -> tuple[str, str]:
    """What follows the options: the name of the value, and the start of the help."""
    value, _gap, about = rest.partition("  ")
    cut = _HELP_COLUMN - column
    if cut > 0 and re.match(" [A-Z][a-z]", value[cut - 1 :]):
        return value[:cut].strip(), rest[cut:]
    return value.strip(), about


def _flag(options: list[str], value: str, about: str) -> Flag:
    long = [option[2:] for option in options if option.startswith("--")]
    name, *aliases = long + [option for option in options if not option.startswith("--")]
    if name in _UNLISTED and not aliases:
        aliases = [_UNLISTED[name]]
    flag = Flag(
        name,
        "switch",
        tuple(aliases),
        _default(about),
        deprecated=bool(re.search(r"[(\[]deprecated", about, re.IGNORECASE)),
        refusal=about.partition(" (env:")[0] if "argument has been removed" in about else "",
    )
    if not value and name not in _UNSTATED_VALUE:
        return replace(flag, opposites=_opposites(options))
    if re.fullmatch("[A-Z_]+( [A-Z_]+)+", value):
        return replace(flag, type="list")
    if listed := re.fullmatch(r"\{(.+)\}", value) or re.search(r"allowed values: ([^\s,]+(?:, [^\s,]+)+)", about):
        return replace(flag, type="choice", choices=tuple(re.split(", ?", listed[1])))
    # These also take 1, true and the like. The value is needed, despite its brackets.
    if listed := re.fullmatch(r"\[(\w+(?:\|\w+)+)\]", value):
        return replace(flag, type="str", usual_type="choice", usual_choices=tuple(listed[1].split("|")))
    # C++ reads the number at the start of a word and ignores the rest, so no numeric type is enforced.
    return replace(flag, type="str", usual_type=_number(value, flag.default))


def _opposites(options: list[str]) -> tuple[str, ...]:
    """The spellings that turn a switch off come last, and begin with `--no-` or with its short form."""
    starts = (at for at, option in enumerate(options) if option.startswith("--no-"))
    first = next(starts, 0)
    if first and not options[first - 1].startswith("--"):
        first -= 1
    return tuple(option.removeprefix("--") for option in options[first:]) if first else ()


def _default(about: str) -> str | None:
    """Only a value counts, not prose such as "same as --threads"."""
    found = re.search(r"\bdefault: ['\"]?([\w.;/][\w.;/-]*|-[0-9.]+)['\"]?(?:[,;)]| [=(]|$)", about)
    if not found or found[1] in ("unused", "none"):
        return None
    return {"enabled": "true", "disabled": None}.get(found[1], found[1].rstrip(";"))


def _number(value: str, default: str | None) -> FlagType | None:
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", default or ""):
        return "float"
    listed = "," in value
    return "int" if not listed and re.fullmatch("-?[0-9]+", default or "") else None
