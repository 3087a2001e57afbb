"""A simulated `vllm serve`, with the flags of a real version."""

import argparse
import os
import time

from serving import completion, log, serve
from vllm.srt.server_args import ServerArgs


class ServeSubcommand:
    def subparser_init(self, commands):
        parser = commands.add_parser("serve")
        parser.add_argument("model_tag")
        ServerArgs.add_cli_args(parser)
        return parser


if __name__ == "__main__":
    top = argparse.ArgumentParser()
    ServeSubcommand().subparser_init(top.add_subparsers())
    flags = top.parse_args()
    log(f"Simulated vLLM on cards {os.environ.get('ASCEND_RT_VISIBLE_DEVICES')}. Starting to load model")
    if flags.headless:
        time.sleep(3600)
    serve(flags.host or "0.0.0.0", flags.port or 8000, lambda path, request: (200, completion("m")), lambda: None)
