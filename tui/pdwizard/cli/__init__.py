"""The command line. Each command's module is imported only when it runs, so `--help` stays quick."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.cli.parser import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # A terminal that is not UTF-8 is no reason to crash.
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["flags"]:  # A flag is looked up as it is written, dashes and all.
        words = [word if word in ("--json", "--help", "-h") else word.lstrip("-") for word in words if word != "--"]
    args = build_parser().parse_args(words)
    module, _dot, function = args.command.partition(".")
    try:
        code: int = getattr(import_module(f"pdwizard.cli.{module}"), function)(args)
        sys.stdout.flush()
    except PdwizardError as error:
        print(_("Error: {error}").format(error=error), file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        print("\n" + _("Interrupted."), file=sys.stderr)
        return 128 + signal.SIGINT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    return code
