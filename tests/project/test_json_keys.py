"""docs/cli.md names every key that `--json` prints, for each command that needs no host."""

import re
import subprocess

import pytest

from support.cli import hosts, pdwizard
from support.paths import ROOT

# The keys inside these are data, such as the names of variables.
MAPPINGS = {"env", "options", "tuning", "figures", "edits", "software", "packages"}
# A key that holds what another command prints.
NESTED = {"plan": "plan", "findings": "check"}
PD = "minimax-m3-mtt-1p1d"
FILES = {
    "serve.sh": "mkdir logs\npython3 -m sglang.launch_server --model-path /data/m --port 30000\n",
    "oom.log": "torch.OutOfMemoryError: NPU out of memory.\n",
}
COMMANDS = [
    ["presets"],
    ["plan", PD, *hosts(2), "--image", "sglang:1", "--set", "decode.page-size=32"],
    ["plan", "openpangu-2.0-flash-910c-1p1d", *hosts(2)],
    ["import", "serve.sh", "--hardware", "mtt"],
    ["scan", "--from", "cards.txt"],
    ["check", "--from", ROOT / "tests/checks/reports/simulated-guide-002.json"],
    ["diagnose", "oom.log"],
    ["flags", "vllm", "prefix"],
]


def documented(command):
    block = (ROOT / "docs/cli.md").read_text().partition("## `--json`")[2].split("```")[1]
    shapes = dict(re.findall(r"(?m)^(\w+) +(.*(?:\n .*)*)", block))
    return set(re.findall(r"\w+", shapes[command]))


def undocumented(value, command):
    if isinstance(value, list):
        return {key for item in value for key in undocumented(item, command)}
    if not isinstance(value, dict):
        return set()
    missing = value.keys() - documented(command)
    for key in value.keys() - MAPPINGS:
        missing |= undocumented(value[key], NESTED.get(key, command))
    return missing


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_every_printed_key_is_documented(words, here, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "cards.txt").write_bytes(subprocess.check_output(["npu-smi", "info"]))
    printed = pdwizard(*words, "--json").json
    assert printed
    assert undocumented(printed, words[0]) == set()
