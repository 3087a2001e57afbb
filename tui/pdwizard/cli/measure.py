"""`verify` and `bench`."""

from argparse import Namespace
from functools import partial

from pdwizard.actions.bench import orders as bench_orders
from pdwizard.actions.options import Options
from pdwizard.actions.verify import orders as verify_orders
from pdwizard.actions.workspace import Workspace
from pdwizard.base.acceptance import Acceptance
from pdwizard.base.bench import Measurement
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.spelling import plain, short
from pdwizard.cli import as_json, measured_json
from pdwizard.cli.target import read_run
from pdwizard.console import steps
from pdwizard.console.measuring import run_bench, run_verify, save_report
from pdwizard.console.terminal import has_terminal
from pdwizard.files.io import expand, new_file
from pdwizard.reports import acceptance, comparing, settings
from pdwizard.reports import bench as report


def verify(args: Namespace) -> int:
    given = _given(args, settings.VERIFY)
    if args.show:
        _refuse_settings(given)
    orders = verify_orders.read_orders(given, _option)
    workspace, run = _open(args)
    if args.show:
        result = workspace.acceptances(run.name).load(_number(args.show, "--show"))
    else:
        result = run_verify(workspace, run, orders, partial(_agree, args))
    if args.json:
        as_json.show(measured_json.acceptance(result))
    else:
        print(acceptance.acceptance(result, run))
    _save_report(workspace, run, result, args)
    return 1 if result.has_failed else 0


def bench(args: Namespace) -> int:
    given = _given(args, settings.BENCH)
    if args.show or args.list or args.compare:
        _refuse_settings(given)
    if args.output and (args.list or args.compare):
        raise InputError(_("a report is of one result"), where="--output", fix=_("Name it with --show."))
    orders = bench_orders.read_orders(given, _option, is_sweep=args.sweep)
    workspace, run = _open(args)
    if args.list:
        return _list(workspace, run, args)
    if args.compare:
        return _compare(workspace, run, args)
    if args.show:
        result = workspace.measurements(run.name).load(_number(args.show, "--show"))
    else:
        result = run_bench(workspace, run, orders, partial(_agree, args))
    if args.json:
        as_json.show(measured_json.measurement(result))
    else:
        print(report.measurement(result))
    _save_report(workspace, run, result, args)
    return 1 if result.has_failed else 0


def _option(name: str) -> str:
    return f"--{name}"


def _given(args: Namespace, form: tuple[settings.Setting, ...]) -> dict[str, str]:
    values = {setting.name: getattr(args, setting.name.replace("-", "_")) for setting in form}
    for name, value in values.items():
        if value is not None and not value.strip():  # Most likely a script's variable that was never set.
            raise InputError(_("it is empty"), where=_option(name), fix=_("Give it a value, or remove it."))
    return {name: value for name, value in values.items() if value}


def _refuse_settings(given: dict[str, str]) -> None:
    Options(given, _option).refuse(given, _("nothing is sent when a kept result is shown"))


def _open(args: Namespace) -> tuple[Workspace, Run]:
    """A report that could not be saved is refused before the work. Kept results need no host."""
    if args.output:
        new_file(expand(args.output))
    workspace = steps.open_workspace(args)
    is_kept = args.show or getattr(args, "list", False) or getattr(args, "compare", None)
    return workspace, read_run(workspace, args, ask_hosts=bool(args.output or not is_kept))


def _agree(args: Namespace, question: str) -> bool:
    """A script gets the warning, and goes on."""
    return args.yes or not has_terminal() or steps.confirm(question)


def _number(text: str, option: str) -> int | None:
    """None for the newest."""
    word = plain(text).strip()
    if word == "last":
        return None
    if not (word.isascii() and word.isdecimal() and len(word) < 10):
        message = _("{found} does not fit here").format(found=short(repr(text)))
        raise InputError(message, where=option, fix=_("Write a result's number, or last."))
    return int(word)


def _list(workspace: Workspace, run: Run, args: Namespace) -> int:
    kept = workspace.measurements(run.name).readable()
    if args.json:
        as_json.show(list(map(measured_json.measurement, kept)))
    else:
        print("\n".join(comparing.listing(kept)) if kept else _("No load test has been kept."))
    return 0


def _compare(workspace: Workspace, run: Run, args: Namespace) -> int:
    def load(reference: str) -> Measurement:
        name, _colon, number = plain(reference).rpartition(":")
        owner = workspace.runs.load(name) if name else run
        return workspace.measurements(owner.name).load(_number(number, "--compare"))

    first, second = map(load, args.compare)
    if args.json:
        as_json.show(measured_json.comparison(first, second))
    else:
        print(comparing.comparison(first, second))
    return 0


def _save_report(workspace: Workspace, run: Run, result: Acceptance | Measurement, args: Namespace) -> None:
    if args.output:
        save_report(workspace, run, result, expand(args.output))
