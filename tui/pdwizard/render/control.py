"""Calls into `host.sh`, as scripts for a transport to run."""

import json
import shlex
from collections.abc import Iterable, Mapping

from pdwizard.base.run import QUESTION, Member, Run
from pdwizard.render.quoting import call, leased, shipped

CHAT_PATH = "/v1/chat/completions"


def chat_request(model_name: str) -> str:
    message = {"role": "user", "content": QUESTION}
    return json.dumps({"model": model_name, "messages": [message], "max_tokens": 32, "temperature": 0})


def curl_line(endpoint: str, model_name: str) -> str:
    header = "Content-Type: application/json"
    return shlex.join(["curl", endpoint + CHAT_PATH, "-H", header, "-d", chat_request(model_name)])


def _script(run: Run, calls: Iterable[str], joiner: str = "\n") -> str:
    return "\n".join([shipped("host.sh"), call("pd_open", run.folder), joiner.join(calls)])


def upload(run: Run, files: Mapping[str, str]) -> str:
    return _script(run, (call("pd_put", *file) for file in files.items()), " &&\n")


def start(run: Run, members: Iterable[Member]) -> str:
    return _script(run, (call("pd_start", member.id) for member in members), " &&\n")


def look(run: Run, members: Iterable[Member], offsets: Mapping[str, int], most: int) -> str:
    # States first, so that the log of a process reported dead is complete.
    states = [call("pd_state", member.id) for member in members]
    return _script(run, [*states, *(call("pd_read", *offset, most) for offset in offsets.items())])


def fetch(run: Run, member: Member, seconds: int, path: str, body: str = "") -> str:
    return leased(_script(run, [call("pd_fetch", member.id, member.address, member.port, seconds, path, body)]))


def health(run: Run, members: Iterable[Member]) -> str:
    asked = (call("pd_healthy", one.id, one.address, one.port, one.health) + " &" for one in members)
    return leased(_script(run, [*asked, "wait"]))


def introduce(run: Run, members: Iterable[Member]) -> str:
    return _script(run, (call("pd_introduce", member.id) for member in members), " &&\n")


def stop(run: Run, members: Iterable[Member], grace: int) -> str:
    return _script(run, [call("pd_stop", grace, *(member.id for member in members))])
