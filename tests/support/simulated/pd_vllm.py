"""A simulated vLLM server. Its gauges and its `kv_transfer_params` follow vLLM 0.23 with the NIXL connector.

A prefill keeps each request's cache until a decode has fetched it, and a decode fails if it cannot. As vLLM does by
default, it drops its requests on SIGTERM.
"""

import argparse
import json
import os
import socket
import time
import urllib.request
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TICK = 0.05
LEASE_SECONDS = 30
ENGINE_ID = str(uuid.uuid4())

parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("--host", default="0.0.0.0")
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--served-model-name")
parser.add_argument("--max-num-seqs", type=int)
flags = parser.parse_known_args()[0]
running = set()
finished = []
caches = {}
"""When each one's lease ends, by its request."""


def metrics():
    held = sum(end > time.monotonic() for end in list(caches.values()))
    labels = f'engine="0",model_name="{flags.served_model_name}"'
    return (
        f"vllm:num_requests_running{{{labels}}} {float(len(running))}\n"
        f"vllm:num_requests_waiting{{{labels}}} 0.0\n"
        f"vllm:kv_cache_usage_perc{{{labels}}} {held / 1000}\n"
        f"vllm:generation_tokens_total{{{labels}}} {float(sum(finished))}\n"
        f'vllm:request_success_total{{finished_reason="length",{labels}}} {float(len(finished))}\n'
    )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/metrics":
            self.send(200, metrics(), "text/plain")
        elif self.path == "/v1/models":
            self.send(200, json.dumps({"object": "list", "data": [{"id": flags.served_model_name}]}))
        elif self.path.startswith("/side-channel/"):
            self.send(200 if caches.pop(self.path.rpartition("/")[2], None) else 410, "")
        else:
            self.send(200 if self.path == "/health" else 404, "")

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        running.add(self)
        try:
            self.generate(request, request.get("kv_transfer_params") or {})
        except OSError as error:
            self.send(500, json.dumps({"error": {"message": f"KV load failed: {error}", "code": 500}}))
        finally:
            running.discard(self)

    def generate(self, request, transfer):
        text = f"Paris. (Simulated on {socket.gethostname()}: no model ran.)"
        reply = {"choices": [{"index": 0, "message": {"content": text}, "finish_reason": "length"}]}
        if transfer.get("do_remote_decode"):
            time.sleep(6 * TICK if request.get("ignore_eos") else 0)
            reply["kv_transfer_params"] = self.keep_cache()
        elif transfer.get("do_remote_prefill"):
            url = f"http://{transfer['remote_host']}:{transfer['remote_port']}/side-channel/"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            direct.open(url + transfer["remote_request_id"], timeout=5).close()
        tokens = request["max_tokens"] if request.get("ignore_eos") else 1
        if request.get("stream"):
            self.stream(tokens, text)
        else:
            time.sleep(tokens * TICK)
            self.send(200, json.dumps(reply))
        finished.append(tokens)

    def keep_cache(self):
        name = uuid.uuid4().hex
        caches[name] = time.monotonic() + LEASE_SECONDS
        return {
            "do_remote_prefill": True,
            "do_remote_decode": False,
            "remote_block_ids": [1],
            "remote_engine_id": ENGINE_ID,
            "remote_request_id": name,
            "remote_host": os.environ["VLLM_HOST_IP"],
            "remote_port": flags.port,
        }

    def stream(self, tokens, text):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for piece in [*[" "] * (tokens - 1), text]:
            time.sleep(TICK)
            self.wfile.write(f"data: {json.dumps({'choices': [{'delta': {'content': piece}}]})}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n")

    def send(self, status, text, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())


print("This server is simulated: it loads no model and uses no card.", flush=True)
ThreadingHTTPServer.request_queue_size = 128
ThreadingHTTPServer((flags.host, flags.port), Handler).serve_forever()
