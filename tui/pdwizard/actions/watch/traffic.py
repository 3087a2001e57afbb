"""Requests to a running deployment, made from its endpoint's host: one prompt, or a bounded load."""

import http.client
import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from itertools import chain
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
_PROMPT_SECONDS = 600
_PROMPT_TOKENS = 1024


def converse(workspace: Workspace, run: Run, text: str) -> Iterator[tuple[float, str]]:
    """Sends one prompt. Yields each piece of the answer, with the seconds since the request left the host's shell."""
    host = run.member(run.entry).host
    body = control.chat_request(run.model_name, text, max_tokens=_PROMPT_TOKENS, stream=True)
    script = control.converse(run, _PROMPT_SECONDS, body)
    with workspace.fleet(run) as fleet, closing(cast(Any, fleet.stream(host, script, _PROMPT_SECONDS))) as output:
        reports, reply_start = _until_reply(output)
        replies.api_key(reports)
        sent = time.monotonic()
        try:
            response = replies.http_response(chain([reply_start], output))
            if response.status != 200:
                complaint = printable(decode(response.read(400)))
                raise HostError(f"HTTP {response.status}: {complaint}", where=run.endpoint)
            for line in response:
                if piece := replies.streamed_text(line):
                    yield time.monotonic() - sent, piece
        except http.client.HTTPException:
            raise HostError(_("it gave no whole answer"), where=run.endpoint, fix=_("See its log.")) from None


def _until_reply(output: Iterator[bytes]) -> tuple[bytes, bytes]:
    """What the script prints before the reply, and as much of the reply as came with it."""
    opening = b""
    for data in output:
        opening += data
        if _REPLY in opening:
            break
    before, _mark, after = opening.partition(_REPLY)
    return before, after


def bench(workspace: Workspace, run: Run, load: Load, progress: Callable[[int], None]) -> Timings:
    """Sends the load and times it. `progress` is told how many requests have ended; it may raise, which ends it."""
    host = run.member(run.entry).host
    script = control.bench(run, asdict(load))
    samples: list[Sample] = []
    errors: list[str] = []
    pending = b""
    with workspace.fleet(run) as fleet:
        for data in fleet.stream(host, script, load.seconds + 30):
            *lines, pending = (pending + data).split(b"\n")
            for line in lines:
                with suppress(ValueError, TypeError):  # A login script may print anything.
                    result = json.loads(line)
                    if "error" in result:
                        errors.append(printable(result["error"]))
                    else:
                        samples.append(Sample(**result))
            progress(len(samples) + len(errors))
    return Timings(load, tuple(samples), tuple(errors))
