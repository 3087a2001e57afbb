"""The options of `verify` and `bench`. Their values stay text, and are read as a wizard's form is."""

import argparse

from pdwizard.base.i18n import _
from pdwizard.reports import settings


def add_verify(parser: argparse.ArgumentParser) -> None:
    _add_results(parser)
    _add_settings(parser, settings.VERIFY)


def add_bench(parser: argparse.ArgumentParser) -> None:
    instead = _add_results(parser)
    instead.add_argument("--list", action="store_true", help=_("send nothing, but list the kept results"))
    compare = _("send nothing, but compare two kept results: N, last, or NAME:N of another deployment")
    instead.add_argument("--compare", nargs=2, metavar=("A", "B"), help=compare)
    sweep = _("find the highest load within --ttft-ms and --tpot-ms, and the best split")
    instead.add_argument("--sweep", action="store_true", help=sweep)
    _add_settings(parser, settings.BENCH)


def _add_results(parser: argparse.ArgumentParser) -> "argparse._MutuallyExclusiveGroup":
    parser.add_argument("-o", "--output", metavar="REPORT.html", help=_("also write a report, as one new HTML file"))
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--show", metavar="N|last", help=_("send nothing, but show a kept result"))
    return instead


def _add_settings(parser: argparse.ArgumentParser, form: tuple[settings.Setting, ...]) -> None:
    group = parser.add_argument_group(_("settings"))
    for name, metavar, _label, text in form:
        if metavar:
            group.add_argument(f"--{name}", metavar=metavar, help=_(text))
        else:
            group.add_argument(f"--{name}", action="store_const", const=settings.ON, help=_(text))
