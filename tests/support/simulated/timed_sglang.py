"""A simulated SGLang server with a known capacity, and faults that a test plants in ~/faults.

Its events have the shapes of SGLang's `serving_chat.py`, in HTTP chunks as uvicorn sends them. A prefill takes its
requests in turn. A decode waits in the request's room on that prefill's bootstrap port, and then for a slot; it makes a
token for all of its streams in each step, and a step takes longer with each stream. What it says comes from the demo.
"""

import argparse
import asyncio
import collections
import contextlib
import json
import os
import random
import re
import resource
from pathlib import Path

from .answers import answer
from .serving import tokens_of

PREFILL_TOKENS = float(os.environ.get("SIM_PREFILL_TOKENS", "1e9"))
STEP = float(os.environ.get("SIM_STEP", "0"))
STEP_PER_STREAM = float(os.environ.get("SIM_STEP_PER_STREAM", "0"))
FAULTS = Path.home() / "faults"
REQUESTS = Path.home() / "requests.jsonl"
"""If it exists, each request is added to it."""
DICE = random.Random(0)


class Scheduler:
    def __init__(self, slots):
        self.slots = asyncio.Semaphore(slots)
        self.rooms = collections.defaultdict(asyncio.Event)
        self.running = []
        self.stepping = None
        self.free_at = 0
        self.open = 0

    async def prefill(self, tokens):
        now = asyncio.get_running_loop().time()
        self.free_at = max(self.free_at, now) + tokens / PREFILL_TOKENS
        await asyncio.sleep(self.free_at - now)

    async def decode(self, pieces, write):
        async with self.slots:
            write(next(pieces))
            ended = asyncio.Event()
            self.running.append((pieces, write, ended))
            if not self.stepping or self.stepping.done():
                self.stepping = asyncio.create_task(self.step())
            await ended.wait()

    async def step(self):
        clock = asyncio.get_running_loop().time
        due = clock()
        while self.running:
            batch = list(self.running)
            due += STEP + STEP_PER_STREAM * len(batch)
            await asyncio.sleep(due - clock())
            for stream in batch:
                pieces, write, ended = stream
                if not write(next(pieces, None)):
                    self.running.remove(stream)
                    ended.set()

    async def meet(self, reader, writer):
        room = await reader.readline()
        await self.rooms[room.strip()].wait()
        self.rooms.pop(room.strip(), None)
        writer.close()


def faulty_request(request, faults):
    ignored = {
        "no-stop": "stop",
        "no-limit": "max_tokens",
        "no-grammar": "response_format",
        "stops-early": "ignore_eos",
    }
    request = {name: value for name, value in request.items() if name not in map(ignored.get, faults)}
    messages = request["messages"]
    if "forgetful" in faults:
        messages = messages[-1:]
    if "no-tool-role" in faults:
        messages = [message for message in messages if message["role"] != "tool"]
    if "truncates" in faults:
        messages = [message | {"content": message["content"][-2000:]} for message in messages]
    if "blind" in faults:
        messages = [{"role": "user", "content": messages[-1]["content"][1:]}]
    return request | {"messages": messages}


def spoil(message, request, faults):
    text = message["content"] or ""
    if "leaks-reasoning" in faults and message["reasoning_content"]:
        text = f"<think>{message.pop('reasoning_content')}</think>{text}"
    if "leaks-as-minimax" in faults:
        text = f"<mm:think>{message.pop('reasoning_content')}</mm:think>{text}"
    if "swallows-answer" in faults:
        message["reasoning_content"], text = text, ""
    if "raw-tool-call" in faults and message.get("tool_calls"):
        text = f"<tool_call>{json.dumps(message.pop('tool_calls')[0]['function'])}</tool_call>"
    if "splits-characters" in faults:
        text = text.replace("首", "\ufffd\ufffd")
    if "loses-a-piece" in faults and request.get("stream"):
        text = text.replace(" 7,", "")
    if "hostile" in faults:
        text = f"<script>alert(1)</script> [red]x[/red] \x1b[2J {flags.api_key}"
    is_crowded = "wrong-under-load" in faults and scheduler.open > 2 and DICE.random() < 0.3
    if "wrong" in faults or is_crowded or ("one-in-ten" in faults and DICE.random() < 0.1):
        text = re.sub(r"\d", lambda digit: str((int(digit[0]) + 1) % 10), text)
    message["content"] = text


