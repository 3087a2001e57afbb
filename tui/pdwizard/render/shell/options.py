"""Runs in the engine's Python: builds the parser of the module named as argument and prints its flags.

It starts nothing. A launch is refused on this evidence, so a type or a choice is given only if argparse enforces it.
"""

import argparse
import contextlib
import enum
import json
import re
import sys
from importlib import import_module
from typing import Any, NoReturn

PLAIN: "dict[object, str]" = {None: "str", str: "str", int: "int", float: "float", json.loads: "json"}


def sglang_parser(module: str) -> argparse.ArgumentParser:
    with contextlib.suppress(ImportError, AttributeError):
        import_module("sglang.srt.plugins").load_plugins()  # As the launcher does: a vendor's plugin adds choices.
    parser = argparse.ArgumentParser()
    import_module("sglang.srt.server_args").ServerArgs.add_cli_args(parser)
    return parser


def router_parser(module: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser()
    import_module(module).RouterArgs.add_cli_args(parser, use_router_prefix=False)
    return parser


def first_of(name: str, *modules: str) -> Any:
    """Something that has moved between versions, newest home first."""
    for module in modules[:-1]:
        with contextlib.suppress(ImportError, AttributeError):
            return getattr(import_module(module), name)
    return getattr(import_module(modules[-1]), name)


def vllm_parser(module: str) -> Any:
    parser = first_of("FlexibleArgumentParser", "vllm.utils.argparse_utils", "vllm.utils")()
    if module == "vllm.entrypoints.cli.main":
        return import_module("vllm.entrypoints.cli.serve").ServeSubcommand().subparser_init(parser.add_subparsers())
    homes = "vllm.entrypoints.launchers.cli_args", "vllm.entrypoints.openai.cli_args"
    return first_of("make_arg_parser", *homes)(parser)


BUILDERS = {
    "sglang.launch_server": sglang_parser,
    "sglang_router.launch_router": router_parser,
    "vllm.entrypoints.cli.main": vllm_parser,
    "vllm.entrypoints.openai.api_server": vllm_parser,
    "vllm_router.launch_router": router_parser,
}


class Objector(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def is_retired(action: argparse.Action) -> bool:
    return bool(re.search("Deprecated|Removed", type(action).__name__))


def refusal(action: argparse.Action) -> str:
    """Whether a retired flag warns or stops the launch shows only when it is used. No other action is run."""
    if not is_retired(action) or action.nargs not in (0, "?", "*", None):
        return ""
    try:
        value = next(iter(action.choices or ["1"])) if action.nargs is None else []
        action(Objector(), argparse.Namespace(), value, action.option_strings[0])
    except (ValueError, argparse.ArgumentError) as error:
        said = " ".join(str(error).split()) or "removed"
        # One that takes a value may only have disliked ours.
        return said if action.nargs == 0 or re.search("removed|deprecated|no longer", said, re.IGNORECASE) else ""
    except (AttributeError, LookupError, TypeError):
        pass  # It wanted a real value, which is no refusal.
    return ""


def word(value: object) -> "str | None":
    if isinstance(value, enum.Enum):
        return word(value.value)
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, (str, int, float)) and value != argparse.SUPPRESS else None


def default(action: argparse.Action) -> "str | None":
    if re.search("(key|secret|password|_token)$", action.dest) and isinstance(action.default, str):
        return None  # It may have come from the environment.
    values = action.default if isinstance(action.default, (list, tuple)) else [action.default]
    return " ".join(filter(None, map(word, values))) or None


def converters(function: object, depth: int = 3) -> "list[str]":
    """The names of a converter and of those that it wraps."""
    names = [getattr(function, "__name__", "")]
    for cell in (depth and getattr(function, "__closure__", None)) or ():
        with contextlib.suppress(ValueError):
            names += converters(cell.cell_contents, depth - 1)
    return names


def usual_type(action: argparse.Action) -> "str | None":
    parts = set("_".join(converters(action.type)).split("_"))
    signs = {"json": {"json", "loads", "dataclass", "dict", "cli"}, "int": {"int"}, "float": {"float"}}
    return next((kind for kind, words in signs.items() if parts & words), None)


def value_fields(action: argparse.Action) -> "dict[str, Any]":
    if action.nargs == 0:
        return {"type": "switch"}
    if type(action).__name__ == "StoreBoolean":
        return {"type": "bool"}
    choices = [text for text in map(word, action.choices or ()) if text is not None]
    if isinstance(action.choices, (set, frozenset)):
        choices.sort()
    plain = next((kind for converter, kind in PLAIN.items() if converter is action.type), None)
    # A converter runs before the choices are compared, and a container of another class may admit more than it lists.
    enforced = plain in ("str", "int") and type(action.choices).__module__ == "builtins"
    fields: dict[str, Any] = {"choices" if enforced else "usual_choices": choices}
    if action.nargs not in (None, "?", 1) or isinstance(action, argparse._AppendAction):
        return {**fields, "type": "list"}
    if choices:
        return {**fields, "type": "choice"} if enforced else {**fields, "type": "str", "usual_type": "choice"}
    # Where a plugin may add to the choices, vLLM only shows them, as the name of the value.
    shown = re.match(r"[{\[](.+,.+)[}\]]", str(action.metavar))
    usual = {"usual_choices": re.findall(r"[\w.+-]+", shown[1])} if shown else {}
    return {"type": plain, **usual} if plain else {"type": "str", "usual_type": usual_type(action), **usual}


def describe(action: argparse.Action, parser: argparse.ArgumentParser) -> "dict[str, Any]":
    long = [option[2:] for option in action.option_strings if option.startswith("--")]
    name, *aliases = long + [option for option in action.option_strings if not option.startswith("--")]
    two_way = any(kind.__name__ == "BooleanOptionalAction" for kind in type(action).__mro__)
    return {
        "name": name,
        "aliases": aliases,
        "opposites": [alias for alias in aliases if two_way and alias.startswith("no-") and alias[3:] in long],
        "default": default(action),
        "optional_value": action.nargs in ("?", "*"),
        "deprecated": bool(
            is_retired(action)
            or getattr(action, "deprecated", False)
            or action in getattr(parser, "_deprecated", ())
            or re.match(r"\W*(note: )?deprecated", action.help or "", re.IGNORECASE)
        ),
        "refusal": refusal(action),
        **value_fields(action),
    }


def report(parser: argparse.ArgumentParser) -> "dict[str, Any]":
    # A later flag can take over a spelling, so the parser's own index is the truth.
    actions = dict.fromkeys(parser._option_string_actions.values())
    return {"abbreviates": parser.allow_abbrev, "flags": [describe(action, parser) for action in actions]}


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in BUILDERS:
        sys.exit("expected one of: " + ", ".join(BUILDERS))
    print("\n" + json.dumps(report(BUILDERS[sys.argv[1]](sys.argv[1]))), flush=True)
