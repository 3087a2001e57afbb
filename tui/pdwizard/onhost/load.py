"""Sends a load from the endpoint's host, and times each answer from when its request was due."""

from __future__ import annotations

import asyncio
import json
import os
import resource
import time
from contextlib import suppress
from typing import Any

from pdwizard.onhost.prompts import Generated, Given
from pdwizard.onhost.requests import headers
from pdwizard.onhost.session import meters
from pdwizard.onhost.streams import Stream

_TICK_SECONDS = 0.02
_SPARE_FILES = 64


def send(job: dict[str, Any]) -> dict[str, Any]:
    """`actions/bench/sending.py` writes the job."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    return asyncio.run(_Load(job).run())


class _Load:
    def __init__(self, job: dict[str, Any]) -> None:
        self._job = job
        self._prompts: Generated | Given
        if job["conversations"]:
            self._prompts = Given(job["conversations"], job["may_be_cached"])
        else:
            longest = max(prompt for _due, prompt, _tokens in job["requests"])
            self._prompts = Generated(longest, job["shared_words"], job["prefix_seed"])
        fields = {"Host": job["authority"], **headers()}
        self._head = f"POST {job['path']} HTTP/1.1\r\n" + "".join(f"{name}: {fields[name]}\r\n" for name in fields)
        self._most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _SPARE_FILES
        self._samples: list[dict[str, Any]] = []
        self._open: dict[asyncio.Future[None], float] = {}
        """With the time at which each was due."""
        self._delays: list[float] = []
        self._has_given_up = False
        self._was_held = False
        self._began = time.monotonic()
        meters["ended"] = lambda: len(self._samples)

    async def run(self) -> dict[str, Any]:
        used = time.process_time()
        ticking = asyncio.ensure_future(self._tick())
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._send_all(), self._job["seconds"])
        seconds = self._now()
        cut = [{"due": due, "is_cut": True} for due in self._open.values()]
        leftovers = [ticking, *self._open]
        for task in leftovers:
            task.cancel()
        await asyncio.wait(leftovers)
        return {
            "samples": self._samples + cut,
            "seconds": seconds,
            "cpu_seconds": time.process_time() - used,
            "delay": sorted(self._delays or [0])[len(self._delays) * 95 // 100],
            "has_given_up": self._has_given_up,
            "was_held": self._was_held,
        }

    def _now(self) -> float:
        return time.monotonic() - self._began

    async def _tick(self) -> None:
        """How late a timer fires is how late this client sends and reads."""
        while True:
            before = time.monotonic()
            await asyncio.sleep(_TICK_SECONDS)
            self._delays.append(max(time.monotonic() - before - _TICK_SECONDS, 0))

    async def _send_all(self) -> None:
        room = min(self._job["concurrency"], self._most_files)
        places = asyncio.Semaphore(room)

        def free_place(task: asyncio.Future[None]) -> None:
            del self._open[task]
            places.release()

        for due, prompt, tokens in self._job["requests"]:
            if due is not None:
                await asyncio.sleep(due - self._now())
            if len(self._open) >= self._job["most_open"]:
                self._has_given_up = True
                break
            if places.locked() and (due is not None or room < self._job["concurrency"]):
                self._was_held = True
            await places.acquire()
            if due is None:
                due = self._now()
            task = asyncio.ensure_future(self._request(due, prompt, tokens))
            self._open[task] = due
            task.add_done_callback(free_place)
        if self._open:
            await asyncio.wait(list(self._open))

    async def _request(self, due: float, prompt: int, tokens: int) -> None:
        body = json.dumps({**self._job["body"], "messages": self._prompts.messages(prompt), "max_tokens": tokens})
        stream = Stream(f"{self._head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        loop = asyncio.get_running_loop()
        try:
            link, _stream = await loop.create_connection(lambda: stream, self._job["address"], self._job["port"])
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
            self._samples.append({"due": due, "error": reason})
            return
        try:
            await stream.ended.wait()
        finally:
            link.abort()
        sample = {"due": due, "asked": tokens, **stream.result(tokens)}
        for name in sample.keys() & {"first", "last"}:
            sample[name] -= self._began
        self._samples.append(sample)
