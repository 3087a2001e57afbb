"""Keeps watch in the foreground, a line for each event."""

import signal
from collections.abc import Callable

from pdwizard.actions.healing.incidents import Incident
from pdwizard.actions.healing.sentry import Orders, Sentry
from pdwizard.actions.workspace import Workspace
from pdwizard.base.run import Run
from pdwizard.console.terminal import print_lines


def keep_watch(workspace: Workspace, run: Run, orders: Orders, word: Callable[[Incident], str]) -> None:
    """Returns after Ctrl-C or SIGTERM. A second Ctrl-C does not wait for a healing to step back."""

    def end(*_signal: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sentry.stop()

    sentry = Sentry(workspace, run, orders, lambda incident: print_lines("", [word(incident)]))
    before = {number: signal.signal(number, end) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        sentry.go()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
