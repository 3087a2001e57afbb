"""What runs against what is wanted, from a table. No host is contacted, and no file is read."""

from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdwizard.actions.deploy.comparison import compare, to_mend
from support.records import member, record, status


def pd(prefill="tp 8", decode="tp 8", router="port 30000"):
    """One prefill, and one decode instance over two nodes."""
    return [
        member("prefill", prefill),
        member("decode-rank0", decode),
        member("decode-rank1", decode),
        member("router", router),
    ]


def replicas(count, *lines):
    servers = [member(f"server-{number}", "tp 8", *lines) for number in range(count)]
    return [*servers, member("router", f"workers {count}", *lines)]


DECODE = "decode-rank0 decode-rank1"
ALL = f"prefill {DECODE} router"
OURS = {"own_containers": True}
PLAYBOOK = {"playbook": "/playbooks/chat"}


@dataclass
class Row:
    known: list
    wanted: list
    stop: str = ""
    start: str = ""
    in_place: bool = True
    lives: dict = field(default_factory=dict)
    """Of the processes that do not run."""
    known_as: dict = field(default_factory=dict)
    wanted_as: dict = field(default_factory=dict)
    key_changed: bool = False


TABLE = {
    "the same": Row(pd(), pd()),
    "a prefill flag": Row(pd(), pd(prefill="tp 4"), "prefill", "prefill"),
    "a decode flag": Row(pd(), pd(decode="tp 4"), DECODE, DECODE),
    "a router flag": Row(pd(), pd(router="port 80"), "router", "router"),
    "two roles": Row(pd(), pd(prefill="tp 4", router="port 80"), "prefill router", "prefill router"),
    "one rank's flag takes its instance": Row(
        pd(), [*pd()[:2], member("decode-rank1", "tp 4"), pd()[3]], DECODE, DECODE
    ),
    "a dead rank takes its instance": Row(pd(), pd(), DECODE, DECODE, lives={"decode-rank1": "exited"}),
    "a lost router": Row(pd(), pd(), "router", "router", lives={"router": "lost"}),
    "one that never started": Row(pd(), pd(), "router", "router", lives={"router": "absent"}),
    "a dead replica leaves the other": Row(
        replicas(2), replicas(2), "server-1", "server-1", lives={"server-1": "exited"}
    ),
    "a change and a death": Row(
        pd(), pd(prefill="tp 4"), "prefill router", "prefill router", lives={"router": "exited"}
    ),
    "one more replica": Row(replicas(2), replicas(3), "router", "server-2 router"),
    "one replica fewer": Row(replicas(3), replicas(2), "server-2 router", "router"),
    "one rank fewer": Row(pd(), [*pd()[:2], pd()[3]], DECODE, "decode-rank0"),
    "another API key": Row(pd(), pd(), ALL, ALL, key_changed=True),
    "nothing runs": Row(pd(), pd(), "", ALL, in_place=False, lives=dict.fromkeys(ALL.split(), "exited")),
    "nothing runs in our containers": Row(
        pd(), pd(), ALL, ALL, lives=dict.fromkeys(ALL.split(), "exited"), known_as=OURS, wanted_as=OURS
    ),
    "a flag in the same containers": Row(
        [member("prefill", "tp 8", "container: a"), member("decode", "container: a")],
        [member("prefill", "tp 4", "container: a"), member("decode", "container: a")],
        *("prefill", "prefill"),
        known_as=OURS,
        wanted_as=OURS,
    ),
    "one container differs": Row(
        [member("prefill", "container: a"), member("decode", "container: a")],
        [member("prefill", "container: b"), member("decode", "container: a")],
        *("prefill decode", "prefill decode"),
        in_place=False,
        known_as=OURS,
        wanted_as=OURS,
    ),
    "into containers": Row(pd(), pd(), ALL, ALL, in_place=False, wanted_as=OURS),
    "out of containers": Row(pd(), pd(), ALL, ALL, in_place=False, known_as=OURS),
    "the same playbook": Row(pd(), pd(), known_as=PLAYBOOK, wanted_as={"playbook": "/playbooks/new"}),
    "a playbook's flag": Row(pd(), pd(router="80"), ALL, ALL, in_place=False, known_as=PLAYBOOK, wanted_as=PLAYBOOK),
    "a playbook's dead router": Row(
        pd(), pd(), ALL, ALL, in_place=False, lives={"router": "exited"}, known_as=PLAYBOOK, wanted_as=PLAYBOOK
    ),
    "to a playbook": Row(pd(), pd(router="80"), ALL, ALL, in_place=False, wanted_as=PLAYBOOK),
    "from a playbook": Row(pd(), pd(router="80"), ALL, ALL, in_place=False, known_as=PLAYBOOK),
}


