"""Where and how to connect, as the operator's own `ssh` would."""

import functools
import getpass
import os
import re
import shutil
import subprocess
import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from pdwizard.base.deployment import Host, bracketed
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.transport.patience import Limits

_DEFAULT_KEYS = ["~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa"]
_SWITCHES = {
    "publickey": "pubkeyauthentication",
    "keyboard-interactive": "kbdinteractiveauthentication",
    "password": "passwordauthentication",
}
_HOP = re.compile(r"(?:ssh://)?(?:(?P<user>.+)@)?(?:\[(?P<ipv6>.+)\]|(?P<name>[^:/]+))(?::(?P<port>\d+))?/?")
_MOST_HOPS = 8
_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_hops_lock = threading.RLock()
_Options = dict[str, list[str]]


@dataclass(frozen=True)
class Target:
    label: str
    hostname: str
    port: int
    user: str
    key_files: tuple[str, ...]
    use_agent_keys: bool
    known_hosts: tuple[str, ...]
    known_as: str
    accept_new: bool
    proxy: "tuple[str, ...] | Target | None"
    """A ProxyCommand's words, or the last jump host."""
    certificate_files: tuple[str, ...] = ()
    agent: str = "$SSH_AUTH_SOCK"
    methods: tuple[str, ...] = tuple(_SWITCHES)
    batch: bool = False
    config_accepts_new: bool = False
    limits: Limits = field(default_factory=Limits)

    @property
    def jump(self) -> "Target | None":
        if not isinstance(self.proxy, Target):
            return None
        jump = self.proxy
        # --accept-new-host-keys covers the whole way; one host's StrictHostKeyChecking does not.
        if self.accept_new and not self.config_accepts_new:
            jump = replace(jump, accept_new=True, config_accepts_new=False)
        # As for ssh, a host's ConnectTimeout covers the way to it.
        if jump.limits.connect_timeout is None:
            jump = replace(jump, limits=self.limits)
        return jump


def resolve(host: Host, port: int | None, config: str | None) -> Target:
    """Reads configuration only; it contacts no host."""
    if config and not os.path.exists(config):
        raise InputError(
            _("there is no such file"), where=config, fix=_("Give --ssh-config the path of an SSH config.")
        )
    return _target(host.label, host.name, host.user, host.port or port, config or _own_config())


def resolve_all(hosts: Sequence[Host], port: int | None, config: str | None) -> list[Target]:
    """Side by side, and in the order given."""
    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(lambda host: resolve(host, port, config), hosts))


def _target(
    label: str, name: str, user: str | None, port: int | None, config: str | None, via: str = "", depth: int = 0
) -> Target:
    options = _options(name, user, port, config, _version(config))

    def one(option: str, default: str = "") -> str:
        return value if (value := options.get(option, [default])[0]) != "none" else default

    hostname, login = one("hostname", name), user or one("user") or getpass.getuser()
    port = port or int(one("port", "22"))
    for word in (name, hostname, login):  # They fill a ProxyCommand, and HostName goes on to Ansible and the engines.
        if word.startswith("-"):
            message = _("{value!r} would be read as an option of ssh").format(value=word)
            raise InputError(message, where=label, fix=_("Correct HostName, User or ProxyJump in the SSH config file."))

    def filled(text: str) -> str:
        tokens = {"%h": hostname, "%p": str(port), "%r": login, "%n": name, "%d": os.path.expanduser("~"), "%%": "%"}
        return os.path.expanduser(re.sub("%.", lambda token: tokens.get(token[0], token[0]), text))

    proxy: tuple[str, ...] | Target | None = None
    if jumps := via or filled(one("proxyjump")):
        proxy = _jump(label, jumps, config, depth + 1)
    elif command := one("proxycommand"):
        proxy = ("sh", "-c", "exec " + filled(command).removeprefix("exec "))
    files = one("userknownhostsfile", "~/.ssh/known_hosts").split() + one("globalknownhostsfile").split()
    accept_new = one("stricthostkeychecking") in ("false", "no", "off", "accept-new")
    batch, agent = one("batchmode") == "yes", options.get("identityagent", ["SSH_AUTH_SOCK"])[0]
    return Target(
        label=label,
        hostname=hostname,
        port=port,
        user=login,
        key_files=tuple(map(filled, options.get("identityfile", _DEFAULT_KEYS))),
        use_agent_keys=one("identitiesonly") != "yes",
        known_hosts=tuple(map(filled, files)),
        known_as=one("hostkeyalias") or (hostname if port == 22 else f"[{hostname}]:{port}"),
        accept_new=accept_new,
        proxy=proxy,
        certificate_files=tuple(map(filled, options.get("certificatefile", []))),
        agent={"none": "", "SSH_AUTH_SOCK": "$SSH_AUTH_SOCK"}.get(agent, filled(agent)),
        methods=tuple(
            method
            for method in one("preferredauthentications", ",".join(_SWITCHES)).split(",")
            if method in _SWITCHES and one(_SWITCHES[method]) not in ("no", "false")
            if method == "publickey" or not batch
        ),
        batch=batch,
        config_accepts_new=accept_new,
        limits=Limits(_seconds(one("connecttimeout"))),
    )


