"""A shell that notes the servers that a script starts, through wrappers, other scripts, ssh and containers."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from getopt import GetoptError, getopt

from pdwizard.base.i18n import _
from pdwizard.engines.commands import ServerCommand
from pdwizard.importing import docker, programs
from pdwizard.importing.bash.shell import Shell
from pdwizard.importing.bash.statements import Leave
from pdwizard.importing.bash.trace import HOLE, Hole, Place, Status
from pdwizard.importing.docker import Container

_SHELLS = ("bash", "sh", "zsh", "dash")
_DP_LAUNCHER, _DP_TEMPLATE = "launch_online_dp.py", "./run_dp_template.sh"
RDMA_HELPER, RDMA_VARIABLE = "resolve_sglang_pd_ib_devices.sh", "SGLANG_DISAGGREGATION_IB_DEVICES"
# What one script hands to another for that script's own use. No engine reads these.
_SCRIPTS_OWN = re.compile(r"(PREFILL|DECODER?|ROUTER|BOOTSTRAP)_PORT|\w+_(VENV|PYTHON)|MODEL_PATH")


@dataclass(frozen=True)
class FoundServer:
    started: ServerCommand
    env: dict[str, str | None]
    sourced: tuple[str, ...]
    folder: str
    host: str
    """As ssh was given it, or the address that the script was read for. Empty: wherever the script is run."""
    container: Container | None
    entry: str = field(compare=False)
    place: Place = field(compare=False)
    lines: dict[str, Place] = field(compare=False)
    """Where each variable was exported."""
    key_file: str = ""


@dataclass
class Effects:
    launches: list[FoundServer] = field(default_factory=list)
    tuning: dict[str, str] = field(default_factory=dict)
    unnamed: list[Hole] = field(default_factory=list)
    """Unknown programs that are given a server's flags."""
    containers: dict[str | None, Container] = field(default_factory=dict)


