"""Seeded property tests for planning."""

from hypothesis import given
from hypothesis import strategies as st

from pdwizard.base.deployment import Deployment, Host, RoleChanges
from pdwizard.base.errors import InputError
from pdwizard.planning.build import build_plan
from pdwizard.planning.edits import assign, format_value, parse_value
from pdwizard.store.catalog import shipped_catalog
from support.cli import flags_of
from support.texts import texts

CATALOG = shipped_catalog()
SMALL, PD = CATALOG.recipe("qwen3-vl-2b-mtt"), CATALOG.recipe("minimax-m3-mtt-1p1d")


@given(st.tuples(*[st.integers(1, 3), st.sampled_from([1, 2, 4])] * 2))
def test_each_worker_has_its_own_host_and_the_router_knows_each_head(counts):
    roles = {role: RoleChanges(instances=counts[n], nodes=counts[n + 1]) for role, n in (("prefill", 0), ("decode", 2))}
    hosts = [Host(name=f"h{n}") for n in range(counts[0] * counts[1] + counts[2] * counts[3])]
    *workers, router = build_plan(PD, Deployment(preset=PD.preset.id, hosts=hosts, roles=roles)).processes
    assert [worker.host for worker in workers] == hosts
    instances = {}
    for worker in workers:
        instances.setdefault(flags_of(worker.argv)["dist-init-addr"][0], []).append(worker)
    assert len(instances) == counts[0] + counts[2]
    for meeting, members in instances.items():
        assert meeting.startswith(members[0].host.name + ":")
        assert [flags_of(one.argv)["node-rank"] for one in members] == [[str(n)] for n in range(len(members))]
        assert sum(len(one.cards) for one in members) == 8
    assert [word for word in router.argv if word.startswith("http")] == [
        members[0].url for members in instances.values()
    ]


@given(
    st.sampled_from(["flags", "env"]),
    st.sampled_from(["", "tp=", "port=", "nnodes=", "router.", "dist-init-addr=", "MUSA_VISIBLE_DEVICES="]),
    texts,
)
def test_an_assignment_plans_or_is_bad_input(kind, start, text):
    try:
        changed = assign(SMALL.preset, Deployment(preset=SMALL.preset.id), kind, start + text, "--set")
        assert build_plan(SMALL, changed).entry.argv[2] == "sglang.launch_server"
    except InputError as error:
        assert error.where


@given(st.lists(texts | st.integers().map(str), min_size=1) | st.sampled_from([True, None]))
def test_the_editor_reads_back_what_it_shows(value):
    assert parse_value("flags", format_value(value)) == value
