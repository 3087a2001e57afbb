"""Real podman on the lab's hosts, each with a store of its own, and a small image that needs no registry.

The image holds a practice host's simulated engine and tools. It borrows bash, nginx and Python from this machine by
read-only mounts.
"""

import json
import shutil
import subprocess
import sys

from pdwizard.demo.host import VENV, PracticeHost
from support.system import need

IMAGE = "localhost/engine:1"


def build_image(folder, equip):
    """Returns the archive and its variables. The engine's files then exist nowhere else."""
    inside = PracticeHost("", folder / "in-image", pace=0.05).create()
    equip(inside)
    hostname = inside.home / "sysroot/proc/sys/kernel/hostname"
    hostname.unlink()
    hostname.symlink_to("/proc/sys/kernel/hostname")
    root = folder / "rootfs"
    for name in ("root", "tmp", "etc", "usr"):
        (root / name).mkdir(parents=True)
    for name in ("bin", "sbin", "lib", "lib64"):
        (root / name).symlink_to(f"usr/{name}")
    (root / "root/.bashrc").write_text("")
    (root / "etc/passwd").write_text("root:x:0:0::/root:/bin/bash\n")
    (root / "etc/group").write_text("root:x:0:\n")
    shutil.move(inside.home, root / inside.home.relative_to("/"))
    subprocess.run(["tar", "-C", root, "-cf", folder / "image.tar", "."], check=True)
    env = {name: value for name, value in inside.env.items() if name not in ("HOME", "PDWIZARD_SIM_ADDRESS")}
    return folder / "image.tar", env | {"PATH": env["PATH"] + ":/usr/sbin"}


def add_podman(host, image, command="podman"):
    need("runc")
    store = host.home / ".local/podman"
    borrowed = [f"{path}:{path}:ro" for path in dict.fromkeys(["/usr", "/etc/alternatives", sys.base_prefix])]
    config = host.files.write(
        "containers.conf",
        f'[containers]\ndefault_ulimits = ["nofile=8192:8192", "nproc=4096:4096"]\nvolumes = {json.dumps(borrowed)}\n'
        f'[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\nlock_type = "file"\n'
        f'tmp_dir = "{store}/tmp"\n',
    )
    wrapper = (
        f"#!/bin/sh\nCONTAINERS_CONF={config} PATH=$PATH:/usr/sbin exec {need('podman')} "
        f'--storage-driver vfs --root {store}/root --runroot /run/podman-lab "$@"\n'
    )
    host.files.write(f"{VENV}/bin/{command}", wrapper).chmod(0o755)
    host.podman = f"{host.home}/{VENV}/bin/{command}"
    archive, env = image
    changes = " ".join(f"--change 'ENV {name}={value}'" for name, value in env.items())
    host.sh(f"mount -t tmpfs none /run; mkdir /run/sshd; {host.podman} import -q {changes} {archive} {IMAGE}")


def names(host):
    return sorted(host.sh(f"{host.podman} ps -a --format '{{{{.Names}}}}'").split())


def remove_all(host):
    host.sh(f"{host.podman} rm --all --force --time 0")
