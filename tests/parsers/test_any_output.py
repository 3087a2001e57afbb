"""Seeded property tests for the readers of what hosts print."""

from hypothesis import given
from hypothesis import strategies as st

from pdwizard.demo import device_tables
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


TABLE_PIECES = ["|", "| 0 ", " 910B3 ", "| OK ", "1 / 2", "\n", "Process id", "3MiB(4MiB)", "²", " "]
CARD_ROWS = ["\n| 0 910B3 | OK | 9 |\n| 0 | 0:0 | 1 / 2 |\n", "\n0 MTT S5000 |0:0 |0% 3MiB(4MiB)\n"]


@given(st.lists(st.sampled_from(TABLE_PIECES + CARD_ROWS)).map("".join))
def test_device_parsers_take_any_text(text):
    """They report no card that the text does not name, and no size that it does not hold."""
    for device in vendor_tools.devices(text):
        assert device.name
        assert all(word in text for word in device.name.split())
        for size in (device.memory_used_mib, device.memory_total_mib):
            assert size is None or str(size) in text


@given(st.integers(1, 16), st.integers(0, 70_000))
def test_a_cards_free_memory_is_what_its_table_leaves(count, used_mib):
    devices = vendor_tools.devices(device_tables.npu_smi(count, used_mib=used_mib))
    free_mib = 65536 - min(used_mib, 65536)
    assert [device.free_bytes for device in devices] == [free_mib * 2**20] * count
