"""A script reaches bash whole or not at all, and what is sent after it stays for the script to read."""

import os
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdwizard.render.quoting import call
from pdwizard.render.session import in_one_piece


def bash(sent, locale="C"):
    return subprocess.run(["bash", "-s"], input=sent.encode(), capture_output=True, env=os.environ | {"LC_ALL": locale})


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
@settings(max_examples=30)
@given(text=st.text(" \\\n\t\x01\x7f'$a") | st.text("a 模型"), times=st.sampled_from([1, 3000]))
def test_it_runs_as_written_and_reads_the_next_line(locale, text, times):
    script = call("printf", "%s", text * times) + '; read -ru 3 line; printf "%s" "$line"; exit 7'
    ran = bash(in_one_piece(script) + "next\n", locale)
    assert (ran.stdout.decode(), ran.returncode) == (text * times + "next", 7)


def test_one_that_is_cut_short_does_not_start():
    sent = in_one_piece("echo first\necho second")
    assert bash(sent[: sent.index("second")]).stdout == b""