def pieces_of(reply, request, faults):
    """What each step of decode sends. The last has the stream's end too."""
    choice = reply["choices"][0]

    def event(choices, **more):
        chunk = {"id": "0" * 32, "object": "chat.completion.chunk", "created": 0, "model": reply["model"]}
        return f"data: {json.dumps(chunk | {'choices': choices} | more)}\n\n"

    def delta(finish=None, **fields):
        empty = {"role": None, "content": None, "reasoning_content": None, "tool_calls": None}
        return event([{"index": 0, "delta": empty | fields, "logprobs": None, "finish_reason": finish}])

    keys = ("reasoning_content", "content")
    tokens = [(key, token) for key in keys for token in tokens_of(choice["message"].get(key) or "")]
    size = len(tokens) if "one-piece" in faults else 4 if "four-at-once" in faults else 1
    for position in range(1, len(tokens)):
        if position % size:
            yield ""
        else:
            yield delta(
                **{tokens[position - 1][0]: "".join(token for _key, token in tokens[position - size : position])}
            )
    rest = tokens[(len(tokens) - 1) // size * size :]
    last = delta(content="".join(token for _key, token in rest))
    if "error-event" in faults:  # As the router ends a stream whose worker has died.
        yield last + 'data: {"error": {"message": "Stream error", "type": "stream_error"}}\n\ndata: [DONE]\n\n'
    elif "breaks-off" in faults:
        yield last
    else:
        wants_usage = (request.get("stream_options") or {}).get("include_usage") and "no-usage" not in faults
        usage = event([], usage=reply["usage"]) if wants_usage else ""
        yield last + delta(choice["finish_reason"]) + usage + "data: [DONE]\n\n"


def whole(writer, status, document):
    body = json.dumps(document).encode()
    head = f"HTTP/1.1 {status} \r\ncontent-length: {len(body)}\r\ncontent-type: application/json\r\n"
    writer.write(f"{head}connection: close\r\n\r\n".encode() + body)


async def stream(writer, pieces):
    def write(text):
        if text and not writer.is_closing():
            writer.write(b"%x\r\n%s\r\n" % (len(text), text.encode()))
        return text is not None and not text.endswith("[DONE]\n\n") and not writer.is_closing()

    await scheduler.decode(pieces, write)


async def chat(request, writer):
    faults = FAULTS.read_text().split() if FAULTS.exists() else []
    if REQUESTS.exists():
        with REQUESTS.open("a") as file:
            print(json.dumps(request), file=file)
    if "dies-of-grammar" in faults and "response_format" in request:
        os._exit(1)
    if "hangs" in faults and DICE.random() < 0.1:
        await asyncio.Event().wait()
    if "refuses" in faults:
        whole(writer, 400, {"object": "error", "message": "The input is longer than the context.", "code": 400})
        return
    reply = answer(flags.served_model_name or flags.model_path, faulty_request(request, faults))
    spoil(reply["choices"][0]["message"], request, faults)
    if request.get("stream"):
        head = "content-type: text/event-stream; charset=utf-8\r\ntransfer-encoding: chunked\r\nconnection: close"
        writer.write(f"HTTP/1.1 200 OK\r\n{head}\r\n\r\n".encode())
    room = str(request.get("bootstrap_room")).encode()
    if flags.disaggregation_mode == "decode":
        reader, call = await asyncio.open_connection(request["bootstrap_host"], request["bootstrap_port"] or 8998)
        call.write(room + b"\n")
        await reader.read()
        call.close()
    else:
        await scheduler.prefill(reply["usage"]["prompt_tokens"])
    if flags.disaggregation_mode == "prefill":
        scheduler.rooms[room].set()
    if not request.get("stream"):
        await asyncio.sleep(0.03)
        whole(writer, 200, reply)
        return
    pieces = pieces_of(reply, request, faults)
    if flags.disaggregation_mode == "prefill":
        writer.write(b"e\r\ndata: [DONE]\n\n\r\n")
    elif reply["usage"]["completion_tokens"] == 1:  # Prefill has made that token.
        text = next(pieces).encode()
        writer.write(b"%x\r\n%s\r\n" % (len(text), text))
    else:
        await stream(writer, pieces)
    writer.write(b"0\r\n\r\n")


def page(path):
    name = flags.served_model_name or flags.model_path
    if path == "/v1/models":
        return 200, {"object": "list", "data": [{"id": name, "object": "model", "max_model_len": flags.context_length}]}
    if path == "/v1/loads":
        return 200, {"loads": [{"num_running_reqs": scheduler.open, "num_waiting_reqs": 0}]}
    if path.endswith("_info"):
        return 200, {"model_path": flags.model_path, "served_model_name": name, "is_generation": True}
    return 200 if path.startswith("/health") else 404, {}


async def serve(reader, writer):
    with contextlib.suppress(ConnectionError, asyncio.IncompleteReadError), contextlib.closing(writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        method, path, _rest = head.split(maxsplit=2)
        if method != "POST":
            whole(writer, *page(path))
            return
        request = json.loads(await reader.readexactly(int(re.search(r"(?i)content-length: *(\d+)", head)[1])))
        if flags.api_key and f"Bearer {flags.api_key}" not in head:
            whole(writer, 401, {"error": "Unauthorized"})
            return
        scheduler.open += 1
        try:
            await chat(request, writer)
        finally:
            scheduler.open -= 1


async def main():
    if flags.disaggregation_mode == "prefill":
        await asyncio.start_server(scheduler.meet, flags.host, flags.disaggregation_bootstrap_port, backlog=4096)
    server = await asyncio.start_server(serve, flags.host, flags.port, backlog=4096)
    print("This server is simulated.", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for option in ("host", "model-path", "served-model-name", "disaggregation-mode", "api-key"):
        parser.add_argument(f"--{option}")
    numbers = {
        "port": 30000,
        "disaggregation-bootstrap-port": 8998,
        "context-length": 32768,
        "max-running-requests": 4096,
    }
    for option, default in numbers.items():
        parser.add_argument(f"--{option}", type=int, default=default)
    flags = parser.parse_known_args()[0]
    scheduler = Scheduler(flags.max_running_requests)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    asyncio.run(main())
