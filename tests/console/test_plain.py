"""The wizard that asks line by line, in a real terminal."""

import os
from pathlib import Path

import pexpect

from pdwizard.demo import device_tables
from pdwizard.demo.host import PracticeHost
from support.cli import COMMAND
from support.system import eventually


def demo():
    """One answer may be followed by a whole launch, which can outlast pexpect's usual 30 s on a busy machine."""
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    words = [*COMMAND[1:], "demo", "--plain"]
    return pexpect.spawn(COMMAND[0], words, encoding="utf-8", dimensions=(50, 200), env=env, timeout=120)


def talk(terminal, *exchanges):
    for question, answer in exchanges:
        terminal.expect_exact(question)
        terminal.send(answer)


def exit_code(terminal):
    terminal.expect(pexpect.EOF)
    return terminal.wait()


UP, DOWN = "\x1b[A", "\x1b[B"
SITE = [
    (label, "\r")
    for label in (
        "needed)",
        "FABRIC_ADDRESS",
        "Model path",
        "Interpreter",
        "NIC",
        "Container",
        "Image",
        "API key from",
        "SSH port",
        "Name",
    )
]
SITE[2:2] = [("Scan them", "y\r"), ("MiB", "")]


def shows_the_crash(terminal):
    """The status may be taken before the worker has acted on its signal. If so, this asks the hosts again."""
    if terminal.expect_exact(["exited with code 1", "↑↓ choose"]) == 0:
        return True
    terminal.send(UP * 2 + "\r")
    return False


def test_plain_asks_the_same_and_reaches_ready(loopback):
    terminal = demo()
    talk(
        terminal,
        ("Hardware", "\r"),
        ("Model", "\r"),
        ("prefill instances", "none\r"),
        ("Write a whole number", "\r"),
        *((label, "\r") for label in ("prefill nodes", "decode instances", "decode nodes")),
        *SITE,
        ("short-prefill", "\r"),
        ("passed", ""),
        ("Save and quit", DOWN + "\r"),
        ("NAME=VALUE", "decode.watchdog-timeout=64\r"),
        ("--watchdog-timeout 64", ""),
        ("Save and quit", "\r"),
        ("pdwizard up /", ""),
        ("Answer: Paris", ""),
        ("Break it", DOWN + "\r"),
        ("Ask the hosts again", UP * 11 + "\r"),
        ("Only these tests", DOWN * 2 + "\r"),
        ("such as chat,image", "chat\r"),
        ("Seconds at most", "\r"),
    )
    if terminal.expect_exact(["Go ahead?", "Testing with"]) == 0:  # A busy machine may be too slow to tell its traffic.
        terminal.send("y\r")
    talk(
        terminal,
        ("It recalled an earlier turn", ""),
        ("Save a report?", "n\r"),
        ("Ask the hosts again", UP * 3 + "\r"),
        ("Break which", ""),
        ("decode-1", UP + "\r"),
        ("Hang it", DOWN + "\r"),
    )
    eventually(lambda: shows_the_crash(terminal))
    talk(terminal, ("Ask the hosts again", UP + "\r"))
    assert exit_code(terminal) == 0


def test_plain_blocks_on_a_failed_check_and_ctrl_c_leaves(loopback):
    terminal = demo()
    talk(
        terminal,
        ("Hardware", DOWN + "\r"),
        ("Model", "\r"),
        ("server instances", "\r"),
        ("server nodes", "\r"),
        *SITE,
        ("tuning", "\r"),
        ("2 failed", ""),
        ("Run them?", "\r"),
        ("Save and quit", "\r"),
        ("Run them?", "\r"),
        ("Deploy anyway?", "\r"),
        ("Save and quit", "\x03"),
    )
    assert exit_code(terminal) == 130


def test_plain_offers_to_copy_missing_weights_and_a_fabric_failure_blocks(loopback, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    terminal = demo()
    talk(
        terminal,
        ("Hardware", DOWN * 2 + "\r"),
        ("Model", "\r"),
        *((f"{role} {size}", "\r") for role in ("prefill", "decode") for size in ("instances", "nodes")),
        *SITE,
        ("tuning", "\r"),
        ("lacks 3 files", ""),
        ("Copy this?", "y\r"),
        ("copied, and checked by sha256", ""),
        ("Save and quit", ""),
    )
    for home in tmp_path.glob("pdwizard-demo-*/host[78]"):
        for word in ("-ping", "-hccs_ping"):
            PracticeHost("", home).add_answer("hccn_tool", word, device_tables.hccn_ping(0))
    terminal.send(UP * 3 + "\r")
    talk(
        terminal,
        ("From row to column", ""),
        ("Save and quit", "\r"),
        ("fabric-cards", ""),
        ("Deploy anyway?", "\r"),
        ("Save and quit", "\x03"),
    )
    assert exit_code(terminal) == 130


def test_the_prompts_offer_the_folders_ask_for_no_host_twice_and_save_a_preset(loopback):
    terminal = demo()
    site = ("Model path", "Interpreter", "NIC", "Container", "Image", "API key from", "SSH port", "Name")
    try:
        for question, answer in (
            ("Hardware", "\r"),
            ("Your own model", UP * 2 + "\r"),
            *((label, "\r") for label in ("a hostfile's path", "a GGUF file", "or 22", "to look in", "usual places")),
            ("Another path", "my-llama\r"),
            ("Derived: my-llama-70b", "\r"),
            ("server instances", "\r"),
            ("server nodes", "\r"),
            ("Hosts, from the scan: 127.0.", ""),
            *((label, "\r") for label in site),
            ("--tp-size 4", ""),
            ("Save and quit", DOWN * 6 + "\r"),
            ("preset's id", "llama-mine\r"),
            ("Saved as the preset llama-mine", ""),
            ("Save and quit", UP + "\r"),
        ):
            terminal.expect_exact(question)
            terminal.send(answer)
        terminal.expect(pexpect.EOF)
        assert terminal.wait() == 0
    finally:
        terminal.close(force=True)


ASKS = "export MUSA_VISIBLE_DEVICES=0\npython3 -m sglang.launch_server --model-path $WEIGHTS --port 30100\n"


def test_a_dumb_terminal_gets_plain_questions_and_can_import():
    terminal = pexpect.spawn(COMMAND[0], COMMAND[1:], encoding="utf-8", env=os.environ | {"TERM": "dumb"})
    shown = ""
    try:
        for question, answer in (
            ("Hardware [1]", "9\n"),
            ("from 1 to 5", "5\n"),
            ("Ctrl-D", ASKS + "\x04"),
            ("> ", "/models/Heron\n"),
            ("server instances", "\n"),
            ("server nodes", "\n"),
            ("3. This machine", ""),
        ):
            terminal.expect_exact(question)
            shown += terminal.before
            terminal.send(answer)
        # Python does not act on a signal that comes between its writing a prompt and its starting to read.
        terminal.expect(r"\[\d\] $")
        eventually(lambda: ") S " in Path(f"/proc/{terminal.pid}/stat").read_text())
        terminal.send("\x03")
        assert exit_code(terminal) == 130
    finally:
        terminal.close(force=True)
    assert "Heron, with sglang on Moore Threads MTT" in shown
    assert "\x1b" not in shown
