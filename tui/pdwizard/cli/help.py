"""argparse in the operator's language: its own words, and help that is measured in terminal cells."""

import argparse
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from pdwizard.base.i18n import N_, _
from pdwizard.base.wrapping import cells, wrapped

ARGPARSE_TEXTS = (
    N_("positional arguments"),
    N_("options"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
)
"""What it can say about our options. It looks each one up through its module's `_`."""

vars(argparse)["_"] = _


class _Formatter(argparse.HelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(" ".join(text.split()), width).split("\n")

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return wrapped(" ".join(text.split()), width, indent, indent)

    def _format_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None) -> str:
        prefix = _("usage: ") if prefix is None else prefix
        as_wide = "_" * cells(prefix)  # argparse indents the lines that follow by its `len`.
        return super()._format_usage(usage, actions, groups, as_wide).replace(as_wide, prefix, 1)


class Parser(argparse.ArgumentParser):
    def __init__(self, *, examples: Sequence[str] = (), **settings: Any) -> None:
        super().__init__(formatter_class=_Formatter, allow_abbrev=False, add_help=False, **settings)
        self.examples = examples
        if sys.version_info >= (3, 14):
            self.color = False  # Like all else that a headless command prints.
        self.add_argument("-h", "--help", action="help", help=_("show this help message and exit"))

    def format_help(self, *args: Any, **settings: Any) -> str:
        """An example is never wrapped, so that it can be copied."""
        lines = [_("examples") + ":", *(f"  {example}" for example in self.examples)]
        return super().format_help(*args, **settings) + "\n" + "\n".join(lines) + "\n"

    def error(self, message: str) -> NoReturn:
        if found := re.fullmatch(r"(?s)argument (\S+): (.*)", message):  # Older Pythons do not look this one up.
            message = _("argument %(argument_name)s: %(message)s") % {"argument_name": found[1], "message": found[2]}
        super().error(message)
