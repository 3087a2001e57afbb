"""The load client's reading of a stream, however the network cuts it up."""

import json
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from pdwizard.onhost.streams import Stream

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n"
EVENTS = [
    {"choices": [{"delta": {"role": "assistant", "content": ""}}]},
    *[{"choices": [{"delta": {"reasoning_content": '想 "error" data: {'}, "finish_reason": None}]}] * 9,
    {"choices": [{"delta": {}, "finish_reason": "length"}]},
    {"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 30}},
]
LINES = [f"data: {json.dumps(event, ensure_ascii=False)}\r\n\r\n".encode() for event in EVENTS] + [b"data: [DONE]\n\n"]


def pieces(data, cuts):
    return [data[start:end] for start, end in pairwise([0, *sorted(cuts), len(data)]) if data[start:end]]


def result_of(parts):
    stream = Stream()
    for moment, part in enumerate([*parts, b""], 1):
        stream.take(part, moment)
    return stream.result(30)


def test_the_clock_starts_with_the_first_text_and_stops_with_the_finish():
    result = result_of([HEAD + b"\r\n", *LINES])
    assert (result["first"], result["last"], result["tokens"]) == (3, 12, 30)


@given(st.sets(st.integers(1, 1500)), st.sets(st.integers(1, 1500)), st.booleans())
def test_the_counts_do_not_depend_on_the_framing(chunk_ends, packet_ends, is_chunked):
    body = b"".join(LINES)
    reply = HEAD + b"\r\n" + body
    if is_chunked:
        chunks = b"".join(b"%X;x\r\n%s\r\n" % (len(chunk), chunk) for chunk in [*pieces(body, chunk_ends), b""])
        reply = HEAD + b"Transfer-Encoding:  Chunked\r\n\r\n" + chunks
    result = result_of(pieces(reply, packet_ends))
    assert (result["tokens"], result["input_tokens"], result["is_counted"]) == (30, 7, True)


@given(st.integers(0, len(b"".join(LINES[:10]))))
def test_a_stream_that_ends_before_its_finish_has_failed(length):
    assert "error" in result_of([HEAD + b"\r\n", b"".join(LINES)[:length]])


_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["choices", "delta", "usage", "error"]), inner),
    max_leaves=5,
)


@given(st.lists(_JSON, max_size=4), st.binary())
def test_no_reply_crashes_it(events, noise):
    stream = Stream()
    stream.take(noise, 1)
    assert "error" in stream.result(2)
    assert "error" in result_of([HEAD + b"\r\n", *(f"data: {json.dumps(event)}\n".encode() for event in events)])
