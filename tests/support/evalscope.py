"""evalscope's load test, as the yardstick for ours. It installs itself beside the real engines, once."""

import json
import subprocess
import sys

from support.system import CACHE

VERSION = "1.14.1"
HOME = CACHE / f"evalscope-{VERSION}"


def install():
    if not (HOME / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", HOME], check=True)
        subprocess.run([HOME / "bin/pip", "install", "--quiet", f"evalscope[perf]=={VERSION}"], check=True)
        (HOME / "installed").touch()


def perf(endpoint, model, prompts, folder, *, requests, concurrency, tokens):
    """The command's words. `prompts` is a file with one on each line; it then needs no tokenizer and no network."""
    return [
        *(HOME / "bin/evalscope", "perf", "--url", f"{endpoint}/v1/chat/completions", "--api", "openai"),
        *("--model", model, "--dataset", "line_by_line", "--dataset-path", prompts, "--stream"),
        *("--number", str(requests), "--parallel", str(concurrency), "--max-tokens", str(tokens)),
        *("--extra-args", '{"ignore_eos": true}', "--no-test-connection", "--outputs-dir", folder),
    ]


def summary(folder):
    (file,) = folder.rglob("benchmark_summary.json")
    return json.loads(file.read_text())