def _seconds(duration: str) -> int | None:
    """`ssh -G` gives a number; paramiko gives what the file says, such as 1m30s."""
    parts = re.findall(r"(\d+)([smhdw]?)", duration.lower())
    return sum(int(count) * _UNITS[unit] for count, unit in parts) or None


def _jump(label: str, jumps: str, config: str | None, depth: int) -> Target:
    before, _comma, last = jumps.rpartition(",")
    if depth > _MOST_HOPS or not (hop := _HOP.fullmatch(last)):
        message = _("ProxyJump {jumps} is malformed, or leads in a circle").format(jumps=jumps)
        raise InputError(message, where=label, fix=_("Correct the SSH config file."))
    name, port = hop["ipv6"] or hop["name"], int(hop["port"]) if hop["port"] else None
    shown = f"{bracketed(name)}:{port}" if port else name
    with _hops_lock:  # Many hosts name the same one: the first asks, and the rest find it in the cache.
        return _target(shown, name, hop["user"], port, config, before, depth)


def _own_config() -> str | None:
    # OpenSSH finds its folder through the passwd file; a different $HOME should still count.
    path = os.path.expanduser("~/.ssh/config")
    return path if os.path.exists(path) and path != os.path.expanduser(f"~{getpass.getuser()}/.ssh/config") else None


def _version(config: str | None) -> object:
    own = os.path.expanduser("~/.ssh/config")
    return own, version_of(config or own)


def version_of(file: str) -> tuple[int, ...] | None:
    """Differs whenever the file has changed; None if it is not there."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


@functools.lru_cache(maxsize=4096)
def _options(name: str, user: str | None, port: int | None, config: str | None, _version: object) -> _Options:
    return _ask_openssh(name, user, port, config) if shutil.which("ssh") else _ask_paramiko(name, config)


def _ask_openssh(host: str, user: str | None, port: int | None, config: str | None) -> _Options:
    command = ["ssh", "-G"]
    for option, value in (("-F", config), ("-p", port), ("-l", user)):
        command += [option, str(value)] if value else []
    done = subprocess.run([*command, "--", host], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        message = _("ssh refuses its configuration: {reason}").format(
            reason=done.stderr.decode(errors="replace").strip()
        )
        raise InputError(message, where=host, fix=_("Correct the SSH config file."))
    options = defaultdict(list)
    passwd_home = os.path.expanduser(f"~{getpass.getuser()}/.ssh/")
    for line in os.fsdecode(done.stdout).splitlines():
        name, _space, text = line.partition(" ")
        options[name].append(text.replace(passwd_home, "~/.ssh/") if name == "userknownhostsfile" else text)
    return dict(options)


def _ask_paramiko(host: str, config: str | None) -> _Options:
    import paramiko  # Not above: it is slow to import, and a plan has no other use for it.

    path = config or os.path.expanduser("~/.ssh/config")
    try:
        found = paramiko.SSHConfig.from_path(path).lookup(host) if os.path.exists(path) else {}
    except (OSError, ValueError, paramiko.SSHException) as error:
        raise InputError(str(error), where=path, fix=_("Correct the SSH config file.")) from None
    return {name: value if isinstance(value, list) else [value or "none"] for name, value in found.items()}
