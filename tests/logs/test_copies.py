"""The copy of a host's log that is kept on the operator's machine."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from pdwizard.logs.copies import LogCopy

MOST = 1 << 14
LOG = b"".join(b"line%d\n" % number for number in range(8000))


@given(
    st.lists(st.sampled_from([b"\n", b"\r", b"\r\n", b"a ", b"bc", "模".encode(), b"api_key=hunter22 "]), max_size=30),
    st.integers(1, 9),
)
def test_a_logs_copy_is_the_same_however_its_bytes_arrive(parts, step):
    def copied(pieces):
        with tempfile.TemporaryDirectory() as folder:
            copy = LogCopy(Path(folder, "log"), 1 << 20)
            for piece in pieces:
                copy.append(piece)
            return b"".join(file.read_bytes() for file in sorted(Path(folder, "log").iterdir()))

    data = b"".join(parts) + b"\n"
    whole = copied([data])
    assert b"hunter22" not in whole
    assert copied(data[at : at + step] for at in range(0, len(data), step)) == whole


@settings(max_examples=40)
@given(st.lists(st.integers(0, len(LOG)), max_size=6))
def test_it_is_the_logs_end_and_keeps_within_its_limit_however_the_bytes_come(cuts):
    with tempfile.TemporaryDirectory() as folder:
        copy = LogCopy(Path(folder, "server"), MOST)
        ends = [*sorted(cuts), len(LOG)]
        for start, end in zip([0, *ends], ends, strict=False):
            copy.append(LOG[start:end])
            kept = b"".join(piece.read_bytes() for piece in sorted(Path(folder).glob("*/*.log")))
            assert len(kept) <= MOST
    assert LOG.endswith(kept)
    assert len(kept) > MOST // 2
