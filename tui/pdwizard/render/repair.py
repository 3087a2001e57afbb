"""The commands that mend a host's packages, and those that undo them."""

import shlex
from collections.abc import Mapping

from pdwizard.base.facts import Python
from pdwizard.base.findings import Remedy
from pdwizard.base.plan import Process
from pdwizard.base.settings import Word
from pdwizard.render.process import environment
from pdwizard.render.quoting import call

WHEELS = "~/.cache/pdwizard/wheels"


def _pip(process: Process, *words: str | Word) -> str:
    return call(process.python, "-m", "pip", *words)


def fetch_command(process: Process, remedy: Remedy) -> str:
    """Comes first: with no index in reach it fails before anything has been removed."""
    wheels, alone = Word.path(WHEELS), ["--no-deps"] * remedy.alone
    return _pip(process, "download", *alone, "--retries", "1", "--find-links", wheels, "--dest", wheels, remedy.install)


def change_commands(process: Process, remedy: Remedy) -> list[str]:
    how = ["--force-reinstall", "--no-deps"] * remedy.alone
    install = _pip(process, "install", *how, "--no-index", "--find-links", Word.path(WHEELS), remedy.install)
    return [*([_pip(process, "uninstall", "-y", *remedy.remove)] if remedy.remove else []), install]


def undo_commands(process: Process, before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    added = sorted(after.keys() - before.keys())
    changed = [f"{name}=={version}" for name, version in sorted(before.items()) if after.get(name) != version]
    commands = [_pip(process, "uninstall", "-y", *added)] if added else []
    return commands + ([_pip(process, "install", "--no-deps", *changed)] if changed else [])


def download_elsewhere(python: Python, remedy: Remedy) -> str:
    """For a machine that has a network, whatever its own Python and processor."""
    platforms = [
        word
        for tag in ("manylinux2014", "manylinux_2_27", "manylinux_2_28")
        for word in ("--platform", f"{tag}_{python.machine}")
    ]
    version = ".".join(python.version.split(".")[:2])
    words = ["pip", "download", *["--no-deps"] * remedy.alone, "--only-binary=:all:", "--python-version", version]
    return shlex.join([*words, *platforms, remedy.install])


def in_environment(process: Process, commands: list[str]) -> str:
    """With the launch's interpreter, but with the host's own proxy settings, which pip may need."""
    return "\n".join(
        ["missing() { :; }", "cd / || exit", environment(process, variables=False), " &&\n".join(commands)]
    )
