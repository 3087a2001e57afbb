"""Requests to a running deployment, made from its endpoint's host: one prompt, or a bounded load."""

import http.client
import io
import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from typing import Any, cast

from pdwizard.actions.workspace import Workspace
from pdwizard.base.bench import Load, Sample, Timings
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.parsers import replies
from pdwizard.parsers.terminal import decode, printable
from pdwizard.render import control

_REPLY = b"\n@pd reply\n"
_PROMPT_SECONDS, _PROMPT_TOKENS = 600, 1024


class _Socket(io.RawIOBase):
    """Lets http.client read a host's output."""

    def __init__(self, first: bytes, rest: Iterator[bytes]) -> None:
        self._buffer, self._rest = first, rest

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, target: Any) -> int:
        self._buffer = self._buffer or next(filter(None, self._rest), b"")
        data, self._buffer = self._buffer[: len(target)], self._buffer[len(target) :]
        target[: len(data)] = data
        return len(data)


def converse(workspace: Workspace, run: Run, text: str) -> Iterator[tuple[float, str]]:
    """Each piece of the answer, with the seconds since the request left the host's shell."""
    host = run.member(run.entry).host
    body = control.chat_request(run.model_name, text, max_tokens=_PROMPT_TOKENS, stream=True)
    script = control.converse(run, _PROMPT_SECONDS, body)
    with workspace.fleet(run) as fleet, closing(cast(Any, fleet.stream(host, script, _PROMPT_SECONDS))) as output:
        opening = b""
        while _REPLY not in opening and (data := next(output, None)) is not None:
            opening += data
        before, _mark, first = opening.partition(_REPLY)
        replies.api_key(before)
        sent, response = time.monotonic(), http.client.HTTPResponse(cast(Any, _Socket(first, output)))
        try:
            response.begin()
            if response.status != 200:
                raise HostError(f"HTTP {response.status}: {printable(decode(response.read(400)))}", where=run.endpoint)
            for line in response:
                with suppress(ValueError, LookupError, TypeError, AttributeError):
                    delta = json.loads(line.removeprefix(b"data:"))["choices"][0]["delta"]
                    if pieces := replies.texts(delta):
                        yield time.monotonic() - sent, pieces[0]
        except http.client.HTTPException:
            raise HostError(_("it gave no whole answer"), where=run.endpoint, fix=_("See its log.")) from None


def bench(workspace: Workspace, run: Run, load: Load, progress: Callable[[int], None]) -> Timings:
    """`progress` is told how many requests have ended. It may raise, which ends the load."""
    samples, errors, pending = [], [], b""
    with workspace.fleet(run) as fleet:
        for data in fleet.stream(run.member(run.entry).host, control.bench(run, asdict(load)), load.seconds + 30):
            *lines, pending = (pending + data).split(b"\n")
            for line in lines:
                with suppress(ValueError, TypeError):
                    result = json.loads(line)
                    errors.append(printable(result["error"])) if "error" in result else samples.append(Sample(**result))
            progress(len(samples) + len(errors))
    return Timings(load, tuple(samples), tuple(errors))
