"""The shipped presets are read once. The user's own files count from the moment that they are there."""

import json

from pdwizard.demo.host import PracticeHost
from pdwizard.store.catalog import load_catalog, load_failures, shipped_catalog
from pdwizard.store.first_frame import shipped_folder
from support.cli import flags_of, pdwizard, plan
from support.paths import FORMATS

SMALL, PD = "qwen3-vl-2b-mtt", "minimax-m3-mtt-1p1d"


def install(home, path, text):
    return PracticeHost("", home).write(f".config/pdwizard/presets/{path}", text)


def port_of(preset):
    (server,) = plan(preset)["processes"]
    return flags_of(server["argv"])["port"]


def test_an_own_preset_comes_changes_and_goes(home):
    text = (FORMATS / "preset-1.yaml").read_text()
    assert pdwizard("plan", "my-model-mtt").code == 2
    file = install(home, "models/mine.yaml", text)
    assert port_of("my-model-mtt") == ["30000"]
    file.write_text(text.replace("30000", "30007"))
    assert port_of("my-model-mtt") == ["30007"]
    file.unlink()
    assert pdwizard("plan", "my-model-mtt").code == 2


def test_a_shipped_preset_is_back_once_the_file_that_replaced_it_is_gone(home):
    shipped = port_of(SMALL)
    text = (FORMATS / "preset-1.yaml").read_text().replace("my-model-mtt", SMALL).replace("30000", "30007")
    file = install(home, "models/mine.yaml", text)
    assert port_of(SMALL) == ["30007"]
    file.unlink()
    assert port_of(SMALL) == shipped


def test_own_hardware_and_hooks_reach_the_shipped_presets(home):
    shipped = load_catalog().recipe(PD)
    (hook,) = shipped.hooks
    install(home, f"hooks/{hook}", "# Mine.\n")
    profile = (shipped_folder() / "hardware/mtt.yaml").read_text()
    install(home, "hardware/mtt.yaml", profile.replace(shipped.hardware.title, "Our racks"))
    changed = load_catalog().recipe(PD)
    assert (changed.hooks, changed.hardware.title) == ({hook: "# Mine.\n"}, "Our racks")
    assert shipped_catalog().recipe(PD) == shipped


def test_a_change_to_one_catalog_is_in_no_other():
    del load_catalog().recipes[SMALL]
    del shipped_catalog().hardware["mtt"]
    assert load_catalog().recipe(SMALL).hardware.id == "mtt"


def test_an_own_failure_comes_first_and_goes(home):
    shipped = load_failures().failures
    failure = {"id": "ours", "patterns": ["went wrong"], "cause": "c", "fix": "f", "source": ["our wiki"]}
    file = install(home, "failures/ours.yaml", json.dumps({"format": 1, "failures": [failure]}))
    first, *others = load_failures().failures
    assert (first.id, others) == ("ours", shipped)
    file.unlink()
    assert load_failures().failures == shipped
