"""The HTTP side of the simulated servers."""

import json
import os
import socketserver
import sys
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler
from typing import Any

PACE = float(os.environ.get("PDWIZARD_SIM_PACE", "1"))
Route = Callable[[str, dict[str, Any]], tuple[int, dict[str, Any]]]


def log(text: str) -> None:
    print(f"[{time.strftime('%Y-%m-%d %H:%M:%S')}] {text}", file=sys.stderr, flush=True)


def completion(model: str) -> dict[str, Any]:
    message = {"role": "assistant", "content": "Paris. (Simulated: no model ran.)"}
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    return {"object": "chat.completion", "model": model, "choices": [choice]}


def serve(host: str, port: int, route: Route, opened: Callable[[], None], key: str | None = None) -> None:
    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            try:
                request = json.loads(self.rfile.read(int(self.headers.get("Content-Length") or 0)) or "{}")
                allowed = not key or self.headers["Authorization"] == f"Bearer {key}" or not request
                allowed = allowed or self.path == "/workers"
                status, reply = (
                    route(self.path, request | {"stream": False} if request else {}) if allowed else (401, {})
                )
            except (ValueError, OSError) as error:
                request, status, reply = {}, 500, {"error": str(error)}
            self.send_response(status)
            if status == 200 and request.get("stream"):
                self.stream(reply["choices"][0]["message"]["content"])
                return
            body = json.dumps(reply).encode()
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def stream(self, text: str) -> None:
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for word in text.split():
                time.sleep(0.1 * PACE)
                self.wfile.write(f"data: {json.dumps({'choices': [{'delta': {'content': word + ' '}}]})}\n\n".encode())
            self.wfile.write(b"data: [DONE]\n\n")

        do_GET = do_POST = do_DELETE = answer

        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            log(f'"{self.requestline.rpartition(" ")[0]}" {code}')

    class Server(socketserver.ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True

    # A practice host has one address, whatever the flags ask for.
    host = os.environ.get("PDWIZARD_SIM_ADDRESS", host) if host == "0.0.0.0" else host
    try:
        server = Server((host, port), Handler)
    except OSError as error:
        sys.exit(f"ERROR: error while attempting to bind on address {(host, port)}: {error.strerror}")
    log(f"Uvicorn running on http://{host}:{port} (simulated)")
    opened()
    server.serve_forever()
