"""The test machine: its processes, its network, and the system packages that the lab installs as root."""

import contextlib
import ctypes
import fcntl
import functools
import gc
import os
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path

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
    "nft": "nftables",
    "rsync": "rsync",
}
SERVICES = {"prometheus": "prometheus"}
"""Installing one of these would start a server that listens on every interface, so it is only unpacked."""
UNPACKED = Path.home() / ".cache/pdwizard-packages"
CACHE = Path(os.environ.get("PDWIZARD_ENGINES") or Path.home() / ".cache/pdwizard-engines")
"""Where `make test-engines` installs the real engines."""
TABLE_SETTING, SMALL_TABLE = "/proc/sys/net/ipv4/tcp_child_ehash_entries", 4096
"""From Linux 6.1, a new network can have a table of connections of its own. Each read of /proc/net/tcp walks one."""
CLONE_NEWNET = 0x40000000
LIBC = ctypes.CDLL(None)
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
_alone = False


def skip(reason):
    import pytest  # Not above: this file also runs while pytest is still being installed.

    (pytest.fail if os.environ.get("PDWIZARD_NO_SKIPS") else pytest.skip)(reason)


@functools.cache
def _apt(*words, folder=None):
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "-qq", "-y", *words], env=env, cwd=folder, check=False, stdin=subprocess.DEVNULL)


def _install(*packages):
    if can := os.geteuid() == 0 and shutil.which("apt-get"):
        _apt("update")
        _apt("install", "--no-install-recommends", *packages)
    return can


def _unpack(package):
    if os.geteuid() or not shutil.which("apt-get"):
        return
    _apt("update")
    UNPACKED.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        _apt("download", package, folder=folder)
        for file in Path(folder).glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", file, UNPACKED], check=True)


def _find(program):
    return shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin:/sbin:{UNPACKED}/usr/bin")


def need(program):
    package = (PACKAGES | SERVICES)[program]
    if not _find(program):
        (_unpack if program in SERVICES else _install)(package)
    return _find(program) or skip(f"needs the system package {package}")


def install_all():
    """In one go, which is quicker than as each test finds one missing."""
    if missing := [package for program, package in PACKAGES.items() if not _find(program)]:
        _install(*missing)
    for program, package in SERVICES.items():
        if not _find(program):
            _unpack(package)


def _enter_new_network():
    """By way of another one, in which the size of its table is set. Returns whether it could."""
    if LIBC.unshare(CLONE_NEWNET):
        return False
    with contextlib.suppress(OSError):
        Path(TABLE_SETTING).write_text(str(SMALL_TABLE))
        LIBC.unshare(CLONE_NEWNET)
    return True


@contextlib.contextmanager
def own_loopback():
    """Keeps a test's addresses and ports from those of the tests that run beside it.

    This thread and all that it starts get a network with only a loopback. That takes root, or the user namespace
    that `make test` runs in. With neither, such tests take turns.
    """
    global _alone
    with contextlib.ExitStack() as stack:
        outermost, _alone = not _alone, True
        if outermost:
            before = stack.enter_context(open("/proc/thread-self/ns/net"))
            if _enter_new_network():
                stack.callback(LIBC.setns, before.fileno(), CLONE_NEWNET)
                with socket.socket() as handle:
                    fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
            else:
                fcntl.flock(stack.enter_context(open(__file__)), fcntl.LOCK_EX)
        try:
            yield
        finally:
            _alone = not outermost


def collect_less():
    """Otherwise the garbage collector goes through all that is imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def eventually(condition, seconds=30, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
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


if __name__ == "__main__":
    install_all()
