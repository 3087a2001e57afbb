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

from support.system import need, skip

OFFLINE = Path(__file__).parents[1] / "offline"
build = runpy.run_path(str(OFFLINE / "build.py"))
PYTHON = sysconfig.get_python_version()


def bundle(tmp_path, version="1", *, arch=None, glibc="2.17", python=PYTHON, code="print('pdwizard {version}')"):
    """Packed and unpacked again, as it would reach a host."""
    pip = next(Path(sysconfig.get_path("stdlib")).glob("ensurepip/_bundled/pip-*.whl"), None)
    pip = pip or next(Path("/usr/share/python-wheels").glob("pip-*.whl"), None) or skip("needs a wheel of pip")
    folder, info = tmp_path / version, f"pdwizard-{version}.dist-info"
    for name in ("wheels", "pins"):
        (folder / name).mkdir(parents=True)
    shutil.copy(pip, folder / "wheels")
    with zipfile.ZipFile(folder / f"wheels/pdwizard-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", f"def main(): {code.format(version=version)}")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: pdwizard\nVersion: {version}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/entry_points.txt", "[console_scripts]\npdwizard = tiny:main\n")
        wheel.writestr(f"{info}/RECORD", "")
    (folder / f"pins/{python}.txt").write_text(f"pip=={pip.name.split('-')[1]}\npdwizard=={version}\n")
    target = build["Target"](arch or platform.machine(), glibc, [python])
    archive = build["pack"](folder, target, version, out := tmp_path / "离线 包")
    subprocess.run(["sha256sum", "--quiet", "-c", f"{archive.name}.sha256"], cwd=out, check=True)
    subprocess.run(["tar", "xf", archive], cwd=out, check=True)
    return out / archive.name.removesuffix(".tar.gz")


def install(folder, *words, **env):
    command = [folder / "install.sh", "--prefix=~/my apps", "--python", sys.executable, *words]
    return subprocess.run(command, env=os.environ | {"LANGUAGE": "en"} | env, capture_output=True, text=True)


def test_it_installs_and_upgrades_and_a_failed_upgrade_changes_nothing(tmp_path, home):
    def state():
        said = subprocess.check_output([home / "my apps/bin/pdwizard"], text=True)
        return said.strip(), len(list(home.glob("my apps/lib/pdwizard/*")))

    ran = install(bundle(tmp_path, "1"), PIP_USER="1", PIP_REQUIRE_HASHES="1")
    assert "export PATH=" in ran.stdout, ran.stderr
    assert state() == ("pdwizard 1", 1)
    assert "any earlier one is unchanged" in install(bundle(tmp_path, "2", code="return 1")).stderr
    assert state() == ("pdwizard 1", 1)
    (home / "my apps/lib/pdwizard/venv.oldest").mkdir()
    assert install(bundle(tmp_path, "3")).returncode == 0
    assert state() == ("pdwizard 3", 2)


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
    assert "解决方法" in install(folder, LANGUAGE="zh_CN").stderr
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


def test_the_installer_passes_shellcheck():
    subprocess.run([need("shellcheck"), OFFLINE / "install.sh"], check=True)
