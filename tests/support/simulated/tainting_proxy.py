"""A simulated vllm-ascend proxy, with the rules of its `/instances` routes at 182b75e.

While it has any request, a removed worker stays listed as the last choice, and adding it again does nothing. It is
dropped at the first check that finds the proxy idle. A new worker is listed at the first check that it answers.
"""

import argparse
import contextlib
import json
import random
import shutil
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

parser = argparse.ArgumentParser()
parser.add_argument("--host")
parser.add_argument("--port", type=int)
parser.add_argument("--waiting-retry-interval", type=float, default=10)
for name in ("prefiller-hosts", "prefiller-ports", "decoder-hosts", "decoder-ports"):
    parser.add_argument(f"--{name}", nargs="+")
flags = parser.parse_args()
pools = {
    "prefill": list(map(":".join, zip(flags.prefiller_hosts, flags.prefiller_ports, strict=True))),
    "decode": list(map(":".join, zip(flags.decoder_hosts, flags.decoder_ports, strict=True))),
}
tainted, requests, waiting = set(), set(), {}
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def drop(addresses):
    for role, pool in pools.items():
        pools[role] = [address for address in pool if address not in addresses]
    tainted.difference_update(list(addresses))


def check_for_ever():
    while True:
        for address, role in list(waiting.items()):
            with contextlib.suppress(OSError):
                direct.open(f"http://{address}/v1/models", timeout=5).close()
                pools[role].append(address)
                del waiting[address]
        if not requests:
            drop(tainted)
        time.sleep(flags.waiting_retry_interval)


def call(role, path, request):
    address = random.choice([address for address in pools[role] if address not in tainted] or pools[role])
    return direct.open(f"http://{address}{path}", json.dumps(request).encode())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_json({"status": "ok"})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.startswith("/instances/"):
            self.adjust(request["type"], request["instances"])
            return
        requests.add(self)
        try:
            self.relay(request)
        finally:
            requests.discard(self)

    def adjust(self, role, addresses):
        if self.path.endswith("/add"):
            waiting.update({address: role for address in addresses if address not in pools[role]})
        elif requests:
            tainted.update(addresses)
        else:
            drop(addresses)
        self.send_json({f"current_{role}_instances": pool for role, pool in pools.items()})

    def relay(self, request):
        for_prefill = {"stream": False, "max_tokens": 1, "kv_transfer_params": {"do_remote_decode": True}}
        with call("prefill", self.path, request | for_prefill) as reply:
            transfer = json.load(reply)["kv_transfer_params"]
        with call("decode", self.path, request | {"kv_transfer_params": transfer}) as reply:
            self.send_response(200)
            self.end_headers()
            shutil.copyfileobj(reply, self.wfile)

    def send_json(self, reply):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


threading.Thread(target=check_for_ever, daemon=True).start()
ThreadingHTTPServer((flags.host, flags.port), Handler).serve_forever()
