"""When `down` lets the playbook kill by name. The hosts' replies and Ansible are stand-ins."""

import pytest

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.launchers import ansible
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.run import Member, Run
from support.cli import pdwizard

RUNNING = b"\n@pd stopped prefill 7\n"


@pytest.fixture
def replies(monkeypatch):
    found = {"p": b"", "d": b""}

    def run(_fleet, host, *_rest):
        if found[host.name] is None:
            raise HostError("no route")
        return found[host.name]

    monkeypatch.setattr(Fleet, "run", run)
    return found


@pytest.fixture
def played(monkeypatch, replies):
    tags = []
    monkeypatch.setattr(ansible, "play", lambda _folder, tag, *_rest, **_more: tags.append(tag))
    return tags


def record(name="old", run_id="1", answer="Paris"):
    members = [
        Member(id=role, role=role, host=Host(name=role[0], container="c"), head=role, address="x", port=1)
        for role in ("prefill", "decode")
    ]
    same = dict.fromkeys(("model", "hardware", "engine", "entry", "endpoint", "model_name", "playbook"), "x")
    Workspace().runs.save(Run(name=name, id=run_id, lineage=run_id, members=members, answer=answer, **same))


@pytest.mark.parametrize(
    ("reply", "answer", "later", "kills"),
    [
        (b"", "Paris", False, False),
        (RUNNING, "Paris", False, True),
        (b"", None, False, True),
        (b"", None, True, False),
    ],
    ids=["dead", "running", "unfinished", "unfinished and replaced"],
)
def test_only_a_run_that_may_have_strays_kills_by_name(reply, answer, later, kills, replies, played):
    record(answer=answer)
    if later:
        record("new", "2")
    replies["p"] = reply
    ran = pdwizard("down", "old", "--yes")
    assert (ran.code, played) == (0, ["stop_server"] * kills), ran.err
    assert Workspace().runs.load("old").stopped


def test_a_second_down_finishes_what_the_first_began(replies, played):
    record()
    replies.update(p=RUNNING, d=None)
    assert pdwizard("down", "old", "--yes").code == 1
    replies.update(p=b"", d=b"")
    played.clear()
    assert [pdwizard("down", "old", "--yes").code for _again in range(2)] == [0, 0]
    assert played == ["stop_server"]
