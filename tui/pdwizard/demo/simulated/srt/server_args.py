"""A parser with the flags of one real version, from the table that was installed beside it."""

import argparse
import json
from pathlib import Path
from typing import Any


class DeprecatedAction(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_arguments: Any, **_options: Any) -> None:
        if self.const:
            parser.error(self.const)


class ServerArgs:
    @staticmethod
    def add_cli_args(parser: argparse.ArgumentParser) -> None:
        for flag in json.loads((Path(__file__).parents[1] / "flags.json").read_text()):
            options: dict[str, Any] = {"action": "store_true"}
            if flag["type"] != "switch":
                nargs = ("*" if flag["optional_value"] else "+") if flag["type"] == "list" else None
                kind = {"int": int, "float": float}.get(flag["type"], str)
                options = {"nargs": nargs or "?" * flag["optional_value"] or None, "type": kind}
                options["choices"] = flag["choices"] or None
            if flag["deprecated"] or flag["refusal"]:
                options = {"nargs": 0} if flag["type"] == "switch" else options
                options |= {"action": DeprecatedAction, "const": flag["refusal"]}
            spellings = (name if name.startswith("-") else f"--{name}" for name in (flag["name"], *flag["aliases"]))
            if flag["name"] != "help":
                parser.add_argument(*spellings, **options)
