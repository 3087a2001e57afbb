"""An engine is one module in `engines/` and its line in the list. This adds one to a copy of the source."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import pdwizard
from pdwizard.store.catalog import shipped_folder
from support.cli import COMMAND

MODULE = """
from pdwizard.base.findings import Result
from pdwizard.base.needs import Listener, Needs, Program, Sizing
from pdwizard.base.settings import Word
from pdwizard.engines.commands import EntryPoint
from pdwizard.engines.engine import Engine


class Trial(Engine):
    NAME = "trial"
    MODEL_FLAG = "weights"
    MODULES = ("trial",)
    PACKAGES = ("trial",)
    STARTS_ON = ("CANN", "MUSA")
    ENTRY_POINTS = (EntryPoint("trial.server", command="trial start"),)

    def needs(self, slot, program, flags, env):
        cards = flags.number("cards", 1)
        return Needs(
            Program.module(program or "trial.server"),
            Listener("127.0.0.1", flags.number("port", 7100), "port"),
            cards=tuple(range(cards)),
            weights=(flags.required("weights"),),
            sizing=Sizing(tp=cards, attention_tp=cards),
        )

    def starter_flags(self, starter):
        return {"cards": str(starter.split.cards), "window": str(starter.context)}

    def on_host(self, process, facts, hardware):
        yield Result("warn", "the trial engine looked at its host")


class Compiled(Engine):
    NAME = "compiled"
    MODEL_FLAG = "weights"
    PROGRAMS = ("compiled-server",)

    def needs(self, slot, program, flags, env):
        executable = Program("binary", Word.path("compiled-server"))
        return Needs(executable, Listener("127.0.0.1", 7100, "port"), weights=(flags.required("weights"),))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    package = shutil.copytree(Path(pdwizard.__file__).parent, folder / "pdwizard")
    shutil.copytree(shipped_folder(), package / "presets", dirs_exist_ok=True)
    (package / "engines/trial.py").write_text(MODULE)
    listing = package / "engines/__init__.py"
    listed = "from pdwizard.engines.trial import Compiled, Trial\n_LISTED = (Trial(), Compiled(),"
    listing.write_text(listing.read_text().replace("_LISTED = (", listed))
    return folder


def run(source, *words):
    env = os.environ | {"PYTHONPATH": str(source)}
    ran = subprocess.run([*COMMAND, *map(str, words)], env=env, capture_output=True, text=True, check=False)
    assert ran.stdout or ran.returncode == 0, ran.stderr
    return ran.stdout


def test_it_is_scanned_for_offered_planned_and_checked(source, here, tmp_path):
    here.add_package("trial", "1.2.3", "trial")
    assert "trial 1.2.3" in run(source, "scan")

    offers = json.loads(run(source, "suggest", "~/model", "--json"))["offers"]
    assert [offer["engine"] for offer in offers if offer["derived"]] == ["trial", "sglang"]

    file = tmp_path / "own.yaml"
    run(source, "suggest", "~/model", "-o", file)
    argv = json.loads(run(source, "plan", file, "--json"))["processes"][0]["argv"]
    assert argv[1:3] == ["-m", "trial.server"]
    assert argv[argv.index("--window") + 1] == "8192"

    findings = json.loads(run(source, "check", file, "--json"))["findings"]
    messages = {finding["check"]: finding["message"] for finding in findings}
    assert messages["engine"].startswith("trial 1.2.3")
    assert messages["engine-setup"] == "the trial engine looked at its host"


def test_an_executable_is_found_and_checked_with_its_folder_of_weights(source, here, tmp_path):
    here.add_tool("compiled-server", "version: 4\n")
    assert re.search(r"programs +\S*compiled-server", run(source, "scan"))

    preset = {"id": "c", "model": "C", "hardware": "cpu", "engine": "compiled", "engine_version": "4", "source": "s"}
    file = tmp_path / "own.yaml"
    file.write_text(json.dumps({"preset": preset | {"format": 1, "model_path": "~/model", "roles": {"server": {}}}}))
    findings = json.loads(run(source, "check", file, "--json"))["findings"]
    statuses = {finding["check"]: finding["status"] for finding in findings}
    assert (statuses["engine"], statuses["weights"], statuses.get("flags")) == ("pass", "pass", None)


@pytest.mark.parametrize(
    ("typed", "command"),
    [("python3 -m trial.server", "python3 -m trial.server"), ("# trial start", "trial start")],
    ids=["as a module", "pasted with root's prompt"],
)
def test_its_launch_is_imported(source, tmp_path, typed, command):
    script = tmp_path / "serve.sh"
    script.write_text(f"{typed} --weights /models/a --port 7200\n")
    run(source, "import", script, "-o", tmp_path / "out.yaml")
    argv = json.loads(run(source, "plan", tmp_path / "out.yaml", "--json"))["processes"][0]["argv"]
    assert " ".join(argv) == f"{command} --weights /models/a --port 7200"
