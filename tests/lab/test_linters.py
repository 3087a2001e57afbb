"""What pdwizard writes for other programs, judged by shellcheck and systemd-analyze."""

import re
import subprocess

import pytest

from pdwizard.actions.export import export
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment, Host
from pdwizard.planning.build import build_plan, sketch
from pdwizard.render.quoting import shipped
from pdwizard.store.catalog import shipped_catalog
from support.cli import HOSTS, hosts, pdwizard
from support.paths import PLAYBOOK, ROOT
from support.records import member, record
from support.system import need

PD = "minimax-m3-mtt-1p1d"

RECIPES = shipped_catalog().recipes


@pytest.fixture(scope="module")
def plans():
    def planned(recipe):
        site = [Host(name=name) for name in HOSTS[: len(sketch(recipe).hosts)]]
        options = dict.fromkeys(recipe.preset.options, True)
        return build_plan(recipe, Deployment(preset=recipe.preset.id, hosts=site, options=options))

    return {name: planned(recipe) for name, recipe in RECIPES.items()}


def cut_repeated_library(plan_scripts):
    """Each ends with the same functions, which are most of its cost. They stay once for each set of variables."""
    library = "\n".join([shipped("remote.sh"), shipped("reply.sh")])
    seen = set()
    for path in plan_scripts:
        text = path.read_text()
        assert text.endswith(library)
        own_part = text.removesuffix(library)
        variables = tuple(re.findall(r"^(?:declare -A )?\w+=\(?", own_part, re.MULTILINE))
        if variables in seen:
            path.write_text(own_part)
        seen.add(variables)


def test_every_preset_exports_shellcheck_clean(plans, tmp_path):
    for name, planned in plans.items():
        if planned.playbook:
            site = *hosts(len(planned.hosts)), "--playbook", PLAYBOOK, "--image", "vendor:1"
            assert pdwizard("export", name, *site, "-o", tmp_path / name).code == 0
        else:
            export(planned, tmp_path / name)
    awkward = "/a b/'$(c)\"`d`\\"
    assert pdwizard("export", "qwen3-vl-2b-mtt", "--model-path", awkward, "-o", tmp_path / "local").code == 0
    cut_repeated_library(sorted(tmp_path.glob("*/plan.sh")))
    # Most are one of an instance's ranks, which differ only in their numbers.
    scripts = {re.sub("[0-9]+", "0", path.read_text()): path for path in tmp_path.glob("*/**/*.sh")}.values()
    checked = subprocess.run([need("shellcheck"), *scripts], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


@pytest.mark.parametrize("more", [(), ("--api-key", "file:/etc/key"), ("--image", "engine:1"), ("--container", "box")])
def test_systemd_units_verify(more, tmp_path):
    ran = pdwizard("export", PD, *hosts(2), *more, "--format", "systemd", "-o", out := tmp_path / "out")
    assert ran.code == 0, ran.err
    units = [*out.rglob("*.service"), *out.rglob("*.target")]
    assert len(units) == 5
    for folder in {unit.parent for unit in units}:
        words = [need("systemd-analyze"), "verify", *(unit for unit in units if unit.parent == folder)]
        verified = subprocess.run(words, capture_output=True, text=True)
        assert (verified.returncode, [line for line in verified.stderr.splitlines() if PD in line]) == (0, [])
    assert subprocess.run([need("shellcheck"), *out.rglob("*.sh")]).returncode == 0


def test_a_watchs_unit_verifies(tmp_path):
    Workspace().runs.save(record([member("server").model_copy(update={"host": Host(name="local")})]))
    unit = tmp_path / "chat-watch.service"
    assert pdwizard("watch", "chat", "--heal", "--notify", 'logger "50% of $USER\'s"', "--unit", unit).code == 0
    verified = subprocess.run([need("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, [line for line in verified.stderr.splitlines() if "chat" in line]) == (0, [])


def test_the_installer_passes_shellcheck():
    subprocess.run([need("shellcheck"), ROOT / "offline/install.sh"], check=True)
