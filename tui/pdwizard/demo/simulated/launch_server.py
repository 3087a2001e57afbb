"""A simulated SGLang server. It loads no model; it walks the real start-up phases and then serves."""

import argparse
import os
import socket
import sys
import time
from importlib import metadata

from .cards import Holding
from .faults import expect_faults
from .serving import PACE, log, serve
from .worker import Worker


def read_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--model-path", required=True)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--device", default="musa")
    for name in ("--served-model-name", "--disaggregation-mode", "--dist-init-addr", "--api-key"):
        parser.add_argument(name)
    for name, default in (("--port", 30000), ("--nnodes", 1), ("--node-rank", 0)):
        parser.add_argument(name, type=int, default=default)
    for name, default in (("--tp-size", 1), ("--pp-size", 1), ("--dp-size", 1), ("--base-gpu-id", 0)):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--max-running-requests", type=int)
    parser.add_argument("--context-length", type=int, default=32768)
    parser.add_argument("--mem-fraction-static", type=float, default=0.8)
    for name in ("--disable-cuda-graph", "--enable-dp-attention", "--enable-metrics"):
        parser.add_argument(name, action="store_true")
    return parser.parse_known_args()[0]


def meet_other_ranks(flags: argparse.Namespace) -> None:
    host, _colon, port = flags.dist_init_addr.rpartition(":")
    if flags.node_rank == 0:
        with socket.create_server((host, int(port))) as meeting:
            for _rank in range(1, flags.nnodes):
                meeting.accept()[0].close()
        return
    while True:
        with socket.socket() as call:
            if call.connect_ex((host, int(port))) == 0:
                return
        time.sleep(0.05)


def progress(label: str, steps: int) -> None:
    for done in range(steps + 1):
        print(f"\r{label}: {done * 100 // steps:3d}% | {done}/{steps}", end="", file=sys.stderr, flush=True)
        time.sleep(0.15 * PACE)
    print(file=sys.stderr)


def version_of(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


def check_model(path: str) -> None:
    """The two faults that the practice 910B host has fail here as they would for real."""
    with open(os.path.join(path, "config.json"), encoding="utf-8") as config:
        is_glm_5 = "glm_moe_dsa" in config.read()
    if is_glm_5 and version_of("transformers").startswith("4."):
        sys.exit(
            "ValueError: The checkpoint you are trying to load has model type `glm_moe_dsa` "
            "but Transformers does not recognize this architecture."
        )
    if version_of("triton") and version_of("triton-ascend") == "3.2.0":
        sys.exit("RuntimeError: 0 active drivers ([]). There should only be one.")


def main() -> None:
    flags = read_flags()
    expect_faults(f"torch.OutOfMemoryError: {flags.device.upper()} out of memory. Tried to allocate 2.00 GiB.")
    log("This server is simulated: it loads no model and uses no card.")
    log(f"server_args={sys.argv[1:]}")
    time.sleep(0.5 * PACE)
    check_model(flags.model_path)
    log("Init torch distributed begin.")
    if flags.nnodes > 1:
        meet_other_ranks(flags)
    time.sleep(0.5 * PACE)
    log("Load weight begin.")
    holding = Holding(flags)
    progress("Loading safetensors checkpoint shards", 16)
    log("Load weight end.")
    if not flags.disable_cuda_graph:
        log("Capture cuda graph begin.")
        progress("Capturing batches", 10)

    ready = "Dummy health check server started" if flags.node_rank else "The server is fired up and ready to roll!"
    serve(flags.host, flags.port, Worker(flags, holding).route, lambda: log(ready), flags.api_key)


if __name__ == "__main__":
    main()
