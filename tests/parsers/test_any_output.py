"""Seeded property tests for the readers of what hosts print."""

from hypothesis import given
from hypothesis import strategies as st

from pdwizard.parsers import vendor_tools
from pdwizard.parsers.terminal import LineReader


@given(
    st.lists(st.sampled_from([b"\n", b"\r", b"\x1b[31m", b"\x1b]0;x\x07", "模".encode()]) | st.binary(max_size=4)),
    st.data(),
)
def test_a_log_reads_the_same_however_it_is_cut_and_is_safe_to_show(pieces, data):
    log = b"".join(pieces) + b"\n"
    cut, reader = data.draw(st.integers(0, len(log))), LineReader()
    lines = reader.feed(log[:cut]) + reader.feed(log[cut:])
    assert lines == LineReader().feed(log)
    assert not any(char < " " or "\x7f" <= char <= "\x9f" for line in lines for char in line)


@given(
    st.lists(
        st.sampled_from(["|", "| 0 ", " 910B3 ", "| OK ", "1 / 2", "\n", "Process id", "3MiB(4MiB)", "²", " "])
    ).map("".join)
)
def test_device_parsers_take_any_text(text):
    assert all(device.free_bytes >= 0 for device in vendor_tools.devices(text))
