"""Watches a deployment until it is told to stop, through all its changes."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass

from pdwizard.actions.healing.healer import Healer
from pdwizard.actions.healing.incidents import Incident, Tracker
from pdwizard.actions.healing.notifier import Notifier
from pdwizard.actions.healing.tries import TRIES
from pdwizard.actions.watch.pace import Every
from pdwizard.actions.watch.watcher import Watcher
from pdwizard.actions.workspace import Workspace
from pdwizard.base.i18n import _
from pdwizard.base.run import LAUNCH_SECONDS, Run

_LOOK_SECONDS = 0.1
_EXAM_SECONDS = 15  # An exam that meets a hang takes up to 35 s more.


@dataclass(frozen=True)
class Orders:
    heal: bool = False
    notify: str | None = None
    """A shell command."""
    tries: int = TRIES
    timeout: int = LAUNCH_SECONDS
    skip_checks: bool = False


class Sentry:
    def __init__(self, workspace: Workspace, run: Run, orders: Orders, show: Callable[[Incident], None]) -> None:
        """`show` is called on any thread."""
        self._workspace = workspace
        self._run = run
        self._orders = orders
        self._show = show
        self._tracker = Tracker(run.name)
        self._notifier: Notifier | None = None
        self._healer: Healer | None = None
        self._looking = Every(_EXAM_SECONDS)
        self._is_over = threading.Event()

    def stop(self) -> None:
        """Safe to call from another thread or a signal handler."""
        self._is_over.set()

    def go(self) -> None:
        orders = self._orders
        with self._workspace.fleet(self._run), ExitStack() as stack:
            if orders.notify:
                self._notifier = stack.enter_context(closing(Notifier(orders.notify, self._complain)))
            if orders.heal:
                options = {"tries": orders.tries, "timeout": orders.timeout}
                healer = Healer(self._workspace, self._tracker, self._tell, skip_checks=orders.skip_checks, **options)
                self._healer = stack.enter_context(closing(healer))
            detail = _("it heals") if orders.heal else _("it only reports")
            self._tell(Incident(self._run.name, "watching", detail=detail))
            while not self._is_over.is_set():
                self._follow_layout()

    def _follow_layout(self) -> None:
        """Returns when the deployment has other processes than a watcher was made for."""
        watcher = Watcher(self._workspace, self._run, lambda _event: None, exam_seconds=_EXAM_SECONDS)
        with closing(watcher):
            watcher.start()
            while not self._is_over.wait(_LOOK_SECONDS):
                watcher.raise_if_broken()
                status = watcher.status
                newest = self._successor(status.run)
                if not newest.is_laid_out_as(self._run):
                    self._run = newest
                    return
                for incident in self._tracker.news(status, time.monotonic()):
                    self._tell(incident)
                if self._healer:
                    self._healer.consider(status)

    def _successor(self, run: Run) -> Run:
        """A stopped deployment may be pruned, and a new one given its name."""
        if run.stopped and self._looking.is_due():
            return self._workspace.runs.find(run.name) or run
        return run

    def _tell(self, incident: Incident) -> None:
        self._show(incident)
        if self._notifier:
            self._notifier.send(incident)

    def _complain(self, problem: str) -> None:
        self._show(Incident(self._run.name, "notify-failed", detail=problem))
