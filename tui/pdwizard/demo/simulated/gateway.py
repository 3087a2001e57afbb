"""What a simulated router knows and tells: its workers, and metrics and log lines shaped as sglang-router 0.3.2's."""

import json
import sys
import time
import urllib.request
import uuid

from .metrics import Metrics
from .serving import CHAT_PATH, Document, log_request

_DURATIONS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 15, 30, 45, 60, 90, 120, 180, 240)
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
FAILURES = {
    "prefill": (502, "prefill_server_error"),
    "decode": (502, "decode_server_error"),
    "regular": (500, "call_upstream_request_failed"),
    "none": (503, "server_selection_failed"),
}
"""The status and the error code, by the type of the worker that failed."""


class Gateway:
    def __init__(self, key: str | None, *, is_split: bool, is_mini: bool) -> None:
        self.workers: list[Document] = []
        self.kinds = ("prefill", "decode") if is_split else ("regular",)
        """The types of worker that each request needs."""
        self.bootstrap_ports: dict[str, int | None] = {}
        self.metrics = Metrics()
        self.model = "unknown"
        self._key = key
        self._is_mini = is_mini

    def add(self, url: str, kind: str, bootstrap_port: int | None = None) -> None:
        self.bootstrap_ports[url] = bootstrap_port
        self.workers.append({"id": str(uuid.uuid4()), "url": url, "worker_type": kind, "is_healthy": True})
        # The real one, too, takes minutes to see that a worker has died.
        self.metrics.gauge("smg_worker_health", {"worker": url}, 1)

    def urls(self, kind: str) -> list[str]:
        return [worker["url"] for worker in self.workers if worker["worker_type"] == kind]

    def call(self, url: str, request: Document, seconds: float = 30) -> Document:
        body = json.dumps(request).encode() if request else None
        call = urllib.request.Request(url, body, {"Authorization": f"Bearer {self._key}"})
        with _DIRECT.open(call, timeout=seconds) as response:
            reply: Document = json.load(response)
        return reply

    def record(self, method: str, path: str, status: int, seconds: float, error: str = "") -> None:
        if self._is_mini:
            log_request(method, path, status, seconds)
            return
        self._count(method, path, status, seconds, error)
        level, ending = "INFO", "finished processing request"
        if status >= 500:
            level, ending = "ERROR", "request failed with server error"
        span = f'method={method} uri={path} version=HTTP/1.1 module="smg" request_id="simulated" '
        span += f"status_code={status} latency={round(seconds * 1e6)}"
        stamp = time.strftime("%Y-%m-%d %H:%M:%S")
        sys.stderr.write(f"{stamp} {level:>5} http_request{{{span}}}: smg::response: src/middleware.rs:359: {ending}\n")

    def _count(self, method: str, path: str, status: int, seconds: float, error: str) -> None:
        route = {"method": method, "path": path}
        self.metrics.count("smg_http_requests_total", route)
        self.metrics.count("smg_http_responses_total", {"status_code": status, "error_code": error})
        self.metrics.observe("smg_http_request_duration_seconds", route, _DURATIONS, seconds)
        if path != CHAT_PATH:
            return
        backend = "pd" if "prefill" in self.kinds else "regular"
        labels = {"router_type": "http", "backend_type": backend, "connection_mode": "http"}
        labels |= {"model": self.model, "endpoint": "chat"}
        self.metrics.count("smg_router_requests_total", labels | {"streaming": "false"})
        if status == 200:
            self.metrics.observe("smg_router_request_duration_seconds", labels, _DURATIONS, seconds)
