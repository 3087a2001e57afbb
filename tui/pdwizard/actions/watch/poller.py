"""A shell on a host that answers each request with its processes' states and the log bytes asked for."""

import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.hosts.shell import Shell, refusal
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.run import Member, Run
from pdwizard.base.status import ProcessReport
from pdwizard.logs.tail import Piece, Request
from pdwizard.parsers import replies
from pdwizard.render import control

_SILENCE_SECONDS = 5  # Of the link.
_STALL_SECONDS = 20  # Of the shell, on a host that is busy but there.


@dataclass(frozen=True)
class Poll:
    """One answer of a host."""

    reports: dict[str, ProcessReport]
    pieces: dict[str, Piece]
    """By the request's tag. A log that has nothing new gives none."""
    key: str | None = None
    """The API key that the processes were given. A shell tells it once."""


class Poller:
    """The shell starts with the first request, and ends by itself if the next is long in coming."""

    def __init__(self, fleet: Fleet, run: Run, host: Host, members: Sequence[Member]) -> None:
        self._fleet = fleet
        self._run = run
        self._host = host
        self._members = members
        self._mark = secrets.token_hex(12)  # No log holds it, so it can stand between raw pieces of one.
        self._shells: dict[Host, Shell] = {}

    def ask(self, requests: Iterable[Request] = ()) -> Poll:
        stems = {member.id: member.stem for member in self._members}
        words = ["ask"]
        for tag, member_id, *place in requests:
            words += [tag, stems[member_id], *map(str, place)]
        line = " ".join(words) + "\n"
        try:
            reply = self._exchange(self._host, line)
        except ContainerGone:
            if not self._run.own_containers:
                raise
            reply = self._exchange(self._host.outside, line)  # The run folder of a container of ours is the host's own.
        return self._parse(reply)

    def close(self) -> None:
        while self._shells:
            _place, shell = self._shells.popitem()
            shell.close()

    def _exchange(self, place: Host, line: str) -> bytes:
        if place not in self._shells:
            script = control.watch(self._run, self._members, self._mark)
            self._shells[place] = self._fleet.open(place, script)
        shell = self._shells[place]
        try:
            shell.send(line)
            return self._receive(shell, place)
        except HostError:
            self._shells.pop(place).close()
            raise

    def _receive(self, shell: Shell, place: Host) -> bytes:
        end = f"\n{self._mark} done\n".encode()
        reply = bytearray()
        while end not in reply[-4096:]:
            data = shell.wait(place, time.monotonic() + _STALL_SECONDS, _SILENCE_SECONDS)
            if data is None:
                raise shell.silent(place, _STALL_SECONDS)
            if not data:
                complaint, _mark, _logs = bytes(reply[:65536]).partition(self._mark.encode())
                raise refusal(place, shell.status(), complaint)
            reply += data
        return bytes(reply)

    def _parse(self, reply: bytes) -> Poll:
        states, *parts, _done = reply.split(f"\n{self._mark} ".encode())
        pieces = {}
        for part in parts:
            heading, _newline, data = part.partition(b"\n")
            _data, tag, *figures, seam = heading.decode().split()
            number, inode, start, size, later = map(int, figures)
            pieces[tag] = Piece(number, inode, start, size, later, seam, data)
        key = replies.api_key(states)  # First, so that it is masked in all that follows.
        readings = replies.readings(states)
        reports = {member.id: readings[member.stem] for member in self._members if member.stem in readings}
        return Poll(reports, pieces, key)
