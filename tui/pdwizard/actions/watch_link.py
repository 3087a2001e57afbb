"""One long-lived shell on a host, which answers each request with its processes' states and their new log bytes."""

import secrets
from collections.abc import Iterable, Sequence

from pdwizard.actions.fleet import Fleet, refusal
from pdwizard.actions.tail import Piece
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.run import Member, Reading, Run
from pdwizard.parsers import replies
from pdwizard.render import control
from pdwizard.transport import Channel

_SILENCE_SECONDS, _LOGIN_SECONDS = 5, 8


class WatchLink:
    def __init__(self, fleet: Fleet, run: Run, host: Host, members: Sequence[Member]) -> None:
        self._fleet, self._host = fleet, host
        self._mark = secrets.token_hex(12)  # No log holds it, so it can stand between raw pieces of one.
        self._script = control.watch(run, members, self._mark)
        self._channel: Channel | None = None

    def ask(self, requests: Iterable[tuple[object, ...]]) -> tuple[dict[str, Reading], dict[str, Piece]]:
        try:
            reply = self._exchange(" ".join(str(word) for request in requests for word in request) + "\n")
        except HostError:
            self.close()
            raise
        states, *parts = reply.split(f"\n{self._mark} ".encode())
        pieces = {}
        for part in parts[:-1]:
            heading, _newline, data = part.partition(b"\n")
            _data, tag, inode, start, size = heading.decode().split()
            pieces[tag] = Piece(int(inode), int(start), int(size), data)
        replies.api_key(states)
        return replies.readings(states), pieces

    def _exchange(self, request: str) -> bytes:
        patience = _SILENCE_SECONDS if self._channel else _LOGIN_SECONDS
        channel = self._channel = self._channel or self._fleet.open(self._host, self._script)
        channel.send(request.encode())
        reply, end = bytearray(), f"\n{self._mark} done\n".encode()
        while end not in reply[-4096:]:
            if (data := channel.receive(patience)) is None:
                raise self._fleet.silent(self._host, patience)
            if not data:
                raise refusal(self._host, channel.status(), bytes(reply[:65536]).partition(self._mark.encode())[0])
            reply += data
        return bytes(reply)

    def close(self) -> None:
        channel, self._channel = self._channel, None
        if channel:
            channel.close()
