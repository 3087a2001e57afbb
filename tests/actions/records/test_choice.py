"""Which of many copies is the record."""

from hypothesis import given
from hypothesis import strategies as st

from pdwizard.actions.records.choice import choose
from support.records import member, record

HERE = ("prefill", "decode")


def copy(revision, lineage="ours", hosts=HERE, **fields):
    return record(list(map(member, hosts)), lineage=lineage, id=lineage, revision=revision, **fields)


@given(st.integers(1, 9), st.lists(st.integers(1, 9), max_size=5))
def test_the_latest_revision_wins_in_any_order(ours, theirs):
    chosen, rivals = choose(copy(ours), list(map(copy, theirs)), HERE)
    assert (chosen.revision, rivals) == (max([ours, *theirs]), [])


def test_a_namesake_on_other_hosts_is_no_concern_of_ours():
    namesake = copy(9, "theirs", ["server"])
    assert choose(copy(1), [copy(1), namesake], HERE) == (copy(1), [])
    assert choose(None, [namesake], HERE) == (None, [])


def test_a_namesake_on_our_hosts_is_a_rival_until_ours_is_stopped_or_forgotten():
    namesake = copy(1, "theirs")
    assert choose(copy(5), [copy(5), namesake], HERE) == (copy(5), [namesake])
    assert choose(copy(5), [copy(6, stopped=True), namesake], HERE) == (namesake, [])
    assert choose(copy(5), [namesake], HERE) == (namesake, [])


def test_one_that_has_moved_away_is_found_from_its_former_hosts():
    moved = copy(7, hosts=["server"], former_hosts=list(HERE))
    assert choose(None, [moved], HERE) == (moved, [])


@given(st.permutations([copy(5, hosts=["server"]), copy(5), copy(5)]))
def test_a_save_that_reached_only_one_host_loses_a_tie(copies):
    assert choose(copy(4), copies, HERE) == (copy(5), [])
