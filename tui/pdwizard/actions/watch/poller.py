"""A shell on a host that answers each request with its processes' states and the log bytes asked for."""

import secrets
import time
from collections.abc import Iterable, Sequence

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.hosts.shell import Shell, refusal
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.run import Member, ProcessReport, Run
from pdwizard.logs.tail import Piece, Request
from pdwizard.parsers import replies
from pdwizard.render import control

_SILENCE_SECONDS = 5  # Of the link.
_STALL_SECONDS = 20  # Of the shell, on a host that is busy but there.


class WatchLink:
    """The shell starts with the first request, and ends by itself if the next is long in coming."""

    def __init__(self, fleet: Fleet, run: Run, host: Host, members: Sequence[Member]) -> None:
        self._fleet, self._run, self._host, self._members = fleet, run, host, members
        self._mark = secrets.token_hex(12)  # No log holds it, so it can stand between raw pieces of one.
        self._shells: dict[Host, Shell] = {}
        self.key: str | None = None
        """The API key that the processes were given, once the host has told it."""

    def ask(self, requests: Iterable[Request] = ()) -> tuple[dict[str, ProcessReport], dict[str, Piece]]:
        line = " ".join(["ask", *(str(word) for request in requests for word in request)]) + "\n"
        try:
            reply = self._exchange(self._host, line)
        except ContainerGone:
            if not self._run.own_containers:
                raise
            reply = self._exchange(self._host.outside, line)  # The run folder of a container of ours is the host's own.
        states, *parts = reply.split(f"\n{self._mark} ".encode())
        pieces = {}
        for part in parts[:-1]:
            heading, _newline, data = part.partition(b"\n")
            _data, tag, inode, start, size = heading.decode().split()
            pieces[tag] = Piece(int(inode), int(start), int(size), data)
        self.key = replies.api_key(states) or self.key
        return replies.readings(states), pieces

    def _exchange(self, place: Host, line: str) -> bytes:
        if place not in self._shells:
            self._shells[place] = self._fleet.open(place, control.watch(self._run, self._members, self._mark))
        shell, reply, end = self._shells[place], bytearray(), f"\n{self._mark} done\n".encode()
        try:
            shell.send(line)
            while end not in reply[-4096:]:
                data = shell.wait(place, time.monotonic() + _STALL_SECONDS, _SILENCE_SECONDS)
                if data is None:
                    raise shell.silent(place, _STALL_SECONDS)
                if not data:
                    raise refusal(place, shell.status(), bytes(reply[:65536]).partition(self._mark.encode())[0])
                reply += data
        except HostError:
            self._shells.pop(place).close()
            raise
        return bytes(reply)

    def close(self) -> None:
        while self._shells:
            self._shells.popitem()[1].close()
