"""The offline bundle's packing and its installer. A tiny wheel stands in for pdwizard and all that it needs."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from support.paths import ROOT
from support.system import skip

OFFLINE = ROOT / "offline"
build = runpy.run_path(str(OFFLINE / "build.py"))
PYTHON = sysconfig.get_python_version()


def bundle(tmp_path, *, arch=None, glibc="2.17", python=PYTHON):
    """Packed and unpacked again, as it would reach a host."""
    pip = next(Path(sysconfig.get_path("stdlib")).glob("ensurepip/_bundled/pip-*.whl"), None)
    pip = pip or next(Path("/usr/share/python-wheels").glob("pip-*.whl"), None) or skip("needs a wheel of pip")
    folder, info = tmp_path / "built", "pdwizard-1.dist-info"
    for name in ("wheels", "pins"):
        (folder / name).mkdir(parents=True)
    shutil.copy(pip, folder / "wheels")
    with zipfile.ZipFile(folder / "wheels/pdwizard-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "def main(): print('pdwizard 1')")
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: pdwizard\nVersion: 1\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/entry_points.txt", "[console_scripts]\npdwizard = tiny:main\n")
        wheel.writestr(f"{info}/RECORD", "")
    # By this marker pip runs but is not installed itself, which would take most of the time.
    pins = f"pip=={pip.name.split('-')[1]} ; os_name == 'none'\npdwizard==1\n"
    (folder / f"pins/{python}.txt").write_text(pins)
    target = build["Target"](arch or platform.machine(), glibc, [python])
    archive = build["pack"](folder, target, "1", out := tmp_path / "离线 包")
    subprocess.run(["sha256sum", "--quiet", "-c", f"{archive.name}.sha256"], cwd=out, check=True)
    subprocess.run(["tar", "xf", archive], cwd=out, check=True)
    return out / archive.name.removesuffix(".tar.gz")


def install(folder, *words, **env):
    command = [folder / "install.sh", "--prefix=~/my apps", "--python", sys.executable, *words]
    return subprocess.run(command, env=os.environ | {"LANGUAGE": "en"} | env, capture_output=True, text=True)


def test_an_upgrade_takes_over_only_if_it_works(tmp_path, home):
    command, copies = home / "my apps/bin/pdwizard", home / "my apps/lib/pdwizard"
    for folder in (command.parent, copies / "venv.oldest", copies / "venv.before"):
        folder.mkdir(parents=True)
    command.symlink_to(before := copies / "venv.before/bin/pdwizard")
    (lacking := tmp_path / "python").write_text(f"#!/bin/sh\n[ $1 = -E ] && echo {PYTHON}\n")  # It has no venv.
    lacking.chmod(0o755)
    folder = bundle(tmp_path)

    assert "any earlier one is unchanged" in install(folder, "--python", lacking).stderr
    assert (command.readlink(), len(list(copies.iterdir()))) == (before, 2)

    ran = install(folder, PIP_USER="1", PIP_REQUIRE_HASHES="1")
    assert "Installed pdwizard 1" in ran.stdout, ran.stderr
    assert set(copies.iterdir()) == {copies / "venv.before", command.readlink().parents[1]}


@pytest.mark.parametrize(
    ("built", "said"),
    [
        ({"arch": "riscv64"}, f"make offline ARCH={platform.machine()}"),
        ({"glibc": "2.999"}, "needs glibc 2.999"),
        ({"python": "3.99"}, f"for Python 3.99; found: {sys.executable} ({PYTHON})"),
    ],
)
def test_the_wrong_host_is_told_why(built, said, tmp_path, home):
    ran = install(folder := bundle(tmp_path, **built))
    assert ran.returncode == 1
    assert said in ran.stderr
    assert "解决办法" in install(folder, LANGUAGE="zh_CN").stderr
    assert not list(home.iterdir())


def test_it_refuses_a_damaged_file_a_wrong_option_and_another_copy(tmp_path, home):
    folder = bundle(tmp_path)
    assert install(folder, "--prefix").returncode == 2
    (home / "my apps/bin").mkdir(parents=True)
    (home / "my apps/bin/pdwizard").touch()
    assert "installed some other way" in install(folder).stderr
    next(folder.glob("wheels/pdwizard-*")).write_text("cut short")
    assert "wheels/pdwizard-1-py3-none-any.whl" in install(folder).stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [("", "ARCH is ''"), ("--arch arm64 --pythons 3.10,3.9", "'3.9'"), ("--arch x86_64 --glibc 2", "GLIBC is '2'")],
)
def test_a_wrong_target_is_refused(words, said, capsys):
    with pytest.raises(SystemExit):
        build["read_target"](words.split())
    assert said in capsys.readouterr().err
