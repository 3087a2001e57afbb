"""Follows a run: its processes, their health, their cards and their logs.

Each host has one shell that only answers our requests. A request names the byte to go on from, so a lost link loses no
line, and the shell ends by itself when the requests stop.
"""

import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from pdwizard.actions.events import Cards, Changed, Emit
from pdwizard.actions.launchers import launcher_of
from pdwizard.actions.watch import queries
from pdwizard.actions.watch.log_feed import LogFeed
from pdwizard.actions.watch.pace import BUSY_SECONDS, IDLE_SECONDS, Every, Pace
from pdwizard.actions.watch.poller import Poll, Poller
from pdwizard.actions.watch.state import assess
from pdwizard.actions.workspace import Workspace
from pdwizard.base.background import in_background
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.run import Member, Run, by_host
from pdwizard.base.status import ProcessReport, Status
from pdwizard.engines import engine_named
from pdwizard.logs.copies import LogCopy
from pdwizard.logs.diagnosis.ranking import diagnoses

_HEALTHY_SECONDS = 30  # Each health check makes the engine generate a token.
_UNHEALTHY_SECONDS = 2
_CARDS_SECONDS = 30
_REFRESH_SECONDS = 10


@dataclass
class _Watched:
    """One host. A thread polls it, and another asks its servers' health, which can take long."""

    host: Host
    members: list[Member]
    poll_now: threading.Event = field(default_factory=threading.Event)
    ask_health_now: threading.Event = field(default_factory=threading.Event)
    last_round: float = 0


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
        self.run = run
        self.reaching_back = False
        """Set it to have the logs' earlier lines fetched too."""
        self._runs = workspace.runs
        self._emit = emit
        self._launching = launching
        self._with_lines = with_lines
        self._with_cards = with_cards
        self._resources = ExitStack()
        self.fleet = self._resources.enter_context(workspace.fleet(run))
        self._hosts = {host: _Watched(host, members) for host, members in by_host(run.members).items()}
        self.feeds = {member.id: self._new_feed(workspace, member, copies) for member in run.members}
        self._reports: dict[str, ProcessReport] = {}
        if launching:
            self._reports = {member.id: ProcessReport("absent") for member in run.members}
        self._healthy: dict[str, bool] = {}
        self._lock = threading.Condition()
        self._closed = threading.Event()
        self._threads: list[Future[None]] = []
        self.status = self._assess()

    def _new_feed(self, workspace: Workspace, member: Member, copies: tuple[Path, int] | None) -> LogFeed:
        copy = None
        if copies:
            folder, most_bytes = copies
            copy = LogCopy(folder / member.id, most_bytes)
        return LogFeed(member.id, engine_named(self.run.engine), workspace.rules, copy, self._emit)

    def start(self) -> None:
        """Starts to watch, unless it has."""
        if self._threads:
            return
        for watched in self._hosts.values():
            self._threads.append(in_background(self._follow_host, watched))
            self._threads.append(in_background(self._follow_health, watched))
        self._threads.append(in_background(self._follow_record))

    def close(self) -> None:
        self._closed.set()
        for watched in self._hosts.values():
            watched.poll_now.set()
            watched.ask_health_now.set()
        self._resources.close()

    def raise_if_broken(self) -> None:
        """Raises what a watching thread died of. A bug there must not look like a quiet host."""
        for thread in self._threads:
            if thread.done():
                thread.result()

    def last_round(self, host: Host) -> float:
        """When the latest poll of this host that has ended, well or badly, began."""
        return self._hosts[host].last_round

    def wake(self, members: Iterable[Member]) -> None:
        """Has these members' hosts polled now, rather than at their next turn."""
        for member in members:
            self._hosts[member.host].poll_now.set()

    def refresh(self) -> Status:
        """Polls every host now, and waits for that."""
        asked = time.monotonic()

        def all_polled() -> bool:
            return all(watched.last_round >= asked for watched in self._hosts.values())

        if self._threads:
            for watched in self._hosts.values():
                watched.poll_now.set()
            with self._lock:
                self._lock.wait_for(all_polled, _REFRESH_SECONDS)
        return self._update()

    def after_launch(self) -> Status:
        """The status once the launch is over, however far it came."""
        self._launching = False
        self.start()
        return self.refresh()

    @property
    def _is_starting(self) -> bool:
        return self.run.answer is None

    def _update(self) -> Status:
        with self._lock:
            was_starting = self._is_starting
            # The record changes as a launch ends, or when `down` is run in another terminal.
            self.run = self._runs.reload(self.run)
            if was_starting and not self._is_starting:  # A refusal from while it loaded no longer counts.
                self._healthy = {head: True for head, is_healthy in self._healthy.items() if is_healthy}
            status = self._assess()
            if status != self.status:
                self.status = status
                self._emit(Changed(status))
            return status

    def _assess(self) -> Status:
        launching = self._is_starting and (self._launching or self._runs.is_locked(self.run.name))
        phases = {member_id: feed.phase for member_id, feed in self.feeds.items()}
        status = assess(self.run, self._reports, self._healthy, phases, launching=launching)
        # Not the record's members: another launch may have replaced them.
        members = [member for watched in self._hosts.values() for member in watched.members]
        scanners = {member.label: self.feeds[member.id].scanner for member in members}
        return replace(status, diagnoses=status.diagnoses + diagnoses(scanners, with_lines=False))

    def _follow_record(self) -> None:
        while not self._closed.wait(BUSY_SECONDS if self._is_starting else IDLE_SECONDS):
            self._update()

    def _follow_host(self, watched: _Watched) -> None:
        feeds = [self.feeds[member.id] for member in watched.members]
        pace = Pace(hosts=len(self._hosts), logs=len(feeds))
        with closing(Poller(self.fleet, self.run, watched.host, watched.members)) as poller:
            while not self._closed.is_set():
                watched.poll_now.clear()
                began = time.monotonic()
                had_news = self._poll(watched, poller, pace.bytes_for_each_log)
                with self._lock:
                    watched.last_round = began
                    self._lock.notify_all()
                pace.note_poll(began, had_news=had_news)
                if not (had_news and self._has_more(feeds)):
                    watched.poll_now.wait(pace.pause(is_starting=self.status.state == "starting"))

    def _has_more(self, feeds: Sequence[LogFeed]) -> bool:
        return any(feed.tail.is_behind for feed in feeds) or bool(self._lacking_earlier(feeds))

    def _lacking_earlier(self, feeds: Sequence[LogFeed]) -> list[LogFeed]:
        if not self.reaching_back:
            return []
        return [feed for feed in feeds if feed.can_reach_back]

    def _poll(self, watched: _Watched, poller: Poller, count: int) -> bool:
        """Asks the host once. True if a log had more."""
        feeds = [self.feeds[member.id] for member in watched.members]
        lacking = self._lacking_earlier(feeds)
        requests = [feed.tail.request(count) for feed in feeds]
        requests += [feed.tail.request_earlier(count) for feed in lacking]
        try:
            poll = poller.ask(requests)
        except HostError as error:
            poll = Poll(queries.unread(self.run, watched.members, error), pieces={})
            lacking = []

        with self._lock:
            if self._closed.is_set():
                return False
            has_changed = self._take_reports(watched, poll.reports)
            for feed in lacking:
                feed.take_earlier(poll.pieces.get(feed.tail.earlier_tag))
            for feed in feeds:
                if feed.process in poll.pieces:
                    feed.take(poll.pieces[feed.process], starting=self._is_starting, with_lines=self._with_lines)
            if has_changed or (poll.pieces and self._is_starting):
                self._update()
        return bool(poll.pieces)

    def _take_reports(self, watched: _Watched, reports: dict[str, ProcessReport]) -> bool:
        """True if any has changed."""
        changed = {member_id: report for member_id, report in reports.items() if report != self._reports.get(member_id)}
        for member_id, report in changed.items():
            if self._has_restarted(self._reports.get(member_id), report):
                self.feeds[member_id].forget()
            self._reports[member_id] = report
            self._healthy.pop(member_id, None)  # What it said before a lost link or a restart no longer counts.
            watched.ask_health_now.set()
        return bool(changed)

    def _has_restarted(self, before: ProcessReport | None, after: ProcessReport) -> bool:
        if before is None or before.pid is None or after.pid is None:
            return False
        return before.pid != after.pid and not launcher_of(self.run).adopts

    def _follow_health(self, watched: _Watched) -> None:
        heads = [member for member in watched.members if member.is_head]
        has_cards = self._with_cards and any(member.cards for member in watched.members)
        asking_all = Every(_HEALTHY_SECONDS)
        asking_cards = Every(_CARDS_SECONDS)
        while not self._closed.is_set():
            watched.ask_health_now.clear()
            running = [head for head in heads if queries.is_running(self._reports, head)]
            if asking_all.is_due():
                self._ask_health(running)
            else:
                self._ask_health(self._not_healthy(running))
            if has_cards and not self._closed.is_set() and asking_cards.is_due():
                self._emit(Cards(watched.host.title, queries.cards(self.fleet, self.run, watched.host)))
            watched.ask_health_now.wait(self._health_pause(running))

    def _not_healthy(self, heads: Sequence[Member]) -> list[Member]:
        return [head for head in heads if not self._healthy.get(head.id)]

    def _ask_health(self, heads: Sequence[Member]) -> None:
        if not heads:
            return
        replies = queries.health(self.fleet, self.run, heads)
        with self._lock:
            self._healthy |= replies
            if not self._closed.is_set():
                self._update()

    def _health_pause(self, running: Sequence[Member]) -> float:
        if not self._not_healthy(running):
            return _HEALTHY_SECONDS
        if self._is_starting:
            return BUSY_SECONDS
        return _UNHEALTHY_SECONDS
