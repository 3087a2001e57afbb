"""`stage` in plain lines: the survey, the question, and each host's progress."""

import sys
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import closing
from itertools import count

from rich.console import Console
from rich.live import Live
from rich.text import Text

from pdwizard.actions.stage.job import Staging
from pdwizard.actions.stage.shipments import Delivery, Shipment
from pdwizard.base.background import in_background
from pdwizard.base.i18n import _
from pdwizard.console.steps import ask_trust, say
from pdwizard.console.terminal import is_dumb
from pdwizard.reports import staging as report
from pdwizard.reports.layout import table

Agree = Callable[[str], bool]
_TICK_SECONDS = 0.5
_LOGGED_TICKS = (4, 10, 20)
"""Where lines cannot be redrawn, they come at these ticks, and then as often as the last."""


def stage(job: Staging, agree: Agree, may_replace: Agree, port: int = 0) -> bool:
    """Returns whether anything was tried. The job's shipments then tell the result."""
    with closing(job):
        job.log_in(ask_trust)
        say(_("Reading what the hosts have. Nothing is changed yet."))
        _with_progress(job, job.survey)
        if job.occupied and may_replace(report.shipments(job.shipments) + "\n\n" + report.replacing()):
            job.replace_occupied()
        if not job.has_work:
            return False
        say(f"\n{report.shipments(job.shipments)}\n\n{report.how_it_travels()}")
        if not agree(_("Copy this?")):
            return False
        try:
            _with_progress(job, lambda: job.carry(_say_settled, port))
        except KeyboardInterrupt:
            say("\n" + report.resuming())
            raise
    return True


def _say_settled(shipment: Shipment, delivery: Delivery) -> None:
    sign, _space, text = report.standing(shipment, delivery).partition("\n")[0].partition(" ")
    say(f"  {sign} {delivery.spot.place.label}: {text}")


def _with_progress(job: Staging, work: Callable[[], None]) -> None:
    working = in_background(work)
    console = Console(stderr=True)
    can_redraw = sys.stderr.isatty() and not is_dumb()
    with Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
        for tick in count(1):
            if wait([working], _TICK_SECONDS).done:
                break
            rows = sorted(map(report.progress_row, job.progress.read()))
            lines = table([["", *row] for row in rows])
            if can_redraw:
                live.update(Text(lines, no_wrap=True), refresh=True)
            elif rows and (tick in _LOGGED_TICKS or tick % _LOGGED_TICKS[-1] == 0):
                say(lines)
    working.result()
