"""The CPU that the probes of `scan` and `check` take on a practice host, beside those of earlier commits."""

import contextlib
import ctypes
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import earlier

from pdwizard.demo import equipment
from pdwizard.demo.host import PracticeHost

RUNS = 15
SET_CHILD_SUBREAPER = 36
# Runs in each commit's own code. In the earlier ones, survey.sh names the engines' programs itself.
RENDER = """
import sys
from pdwizard import engines
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment, Host
from pdwizard.engines import ENGINE_MODULES
from pdwizard.render.probe import probe_script, scan_script
from pdwizard.render.quoting import framed

host = Host(name="127.0.0.1")
if sys.argv[1] == "check":
    plan = Workspace().plan(Deployment(preset="qwen3-vl-2b-mtt", hosts=[host], model_path="~/model"))
    script = probe_script(plan, plan.hosts[0])
elif hasattr(engines, "ENGINE_PROGRAMS"):
    script = scan_script(host, None, ENGINE_MODULES, engines.ENGINE_PROGRAMS)
else:
    script = scan_script(host, None, ENGINE_MODULES)
print(framed(script), end="")
"""


def mtt_host(home):
    host = PracticeHost("127.0.0.1", home).create()
    host.add_simulated("sglang")
    host.add_simulated("sglang-router")
    host.add_package("transformers", "4.57.1")
    equipment.as_mtt(host)
    host.add_rdma("mlx5_1")
    host.add_model("model")
    return host


def rendered(command, tree, home):
    return subprocess.check_output([sys.executable, "-c", RENDER, command], env=earlier.environment(tree, home))


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def cpu_of(script, host):
    """Its input stays open, as a client's does."""
    before = children_cpu()
    with subprocess.Popen(["bash", "-s"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=host.env) as bash:
        bash.stdin.write(script)
        bash.stdin.flush()
        output = bash.stdout.read()
        bash.wait()
    assert b" python 0 " in output and b" devices 0 " in output, output
    # A process that its parent did not wait for has come to us, and counts once we have.
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    return children_cpu() - before


def compare(command, trees, host):
    """They take turns, so that a busy minute hurts each alike."""
    scripts = [rendered(command, tree, host.home) for tree in trees.values()]
    rounds = [[cpu_of(script, host) for script in scripts] for _run in range(RUNS)]
    now, *baselines = (statistics.median(runs) for runs in zip(*rounds, strict=True))
    print(f"the probe of {command}: {now:.3f} s of CPU")
    for commit, seconds in zip(list(trees)[1:], baselines, strict=True):
        print(f"  at {commit}: {seconds:.3f} s; it takes {now / seconds:.2f}x that", flush=True)


def main():
    assert ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0
    with tempfile.TemporaryDirectory() as folder:
        host = mtt_host(Path(folder, "home"))
        trees = {"now": earlier.CHECKOUT}
        for commit in (earlier.RELEASED, earlier.BEFORE_TUNING):
            trees[commit] = earlier.unpack(commit, folder)
        for command in ("scan", "check"):
            compare(command, trees, host)


if __name__ == "__main__":
    main()
