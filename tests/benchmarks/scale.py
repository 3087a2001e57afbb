"""`scan` of 64 hosts beside Ansible and parallel ssh, and `up` on 32 hosts beside 2. Needs root."""

import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from pdwizard.engines import ENGINE_PROGRAMS

sys.path.insert(0, str(Path(__file__).parents[1]))

from pdwizard.base.deployment import Host
from pdwizard.engines import ENGINE_MODULES
from pdwizard.render.probe import scan_script
from pdwizard.render.quoting import framed, shipped
from support.cli import COMMAND
from support.lab import Lab

SMALL, RUNS = "qwen3-vl-2b-mtt", 3


def timed(lab, *words):
    """Wall seconds, and the CPU seconds of the operator's side."""
    before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.monotonic()
    ran = lab.run(*words, timeout=600)
    assert ran.code == 0, ran.err + "".join(line[:200] for line in ran.out.splitlines(True) if "@pd" not in line)
    return time.monotonic() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(trials):
    """They take turns, so that a busy minute hurts each alike. The first is the yardstick."""
    rounds = [[trial() for trial in trials.values()] for _run in range(RUNS)]
    medians = [[statistics.median(column) for column in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    for label, (wall, cpu) in zip(trials, medians, strict=True):
        print(f"{label}: {wall:.2f} s ({wall / medians[0][0]:.2f}x), {cpu:.2f} s of CPU here", flush=True)


def scan(lab):
    addresses = [host.address for host in lab.hosts]
    probe = lab.folder / "probe.sh"
    # Without the part that ends it when pdwizard's heartbeats stop.
    probe.write_text(
        framed(scan_script(Host(name="any"), None, ENGINE_MODULES, ENGINE_PROGRAMS).removeprefix(shipped("lease.sh")))
    )
    ssh = f"ssh -F {lab.ssh_config} -o KexAlgorithms=curve25519-sha256"
    parallel = f"printf '%s\\n' {' '.join(addresses)} | xargs -P 64 -I H sh -c '{ssh} H bash -s <{probe} >/dev/null'"
    ansible = (
        *("env", "ANSIBLE_PIPELINING=1", f"ANSIBLE_SSH_ARGS=-F {lab.ssh_config}", "ANSIBLE_TIMEOUT=120"),
        *(Path(sys.executable).with_name("ansible"), "all", "-i", ",".join(addresses), "-f", 64, "-m", "shell"),
        *("-a", f"bash {probe}"),
        *("-e", "ansible_python_interpreter=python3"),
    )
    compare(
        {
            "pdwizard scan, 64 hosts": lambda: timed(lab, *COMMAND, "scan", *lab.site(64)[:4]),
            "parallel ssh": lambda: timed(lab, "sh", "-c", parallel),
            "ansible -m shell": lambda: timed(lab, *ansible),
        }
    )


def up(lab):
    def trial(count, *more):
        name = f"on-{count}"  # Under one name, the small launch would visit the hosts of the large one's record too.
        words = ("up", SMALL, "--name", name, *lab.site(count), "--instances", count, *more)
        times = timed(lab, *COMMAND, *words, "--env", "PDWIZARD_SIM_PACE=0", "--yes")
        assert lab.pdwizard("down", name, "--yes").code == 0
        return times

    for more in ((), ("--skip-checks",)):
        compare({f"up {' '.join(more)} on {n} hosts": lambda n=n, more=more: trial(n, *more) for n in (2, 32)})


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOME"] = folder
        lab = Lab(Path(folder), 64)
        try:
            lab.equip_as_mtt(real_router=False)
            for part in sys.argv[1:] or ("scan", "up"):
                {"scan": scan, "up": up}[part](lab)
        finally:
            lab.close()


if __name__ == "__main__":
    main()
