"""A simulated router. Like the real one, it posts each request to a prefill and a decode worker."""

import argparse
import json
import random
import urllib.request
import uuid
from pathlib import Path
from typing import Any

from .serving import log, serve


class RouterArgs:
    @staticmethod
    def add_cli_args(parser: argparse.ArgumentParser, use_router_prefix: bool) -> None:
        """The names are those of sglang-router 0.3.2."""
        for name in Path(__file__).with_name("router_flags.txt").read_text().split():
            parser.add_argument(f"--{name}", nargs="*")


def post(url: str, request: dict[str, Any], key: str | None) -> dict[str, Any]:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    direct.addheaders = [("Authorization", f"Bearer {key}")]
    with direct.open(url, json.dumps(request).encode() if request else None, timeout=30) as response:
        reply: dict[str, Any] = json.load(response)
    return reply


def main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--host", default="0.0.0.0")
    parser.add_argument("--port", type=int, default=30000)
    parser.add_argument("--prefill", nargs="+", action="append", default=[])
    parser.add_argument("--decode", "--worker-urls", nargs="+", action="extend")
    parser.add_argument("--api-key")
    parser.add_argument("--mini-lb", action="store_true")
    flags = parser.parse_known_args()[0]
    workers = [{"id": str(uuid.uuid4()), "url": words[0], "worker_type": "prefill"} for words in flags.prefill]
    workers += [{"id": str(uuid.uuid4()), "url": url, "worker_type": "decode"} for url in flags.decode]

    def pick(*, prefill: bool) -> str:
        urls = [worker["url"] for worker in workers if (worker["worker_type"] == "prefill") == prefill]
        if not urls:
            raise ValueError("No available workers")
        return str(random.choice(urls))

    def administer(path: str, request: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        if request:
            workers.append({"id": str(uuid.uuid4()), "url": request["url"], "worker_type": request["worker_type"]})
        elif path != "/workers":
            workers[:] = [worker for worker in workers if not path.endswith(worker["id"])]
        else:
            return 200, {"workers": workers}
        return 202, {}

    def route(path: str, request: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        if path in ("/health", "/readiness"):
            return 200, {}
        if path.startswith("/workers"):
            return (404, {}) if flags.mini_lb else administer(path, request)
        if flags.prefill and request:
            request["bootstrap_room"] = random.getrandbits(32)
            post(pick(prefill=True) + path, request, flags.api_key)
        return 200, post(pick(prefill=False) + path, request, flags.api_key)

    log("This router is simulated.")
    serve(flags.host, flags.port, route, lambda: None, flags.api_key)


if __name__ == "__main__":
    main()
