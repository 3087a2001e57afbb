"""Sends a load from the endpoint's host, and times each answer from when its request was due.

It polls its sockets itself, since a token costs asyncio more to pass on than it costs us to read.
"""

from __future__ import annotations

import errno
import json
import os
import resource
import select
import socket
import time
from collections import deque
from contextlib import suppress
from typing import Any

from pdwizard.onhost.prompts import Generated, Given
from pdwizard.onhost.requests import headers
from pdwizard.onhost.session import meters
from pdwizard.onhost.streams import Stream

_TICK_SECONDS = 0.02
_MANY_STREAMS = 128
_GATHERED_BYTES = 4096
_MOST_STARTS = 16  # Between two polls, so that a burst of requests does not hold up the reading.
_SPARE_FILES = 64


def send(job: dict[str, Any]) -> dict[str, Any]:
    """`actions/bench/sending.py` writes the job."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with select.epoll() as poller:
        return _Load(job, poller).run()


class _Request:
    def __init__(self, link: socket.socket, due: float, tokens: int, message: bytes) -> None:
        self.link = link
        self.due = due
        self.tokens = tokens
        self.unsent = memoryview(message)
        self.stream = Stream()


class _Load:
    """Its times are seconds since it began."""

    def __init__(self, job: dict[str, Any], poller: select.epoll) -> None:
        self._job = job
        self._poller = poller
        self._prompts: Generated | Given
        if job["conversations"]:
            self._prompts = Given(job["conversations"], job["may_be_cached"])
        else:
            longest = max(prompt for _due, prompt, _tokens in job["requests"])
            self._prompts = Generated(longest, job["shared_words"], job["prefix_seed"])
        fields = {"Host": job["authority"], **headers()}
        self._head = f"POST {job['path']} HTTP/1.1\r\n" + "".join(f"{name}: {fields[name]}\r\n" for name in fields)
        self._family = socket.AF_INET6 if ":" in job["address"] else socket.AF_INET
        self._address = socket.getaddrinfo(job["address"], job["port"], self._family)[0][4]
        self._room = min(job["concurrency"], resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _SPARE_FILES)
        self._waiting = deque(job["requests"])
        self._open: dict[int, _Request] = {}
        self._samples: list[dict[str, Any]] = []
        self._has_given_up = False
        self._was_held = False
        self._began = time.monotonic()
        meters["ended"] = lambda: len(self._samples)

    def run(self) -> dict[str, Any]:
        used = time.process_time()
        delays = []
        tick = 0.0
        while (self._waiting or self._open) and self._now() < self._job["seconds"]:
            if self._now() >= tick:  # How late a tick comes is how late this client sends and reads.
                delay = self._now() - tick
                delays += [delay] * (1 + int(delay / _TICK_SECONDS))  # A stall counts for each tick that it missed.
                tick = self._now() + _TICK_SECONDS
            next_start = self._start_those_due()
            self._poll(min(tick, next_start) - self._now())
        for request in list(self._open.values()):
            self._end(request, {"is_cut": True})
        return {
            "samples": self._samples,
            "seconds": self._now(),
            "cpu_seconds": time.process_time() - used,
            "delay": sorted(delays or [0])[len(delays) * 95 // 100],
            "has_given_up": self._has_given_up,
            "was_held": self._was_held,
        }

    def _now(self) -> float:
        return time.monotonic() - self._began

    def _start_those_due(self) -> float:
        """Returns when the next may start. One with no time of its own starts as soon as it has a place."""
        for _start in range(_MOST_STARTS):
            if not self._waiting:
                return self._now() + _TICK_SECONDS * bool(self._open)
            due, prompt, tokens = self._waiting[0]
            if due is not None and due > self._now():
                return float(due)
            if len(self._open) >= self._job["most_open"]:
                self._has_given_up = True
                self._waiting.clear()
            elif len(self._open) >= self._room:
                self._was_held |= due is not None or self._room < self._job["concurrency"]
                return self._now() + _TICK_SECONDS
            else:
                self._waiting.popleft()
                self._start(self._now() if due is None else due, prompt, tokens)
        return self._now()

    def _start(self, due: float, prompt: int, tokens: int) -> None:
        body = json.dumps({**self._job["body"], "messages": self._prompts.messages(prompt), "max_tokens": tokens})
        link = socket.socket(self._family, socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        request = _Request(link, due, tokens, f"{self._head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self._open[link.fileno()] = request
        self._poller.register(link, select.EPOLLOUT)
        code = link.connect_ex(self._address)
        if code not in (0, errno.EINPROGRESS):
            self._end(request, {"error": os.strerror(code)})

    def _poll(self, seconds: float) -> None:
        ready = self._poller.poll(max(seconds, 0))
        now = self._now()
        for descriptor, _events in ready:
            request = self._open[descriptor]
            try:
                if request.unsent:
                    self._write(request)
                else:
                    self._read(request, now)
            except BlockingIOError:
                continue
            except OSError as error:
                result = request.stream.result(request.tokens)  # A server may reset it after a whole answer.
                self._end(request, result if request.stream.status else {"error": error.strerror})

    def _read(self, request: _Request, now: float) -> None:
        """Among many streams, the kernel gathers an answer's middle. It still wakes us at once when that closes."""
        stream = request.stream
        had_text = stream.first is not None
        if not stream.take(request.link.recv(1 << 16), now):
            self._end(request, stream.result(request.tokens))
        elif stream.first is not None and not had_text and len(self._open) > _MANY_STREAMS:
            request.link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, _GATHERED_BYTES)

    def _write(self, request: _Request) -> None:
        request.unsent = request.unsent[request.link.send(request.unsent) :]
        if not request.unsent:
            request.unsent = memoryview(b"")  # Or it would keep the whole prompt.
            self._poller.modify(request.link, select.EPOLLIN)

    def _end(self, request: _Request, result: dict[str, Any]) -> None:
        del self._open[request.link.fileno()]
        self._poller.unregister(request.link)
        request.link.close()
        self._samples.append({"due": request.due, "asked": request.tokens, **result})
