"""`--plain`: the forms of `verify` and `bench`, and the results that were kept."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pdwizard.actions.bench import orders as bench_orders
from pdwizard.actions.handover import report_name
from pdwizard.actions.verify import orders as verify_orders
from pdwizard.actions.workspace import Workspace
from pdwizard.base.acceptance import Acceptance
from pdwizard.base.bench import Measurement
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.console.ask import agree, choose, type_in, until_valid
from pdwizard.console.measuring import run_bench, run_verify, save_report
from pdwizard.files.io import expand
from pdwizard.reports import acceptance, bench, comparing, settings
from pdwizard.reports.layout import table
from pdwizard.reports.settings import ON, Setting

R = TypeVar("R")


def ask_verify(workspace: Workspace, run: Run) -> None:
    if orders := _filled_in(settings.VERIFY, {}, verify_orders.read_orders):
        result = run_verify(workspace, run, orders, agree)
        print(acceptance.acceptance(result, run))
        _offer_report(workspace, run, result)


def ask_bench(workspace: Workspace, run: Run, *, is_sweep: bool) -> None:
    form, first = (settings.SWEEP, settings.FIRST_LIMITS) if is_sweep else (settings.LOAD, {})
    if orders := _filled_in(form, first, partial(bench_orders.read_orders, is_sweep=is_sweep)):
        result = run_bench(workspace, run, orders, agree)
        print(bench.measurement(result))
        _offer_report(workspace, run, result)


def ask_results(workspace: Workspace, run: Run) -> None:
    kept = workspace.measurements(run.name).readable()[::-1]
    if not kept:
        print(_("No load test has been kept."))
        return
    lines = dict(enumerate(comparing.listing(kept)[1:]))
    chosen = choose(_("Show which result?"), lines)
    print(bench.measurement(kept[chosen]))
    if len(kept) == 1:
        return
    other = choose(_("Compare it with which?"), lines | {chosen: _("None")}, default=chosen)
    if other != chosen:
        print(comparing.comparison(kept[max(chosen, other)], kept[min(chosen, other)]))


def _filled_in(
    form: tuple[Setting, ...], first: Mapping[str, str], read: Callable[[Mapping[str, str], Callable[[str], str]], R]
) -> R | None:
    """None if the operator cancels."""
    given = dict(first)
    while True:
        rows = table([(_(setting.label), given.get(setting.name) or "-") for setting in form]).split("\n")
        choices: dict[Setting | str, str] = {"start": _("Start"), **dict(zip(form, rows, strict=True))}
        choice = choose(_("Settings"), choices | {"cancel": _("Cancel")})
        if choice == "cancel":
            return None
        if isinstance(choice, Setting):
            given[choice.name] = _value_of(choice, given.get(choice.name, ""))
            continue
        try:
            return read(given, partial(settings.label_of, form))
        except InputError as error:
            print(error)


def _value_of(setting: Setting, present: str) -> str:
    if not setting.metavar:
        return "" if present else ON
    print(_(setting.help))
    return type_in(_(setting.label), present)


def _offer_report(workspace: Workspace, run: Run, result: Acceptance | Measurement) -> None:
    if agree(_("Save a report?")):
        until_valid(lambda: save_report(workspace, run, result, expand(type_in(_("Report"), report_name(run)))))
