"""A simulated SGLang server whose faults a test turns on and off. `support/machines.py` lists them.

Its replies, counters and log lines follow SGLang 0.5.12. In P/D mode neither side answers alone: decode calls the
prefill that the request names, and the two meet by the request's room.
"""

import argparse
import json
import os
import select
import signal
import socket
import socketserver
import subprocess
import sys
import threading
import time
from collections import Counter
from datetime import datetime, timezone
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from .demo_server import check_model, meet_other_ranks, read_flags
from .serving import log

STEERING = Path(os.environ["PDWIZARD_SIM_STEERING"])
HEALTH_SECONDS = int(os.environ.get("SGLANG_HEALTH_CHECK_TIMEOUT", "20"))
NO_TRANSFER = "2.2.2.2"
"""The bootstrap host that makes SGLang skip the transfer. It is a mark, and is never contacted."""
OUT_OF_MEMORY = "RuntimeError: MUSA out of memory. Tried to allocate 2.00 GiB"
TICK = 0.05
LIFE = os.urandom(8)
"""Stands for the ports of a prefill's ranks, which are new at each start."""


class ClientLeftError(Exception):
    pass


class RequestError(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


def has(*faults):
    """Whether one of them is on, for the whole host or for this process alone."""
    return any((STEERING / fault).exists() or (STEERING / f"{os.getpid()}.{fault}").exists() for fault in faults)


def tell_the_test(event):
    (STEERING / f"{os.getpid()}.{event}").touch()


def wait_while(fault):
    while has(fault):
        time.sleep(TICK)


def read_all_flags():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--disaggregation-bootstrap-port", type=int, default=8998)
    parser.add_argument("--mem-fraction-static", type=float, default=0.8)
    parser.add_argument("--max-running-requests", type=int)
    parser.add_argument("--enable-metrics", action="store_true")
    return parser.parse_known_args(namespace=read_flags())[0]


class Scheduler:
    def __init__(self, flags):
        self.mode = flags.disaggregation_mode or "null"
        self.model = flags.served_model_name or flags.model_path
        self.tokens = 0
        self.requests = 0
        self.open_requests = set()
        self.decoding = set()
        self.queue = []
        self.prefills = {}
        """For each bootstrap address, the process that a decode met there."""
        self.callers = {}
        """For each room, the connection of the decode that waits in it, and the state of that decode's KV path."""

    def is_stuck(self):
        return has("hang", "stall")

    def takes_requests(self):
        return flags.max_running_requests != 0 and not has("hang", "stall", "busy")

    def load(self):
        """How many requests run and wait, how many tokens they hold, and the throughput."""
        if not has("busy"):
            held = 100 + self.tokens % 9973 if self.decoding else 0
            return len(self.decoding), len(self.open_requests - self.decoding), held, 0.0
        return 64, 200 + self.requests % 7, 90_000 + self.tokens % 9973, 1200.0 + self.tokens % 89

    def run_batch(self, size):
        self.tokens += size
        self.requests += 1
        running, waiting, held, throughput = self.load()
        usage = f"token usage: {held / 100_000:.2f}"
        if self.mode == "prefill":
            log(
                f"Prefill batch, #new-seq: 1, #new-token: {size}, #cached-token: 0, {usage}, #running-req: {running}, "
                f"#queue-req: {waiting}, cuda graph: False, input throughput (token/s): {throughput:.2f}"
            )
        else:
            log(
                f"Decode batch, #running-req: {running or 1}, #token: {held}, {usage}, cuda graph: True, "
                f"gen throughput (token/s): {throughput:.2f}, #queue-req: {waiting}"
            )

    def loop(self):
        while not has("crash"):
            if has("busy") and not self.is_stuck():
                self.run_batch(64)
            time.sleep(0.2)
        sys.exit(OUT_OF_MEMORY)

    def check_prefills(self):
        """A decode forgets a prefill once so many heartbeats in a row have failed."""
        interval = max(float(os.environ.get("SGLANG_DISAGGREGATION_HEARTBEAT_INTERVAL", "5")), 2)
        most = int(os.environ.get("SGLANG_DISAGGREGATION_HEARTBEAT_MAX_FAILURE", "2"))
        failures = Counter()
        while True:
            time.sleep(interval)
            for address in list(self.prefills):
                with socket.socket() as beat:
                    beat.settimeout(1)
                    failures[address] = failures[address] + 1 if beat.connect_ex(address) else 0
                if failures[address] >= most:
                    del self.prefills[address], failures[address]

    def loads(self):
        running, waiting, held, throughput = self.load()
        rank = {
            "dp_rank": 0,
            "num_running_reqs": running,
            "num_waiting_reqs": waiting,
            "num_used_tokens": held,
            "num_total_tokens": held,
            "max_total_num_tokens": 100_000,
            "token_usage": round(held / 100_000, 4),
            "gen_throughput": throughput,
            "cache_hit_rate": 0.0,
            "utilization": 0.0,
            "max_running_requests": 64,
            "num_total_reqs": running + waiting,
        }
        aggregate = {
            "total_running_reqs": running,
            "total_waiting_reqs": waiting,
            "total_reqs": running + waiting,
            "total_used_tokens": held,
            "total_tokens": held,
            "avg_token_usage": rank["token_usage"],
            "avg_throughput": throughput,
            "avg_utilization": 0.0,
        }
        now = datetime.now(timezone.utc).isoformat()
        return {"timestamp": now, "version": "0.5.12", "dp_rank_count": 1, "loads": [rank], "aggregate": aggregate}

    def metrics(self):
        running, waiting, _held, _throughput = self.load()
        model = f'model_name="{self.model}"'
        mode = "prefill_compute" if self.mode == "prefill" else "decode"
        samples = [
            ("num_running_reqs", "gauge", model, running),
            ("num_queue_reqs", "gauge", model, waiting),
            ("realtime_tokens_total", "counter", f'mode="{mode}",{model}', self.tokens),
            ("generation_tokens_total", "counter", model, self.tokens),
            ("num_requests_total", "counter", model, self.requests),
        ]
        lines = []
        for name, kind, labels, value in samples:
            lines.append(f"# TYPE sglang:{name} {kind}\n")
            lines.append(f"sglang:{name}{{{labels}}} {float(value)}\n")
        return "".join(lines)


class Bootstrap(socketserver.StreamRequestHandler):
    """Prefill's side of the meeting. It holds a decode's call until that decode hangs up."""

    def handle(self):
        if not (line := self.rfile.readline()):  # A heartbeat.
            return
        room, path_state = line.decode().split()
        self.wfile.write(LIFE)
        scheduler.callers[room] = (self.connection, path_state)
        self.rfile.read()
        scheduler.callers.pop(room, None)


class Handler(BaseHTTPRequestHandler):
    def wait_until(self, condition):
        """A request ends when its client leaves."""
        while not condition():
            readable, _writable, _failed = select.select([self.connection], [], [], TICK)
            if readable:
                raise ClientLeftError

    def send_cache(self, room):
        self.wait_until(lambda: room in scheduler.callers and scheduler.takes_requests())
        caller, path_state = scheduler.callers[room]
        if has("kv-broken") or path_state == "broken":  # A failed transfer fails the request on both sides.
            caller.sendall(b"failed\n")
            raise transfer_error("Prefill transfer", room, f"Failed to send kv chunk of {room}")
        caller.sendall(b"cache\n")

    def receive_cache(self, room, address):
        try:
            call = socket.create_connection(address, timeout=5)
        except OSError:
            reason = f"Could not fetch prefill parallel info from bootstrap_addr: {address[0]}:{address[1]}"
            raise transfer_error("Decode handshake", room, reason) from None
        with call:
            call.sendall(f"{room} {'broken' if has('kv-broken') else 'whole'}\n".encode())
            life = call.recv(len(LIFE))
            if has("long-memory") and scheduler.prefills.setdefault(address, life) != life:
                raise transfer_error("Decode handshake", room, "the prefill's ranks are not where they were")
            self.wait_until(lambda: select.select([call], [], [], 0)[0])
            if call.recv(16) != b"cache\n":
                reason = "Failed to get kvcache from prefill instance, it might be dead"
                raise transfer_error("Decode transfer", room, reason)

    def transfer(self, request):
        if request.get("bootstrap_room") is None:
            raise RequestError(400, "Invalid request: Disaggregated request received without bootstrap room id.")
        room = str(request["bootstrap_room"])
        if request.get("bootstrap_host") == NO_TRANSFER:
            return
        if scheduler.mode == "prefill":
            self.send_cache(room)
        else:
            port = request.get("bootstrap_port") or flags.disaggregation_bootstrap_port
            self.receive_cache(room, (request.get("bootstrap_host"), port))

    def generate(self):
        scheduler.open_requests.add(self)
        try:
            self.generate_for(json.loads(self.body))
        finally:
            scheduler.open_requests.discard(self)
            scheduler.decoding.discard(self)

    def wait_for_a_turn(self):
        """Beyond `--max-running-requests`, they run in the order in which they came."""
        scheduler.queue.append(self)
        try:
            most = flags.max_running_requests or 256
            self.wait_until(lambda: self in scheduler.queue[: max(most - len(scheduler.decoding), 0)])
        finally:
            scheduler.queue.remove(self)

    def decode_slowly(self, request, piece):
        """A request with `ignore_eos` takes a tick for each token. A streamed one gets them as they come."""
        if request.get("stream"):
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
        scheduler.decoding.add(self)
        for _token in range(request.get("max_completion_tokens") or request["max_tokens"]):
            time.sleep(TICK)
            self.wait_until(lambda: not scheduler.is_stuck())
            scheduler.tokens += 1
            if request.get("stream"):
                self.wfile.write(f"data: {json.dumps(piece)}\n\n".encode())

    def generate_for(self, request):
        tell_the_test("sent-a-request")
        self.wait_until(scheduler.takes_requests)
        if scheduler.mode != "null":
            self.transfer(request)
        if scheduler.mode != "prefill":
            self.wait_for_a_turn()
        scheduler.run_batch(1)
        text = f"Paris. (Simulated on {socket.gethostname()}: no model ran.)"
        usage = {"prompt_tokens": 9, "completion_tokens": 1}
        if self.path == "/generate":
            reply = {"text": text, "output_ids": [1], "meta_info": usage}
        else:
            choice = {"index": 0, "finish_reason": "stop"}
            if self.path == "/v1/completions":
                choice["text"] = text
            else:
                choice["delta" if request.get("stream") else "message"] = {"role": "assistant", "content": text}
            reply = {"model": scheduler.model, "choices": [choice], "usage": usage | {"total_tokens": 10}}
        is_slow = request.get("ignore_eos") and scheduler.mode != "prefill"
        if is_slow:
            self.decode_slowly(request, {"choices": [{"index": 0, "delta": {"content": " "}}]})
        if is_slow and request.get("stream"):
            self.wfile.write(f"data: {json.dumps(reply)}\n\ndata: [DONE]\n\n".encode())
        elif request.get("stream"):
            self.send(200, f"data: {json.dumps(reply)}\n\ndata: [DONE]\n\n", "text/event-stream")
        else:
            self.send_json(200, reply)

    def health(self, path):
        """With SGLANG_ENABLE_HEALTH_ENDPOINT_GENERATION off, only /health_generate notices a hang."""
        faults = ("stall", "hang") if path == "/health_generate" else ("stall",)
        deadline = time.monotonic() + HEALTH_SECONDS
        self.wait_until(lambda: not has(*faults) or time.monotonic() > deadline)
        if has(*faults):
            log(
                "Health check failed. Server couldn't get a response from detokenizer for last "
                f"{HEALTH_SECONDS} seconds."
            )
        self.send(503 if has(*faults, "sick") else 200, "", "text/plain")

    def route(self):
        path = self.path.partition("?")[0]
        if path.startswith("/health"):
            self.health(path)
        elif flags.node_rank:
            self.send_json(404, {"detail": "Not Found"})
        elif path == "/metrics" and flags.enable_metrics:
            self.send(200, scheduler.metrics(), "text/plain; version=0.0.4")
        elif flags.api_key and self.headers["Authorization"] != f"Bearer {flags.api_key}":
            self.send_json(401, {"error": "Unauthorized"})
        elif path == "/v1/loads":
            self.wait_until(lambda: not has("stall"))  # The scheduler itself answers this one.
            self.send_json(200, scheduler.loads())
        elif path.endswith("_info"):
            names = {"model_path": flags.model_path, "served_model_name": scheduler.model}
            self.send_json(200, names | {"is_generation": True, "disaggregation_mode": scheduler.mode})
        elif path == "/v1/models":
            self.send_json(200, {"object": "list", "data": [{"id": scheduler.model, "object": "model"}]})
        elif path in ("/generate", "/v1/completions", "/v1/chat/completions"):
            self.generate()
        else:
            self.send_json(404, {"detail": "Not Found"})

    def answer(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        try:
            self.route()
        except RequestError as error:
            log(str(error))
            self.send_json(error.status, {"object": "error", "message": str(error), "code": error.status})
        except (ClientLeftError, ConnectionError):
            pass

    do_GET = do_POST = answer

    def send(self, status, text, kind):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def send_json(self, status, reply):
        self.send(status, json.dumps(reply, separators=(",", ":")), "application/json")

    def log_request(self, code="-", size="-"):
        address, port = self.client_address
        log(f'INFO:     {address}:{port} - "{self.requestline}" {code} {self.responses[code][0]}')


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, client_address)


def transfer_error(step, room, reason):
    cause = f"KVTransferError(bootstrap_room={room}): {reason}"
    return RequestError(500, f"{step} failed for request rank=0 with exception {cause}")


def listen(port, handler):
    try:
        server = Server((flags.host, port), handler)
    except OSError as error:
        sys.exit(f"ERROR: error while attempting to bind on address {(flags.host, port)}: {error.strerror}")
    threading.Thread(target=server.serve_forever, daemon=True).start()


def start_children():
    """One for each way to slip from a stop: a session and log of its own, a session alone, and a deaf ear."""
    with (STEERING / "child.log").open("w") as own_log:
        subprocess.Popen(["sleep", "7001"], start_new_session=True, stdout=own_log, stderr=own_log)
        subprocess.Popen(["sleep", "7002"], start_new_session=True)
        subprocess.Popen(["sh", "-c", "trap '' TERM; exec sleep 7003"], stdout=own_log, stderr=own_log)
        # Its parent ends at once, so no line of descent leads to it either.
        subprocess.run(["setsid", "--fork", "sleep", "7004"], stdout=own_log, stderr=own_log, check=True)


def end_when_allowed():
    tell_the_test("asked-to-stop")
    wait_while("ignore-term")
    os._exit(0)


def main():
    signal.signal(signal.SIGTERM, lambda _number, _frame: threading.Thread(target=end_when_allowed).start())
    log("This server is simulated: it loads no model and uses no card.")
    if has("print-key"):
        print(f"launch command: {sys.argv}\nthe caller sent {flags.api_key} as its token", flush=True)
    if has("detach"):
        start_children()
    check_model(flags.model_path)
    log("Init torch distributed begin.")
    if flags.nnodes > 1:
        meet_other_ranks(flags)
    log("Load weight begin.")
    wait_while("slow-load")
    if has("crash") or flags.mem_fraction_static > 0.95:
        sys.exit(OUT_OF_MEMORY)
    log("Load weight end.")
    if scheduler.mode == "prefill" and not flags.node_rank:
        listen(flags.disaggregation_bootstrap_port, Bootstrap)
    threading.Thread(target=scheduler.check_prefills, daemon=True).start()
    listen(flags.port, Handler)
    log("Dummy health check server started" if flags.node_rank else "The server is fired up and ready to roll!")
    scheduler.loop()


if __name__ == "__main__":
    flags = read_all_flags()
    scheduler = Scheduler(flags)
    main()
