"""Every shipped preset: it plans, passes the rules, says where it is from, and exports clean shell."""

import json
import re
from collections import Counter

import pytest

from pdwizard.base.deployment import Deployment, Host
from pdwizard.checks import check_plan
from pdwizard.engines import reference
from pdwizard.planning.build import build_plan, sketch
from pdwizard.store.catalog import shipped_catalog
from support.cli import HOSTS, flags_of, hosts, pdwizard, plan

RECIPES = shipped_catalog().recipes
PUBLISHED = [recipe.preset for recipe in RECIPES.values() if recipe.preset.hardware != "cpu"]


@pytest.fixture(scope="module")
def plans():
    def planned(recipe):
        site = [Host(name=name) for name in HOSTS[: len(sketch(recipe).hosts)]]
        options = dict.fromkeys(recipe.preset.options, True)
        return build_plan(recipe, Deployment(preset=recipe.preset.id, hosts=site, options=options))

    return {name: planned(recipe) for name, recipe in RECIPES.items()}


def test_each_kind_of_hardware_has_a_choice_of_presets_and_engines():
    assert len(RECIPES) >= 70
    assert sum("prefill" in preset.roles for preset in PUBLISHED) >= 15
    for hardware in ("mtt", "910b", "910c"):
        own = [preset for preset in PUBLISHED if preset.hardware == hardware]
        assert len(own) >= 18
        assert {preset.engine for preset in own} >= {"sglang", "vllm"}
        assert sum("prefill" in preset.roles for preset in own) >= 3


def test_the_picker_can_tell_presets_apart():
    labels = Counter((one.preset.hardware, one.preset.model, one.preset.summary) for one in RECIPES.values())
    assert [label for label, count in labels.items() if count > 1] == []
    assert [preset.id for preset in PUBLISHED if len(f"{preset.model} {preset.summary}") > 52] == []


def test_the_guides_presets_come_first():
    first = {preset.hardware: preset.id for preset in reversed(PUBLISHED)}
    assert (first["mtt"], first["910b"]) == ("minimax-m3-mtt-1p1d", "glm-5-w4a8-910b")


@pytest.mark.parametrize("name", [preset.id for preset in PUBLISHED])
def test_a_published_preset_names_its_source_version_and_needs(name):
    preset = RECIPES[name].preset
    assert re.search(r"@[0-9a-f]{7,}, \S|guide", preset.source)
    assert preset.engine_version
    assert preset.requires
    assert preset.tested is None


@pytest.mark.parametrize("name", RECIPES)
def test_no_rule_fails_and_every_flag_is_known(name, plans):
    planned = plans[name]
    failed = [finding.message for finding in check_plan(planned) if finding.status == "fail"]
    assert failed == (["the playbook is not named", "the image is not named"] if planned.playbook else [])
    if planned.preset.engine in ("sglang", "vllm"):
        written = {flag.name for worker in planned.workers for flag in worker.flags}
        assert written <= reference.names(planned.preset.engine).keys()


def test_connectors_have_ids_of_their_own_and_ports_that_the_transport_leaves_free(plans):
    for planned in plans.values():
        owners = {}
        for worker in planned.workers:
            config = json.loads(worker.flag("kv-transfer-config") or "{}")
            if "kv_port" in config:
                assert int(config["kv_port"]) >= 20000 + 1000 * planned.hardware.cards.per_host, planned.preset.id
            if "engine_id" in config:
                instance = worker.role, worker.slot.instance
                assert owners.setdefault(config["engine_id"], instance) == instance, planned.preset.id


def test_engine_ids_stay_unique_when_an_instance_is_added():
    workers = plan("minimax-m2.7-w8a8-vllm-910c-1p1d", *hosts(3), "--instances", "prefill=2")["processes"][:-1]
    ids = [json.loads(flags_of(worker["argv"])["kv-transfer-config"][0])["engine_id"] for worker in workers]
    assert ids == ["0", "0", "1", "1", "2", "2"]


def test_only_the_first_node_counts_api_servers(plans):
    head, other = plans["qwen3.5-397b-a17b-w8a8-vllm-910b-2node"].workers
    assert head.flag("api-server-count") == "2"
    assert other.has("headless")
    assert not other.has("api-server-count")


def test_the_router_gets_the_head_of_each_instance_that_spans_nodes(plans):
    flags = flags_of(plans["glm-5.1-w4a8-910c-2p1d"].entry.argv)
    assert flags["prefill"] == ["http://192.0.2.1:8000", "8998", "http://192.0.2.3:8000", "8998"]
    assert flags["decode"] == ["http://192.0.2.5:8001"]


def test_needs_and_notes_are_shown():
    preset = RECIPES["kimi-k2.6-w4a8-910c"].preset
    shown = pdwizard("plan", preset.id).out
    assert preset.notes
    assert all(text in shown for text in (*preset.requires, *preset.notes))
    listed = {one["id"]: one for one in pdwizard("presets", "--json").json}
    assert list(listed) == list(RECIPES)
    assert listed[preset.id].keys() >= {"model", "hardware", "engine", "hosts", "source"}
    assert (listed[preset.id]["requires"], listed[preset.id]["notes"]) == (preset.requires, preset.notes)
