"""Follows a run: its processes, their health, their cards and their logs.

Each host has one shell that only answers our requests. A request names the byte to go on from, so a lost link loses no
line, and the shell ends by itself when the requests stop.
"""

import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from pdwizard.actions.events import Cards, Changed, Emit
from pdwizard.actions.watch import queries
from pdwizard.actions.watch.log_feed import LogFeed
from pdwizard.actions.watch.poller import WatchLink
from pdwizard.actions.watch.state import assess
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.run import ProcessReport, Run, Status
from pdwizard.engines import engine_named
from pdwizard.logs.copies import LogCopy
from pdwizard.logs.diagnosis.ranking import diagnoses
from pdwizard.logs.tail import Piece

_BUSY_SECONDS, _IDLE_SECONDS, _QUIET_SECONDS = 0.3, 1.0, 2.0
_HEALTHY_SECONDS, _CARDS_SECONDS = 30, 30  # Each health check makes the engine generate a token.
_LEAST_BYTES, _MOST_BYTES = 1 << 16, 1 << 20


class Watcher:
    def __init__(
        self,
        workspace: Workspace,
        run: Run,
        emit: Emit,
        *,
        launching: bool = False,
        copies: tuple[Path, int] | None = None,
        with_lines: bool = False,
        with_cards: bool = False,
    ) -> None:
        """`copies` is the folder for copies of the logs, and the most that each may take."""
        self.run, self.launching, self.reaching_back = run, launching, False
        self._resources = ExitStack()
        self.fleet = self._resources.enter_context(workspace.fleet(run))
        self._runs, self._emit, self._with_lines, self._with_cards = workspace.runs, emit, with_lines, with_cards
        self._members = {host: run.on(host) for host in run.hosts}
        self.feeds = {
            one.id: LogFeed(
                one.id,
                engine_named(run.engine),
                workspace.rules,
                copies and LogCopy(copies[0] / one.id, copies[1]),
                emit,
            )
            for one in run.members
        }
        self._readings = {member.id: ProcessReport("absent") for member in run.members if launching}
        self._healthy: dict[str, bool] = {}
        self._wake = {host: threading.Event() for host in run.hosts}
        self._ask_health = {host: threading.Event() for host in run.hosts}
        self._rounds = dict.fromkeys(run.hosts, 0.0)
        self._lock, self._closed = threading.Condition(), threading.Event()
        self._threads: list[Future[None]] = []
        self.status = self._assess()

    def start(self) -> None:
        for host in self._members:
            self._threads += [in_background(self._follow, host), in_background(self._examine, host)]
        self._threads.append(in_background(self._follow_record))

    @property
    def has_started(self) -> bool:
        return bool(self._threads)

    def close(self) -> None:
        self._closed.set()
        for event in (*self._wake.values(), *self._ask_health.values()):
            event.set()
        self._resources.close()

    def raise_if_broken(self) -> None:
        """A bug in a watching thread must not look like a quiet host."""
        for thread in self._threads:
            if thread.done():
                thread.result()

    def last_round(self, host: Host) -> float:
        """When the latest look at this host that has ended, well or badly, began."""
        return self._rounds[host]

    def refresh(self) -> Status:
        """Look at every host now, rather than at its next turn."""
        asked = time.monotonic()
        for event in self._wake.values():
            event.set()
        with self._lock:
            self._lock.wait_for(lambda: not self._threads or min(self._rounds.values()) >= asked, 10)
        return self.update()

    def update(self) -> Status:
        with self._lock:
            # The record changes as a launch ends, or when `down` is run in another terminal.
            before, self.run = self.run, self._runs.reload(self.run)
            if before.answer is None and self.run.answer is not None:
                self._healthy = {head: True for head, well in self._healthy.items() if well}
            if (status := self._assess()) != self.status:
                self.status = status
                self._emit(Changed(status))
            return status

    def _assess(self) -> Status:
        launching = self.run.answer is None and (self.launching or self._runs.is_launching(self.run.name))
        phases = {name: feed.phase for name, feed in self.feeds.items()}
        status = assess(self.run, self._readings, self._healthy, phases, launching=launching)
        logs = {one.label: self.feeds[one.id].scanner for members in self._members.values() for one in members}
        return replace(status, diagnoses=status.diagnoses + diagnoses(logs, with_lines=False))

    def _follow_record(self) -> None:
        while not self._closed.wait(_BUSY_SECONDS if self.run.answer is None else _IDLE_SECONDS):
            self.update()

    def _follow(self, host: Host) -> None:
        members, count, last_news = self._members[host], 4 * _LEAST_BYTES, time.monotonic()
        with closing(WatchLink(self.fleet, self.run, host, members)) as link:
            while not self._closed.is_set():
                self._wake[host].clear()
                began = time.monotonic()
                had_news = self._poll(host, link, max(count // len(members), _LEAST_BYTES // 4))
                with self._lock:
                    self._rounds[host] = began
                    self._lock.notify_all()
                now, feeds = time.monotonic(), [self.feeds[member.id] for member in members]
                last_news = now if had_news else last_news
                # As much at a time as this link carries in a second or two.
                count = max(count // 2, _LEAST_BYTES) if now - began > 2 else min(count * 2, _MOST_BYTES)
                if not (
                    had_news
                    and any(feed.tail.is_behind or (self.reaching_back and feed.can_reach_back) for feed in feeds)
                ):
                    busy = self.status.state == "starting" or now - last_news < 3
                    idle = _IDLE_SECONDS if len(self._members) <= 8 else _QUIET_SECONDS
                    self._wake[host].wait(_BUSY_SECONDS if busy else idle)

    def _poll(self, host: Host, link: WatchLink, count: int) -> bool:
        """True if a log had more."""
        feeds = {member.id: self.feeds[member.id] for member in self._members[host]}
        earlier = {name: feed for name, feed in feeds.items() if self.reaching_back and feed.can_reach_back}
        requests = [feed.tail.request(count) for feed in feeds.values()]
        requests += [feed.tail.request_earlier(count) for feed in earlier.values()]
        pieces: dict[str, Piece] = {}
        try:
            readings, pieces = link.ask(requests)
        except HostError as error:
            readings, earlier = dict.fromkeys(feeds, queries.unread(self.run, error)), {}
        with self._lock:
            if self._closed.is_set():
                return False
            changed = [name for name, report in readings.items() if report != self._readings.get(name)]
            for name in changed:
                self._note_change(host, name, readings[name])
            for name, feed in earlier.items():
                feed.take_earlier(pieces.get(f"<{name}"))
            for name in feeds.keys() & pieces.keys():
                feeds[name].take(pieces[name], starting=self.run.answer is None, with_lines=self._with_lines)
            if changed or (pieces and self.run.answer is None):
                self.update()
        return bool(pieces)

    def _note_change(self, host: Host, name: str, report: ProcessReport) -> None:
        before, self._readings[name] = self._readings.get(name), report
        self._healthy.pop(name, None)  # What it said before a lost link or a restart no longer counts.
        if before and before.pid and report.pid not in (None, before.pid) and not self.run.playbook:
            self.feeds[name].forget()
        self._ask_health[host].set()

    def _examine(self, host: Host) -> None:
        heads = [member for member in self._members[host] if member.head == member.id]
        has_cards = self._with_cards and any(member.cards for member in self._members[host])
        asked_all = asked_cards = -_HEALTHY_SECONDS - _CARDS_SECONDS + time.monotonic()
        while not self._closed.is_set():
            self._ask_health[host].clear()
            running = [
                head for head in heads if self._readings.get(head.id, ProcessReport("unknown")).life == "running"
            ]
            if is_due := time.monotonic() - asked_all >= _HEALTHY_SECONDS:
                asked_all = time.monotonic()
            if asked := [head for head in running if is_due or not self._healthy.get(head.id)]:
                answers = queries.health(self.fleet, self.run, asked)
                with self._lock:
                    self._healthy |= answers
                    if not self._closed.is_set():
                        self.update()
            if has_cards and time.monotonic() - asked_cards >= _CARDS_SECONDS and not self._closed.is_set():
                asked_cards = time.monotonic()
                self._emit(Cards(host.title, queries.cards(self.fleet, self.run, host)))
            well = all(self._healthy.get(head.id) for head in running)
            self._ask_health[host].wait(_HEALTHY_SECONDS if well else 0.3 if self.run.answer is None else 2)
