"""Whether `bench` holds 1,000 streams, and its tokens for each CPU second beside evalscope's. Needs root.

Both load the same simulated server. A client's cost is that of all its processes. Each is also run with one short
request, and that cost is taken off, so that evalscope's slow start does not count against it.
"""

import contextlib
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from pdwizard.demo import equipment
from pdwizard.demo.host import PracticeHost
from support import evalscope, timed
from support.cli import COMMAND, pdwizard
from support.system import own_loopback
from support.timed import NAME

STREAMS, TOKENS, STEP_SECONDS = 1000, 200, 0.1
LEAST_RATIO = 5


def cpu_of(words):
    """With its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    out = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True, timeout=600).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, out


def ours(streams, tokens):
    sizes = "--requests", streams, "--concurrency", streams, "--output-tokens", tokens, "--input-words", 100
    seconds, out = cpu_of([*COMMAND, "bench", NAME, *sizes, "--json"])
    (level,) = json.loads(out)["levels"]
    assert (level["answered"], level["output_tokens"]) == (streams, tokens)
    assert seconds >= level["client_cpu_percent"] / 100 * level["seconds"]  # The process on the host is counted.
    return seconds, level


def theirs(endpoint, folder, streams, tokens):
    prompts = folder / "prompts.txt"
    prompts.write_text("\n".join(f"{number} {'river ' * 100}" for number in range(streams)))
    output = folder / f"evalscope-{streams}"
    sizes = {"requests": streams, "concurrency": streams, "tokens": tokens}
    seconds, _out = cpu_of(evalscope.perf(endpoint, "m", prompts, output, **sizes))
    summary = evalscope.summary(output)
    assert (summary["Success Requests"], summary["Avg Output Tokens"]) == (streams, tokens)
    return seconds


def main():
    evalscope.install()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as name, own_loopback(), contextlib.ExitStack() as stack:
        folder = Path(name)
        host = PracticeHost("127.0.8.1", folder).create()
        host.add_simulated("sglang")
        host.add_model("model")
        equipment.as_910b(host)
        host.write("set_env.sh", "")
        os.environ.update(host.env)
        timed.start(host, *timed.speeds(step=STEP_SECONDS))
        stack.callback(pdwizard, "down", NAME, "--yes")
        endpoint = pdwizard("status", NAME, "--quick", "--json").json["endpoint"]

        start, _level = ours(1, 2)
        whole, level = ours(STREAMS, TOKENS)
        their_start, their_whole = theirs(endpoint, folder, 1, 2), theirs(endpoint, folder, STREAMS, TOKENS)
    assert level["ttft_ms"]["p99"] < 1000 * TOKENS * STEP_SECONDS / 2  # Every stream began long before any ended.
    print(f"{STREAMS} streams at once, {level['tokens_per_second']:.0f} tokens a second:", end=" ")
    print(f"{level['tpot_ms']['p50']} ms a token, with {level['client_cpu_percent']}% of a core.")
    rates = [STREAMS * TOKENS / seconds for seconds in (whole - start, their_whole - their_start)]
    print(f"Tokens for each CPU second: {rates[0]:.0f}, and evalscope {rates[1]:.0f}: {rates[0] / rates[1]:.1f}x.")
    print(f"With the start, {whole:.1f} CPU seconds against {their_whole:.1f}: {their_whole / whole:.1f}x.")
    assert not level["client_limited"]
    assert rates[0] >= LEAST_RATIO * rates[1]


if __name__ == "__main__":
    main()
