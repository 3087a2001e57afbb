"""Rounds and blame, on plans of any size."""

import subprocess
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from pdwizard.actions.fabric.pairs import pairs_of, rounds
from pdwizard.actions.stage.wanted import weights_wanted
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.fabric import End, Trial
from pdwizard.base.findings import failures
from pdwizard.checks.fabric import judge
from pdwizard.parsers import fabric_tools
from pdwizard.render.agent import launch_agent_script
from pdwizard.reports.fabric import picture

WORKSPACE = Workspace()


@st.composite
def plans(draw):
    sizes = {role: {"instances": draw(st.integers(1, 4)), "nodes": draw(st.integers(1, 2))} for role in "pd"}
    count = sum(size["instances"] * size["nodes"] for size in sizes.values())
    roles = {"prefill": sizes["p"], "decode": sizes["d"]}
    hosts = [f"192.0.2.{number + 1}" for number in range(count)]
    return WORKSPACE.plan(
        Deployment(preset="smollm2-135m-cpu-1p1d", hosts=hosts, roles=roles, nic="bond0", flags={"tp-size": "2"})
    )


def judged(plan, is_bad):
    trials = [
        Trial("fabric-reach", End(one.label), End(other.label), "unreachable" * is_bad({one, other}), use=use)
        for one, other, use in pairs_of(plan)
    ]
    return judge([host.label for host in plan.hosts], trials)


@given(plans())
def test_every_pair_that_the_plan_uses_is_in_one_round_and_no_host_twice(plan):
    turns = rounds(pairs_of(plan))
    tried = [frozenset(pair[:2]) for turn in turns for pair in turn]
    used = {
        frozenset((one.host, other.host))
        for one, other in combinations(plan.workers, 2)
        if one.role != other.role or one.slot.instance_id == other.slot.instance_id
    }
    assert used <= set(tried)
    assert len(tried) == len(set(tried))
    assert all(len({host for pair in turn for host in pair[:2]}) == 2 * len(turn) for turn in turns)
    assert len(turns) <= len(plan.hosts)


@given(plans(), st.data())
def test_of_three_or_more_hosts_a_dead_one_is_blamed_alone(plan, data):
    dead = data.draw(st.sampled_from(plan.hosts))
    blamed = {finding.host for finding in failures(judged(plan, lambda pair: dead in pair).findings)}
    assert blamed == ({dead.label} if len(plan.hosts) > 2 else {host.label for host in plan.hosts})


@given(plans(), st.data())
def test_a_bad_link_names_its_two_ends(plan, data):
    one, other, _use = data.draw(
        st.sampled_from([pair for pair in pairs_of(plan) if pair.use in ("ranks", "transfer")])
    )
    found = failures(judged(plan, lambda pair: pair == {one, other}).findings)
    assert {finding.host for finding in found} == {one.label, other.label}
    assert all("between" in finding.message for finding in found)


def test_every_preset_has_a_place_for_its_weights_and_agents_that_bash_accepts():
    scripts = []
    for recipe in WORKSPACE.catalog.recipes.values():
        plan = WORKSPACE.sketch(recipe)
        (weights,) = weights_wanted(plan, "weights", has_source=False)
        assert weights.error is None, recipe.preset.id
        assert len(weights.deliveries) == len({worker.host for worker in plan.workers})
        scripts.append(launch_agent_script(plan, plan.workers[0], in_ours=False))
    subprocess.run(["bash", "-n"], input="\n".join(scripts), text=True, check=True)


def test_the_picture_of_many_hosts_keeps_to_the_width():
    hosts = [f"node{number}" for number in range(32)]
    trials = [
        Trial("fabric-speed", End(one), End(other), bits_per_second=9.41e9) for one, other in combinations(hosts, 2)
    ]
    assert "✓ 9.41" in picture(judge(hosts, trials), 400).plain
    assert max(map(len, picture(judge(hosts, trials), 80).plain.splitlines())) <= 80


@given(
    st.lists(st.sampled_from(["BW average[Gb/sec]", "\n", " 1", ".", "|", "priority ", "enabled ", "Mtu :", "9" * 30]))
)
def test_no_output_breaks_the_parsers(pieces):
    assert all(fabric_tools.summary("".join(pieces)).values())
