"""Test hosts with real OpenSSH, each in network and mount namespaces of its own.

The operator's side has a namespace too, with the bridge in it, so nothing here can reach another network.
"""

import contextlib
import os
import re
import signal
import subprocess
import sysconfig
from pathlib import Path

from pdwizard.demo import equipment
from pdwizard.demo.host import PracticeHost
from support import forks
from support.cli import COMMAND, Ran
from support.system import CLONE_NEWNET, LIBC, SMALL_TABLE, TABLE_SETTING, eventually, is_alive, need, skip

PORT = 62216
IS_THRIFTY = "PYTEST_VERSION" in os.environ
"""A test's hosts do without some costs that real ones have. A benchmark's hosts keep them."""
QUICK_KEY_EXCHANGE = "KexAlgorithms -sntrup*"
"""OpenSSH's client would choose this one, which is most of the cost of its login. Paramiko does not have it."""
_OF_A_COMMAND = re.compile(r"|bash -s |sleep 20 |.* pdwizard-claim .*")
"""The command lines of a process that is exiting, of a command's shell, and of its claim."""
_SHELLS = ("bash -c bash -s ", "bash -s ")
_ENDING_SECONDS = 10
"""A claim that was not released would last longer."""


def _router_path():
    """A fourth of a router's start would go on collecting garbage, and on certificates that no lab host has use for."""
    lines = [sysconfig.get_path("purelib")]
    if IS_THRIFTY:
        lines.append("import gc; gc.set_threshold(20_000)")
        lines.append("import os; os.environ.setdefault('SSL_CERT_FILE', os.devnull)")
    return "\n".join(lines) + "\n"


def _session(pid):
    with contextlib.suppress(ProcessLookupError):
        return os.getsid(pid)
    return None


def left_of(servers):
    """What runs as a command returns. Only its own shell and claim, which it has told to end, are waited for."""
    found = servers()
    # A shell may be in the middle of a poll. No server is in its session.
    ending = {pid for pid, line in found.items() if line in _SHELLS}
    ending.add(None)  # It has ended since.
    others = {pid: line for pid, line in found.items() if not _OF_A_COMMAND.fullmatch(line)}
    if others := {pid: line for pid, line in others.items() if _session(pid) not in ending}:
        return others
    with contextlib.suppress(AssertionError):
        eventually(lambda: not servers(), _ENDING_SECONDS)
        return {}
    return servers()


class Namespace:
    def __init__(self):
        holding = "exec unshare --net --mount --uts sleep infinity"
        if IS_THRIFTY:
            holding = f"echo {SMALL_TABLE} 2>/dev/null >{TABLE_SETTING}; {holding}"
        self.holder = subprocess.Popen(["unshare", "--net", "sh", "-c", holding])
        eventually(lambda: Path(f"/proc/{self.holder.pid}/comm").read_text() == "sleep\n", pause=0.01)
        self.enter = ["nsenter", "--target", str(self.holder.pid), "--net", "--mount", "--uts", "--"]
        self.sh("ip link set lo up")

    def sh(self, script):
        env = os.environ | {"PATH": os.environ["PATH"] + ":/usr/sbin:/sbin"}
        return subprocess.run(
            [*self.enter, "sh", "-ec", script], check=True, env=env, stdout=subprocess.PIPE
        ).stdout.decode()

    @contextlib.contextmanager
    def entered(self):
        """Moves this thread, and those that it starts, onto this network."""
        with open("/proc/thread-self/ns/net") as before, open(f"/proc/{self.holder.pid}/ns/net") as inside:
            assert LIBC.setns(inside.fileno(), CLONE_NEWNET) == 0
            try:
                yield self
            finally:
                assert LIBC.setns(before.fileno(), CLONE_NEWNET) == 0

    def pids(self):
        ours, found = os.readlink(f"/proc/{self.holder.pid}/ns/net"), {}
        for pid in filter(str.isdigit, os.listdir("/proc")):  # Tests poll this, and a glob costs several times more.
            with contextlib.suppress(OSError):
                if os.readlink(f"/proc/{pid}/ns/net") == ours and is_alive(pid):
                    found[int(pid)] = Path(f"/proc/{pid}/cmdline").read_bytes().decode().replace("\0", " ")
        return found

    def kill(self, pids):
        for pid in pids:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def close(self):
        self.kill(self.pids())
        self.holder.wait()


