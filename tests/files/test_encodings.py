"""Text in each encoding that people save reads as it was written."""

import gzip

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pdwizard.base.errors import InputError
from pdwizard.files.io import decoded
from pdwizard.logs.folder import LogFiles
from pdwizard.parsers.terminal import lines_of
from support.cli import pdwizard

WITH_BOM = ("utf-8-sig", "utf-16", "utf-32")
NO_BOM = ("utf-16-le", "utf-16-be")
ENCODINGS = ("utf-8", "gbk", *WITH_BOM, *NO_BOM)
ASCII_LINES = ("a", "n1", "192.0.2.1", "preset: chat", "\x1b[32mINFO\x1b[0m ok", "")
CHINESE = st.text("主机节点备用模型权重路径显存不足状态每台一上，：“”（）\u3000", min_size=1, max_size=40)


@st.composite
def texts(draw):
    """Short or long, with Chinese nowhere, at the start, or only after thousands of lines."""
    lines = draw(st.lists(st.sampled_from(ASCII_LINES), min_size=1, max_size=5)) * draw(st.sampled_from([1, 1, 9000]))
    for comment in draw(st.lists(CHINESE, max_size=2)):
        lines.insert(draw(st.sampled_from([0, len(lines)])), f"# {comment}")
    ending = draw(st.sampled_from(["\n", "\r\n"]))
    return ending.join(lines) + ending


def is_utf8(data):
    return data.decode(errors="replace").encode() == data


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(text=texts())
def test_a_file_reads_as_written_or_is_refused_with_the_cause(encoding, text):
    data = text.encode(encoding)
    assume(not (encoding == "gbk" and is_utf8(data) and not text.isascii()))  # It is a UTF-8 file just as well.
    try:
        assert decoded(data, "file") == text
    except InputError as error:
        assert error.fix == "Save it as UTF-8."
        assert encoding in NO_BOM
        assert len(text) < 5 or not text.isascii()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk"])
def test_a_damaged_file_is_refused_at_its_line(encoding):
    with pytest.raises(InputError, match="file:3: it is not text"):
        decoded("# 主机\na\nb".encode(encoding) + b"\xff\xff\n", "file")


LINE = "torch.OutOfMemoryError: NPU out of memory. 显存不足"
LOG = "\x1b[32mINFO\x1b[0m ok\r\n" * 3 + LINE + "\r\n"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "gbk", *WITH_BOM])
def test_a_log_is_diagnosed_and_printed_as_written(encoding, pack, tmp_path):
    (log := tmp_path / "a.log").write_bytes(pack(LOG.encode(encoding)))
    (found,) = pdwizard("diagnose", log, "--json").json["diagnoses"]
    assert (found["evidence"], found["where"]) == (LINE, [f"{log}:4"])
    assert pdwizard("logs", log).out.splitlines() == ["INFO ok"] * 3 + [LINE]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_the_viewer_gets_a_wide_log_unpacked(encoding, tmp_path):
    (tmp_path / "a.log").write_bytes(LOG.encode(encoding))
    files = LogFiles([str(tmp_path / "a.log")])
    assert lines_of(files.logs["a.log"].path.read_bytes())[-1] == LINE
    files.close()


@pytest.mark.parametrize("zeros", [1, 999, 1000, 100_000])
def test_the_hole_in_a_truncated_log_does_not_make_it_utf16(zeros, tmp_path):
    (log := tmp_path / "a.log").write_bytes(bytes(zeros) + LOG.encode())
    assert pdwizard("diagnose", log, "--json").json["diagnoses"][0]["evidence"] == LINE


@pytest.mark.parametrize("control", ["\x1a", "\a", "\b", "\x1b"])
def test_a_control_character_does_not_make_gbk_binary(control):
    text = "node1 # 主机\r\n" + control
    assert decoded(text.encode("gbk"), "file") == text


def test_a_damaged_line_of_a_host_keeps_its_words_and_its_mask():
    (line,) = lines_of("请求：password=hunter22 错误：RuntimeError".encode() + b"\xff")
    assert line == "请求：password=*** 错误：RuntimeError\ufffd"