def ids(members):
    return " ".join(member.id for member in members)


def up(running, wanted, **options):
    return compare(running, wanted, asked=to_mend(running), **options)


def change_of(row):
    known = record(row.known, id="old", answer="Paris", **row.known_as)
    wanted = record(row.wanted, id="new", **row.wanted_as)
    return up(status(known, row.lives), wanted, key_changed=row.key_changed)


@pytest.mark.parametrize("row", TABLE.values(), ids=TABLE)
def test_what_stops_and_what_starts(row):
    change = change_of(row)
    assert (ids(change.stop), ids(change.start), change.in_place) == (row.stop, row.start, row.in_place)
    assert change.is_idle == (not row.start)
    assert [(kept.id, kept.launch) for kept in change.run.members] == [(one.id, one.launch) for one in row.wanted]


def test_a_first_launch_starts_everything():
    change = compare(None, record(pd()))
    assert (ids(change.start), change.stop, change.earlier, change.is_idle) == (ALL, (), None, False)


def test_only_a_launch_that_may_end_processes_is_destructive():
    assert not compare(None, record(pd())).is_destructive
    assert compare(None, record(pd(), **PLAYBOOK)).is_destructive
    assert change_of(TABLE["a router flag"]).is_destructive
    assert not change_of(TABLE["the same playbook"]).is_destructive


def test_a_change_in_place_keeps_the_folders_and_the_containers():
    known = record(pd(), id="old", answer="Paris", **PLAYBOOK)
    run = compare(status(known), record(pd(), id="new", playbook="/playbooks/new", preparing=True)).run
    assert (run.id, run.playbook, run.preparing) == ("old", known.playbook, False)


@pytest.mark.parametrize(
    ("condition", "replaced"),
    [("hung", DECODE), ("unhealthy", DECODE), ("broken", DECODE), ("busy", ""), ("silent", ""), ("answering", "")],
)
def test_only_an_instance_that_is_shown_to_be_at_fault_is_replaced(condition, replaced):
    running = status(record(pd(), answer="Paris"), conditions={"decode-rank0": condition})
    change = up(running, record(pd(), id="new"))
    assert (ids(change.stop), ids(change.start)) == (replaced, replaced)
    assert change.is_idle == (condition in ("busy", "answering"))


def test_one_that_is_still_loading_is_not_replaced():
    running = status(record(pd()), conditions={"prefill": "unhealthy"})
    change = up(running, record(pd(), id="new"))
    assert (change.start, change.is_idle) == ((), False)


def test_what_starts_again_has_a_folder_of_its_own_and_is_yet_to_be_proved():
    run = change_of(TABLE["a prefill flag"]).run
    assert [(one.stem, one.proved) for one in run.members[:2]] == [("new/prefill", False), ("decode-rank0", True)]


@pytest.mark.parametrize(
    ("name", "diff"),
    [
        ("the same", ""),
        ("a lost router", ""),
        ("a decode flag", "decode-rank0, decode-rank1:\n  - tp 8\n  + tp 4"),
        ("one more replica", "server-2:\n  new\nrouter:\n  - workers 2\n  + workers 3"),
        ("one replica fewer", "router:\n  - workers 3\n  + workers 2\nserver-2:\n  removed"),
        ("another API key", "\nThe API key is another."),
    ],
)
def test_the_difference_that_is_shown(name, diff):
    assert change_of(TABLE[name]).diff == diff


IDS = [f"{role}-{instance}-rank{rank}" for role in ("prefill", "decode") for instance in (0, 1) for rank in (0, 1)]
LAUNCHES = st.dictionaries(st.sampled_from(IDS), st.sampled_from("ab"), min_size=1)


@given(LAUNCHES, LAUNCHES, st.sets(st.sampled_from(IDS)))
def test_a_change_leaves_exactly_what_is_wanted_and_splits_no_instance(before, after, dead):
    known = record([member(*entry) for entry in before.items()], id="old", answer="Paris")
    wanted = record([member(*entry) for entry in after.items()], id="new")
    change = up(status(known, dict.fromkeys(dead, "exited")), wanted)

    stopped = {member.id for member in change.stop}
    kept = {name: launch for name, launch in before.items() if name not in stopped | dead}
    started = {member.id: member.launch[0] for member in change.start}
    assert not kept.keys() & started.keys()
    assert kept | started == after

    def instance(name):
        return name.partition("-rank")[0]

    assert not set(map(instance, kept)) & set(map(instance, started.keys() | stopped))
    unlike = {name for name in before | after if before.get(name) != after.get(name)}
    assert set(map(instance, stopped)) <= set(map(instance, unlike | dead))
