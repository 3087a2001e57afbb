"""`make offline`: packs pdwizard, every wheel that it needs and an installer, for hosts with no network.

uv chooses the versions, because pip would judge environment markers by this machine and not by the target.
"""

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
GLIBCS = ["2.17", "2.28", "2.31", "2.34"]
"""Those of CentOS 7; Kylin V10 and openEuler 20.03; Ubuntu 20.04; openEuler 22.03."""


@dataclass(frozen=True)
class Target:
    arch: str
    glibc: str
    pythons: list[str]

    @property
    def platforms(self) -> list[str]:
        """Newest first. pip does not work the older ones out from a `manylinux_2_N`."""
        minors = range(int(self.glibc.removeprefix("2.")), 4, -1)
        return [f"manylinux{tag}_{self.arch}" for tag in (*(f"_2_{minor}" for minor in minors), "2014")]


def run(*words: str | Path, fix: str, given: str = "") -> str:
    ran = subprocess.run([sys.executable, "-m", *words], input=given, stdout=subprocess.PIPE, text=True)
    if ran.returncode:
        sys.exit(f"Error: {words[0]} failed, as it says above.\nFix: {fix}")
    return ran.stdout


def share_index() -> None:
    """uv does not read pip's settings, which is where a site names its mirror."""
    settings = run("pip", "config", "list", fix="Mend pip's settings.")
    for section in (":env:", "download", "global"):
        if found := re.search(rf"(?m)^{section}\.index-url='(.+)'$", settings):
            os.environ.setdefault("UV_DEFAULT_INDEX", found[1])


def gather(folder: Path, target: Target) -> str:
    """Fills `wheels/` and `pins/`, and returns pdwizard's version."""
    wheels, reach = folder / "wheels", "Check that pip can reach its package index."
    run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", wheels, ROOT, fix=reach)
    (ours,) = wheels.iterdir()
    version = ours.name.split("-")[1]
    (folder / "pins").mkdir()
    for python in target.pythons:
        print(f"Python {python} on {target.arch}, glibc {target.glibc} or later", file=sys.stderr)
        fix = f"{reach} If a package has no wheel, leave {python} out of PYTHONS, or raise GLIBC."
        both = ["--quiet", "--only-binary=:all:", f"--python-version={python}"]
        resolve = ["compile", "-", "--no-header", "--no-annotate", "--no-emit-package=pdwizard", *both]
        resolve += [f"--python={sys.executable}", f"--python-platform={target.arch}-manylinux_2_{target.glibc[2:]}"]
        # With pip, which a host may lack, and Ansible, which could not be added later without a network.
        pins = run("uv", "pip", *resolve, given=f"pdwizard[ansible] @ {ours.as_uri()}\npip", fix=fix)
        platforms = [f"--platform={platform}" for platform in target.platforms]
        run("pip", "download", "--no-deps", *both, *platforms, "--dest", wheels, *pins.split(), fix=fix)
        (folder / f"pins/{python}.txt").write_text(f"{pins}pdwizard=={version}\n")
    return version


def checksum(path: Path, folder: Path) -> str:
    """A line for `sha256sum -c`, run in this folder."""
    return f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(folder)}\n"


def pack(folder: Path, target: Target, version: str, output: Path) -> Path:
    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        entry.mode = 0o755 if entry.isdir() or entry.name.endswith(".sh") else 0o644
        return entry

    shutil.copy(Path(__file__).with_name("install.sh"), folder)
    (folder / "target").write_text(f"{target.arch} {target.glibc} {' '.join(target.pythons)}\n")
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    (folder / "SHA256SUMS").write_text("".join(checksum(path, folder) for path in files))
    output.mkdir(parents=True, exist_ok=True)
    name = f"pdwizard-{version}-{target.arch}"
    with tarfile.open(path := output / f"{name}.tar.gz", "w:gz", compresslevel=1) as archive:  # Wheels are zipped.
        archive.add(folder, name, filter=anonymous)
    path.with_name(f"{path.name}.sha256").write_text(checksum(path, output))
    return path


def read_target(words: list[str]) -> Target:
    """The options are named for the Makefile's variables, which is how people give them."""
    parser = argparse.ArgumentParser(usage='make offline ARCH=x86_64|aarch64 [PYTHONS="3.10 3.11"] [GLIBC=2.28]')
    for option in ("--arch", "--pythons", "--glibc"):
        parser.add_argument(option, default="")
    args = parser.parse_args(words)
    arch = {"amd64": "x86_64", "arm64": "aarch64"}.get(args.arch, args.arch)
    if arch not in ("x86_64", "aarch64"):
        parser.error(f"ARCH is {arch!r}. Use x86_64 or aarch64, as `uname -m` prints on the host.")
    if (glibc := args.glibc or GLIBCS[0]) not in GLIBCS:
        parser.error(f"GLIBC is {glibc!r}. Use one of {', '.join(GLIBCS)} that is no newer than the host's.")
    pythons = list(dict.fromkeys(args.pythons.replace(",", " ").split())) or PYTHONS
    for python in pythons:
        if not re.fullmatch(r"3\.[1-9][0-9]", python):
            parser.error(f"PYTHONS holds {python!r}. Write each version like 3.10, which is the oldest that works.")
    return Target(arch, glibc, pythons)


def main() -> None:
    target = read_target(sys.argv[1:])
    share_index()
    with tempfile.TemporaryDirectory() as folder:
        print(pack(Path(folder), target, gather(Path(folder), target), ROOT / "dist"))


if __name__ == "__main__":
    main()