class LabHost(Namespace):
    def __init__(self, lab, number, simulated):
        super().__init__()
        self.address, self.port = f"192.0.2.{number}", f"port{number}"
        self.files = PracticeHost(self.address, lab.folder / f"host{number}", pace=0.1).create()
        self.home = self.files.home
        lab.sh(
            f"ip link add port{number} type veth peer name bond0 netns {self.holder.pid}\n"
            f"ip link set port{number} master fabric up"
        )
        self.key = lab.make_key(f"host{number}_key")
        real = ("PDWIZARD_SIM_ADDRESS", *["PDWIZARD_SYSROOT"] * (not simulated))
        env = {name: value for name, value in self.files.env.items() if name not in real}
        self.config = lab.folder / f"sshd{number}.conf"
        self.config.write_text(
            f"Port {PORT}\nHostKey {self.key}\nAuthorizedKeysFile {lab.key}.pub\n"
            "PidFile none\nUsePAM no\nStrictModes no\n"
            f"SetEnv {' '.join(f'{name}={value}' for name, value in env.items())}\n"
        )
        # The run folders are on a file system that only this host sees.
        self.sh(
            f"ip addr add {self.address}/24 dev bond0; ip link set bond0 up\n"
            # This namespace's own /sys, with the cgroups that a container runtime needs.
            f"mkdir {self.home}/cg; mount --rbind /sys/fs/cgroup {self.home}/cg; mount -t sysfs none /sys\n"
            f"mount --move {self.home}/cg /sys/fs/cgroup\n"
            f"echo host{number} >/proc/sys/kernel/hostname\n"
            f"mkdir -p /run/sshd {self.home}/.local; mount -t tmpfs none {self.home}/.local"
        )
        self.boot()

    def boot(self):
        self.start_sshd()

    def start_sshd(self, *before, options=()):
        sshd = [need("sshd"), "-D", *options, "-f", self.config, "-E", f"{self.config}.log"]
        if IS_THRIFTY:
            sshd += ["-o", QUICK_KEY_EXCHANGE]
        self.sshd = subprocess.Popen([*self.enter, *before, *sshd])
        listening = f":{PORT:04X} 00000000:0000 0A"  # A connection from before a reboot may still have the port.
        eventually(lambda: listening in Path(f"/proc/{self.holder.pid}/net/tcp").read_text())

    def seen(self, path):
        """One of its files, from outside."""
        return Path(f"/proc/{self.holder.pid}/root{path}")

    def servers(self):
        """Every process on the host but the lab's own."""
        return {pid: line for pid, line in self.pids().items() if pid != self.holder.pid and "sshd" not in line}

    def left(self):
        return left_of(self.servers)

    def close(self):
        super().close()
        self.sshd.wait()


class Lab(Namespace):
    HOST = LabHost

    def __init__(self, folder, count, simulated=True):
        if os.geteuid():
            skip("needs root, to make network namespaces for openssh-server")
        for program in ("sshd", "ssh", "ip"):
            need(program)
        super().__init__()
        self.folder, self.key = folder, None
        self.key = self.make_key("operator_key")
        self.sh("ip link add fabric type bridge; ip addr add 192.0.2.254/24 dev fabric; ip link set fabric up")
        self.hosts = [self.HOST(self, number + 1, simulated) for number in range(count)]
        self.known_hosts = folder / "known_hosts"
        self.known_hosts.write_text("".join(self.known_line(host) for host in self.hosts))
        self.ssh_config = self.config_with()

    def make_key(self, name):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", self.folder / name], check=True)
        return self.folder / name

    def known_line(self, host, key=None):
        return f"[{host.address}]:{PORT} {Path(f'{key or host.key}.pub').read_text()}"

    def config_with(self, first="", path=None):
        path = path or self.folder / "ssh_config"
        path.write_text(
            f"{first}\nHost *\n  Port {PORT}\n  IdentityFile {self.key}\n  IdentitiesOnly yes\n"
            f"  UserKnownHostsFile {self.known_hosts}\n  BatchMode yes\n"
        )
        return path

    def equip_as_mtt(self, real_router=True):
        """Simulated cards and workers, and the real sglang-router from the test environment."""
        for host in self.hosts:
            host.files.add_simulated("sglang")
            host.files.add_package("transformers", "4.57.1")
            equipment.as_mtt(host.files)
            host.files.add_rdma(f"mlx5_{host.address[-1]}")
            host.files.add_model("model")
            if real_router:
                host.files.write(host.files.site_packages / "router.pth", _router_path())
            else:
                host.files.add_simulated("sglang-router")

    @contextlib.contextmanager
    def cut(self, host, silently=True):
        """Its packets vanish both ways, with no reset; or else the operator's side knows that there is no route."""
        mac = host.sh("cat /sys/class/net/bond0/address").strip()
        self.sh(f"ip neigh replace {host.address} lladdr {mac} dev fabric; ip link set {host.port} down")
        self.sh(f"ip route add unreachable {host.address}" * (not silently))
        try:
            yield
        finally:
            self.sh(f"ip route flush {host.address}; ip link set {host.port} up")
            host.sh("ip neigh flush all")

    def site(self, count, model="~/model"):
        addresses = ",".join(host.address for host in self.hosts[:count])
        return "--hosts", addresses, "--ssh-config", self.ssh_config, "--model-path", model

    def spawn(self, *words, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([*self.enter, *map(str, words)], **pipes | options)

    def run(self, *words, timeout=120, **options):
        with self.spawn(*words, **options) as process:
            try:
                out, err = process.communicate(timeout=timeout)
            finally:
                process.kill()
        return Ran(process.returncode, out, err)

    def pdwizard(self, *words, timeout=120, **options):
        """With options, such as `env`, it starts from nothing. So must a test of what is settled on import."""
        if options:
            return self.run(*COMMAND, *words, timeout=timeout, **options)
        return Ran(*forks.run(self.holder.pid, words, timeout))

    def servers(self):
        return {pid: line for host in self.hosts for pid, line in host.servers().items()}

    def left(self):
        return left_of(self.servers)

    def beside(self, pids):
        """What runs outside these servers' sessions. Inside them, the processes that write the logs come and go."""
        sessions = {os.getsid(pid) for pid in pids}
        return {pid: line for pid, line in self.servers().items() if _session(pid) not in {*sessions, None}}

    def end_servers(self):
        """One may start another before it is killed, and holds its port until it has ended."""

        def are_gone():
            found = self.servers()
            self.kill(found)
            return not found

        eventually(are_gone, pause=0.01)

    def close(self):
        for host in self.hosts:
            host.close()
        super().close()
