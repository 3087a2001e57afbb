"""Instances keep their ids, hosts, cards and ports, and a file can say where each runs."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdwizard.actions.deploy.new_record import launch_lines
from pdwizard.actions.deploy.resizing import read_counts, scaled
from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import InputError
from pdwizard.planning.build import build_plan, sketch
from pdwizard.planning.instance_hosts import can_be_pinned
from pdwizard.planning.layout import Layout, refuse_closed_workers
from pdwizard.store.catalog import shipped_catalog
from support.cli import pdwizard, plan
from support.texts import texts

CATALOG = shipped_catalog()
PD = "minimax-m3-mtt-1p1d"
SCALABLE = [
    name for name, recipe in CATALOG.recipes.items() if can_be_pinned(recipe.preset) and "decode" in recipe.preset.roles
]
FILE = f"preset: {PD}\nhosts: [a, b, c, d]\ninstances:\n"


def file_with(tmp_path, instances):
    (tmp_path / "chat.yaml").write_text(FILE + instances)
    return tmp_path / "chat.yaml"


def placed(planned):
    return {process["id"]: process["host"] for process in planned["processes"]}


def workers_of(planned):
    return {worker.id: (launch_lines(planned, worker), worker.cards) for worker in planned.workers}


def test_a_file_says_where_each_instance_runs(tmp_path):
    file = file_with(tmp_path, "  Decode_2: [b]\n  prefill: c\n  decode: {hosts: [a]}\n")
    planned = plan(file, "--save", tmp_path / "again.yaml")
    assert placed(planned) == {"prefill": "c", "decode": "a", "decode-2": "b", "router": "a"}
    assert plan(tmp_path / "again.yaml")["processes"] == planned["processes"]
    assert placed(plan(file, "--instances", "decode=3")) == placed(planned) | {"decode-1": "d"}
    assert placed(plan(file, "--instances", "decode=1")) == {"prefill": "c", "decode": "a", "router": "a"}
    assert placed(plan(file, "--hosts", "a,b,c,e")) == placed(planned)
    assert placed(plan(file, "--hosts", "x,y,z")) == {"prefill": "x", "decode-0": "y", "decode-1": "z", "router": "x"}


@pytest.mark.parametrize(
    ("instances", "line", "reason"),
    [
        ("  prefill: [a]\n  decode: [e]\n", 5, "e is not among `hosts`"),
        ("  prefill: [a]\n  decode: [a]\n", 5, "a is named twice"),
        ("  prefill: [a]\n  decode: [b, c]\n", 5, "needs 1 host, but got 2"),
        ("  prefill: [a]\n  decode: [b]\n  decode-0: [c]\n", 6, "one name with two values"),
        ("  prefill: [a]\n  decode: [b]\n  decod-1: [c]\n", 6, "Did you mean decode?"),
        ("  prefill: [a]\n  decode one: [b]\n", 5, "is not an instance's id"),
        ("  prefill: [a]\n  decode: {hosts: b, ordinal: 0}\n", 5, "is also that of prefill"),
        ("  prefill: [a]\n", 3, "there is no decode here"),
        ("  prefill: [a]\n  decode: [b]\nroles: {decode: {instances: 2}}\n", 6, "`instances` lists 1"),
    ],
)
def test_a_list_that_cannot_run_is_refused_at_its_line(instances, line, reason, tmp_path):
    ran = pdwizard("plan", file_with(tmp_path, instances))
    assert (ran.code, f"chat.yaml:{line}" in ran.err, reason in ran.err) == (2, True, True), ran.err


@pytest.mark.parametrize("preset", SCALABLE)
def test_writing_a_layout_down_changes_no_process(preset):
    recipe = CATALOG.recipe(preset)
    first = sketch(recipe)
    assert workers_of(build_plan(recipe, Layout.of(first).answers())) == workers_of(first)


@settings(max_examples=40)
@given(st.sampled_from(SCALABLE), st.lists(st.tuples(st.integers(1, 3), st.integers(1, 3)), min_size=1, max_size=3))
def test_scaling_changes_no_worker_that_stays(preset, shapes):
    recipe = CATALOG.recipe(preset)
    planned = sketch(recipe)
    for turn, (prefills, decodes) in enumerate(shapes):
        layout = Layout.of(planned)
        is_growing = prefills > len(layout.of_role("prefill")) or decodes > len(layout.of_role("decode"))
        hosts = [Host(name=f"new{turn}-{number}") for number in range(24) if is_growing]
        after = build_plan(
            recipe, scaled(partial(build_plan, recipe), planned, {"prefill": prefills, "decode": decodes}, hosts)
        )
        before, now = workers_of(planned), workers_of(after)
        assert [name for name in before.keys() & now.keys() if now[name] != before[name]] == []
        assert [len(Layout.of(after).of_role(role)) for role in ("prefill", "decode")] == [prefills, decodes]
        assert after.entry.url == planned.entry.url
        planned = after


@pytest.mark.parametrize("name", [name for name in SCALABLE if CATALOG.recipe(name).preset.one_host])
def test_instances_that_share_a_host_keep_their_cards_and_ports(name):
    recipe = CATALOG.recipe(name)
    first = build_plan(recipe, Deployment(preset=name, hosts=[Host(name="a")]))
    grown = build_plan(recipe, scaled(partial(build_plan, recipe), first, {"prefill": 2, "decode": 3}))
    layout = Layout.of(grown)
    assert {name: workers_of(grown)[name] for name in workers_of(first)} == workers_of(first)
    middle = layout.of_role("decode")[1]
    layout.remove(middle)
    cards = {worker.id: worker.cards for worker in build_plan(recipe, layout.answers()).workers}
    assert cards == {worker.id: worker.cards for worker in grown.workers if worker.id != middle}
    assert len({card for worker in grown.workers for card in worker.cards}) == grown.card_count


def test_a_host_that_would_lose_nothing_or_could_not_be_reached_is_refused():
    recipe = CATALOG.recipe(PD)
    replan = partial(build_plan, recipe)
    grown = replan(scaled(replan, sketch(recipe), {"decode": 2}, [Host(name="third")]))
    for name in ("thrid", "host1"):
        with pytest.raises(InputError, match="no instance that this would remove"):
            scaled(replan, grown, {"decode": 1}, [Host(name=name)])
    with pytest.raises(InputError, match="the router cannot reach it"):
        refuse_closed_workers(replan(grown.answers.model_copy(update={"flags": {"host": "127.0.0.1"}})))


def test_counts_are_read_as_people_type_them():
    assert read_counts(["Prefill = 2，", "decode＝３"], "") == {"prefill": 2, "decode": 3}


@given(st.sampled_from(["", "decode=", "decode=1 "]), texts)
def test_any_other_count_is_bad_input(start, text):
    try:
        assert all(count >= 1 for count in read_counts([start + text], "ROLE=N").values())
    except InputError as error:
        assert error.fix
