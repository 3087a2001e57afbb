"""This machine's copy of a log."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from pdwizard.logs.copies import LogCopy

MOST = 1 << 14
LOG = b"".join(b"line%d\n" % number for number in range(8000))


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
