"""The HTTP side of the simulated servers."""

import json
import os
import socketserver
import sys
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler
from typing import Any

Route = Callable[[str, dict[str, Any]], tuple[int, dict[str, Any]]]


def log(text: str) -> None:
    print(f"[{time.strftime('%Y-%m-%d %H:%M:%S')}] {text}", file=sys.stderr, flush=True)


def completion(model: str) -> dict[str, Any]:
    message = {"role": "assistant", "content": "Paris. (Simulated: no model ran.)"}
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    return {"object": "chat.completion", "model": model, "choices": [choice]}


def serve(host: str, port: int, route: Route, opened: Callable[[], None]) -> None:
    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            try:
                request = json.loads(self.rfile.read(int(self.headers.get("Content-Length") or 0)) or "{}")
                status, reply = route(self.path, request)
            except (ValueError, OSError) as error:
                status, reply = 500, {"error": str(error)}
            body = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = answer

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
