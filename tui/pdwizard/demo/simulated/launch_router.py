"""A simulated router. Like the real one, it posts each request to a prefill and a decode worker."""

import argparse
import os
import random
import threading
from pathlib import Path
from urllib.parse import urlsplit

from .faults import expect_faults, stall_if_hung
from .gateway import FAILURES, Gateway
from .serving import CHAT_PATH, Document, Reply, listen, log, serve
from .traffic import Traffic


class RouterArgs:
    @staticmethod
    def add_cli_args(parser: argparse.ArgumentParser, use_router_prefix: bool) -> None:
        """The names are those of sglang-router 0.3.2."""
        for name in Path(__file__).with_name("router_flags.txt").read_text().split():
            parser.add_argument(f"--{name}", nargs="*")


def read_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for name in ("--host", "--prometheus-host"):
        parser.add_argument(name, default="0.0.0.0")
    parser.add_argument("--port", type=int, default=30000)
    parser.add_argument("--prometheus-port", type=int, default=29000)
    parser.add_argument("--prefill", nargs="+", action="append", default=[])
    parser.add_argument("--decode", "--worker-urls", nargs="+", action="extend", default=[])
    parser.add_argument("--api-key")
    parser.add_argument("--mini-lb", action="store_true")
    return parser.parse_known_args()[0]


class Router:
    def __init__(self, flags: argparse.Namespace) -> None:
        self.gateway = Gateway(flags.api_key, is_split=bool(flags.prefill), is_mini=flags.mini_lb)
        self.has_served = threading.Event()
        self._is_mini = flags.mini_lb
        for words in flags.prefill:
            self.gateway.add(words[0], "prefill", next((int(port) for port in words[1:] if port.isdecimal()), None))
        for url in flags.decode:
            self.gateway.add(url, self.gateway.kinds[-1])

    def route(self, path: str, request: Document) -> Reply:
        stall_if_hung()
        if path in ("/health", "/readiness"):
            return 200, {}
        if path.startswith("/workers") and not self._is_mini:
            return self._administer(path, request)
        if path.startswith(("/workers", "/metrics", "/v1/loads")):
            return 404, {}
        return self._forward(path, request)

    def _administer(self, path: str, request: Document) -> Reply:
        workers = self.gateway.workers
        if request:
            self.gateway.add(request["url"], request["worker_type"], request.get("bootstrap_port"))
        elif path != "/workers":
            workers[:] = [worker for worker in workers if not path.endswith(worker["id"])]
        else:
            return 200, {"workers": workers}
        return 202, {}

    def _forward(self, path: str, request: Document) -> Reply:
        if request:
            request["bootstrap_room"] = random.getrandbits(32)
        for kind in self.gateway.kinds:
            urls = self.gateway.urls(kind)
            if not urls:
                return _failure("none", f"No available {kind} workers")
            url = random.choice(urls)
            if request and kind == "prefill":
                request |= {
                    "bootstrap_host": urlsplit(url).hostname,
                    "bootstrap_port": self.gateway.bootstrap_ports[url],
                }
            try:
                reply = self.gateway.call(url + path, request)
            except OSError as error:
                return _failure(kind, str(error))
        if path == CHAT_PATH:
            self.gateway.model = reply.get("model", "unknown")
            self.has_served.set()
        return 200, reply

    def send_traffic(self) -> None:
        self.has_served.wait()
        log("Simulated traffic begins.")
        Traffic(self.gateway).run()


def _failure(kind: str, message: str) -> Reply:
    status, code = FAILURES[kind]
    return status, {"error": {"code": code, "message": message}}


def main() -> None:
    flags = read_flags()
    expect_faults("memory allocation of 2147483648 bytes failed")
    router = Router(flags)
    log("This router is simulated.")
    if not flags.mini_lb:
        metrics = router.gateway.metrics
        exporter = listen(flags.prometheus_host, flags.prometheus_port, lambda *_asked: (200, metrics.text()))
        threading.Thread(target=exporter.serve_forever, daemon=True).start()
    if os.environ.get("PDWIZARD_SIM_TRAFFIC"):
        threading.Thread(target=router.send_traffic, daemon=True).start()
    serve(flags.host, flags.port, router.route, lambda: None, flags.api_key, router.gateway.record)


if __name__ == "__main__":
    main()
