"""`docker`, as real podman behind a front that takes only what this machine's version of Docker takes."""

import os
import sys
import time

import driver
from driver import MACHINE

PODMAN = ["/opt/twin/usr/bin/podman", "--storage-driver=vfs"]
SWITCHES = {"all", "detach", "digests", "disable-content-trust", "force", "init", "interactive", "latest"}
SWITCHES |= {"no-healthcheck", "no-trunc", "oom-kill-disable", "privileged", "publish-all", "quiet", "read-only"}
SWITCHES |= {"rm", "sig-proxy", "size", "tty", "volumes"}
SHORT = {"a": "all", "d": "detach", "e": "env", "i": "interactive", "l": "label", "q": "quiet", "t": "tty"}
SHORT |= {"p": "publish", "u": "user", "v": "volume", "w": "workdir"}
SHORT_FOR = {"rm": {"f": "force", "v": "volumes"}, "ps": {"f": "filter"}, "images": {"f": "filter"}}
SHORT_FOR |= {"stop": {"t": "time"}}


def refuse(message):
    print(message, file=sys.stderr)
    sys.exit(125)


def known_options(command):
    known = []
    for version, commands in MACHINE["docker_options"].items():
        known += commands.get(command, [])
        if version == MACHINE["docker"]:
            break
    return known


def parse(command, words):
    """The options as (name, value), and the other words. `run` and `exec` take none after their first argument."""
    known, short = known_options(command), {"f": "format"} | SHORT | SHORT_FOR.get(command, {})
    options, arguments = [], []
    while words:
        word = words.pop(0)
        if word == "--":
            break
        if not word.startswith("-"):
            arguments.append(word)
            if command in ("run", "exec"):
                break
            continue
        spelling, equals, value = word.partition("=")
        names = [spelling[2:]] if word.startswith("--") else [short.get(letter, letter) for letter in spelling[1:]]
        for name in names:
            if name not in known:
                refuse(f"unknown flag: --{name}\nSee 'docker {command} --help'.")
            if not equals:
                value = "true" if name in SWITCHES else words.pop(0)
            options.append((name, value))
    return options, arguments + words


def values(options, wanted):
    return [value for name, value in options if name == wanted]


def as_docker_runs(options):
    """Where the two differ, podman is told to do what Docker does."""
    for volume in values(options, "volume"):
        source = volume.partition(":")[0]
        if source.startswith("/") and not os.path.exists(source):
            os.makedirs(source)
    for runtime in values(options, "runtime"):
        if runtime not in runtimes():
            refuse(f"docker: Error response from daemon: Unknown runtime specified {runtime}.")
    dropped = {"runtime", "pull"}
    if "host" in values(options, "ipc"):
        dropped.add("shm-size")
    kept = [(name, value) for name, value in options if name not in dropped]
    if MACHINE.get("runtime") == "mthreads":
        return [*kept, ("pull", "never"), *toolkit_options(options)]
    return [*kept, ("pull", "never"), *claim_options(options)]


def runtimes():
    return {name: {"path": name} for name in ("runc", MACHINE.get("runtime")) if name}


def toolkit_options(options):
    """Moore Threads' container toolkit, which is the default runtime."""
    variables = dict(value.partition("=")[::2] for value in values(options, "env"))
    named = variables.get("MTHREADS_VISIBLE_DEVICES")
    if not named:
        return []
    cards = driver.cards() if named == "all" else named.split(",")
    devices = [("device", f"{MACHINE['card_node']}{card}") for card in cards]
    return [*devices, ("volume", "/usr/bin/mthreads-gmi:/usr/bin/mthreads-gmi:ro")]


def claim_options(options):
    """Tells the simulated Ascend driver which cards this container holds, for as long as it runs."""
    if "true" in values(options, "privileged"):
        return []
    nodes = [device.partition(":")[0].removeprefix(MACHINE["card_node"]) for device in values(options, "device")]
    name = str(time.time_ns())
    os.makedirs(driver.CLAIMS, exist_ok=True)
    with open(f"{driver.CLAIMS}/{name}.cards", "w") as file:
        print(*filter(str.isdecimal, nodes), file=file)
    return [("env", f"TWIN_CLAIM={name}"), ("pidfile", f"{driver.CLAIMS}/{name}.pid")]


def main():
    words = sys.argv[1:]
    group = [words.pop(0)] if words[0] in ("container", "image") else []
    command = words.pop(0)
    if not known_options(command):
        os.execv(PODMAN[0], [*PODMAN, *group, command, *words])
    options, arguments = parse(command, words)
    if command == "version":
        print(MACHINE["docker"] if options else f"Client:\n Version: {MACHINE['docker']}")
        return
    if command == "info" and values(options, "format") == ["{{json .Runtimes}}"]:
        import json  # Not above: every other command would pay for it.

        print(json.dumps(runtimes()))
        return
    if command == "run":
        options = as_docker_runs(options)
    if command == "rm" and values(options, "force"):
        options.append(("time", "0"))
    os.execv(PODMAN[0], [*PODMAN, *group, command, *(f"--{name}={value}" for name, value in options), *arguments])


main()
