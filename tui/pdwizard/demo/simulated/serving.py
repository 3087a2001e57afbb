"""The HTTP side of the simulated servers. It imports nothing beside it, since other stand-ins borrow this one file."""

import json
import os
import re
import socketserver
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import Any

PACE = float(os.environ.get("PDWIZARD_SIM_PACE", "1"))
TOKEN_SECONDS = 0.1
TOKEN_KEY = "simulated_token_seconds"
"""In a reply: the pace at which to stream it, in place of the usual."""
CHAT_PATH = "/v1/chat/completions"
BATCH_PATH = "/simulated/batch"
"""No real server has this. It takes a second's simulated traffic in one call."""

Document = dict[str, Any]
Reply = tuple[int, Any]
"""A status, with a document or a plain text."""
Route = Callable[[str, Document], Reply]
Record = Callable[[str, str, int, float], None]
"""Takes a request's method, path, status and seconds."""


def log(text: str, rank: str = "") -> None:
    sys.stderr.write(f"[{time.strftime('%Y-%m-%d %H:%M:%S')}{rank}] {text}\n")  # One write, as threads share the log.
    sys.stderr.flush()


def log_request(method: str, path: str, status: int, _seconds: float) -> None:
    log(f'"{method} {path}" {status}')


def tokens_of(text: str) -> list[str]:
    """A word stands for a token."""
    return re.findall(r"\S+\s*", text)


def completion(model: str) -> Document:
    message = {"role": "assistant", "content": "Paris. (Simulated: no model ran.)"}
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    return {"object": "chat.completion", "model": model, "choices": [choice]}


def _chunks(request: Document, reply: Document) -> Iterator[Document]:
    choice = reply["choices"][0]
    chunk = {"object": "chat.completion.chunk", "model": reply.get("model")}
    for key in ("reasoning_content", "content"):
        for token in tokens_of(choice["message"].get(key) or ""):
            time.sleep(reply.get(TOKEN_KEY, TOKEN_SECONDS * PACE))
            yield chunk | {"choices": [{"index": 0, "delta": {key: token}, "finish_reason": None}]}
    yield chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": choice.get("finish_reason")}]}
    if "usage" in reply and (request.get("stream_options") or {}).get("include_usage"):
        yield chunk | {"choices": [], "usage": reply["usage"]}


class _Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 1024

    def shutdown_request(self, request: Any) -> None:
        """In one step, as uvicorn does. A client that came between two would leave the port in TIME_WAIT."""
        self.close_request(request)


def listen(
    host: str, port: int, route: Route, key: str | None = None, record: Record | None = None
) -> socketserver.TCPServer:
    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            began = time.monotonic()
            try:
                request = json.loads(self.rfile.read(int(self.headers.get("Content-Length") or 0)) or "{}")
                status, reply = self.reply_to(request)
            except (ValueError, OSError) as error:
                request, status, reply = {}, 500, {"error": str(error)}
            if record and self.path != BATCH_PATH:
                record(self.command, self.path, status, time.monotonic() - began)
            with suppress(ConnectionError):  # The client has given up.
                self.send_response_only(status)
                if status == 200 and request.get("stream"):
                    self.stream(_chunks(request, reply))
                elif isinstance(reply, str):
                    self.send(reply, "text/plain; version=0.0.4; charset=utf-8")
                else:
                    self.send(json.dumps(reply), "application/json")

        def reply_to(self, request: Document) -> Reply:
            if not request:
                return route(self.path, {})
            if key and self.headers["Authorization"] != f"Bearer {key}" and self.path != "/workers":
                return 401, {}
            return route(self.path, request | {"stream": False})

        def send(self, text: str, kind: str) -> None:
            body = text.encode()
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def stream(self, chunks: Iterator[Document]) -> None:
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for chunk in chunks:
                self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())
            self.wfile.write(b"data: [DONE]\n\n")

        do_GET = do_POST = do_DELETE = answer

    try:
        return _Server((_own_address(host), port), Handler)
    except OSError as error:
        sys.exit(f"ERROR: error while attempting to bind on address {(_own_address(host), port)}: {error.strerror}")


def _own_address(host: str) -> str:
    """A practice host has one address, whatever the flags ask for."""
    if host == "0.0.0.0":
        return os.environ.get("PDWIZARD_SIM_ADDRESS", host)
    return host


def serve(
    host: str, port: int, route: Route, opened: Callable[[], None], key: str | None = None, record: Record = log_request
) -> None:
    server = listen(host, port, route, key, record)
    log(f"Uvicorn running on http://{_own_address(host)}:{port} (simulated)")
    opened()
    server.serve_forever()
