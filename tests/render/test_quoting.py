"""Any text reaches a process as it was written, and a script brings the functions that it calls."""

import subprocess
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from pdwizard.base.deployment import Deployment
from pdwizard.planning.build import build_plan
from pdwizard.render.process import process_script
from pdwizard.render.quoting import host_library, host_library_for, quote
from pdwizard.store.catalog import shipped_catalog
from pdwizard.store.deployments import load_deployment, save_deployment
from support.cli import flags_of
from support.recorder import record
from support.texts import texts

SMALL = shipped_catalog().recipe("qwen3-vl-2b-mtt")


@given(st.lists(texts, min_size=1, max_size=20))
def test_bash_reads_back_what_was_quoted(words):
    script = "printf '%s\\0' " + " ".join(map(quote, words))
    done = subprocess.run(["bash", "-s"], input=script.encode(), capture_output=True, check=True)
    assert done.stdout.decode().split("\0")[:-1] == words


@settings(max_examples=40)
@given(texts)
def test_text_survives_the_file_the_plan_and_the_script(text):
    path, value = "/${run_dir}" + text, "x" + text
    deployment = Deployment(preset=SMALL.preset.id, model_path=path, flags={"note": value}, env={"NOTE": value})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plan = build_plan(SMALL, load_deployment(save_deployment(deployment, folder / "d.yaml"))[0])
        (folder / "server.sh").write_text(process_script(plan, plan.entry))
        got = record(folder / "server.sh", folder)
    flags = flags_of(got["argv"])
    assert (flags["model-path"], flags["note"], got["env"]["NOTE"]) == ([path], [value], value)


def functions_in(script):
    listed = subprocess.run(["bash", "-es"], input=script + "compgen -A function", capture_output=True, text=True)
    assert (listed.returncode, listed.stderr) == (0, "")
    return set(listed.stdout.split())


def test_a_script_carries_the_functions_that_it_can_reach_and_no_others():
    assert functions_in(host_library_for("pd_is 1 2")) == {"pd_is", "pd_stat", "pd_read_stat"}


def test_the_library_loses_nothing_by_being_taken_apart():
    def definitions(library):
        return subprocess.check_output(["bash", "-es"], input=library + "declare -f", text=True)

    assert definitions(host_library_for(host_library())) == definitions(host_library())
    assert "pd_stop" in functions_in(host_library())
    assert "()" not in host_library_for("").replace("=()", "")
