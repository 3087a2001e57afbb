"""The command line. Each command's module is imported only when it runs, so `--help` stays quick."""

import gc
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from pdwizard.base.errors import InputError, PdwizardError
from pdwizard.base.i18n import LANGUAGES, _, choose, language_named
from pdwizard.cli.parser import current_parser


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(20_000)  # At the usual 700, a tenth of the start-up goes on collections that find nothing.
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # A terminal that is not UTF-8 is no reason to crash.
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        module, _dot, function = args.command.partition(".")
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


def parse(argv: Sequence[str]) -> Namespace:
    language, words = _take_language(argv)
    choose(None)  # For the error, if the language is unknown.
    if language:
        choose(_known_language(language))
    parser = current_parser()
    if "_ARGCOMPLETE" in os.environ:
        from pdwizard.cli.completion import complete

        complete(parser)
    if words[:1] == ["flags"]:  # A flag is looked up as it is written, dashes and all.
        words = [word if word in ("--json", "--help", "-h") else word.lstrip("-") for word in words if word != "--"]
    return parser.parse_args(words)


def _known_language(name: str) -> str:
    language = language_named(name)
    if language is None:
        fix = _("Use one of: {names}.").format(names=", ".join(LANGUAGES))
        raise InputError(_("unknown language {name!r}").format(name=name), where="--lang", fix=fix)
    return language


def _take_language(argv: Sequence[str]) -> tuple[str, list[str]]:
    """`--lang`, wherever it stands, and the other words. A parser's texts are fixed when it is built."""
    language, words, rest = "", [], list(argv)
    while rest and rest[0] != "--":
        word = rest.pop(0)
        if word.startswith("--lang="):
            language = word.removeprefix("--lang=")
        elif word == "--lang" and rest and not rest[0].startswith("-"):
            language = rest.pop(0)
        else:
            words.append(word)
    return language, words + rest
