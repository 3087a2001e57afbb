"""Follows a run: its processes, their health, and their logs.

It polls, so nothing of ours stays on a host between two looks, and a log resumes at its byte offset after a lost link.
"""

import re
import threading
import time
from concurrent.futures import Future
from dataclasses import replace

from pdwizard.actions import inspect
from pdwizard.actions.assess import assess
from pdwizard.actions.events import Changed, Emit, Logged
from pdwizard.actions.fleet import in_background
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.run import Phase, Reading, Run, Status
from pdwizard.diagnosis.ranking import diagnoses
from pdwizard.diagnosis.scanner import LogScanner
from pdwizard.engines import engine_named
from pdwizard.parsers.terminal import LineReader

HISTORY_BYTES = 1 << 20
_STARTING_SECONDS, _SERVING_SECONDS = 0.3, 1.0
_HEALTHY_SECONDS = 30  # Each health check makes the engine generate a token.


class Watcher:
    def __init__(self, workspace: Workspace, run: Run, emit: Emit, *, launching: bool = False) -> None:
        self.launching = launching
        self.run, self.fleet = run, workspace.fleet(run)
        self.fatal_lines: dict[str, str] = {}
        self._runs, self._emit, self._engine = workspace.runs, emit, engine_named(run.engine)
        self._readings = {member.id: Reading("absent") for member in run.members if launching}
        self._healthy: dict[str, bool] = {}
        self._phases: dict[str, Phase | None] = {}
        self._offsets = {member.id: -HISTORY_BYTES for member in run.members}
        self._readers = {member.id: LineReader() for member in run.members}
        self._scanners = {member.label: LogScanner(workspace.rules) for member in run.members}
        self._polling = {host: threading.Lock() for host in run.hosts}
        self._lock, self._closed = threading.RLock(), threading.Event()
        self._threads: list[Future[None]] = []
        self.status = self._assess()

    def start(self) -> None:
        self._threads += [in_background(self._follow, host) for host in self.run.hosts]
        self._threads += [in_background(self._poll_health, host) for host in self.run.hosts]

    def close(self) -> None:
        self._closed.set()
        self.fleet.close()

    def raise_if_broken(self) -> None:
        """A bug in a watching thread must not look like a quiet host."""
        for thread in self._threads:
            if thread.done():
                thread.result()

    def refresh(self) -> Status:
        """Look at every host now, rather than at its next turn."""
        for future in [in_background(self._poll, host) for host in self.run.hosts]:
            future.result()
        return self.update()

    def update(self) -> Status:
        with self._lock:
            # The record changes as a launch ends, or when `down` is run in another terminal.
            self.run = self._runs.reload(self.run)
            if (status := self._assess()) != self.status:
                self.status = status
                self._emit(Changed(status))
            return status

    def _assess(self) -> Status:
        launching = self.run.answer is None and (self.launching or self._runs.is_launching(self.run.name))
        status = assess(self.run, self._readings, self._healthy, self._phases, launching=launching)
        return replace(status, diagnoses=status.diagnoses + diagnoses(self._scanners, with_lines=False))

    def _follow(self, host: Host) -> None:
        while not self._closed.is_set():
            if not self._poll(host):
                self._closed.wait(_STARTING_SECONDS if self.status.state == "starting" else _SERVING_SECONDS)

    def _poll(self, host: Host) -> bool:
        """True if a log has more to read."""
        with self._polling[host]:
            offsets = {member.id: self._offsets[member.id] for member in self.run.on(host)}
            readings, chunks = inspect.look(self.fleet, self.run, host, offsets)
            with self._lock:
                if self._closed.is_set():
                    return False
                for member, (start, data) in chunks.items():
                    self._offsets[member] = start + len(data)
                    joined_midway = offsets[member] < 0 < start
                    self._read(member, data.partition(b"\n")[2] if joined_midway else data)
                self._readings |= readings
                self.update()
        return any(len(data) == inspect.CHUNK_BYTES for _start, data in chunks.values())

    def _read(self, member: str, data: bytes) -> None:
        self._scanners[self.run.member(member).label].feed(data)
        lines, partial = self._readers[member].feed(data), self._readers[member].partial
        if self.run.answer is None:
            phase = self._phases.get(member)
            for line in [*lines, partial]:
                phase = self._engine.phase(line, phase)
                if self._engine.FATAL and re.search(self._engine.FATAL, line):
                    self.fatal_lines.setdefault(member, line)
            self._phases[member] = phase
        self._emit(Logged(member, lines, partial))

    def _poll_health(self, host: Host) -> None:
        heads = [member for member in self.run.on(host) if member.head == member.id]
        due = {head.id: 0.0 for head in heads}
        while not self._closed.wait(0.1):
            running = (head for head in heads if self._readings.get(head.id, Reading("unknown")).life == "running")
            if asked := [head for head in running if time.monotonic() >= due[head.id]]:
                answers = inspect.health(self.fleet, self.run, asked)
                self._healthy |= answers
                if not self._closed.is_set():
                    self.update()
                again = 0.5 if self.run.answer is None else 3
                due |= {
                    head: time.monotonic() + (_HEALTHY_SECONDS if well else again) for head, well in answers.items()
                }
