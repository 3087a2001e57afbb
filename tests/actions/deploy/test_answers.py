"""`up` and the exported run.sh accept the same answers."""

import base64
import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdwizard.base import run
from pdwizard.parsers.replies import http_reply
from pdwizard.parsers.terminal import printable
from support.cli import pdwizard

SITE = ("glm-5-w4a8-910b", "--model-path", "~/model", "--source", "~/set_env.sh", "--set", "host=127.0.8.1")
PIECES = [" ", "\n", "\t", "\r", "\0", "\x1b[0m", "\x1b]0;t\x07", "\x1b", "\x7f", "\x85", "\xa0", "\u3000", "\u2028"]
WORDS = ["Paris", "巴黎", "é", "😀", "\ud83d", "\u200b", '"', "\\", "\\n", "/", "%s", "*", '"content": "x"', "]}"]
TEXT = st.lists(st.sampled_from(PIECES), max_size=3).map("".join) | st.lists(
    st.sampled_from(PIECES + WORDS), max_size=4
).map("".join)
KEYS = st.sampled_from([*run.TEXT_KEYS, "role", "message", "choices", "0", "", "message.content"])
VALUE = st.recursive(
    TEXT | st.sampled_from([None, True, 0, -1.5e-7, float("-inf")]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
MESSAGE = st.fixed_dictionaries({}, optional=dict.fromkeys(run.TEXT_KEYS, st.one_of(TEXT, TEXT, VALUE)))
CHOICE = st.fixed_dictionaries({"logprobs": MESSAGE, "message": MESSAGE})
CHAT = st.fixed_dictionaries({"choices": st.lists(CHOICE, min_size=1, max_size=2)}, optional={"error": MESSAGE})


def framed(body, framing="length", status=200):
    head = f"HTTP/1.1 {status} Whatever\r\n"
    if framing == "chunked":
        chunks = [body[at : at + 11] for at in range(0, len(body), 11)]
        body = b"".join(b"%X\r\n%s\r\n" % (len(chunk), chunk) for chunk in [*chunks, b""])
        head += "Transfer-Encoding: chunked\r\n"
    elif framing == "length":
        head += f"content-length: {len(body)}\r\n"
    return head.encode() + b"\r\n" + body


@st.composite
def replies(draw):
    def rarely():
        return draw(st.integers(0, 9)) == 7

    value = draw(VALUE if rarely() else CHAT)
    text = json.dumps(value, ensure_ascii=draw(st.booleans()), indent=draw(st.sampled_from([None, 2, "\t"])))
    if rarely():
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(["", ",", "}", '"', "1", "\n"])) + text[at + 1 :]
    status = draw(st.sampled_from([201, 400, 503])) if rarely() else 200
    raw = framed(text.encode(errors="replace"), draw(st.sampled_from(["length", "chunked", "closed"])), status)
    return raw[: draw(st.integers(0, len(raw)))] if rarely() else raw


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """The answer that each finds in a raw reply."""
    folder = tmp_path_factory.mktemp("answers") / "out"
    assert pdwizard("export", *SITE, "-o", folder).code == 0

    def read(raw, locale="C.UTF-8"):
        script = 'source ./plan.sh; read_reply; printf %s "$answer"'
        env = os.environ | {"LC_ALL": locale}
        ran = subprocess.run(["bash", "-c", script], input=raw, cwd=folder, env=env, capture_output=True)
        assert ran.stderr == b""
        ours = http_reply(b"@pd http " + base64.b64encode(raw)).completion
        assert bool(ran.stdout) == bool(ours)
        return ours, printable(ran.stdout.decode()).strip()

    return read


@settings(max_examples=200)
@given(replies(), st.sampled_from(["C", "C.UTF-8"]))
def test_bash_and_python_agree(both, raw, locale):
    ours, exported = both(raw, locale)
    assert ours.split() == exported.split()


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ('{"choices":[{"message":{"content":null,"reasoning":"Paris"}}]}', "Paris"),
        ('{"choices":[{"message":{"reasoning_content":"Hm","content":"\\u5df4\\u9ece"}}]}', "巴黎"),
        ('{"choices":[{"message":{"content":"\\n\\t\\u3000","reasoning_content":"Hm"}}]}', "Hm"),
        ('{"choices":[{"message":{"c\\u006fntent" : "Paris"}}]}', "Paris"),
        ('{"choices":[{"message":{"content":"Paris"},"message":{}}]}', ""),
        ('{"choices":[{"message":{"content":" \\r"},"logprobs":{"content":"Paris"}}]}', ""),
        ('{"choices":[{"message":{}},{"message":{"content":"Paris"}}]}', ""),
        ('{"error":{"content":"HTTP/1.1 200"}}', ""),
        ('{"choices":[{"message":{"content":"Paris"}}]', ""),
        ('data: {"choices":[{"delta":{"content":"Paris"}}]}', ""),
    ],
)
def test_what_counts_as_an_answer(body, answer, both):
    assert both(framed(body.encode())) == (answer, answer)
    assert both(b"HTTP/1.1 100 Continue\r\n\r\n" + framed(body.encode(), "chunked")) == (answer, answer)
    assert both(framed(body.encode(), status=500)) == ("", "")


def test_all_that_python_strips_is_blank(both):
    spaces = "".join(filter(str.isspace, map(chr, range(sys.maxunicode))))
    body = json.dumps({"choices": [{"message": {"content": spaces, "reasoning": "Hm"}}]})
    assert both(framed(body.encode())) == ("Hm", "Hm")


def exported_run(here, folder, message, *more, **env):
    reply = {"choices": [{"message": message}]}
    server = f"from .serving import serve\nserve('127.0.8.1', 8000, lambda *_: (200, {reply!r}), print)"
    here.write(here.site_packages / "sglang/launch_server.py", server)
    assert pdwizard("export", *SITE, *more, "-o", folder).code == 0
    try:
        return subprocess.run([folder / "run.sh"], capture_output=True, text=True, env=os.environ | env)
    finally:
        subprocess.run([folder / "stop.sh"], capture_output=True, check=True, env=os.environ | env)


def test_the_export_keeps_a_model_that_has_only_reasoned(here, tmp_path):
    ran = exported_run(here, tmp_path / "out", {"content": None, "reasoning": "法国的\x1b[2J首都"})
    assert (ran.returncode, "Answer: 法国的首都\n" in ran.stdout, "WARNING" in ran.stderr) == (0, True, False)


def test_the_export_refuses_a_server_that_ignores_its_key(here, tmp_path):
    ran = exported_run(here, tmp_path / "out", {"content": "Paris"}, "--api-key", "env:KEY", KEY="a-long-secret")
    assert (ran.returncode, "answers a request that has no API key" in ran.stderr) == (1, True)


def test_the_export_outlasts_a_lost_call(here, tmp_path):
    flaky = f"""#!/bin/bash
        script=$(cat)
        if [[ $script == *' pd_vouch server '* ]] && mkdir {tmp_path}/lost 2>/dev/null; then exit 255; fi
        exec bash -s <<<"$script"
    """
    here.write("flaky/ssh", flaky).chmod(0o755)
    path = f"{here.home}/flaky:{os.environ['PATH']}"
    ran = exported_run(here, tmp_path / "out", {"content": "Paris"}, "--hosts", "127.0.8.1", PATH=path)
    assert (ran.returncode, (tmp_path / "lost").exists()) == (0, True), ran.stderr
