"""Any text reaches a process as it was written."""

import subprocess
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from pdwizard.base.deployment import Deployment
from pdwizard.planning.build import build_plan
from pdwizard.render.process import process_script
from pdwizard.render.quoting import quote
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
