"""`stage` beside rsync, on eight test hosts whose links are shaped to 100 Mbit/s. Needs root."""

import contextlib
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import wiring
from support.cli import COMMAND
from support.lab import Lab
from support.system import need
from support.weights import held, model_files, put

SHARDS, SMALL, LARGE = 8, 128e6, 1280e6
TICKS = os.sysconf("SC_CLK_TCK")


def folder_of(host):
    return host.home / "m"


def seeded(lab, size):
    shutil.rmtree(folder_of(lab.hosts[0]), ignore_errors=True)
    put(folder_of(lab.hosts[0]), model_files(SHARDS, int(size // SHARDS)))
    os.sync()


@contextlib.contextmanager
def filling(lab, count):
    """The receivers start empty, and must end as the seed is."""
    receivers = lab.hosts[1 : count + 1]
    yield receivers
    expected = held(folder_of(lab.hosts[0]))
    for host in receivers:
        assert held(folder_of(host)) == expected
        shutil.rmtree(folder_of(host))


def rsync(lab, count):
    shell = f"ssh -F {lab.ssh_config}"
    with filling(lab, count) as receivers:
        copies = [f"{need('rsync')} -a -e '{shell}' m/ {host.address}:{folder_of(host)} &" for host in receivers]
        began = time.monotonic()
        lab.hosts[0].sh("\n".join([f"cd {lab.hosts[0].home}", *copies, "wait"]))
        return time.monotonic() - began


def usage_of(pid):
    """CPU seconds, and the peak of its memory in MiB."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    peak = Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]
    return (int(fields[11]) + int(fields[12])) / TICKS, int(peak) / 1024


def stage(lab, count, *, is_watched=False):
    """The whole command's time; and if it is watched, the last usage seen of the client and of each host's agent."""
    words = ["stage", "smollm2-135m-cpu", *lab.site(count + 1, "~/m"), "--instances", count + 1, "--yes"]
    usage, pids = {}, {}
    with filling(lab, count):
        began = time.monotonic()
        with lab.spawn(*COMMAND, *words, "--from", f"{lab.hosts[0].address}:~/m") as client:
            pids["client"] = client.pid
            while is_watched and client.poll() is None:
                for host in (host for host in lab.hosts[: count + 1] if host not in pids):
                    pids.update((host, pid) for pid, line in host.servers().items() if " -X utf8 -c " in line)
                for name, pid in pids.items():
                    with contextlib.suppress(OSError, IndexError):
                        usage[name] = usage_of(pid)
                time.sleep(0.05)
            output = client.communicate()
        seconds = time.monotonic() - began
        assert client.returncode == 0, output
    return seconds, usage


def on_slow_links(lab):
    with wiring.shaped(lab, lab.hosts, "100mbit"):
        one_copy, parallel = rsync(lab, 1), rsync(lab, 7)
        one, seven = stage(lab, 1)[0], stage(lab, 7)[0]
    print(f"{SMALL / 1e6:.0f} MB at 100 Mbit/s     1 host  7 hosts")
    print(f"rsync, all at once     {one_copy:5.1f} s  {parallel:5.1f} s")
    print(f"stage                  {one:5.1f} s  {seven:5.1f} s")
    slowdown, gain = seven / min(one, one_copy), parallel / seven
    print(
        f"7 hosts take {slowdown:.2f}x the quicker single copy (at most 1.3), and are {gain:.1f}x faster than rsync (5)"
    )
    return slowdown <= 1.3 and gain >= 5


def costs(lab):
    """Between two sizes, so that starting up does not count. The middle host both receives and sends."""
    small = stage(lab, 2, is_watched=True)[1]
    seeded(lab, LARGE)
    large = stage(lab, 2, is_watched=True)[1]
    roles = {"client": "client", "source": lab.hosts[0], "middle host": lab.hosts[1], "last host": lab.hosts[2]}
    for role, name in roles.items():
        cpu = (large[name][0] - small[name][0]) / ((LARGE - SMALL) / 1e9)
        limit = f", so one core fills {8 / cpu:.1f} Gbit/s" if name != "client" else ""
        print(f"{role}: {cpu:.2f} CPU s/GB{limit}; peak {small[name][1]:.0f} MiB, and {large[name][1]:.0f} MiB at 10x")
    return all(large[name][1] < 1.25 * small[name][1] for name in roles.values())


def on_fast_links(lab):
    for gbits in (1, 2, 4, 8):
        with wiring.shaped(lab, lab.hosts[:2], f"{gbits}gbit"):
            seconds = stage(lab, 1)[0]
        print(f"{LARGE / 1e6:.0f} MB to one host at {gbits} Gbit/s: {seconds:.1f} s, of which the link needs", end=" ")
        print(f"{LARGE * 8 / gbits / 1e9:.1f} s")


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Lab(Path(folder), 8)) as lab:
        os.environ["HOME"] = folder
        seeded(lab, SMALL)
        results = [on_slow_links(lab), costs(lab)]
        on_fast_links(lab)
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
