"""System packages: installed when we are root, and otherwise skipped by name."""

import functools
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

PACKAGES = {
    "sshd": "openssh-server",
    "ssh": "openssh-client",
    "ip": "iproute2",
    "shellcheck": "shellcheck",
    "tmux": "tmux",
    "git": "git",
    "podman": "podman",
    "runc": "runc",
    "systemd-analyze": "systemd",
    "nginx": "nginx-light",
}
CACHE = Path(os.environ.get("PDWIZARD_ENGINES") or Path.home() / ".cache/pdwizard-engines")
"""Where `make test-engines` installs the real engines."""
SHARED = Path(__file__).parents[3] / "shared"
"""Field corpora, where they lie beside the checkout."""


def skip(reason):
    (pytest.fail if os.environ.get("PDWIZARD_NO_SKIPS") else pytest.skip)(reason)


@functools.cache
def _apt(*words):
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "-qq", "-y", *words], env=env, check=False, stdin=subprocess.DEVNULL)


def _install(package):
    if can := os.geteuid() == 0 and shutil.which("apt-get"):
        _apt("update")
        _apt("install", "--no-install-recommends", package)
    return can


def need(program):
    def find():
        return shutil.which(program, path=os.environ["PATH"] + ":/usr/sbin:/sbin")

    if not find():
        _install(PACKAGES[program])
    return find() or skip(f"needs the system package {PACKAGES[program]}")


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    except OSError:
        return False


def need_fonts():
    for folder, package in (("truetype/firacode", "fonts-firacode"), ("opentype/noto", "fonts-noto-cjk")):
        if not Path("/usr/share/fonts", folder).exists():
            _install(package) or print(f"The screenshots look best with the system package {package}.")