class Reader(Shell):
    effects: Effects
    entry = host = ""
    container: Container | None = None
    wrapper: tuple[str, ...] = ()
    handed: frozenset[tuple[str, Place]] = frozenset()
    """The variables written before the name of a script, as in `ROUTER_PORT=80 bash router.sh`."""

    def call(self, words: list[str]) -> Status:
        if words == ["pd_find_preloads"]:  # In our own exports. The imported launch will look on its host again.
            return 0
        return super().call(words)

    def external(self, words: list[str]) -> Status:
        if started := programs.started(words, self.wrapper):
            return self._launch(started)
        name = posixpath.basename(words[0])
        if wrapped := programs.unwrapped(words):
            return self._wrapped(*wrapped)
        readers: dict[str, Callable[[list[str]], Status | None]] = {
            **dict.fromkeys(_SHELLS, self._bash),
            **dict.fromkeys(("docker", "podman"), self._docker),
            **dict.fromkeys(("sysctl", "tee", "tune"), self._tuning),
            **dict.fromkeys(("tmux", "screen"), self._terminal),
            "ssh": self._ssh,
            "sshpass": lambda words: self.call(words[words.index("ssh") :]),
            "conda": self._conda,
        }
        reader = self._python if programs.is_python(name) else readers.get(name)
        try:
            status = reader(words) if reader else self._bash(["bash", *words]) if "/" in words[0] else None
        except (ValueError, LookupError, GetoptError):
            status = None
        if status is not None:
            return status
        if HOLE.search(words[0]) and (words[1:2] == ["serve"] or {"--model", "--model-path", "--port"} & {*words}):
            self.effects.unnamed += self.trace.unknowns.within(words[0])[:1] * bool(HOLE.search(name))
        elif programs.hides_server(words):
            text = _("`{program}` starts a server in a way that pdwizard cannot follow: import the command inside it")
            self.note("warning", text.format(program=name))
        elif [name, *words[1:2]] == ["ray", "start"]:
            self.note(
                "warning", _("pdwizard does not start Ray: run `{command}` yourself").format(command=self.command)
            )
        return super().external(words)

    def _launch(self, started: ServerCommand) -> Status:
        env: dict[str, str | None] = {**dict.fromkeys(sorted(self.removed)), **self.environment}
        if dropped := sorted(name for name, place in self.handed if name in env and self.exported.get(name) == place):
            self.note("left out", _("{names}: only the scripts read these").format(names=", ".join(dropped)))
            env = {name: value for name, value in env.items() if name not in dropped}
        where = self.get("PWD"), self.host, self.container, self.entry, self.place
        self.effects.launches.append(
            FoundServer(started, env, self.sourced, *where, dict(self.exported), self.get("key_file"))
        )
        self.trace.guesses += 1
        self.trace.starts += 1
        self.trace.unknowns.spend(self.place, 100)
        return 0

    def _wrapped(self, name: str, own: list[str], inner: list[str]) -> Status:
        if not inner:
            return 0
        child = self.fork() if name not in ("command", "builtin", "time") else self
        child.functions = self.functions if child is self else {}
        if name in programs.KEPT:
            child.wrapper = (*self.wrapper, *own)
        elif name in ("sudo", "timeout") and programs.started(inner, ()):
            self.note("warning", _("the server is started without `{wrapper}`").format(wrapper=name))
        for before, word in zip(own, own[1:] if name in ("env", "sudo") else (), strict=False):
            if (name, before) == ("env", "-u"):
                child.unset(word)
            elif re.match(r"(?a)[A-Za-z_]\w*=", word):
                child.export(*word.split("=", 1))
        skips_function = name in ("command", "builtin") and inner[0] in self.functions
        status = self.external(inner) if skips_function else child.call(inner)
        if name == "exec":
            raise Leave("exit", status)
        return status

    def export(self, name: str, value: str) -> None:
        self.put(name, value)
        self.exported[name] = self.place

    def _bash(self, words: list[str]) -> Status | None:
        at = 1
        while at < len(words) and words[at].startswith("-"):
            at += 1 + words[at].endswith("o")
        letters, rest = "".join(word for word in words[1:at] if re.match(r"-\w", word)), words[at:]
        if "c" in letters:
            child = self.fresh(rest[2:])
            return child.to_end(lambda: child.evaluate(rest[0]))
        if "s" in letters or not rest:
            script, child = self.stdin[0], self.fresh(rest)
            child.stdin = [""]
            return (
                None
                if script is None or HOLE.fullmatch(script.strip())
                else child.to_end(lambda: child.evaluate(script))
            )
        if not (found := self.find(rest[0])) or re.match(r"#!.*python", found[1]):
            if rest[0].endswith(".sh"):
                self.note("warning", _("{file} was not given, so what it starts is missing").format(file=rest[0]))
            return None
        child = self.fresh(rest[1:])
        child.name = rest[0]
        own = {name for name in self._saved or () if _SCRIPTS_OWN.fullmatch(name) and name in self.exported}
        child.handed = self.handed | {(name, self.exported[name]) for name in own}
        return child.to_end(lambda: child.include(rest[0], found, []))

    def _ssh(self, words: list[str]) -> Status | None:
        letters = "46AaCfGgKkMNnqsTtVvXxYyB:b:c:D:E:e:F:I:i:J:L:l:m:O:o:p:Q:R:S:W:w:"
        options, (host, *rest) = getopt(words[1:], letters)
        later, command = getopt(rest, letters)
        named = dict(options + later)
        for option in named.keys() & {"-J", "-i", "-F"}:
            self.note("assumed", _("ssh's {option} is not kept: put it in your SSH config").format(option=option))
        child = self.fresh([], inherits=False)
        child.address, child.container = host.rpartition("@")[2], None
        child.host = f"{named['-l']}@{child.address}" if "-l" in named else host
        child.host += f":{named['-p']}" if "-p" in named else ""
        child.values["PWD"] = child.values["HOME"]
        count = len(self.effects.launches)
        status = child.to_end(lambda: child.evaluate(" ".join(command) or "bash"))
        return status if len(self.effects.launches) > count else None

    def _docker(self, words: list[str]) -> Status | None:
        runtime, verb, *rest = [word for at, word in enumerate(words) if (at, word) != (1, "container")]
        if verb not in ("run", "create", "exec"):
            return None
        given, command = docker.read(posixpath.basename(runtime), verb, rest)
        container = self.effects.containers.get(given.name, given) if verb == "exec" else given
        self.effects.containers[container.name] = container
        is_interactive = ("interactive", None) in given.options and ("detach", None) not in given.options
        # On a page, the commands after `docker run -it IMAGE bash` are typed inside it.
        enters = (
            is_interactive
            and self.stdin[0] is None
            and [posixpath.basename(w) for w in command] in ([], ["bash"], ["sh"])
        )
        outside, child = self.environment, self.fresh([], inherits=False)
        child.container = container
        child.values["PWD"] = {"0": [IN_IMAGE, *container.values("workdir"), *given.values("workdir")][-1]}
        for file in (*container.values("env-file"), *given.values("env-file")):
            if not (found := self.find(file)):
                self.note("warning", _("{file} was not given, so what it sets is missing").format(file=file))
            for name, value in re.findall(r"(?am)^\s*([A-Za-z_]\w*)=(.*)", found[1] if found else ""):
                child.export(name, value)
        for name, equals, value in (text.partition("=") for text in (*container.values("env"), *given.values("env"))):
            child.export(name, value if equals else outside.get(name) or self.missing(name))
        if enters:
            self.note("assumed", _("the commands after this line run inside its container"))
            self.container, self.exported, self.removed, self.sourced = container, child.exported, set(), ()
            self.values |= child.values
            return 0
        if command and command[0].startswith("-"):
            text = _("the entry point of {image} is not known: name the server with --entrypoint, or after the image")
            self.note("warning", text.format(image=container.image))
            return None
        count = len(self.effects.launches)
        status = child.to_end(lambda: child.call(command)) if command else 0
        return status if len(self.effects.launches) > count or verb != "exec" else None

    def _terminal(self, words: list[str]) -> Status | None:
        """tmux and screen, which are given a command as their last words."""
        if words[0].endswith("screen"):
            inner = getopt(words[1:], "dmLS:")[1]
        elif words[1] in ("new", "new-session", "new-window", "send-keys", "send"):
            inner = [word for word in getopt(words[2:], "ds:n:t:c:")[1] if word not in ("C-m", "Enter")]
        else:
            return None
        child = self.fresh([])
        return child.to_end(lambda: child.call(inner) if inner[1:] else child.evaluate(inner[0]))

    def _tuning(self, words: list[str]) -> Status | None:
        if words[0] == "tune":  # As our own exports write it.
            changes = {words[1]: words[2]}
        elif words[0].endswith("tee"):
            changes = {
                path: (self.stdin[0] or "").strip() for path in words[1:] if path.startswith(("/sys/", "/proc/sys/"))
            }
            if not changes:
                self.out.append(self.stdin[0] or "")
                return 0
        else:
            pairs = (word.split("=", 1) for word in words[1:] if "=" in word)
            changes = {"/proc/sys/" + name.strip().replace(".", "/"): value.strip() for name, value in pairs}
        if not changes or HOLE.search(str.join("", [*changes, *changes.values()])):
            return None
        self.effects.tuning |= changes
        return 0

    def _conda(self, words: list[str]) -> Status | None:
        if words[1] == "activate":
            self.note(
                "warning",
                _("`{command}` is not kept: name that environment's Python with --python").format(command=self.command),
            )
        return None

    def _python(self, words: list[str]) -> Status | None:
        """vllm-ascend's launcher for external data parallelism runs its template once for each local rank."""
        if posixpath.basename(words[1]) != _DP_LAUNCHER:
            return None
        names = ("dp-size", "tp-size", "dp-size-local", "dp-rank-start", "dp-address", "dp-rpc-port", "vllm-start-port")
        given = {name[2:]: value for name, value in getopt(words[2:], "", [f"{name}=" for name in names])[0]}
        size, tp, start = int(given["dp-size"]), int(given.get("tp-size", 1)), int(given.get("dp-rank-start", 0))
        local = int(given.get("dp-size-local", -1))
        for rank in range(min(size if local == -1 else local, 64)):
            cards = ",".join(map(str, range(rank * tp, (rank + 1) * tp)[:64]))
            port, meeting = int(given.get("vllm-start-port", 9000)) + rank, given.get("dp-rpc-port", 12345)
            arguments = (cards, port, size, start + rank, given["dp-address"], meeting, tp)
            if self._bash(["bash", _DP_TEMPLATE, *map(str, arguments)]) is None:
                return None
        return 0


IN_IMAGE = "/\udc11"
"""The folder that an image starts in."""
