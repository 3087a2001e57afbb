"""Staging and the fabric test, from the Check screen."""

import shutil

import pytest

from pdwizard.demo import device_tables, equipment
from support import stories
from support.stories import AGREE, drive, hidden, steady_wizard
from support.weights import digests, held, model_files, put

FILES = model_files()
TO_CHECK = (*stories.HOSTS, "enter")


@pytest.fixture
def app(home, monkeypatch):
    monkeypatch.setattr("pdwizard.actions.fabric.links.STREAM_SECONDS", 0.02)
    with steady_wizard(home) as app:
        for host in app.session.workspace.hosts["mtt"]:
            equipment.answer_fabric_tests(host, "mtt")
        yield app


def folder(home, number):
    return home / f"host{number}/models/MiniMax-M3-FP8"


def test_with_no_whole_host_it_takes_a_source_and_replaces_only_when_asked(app, home, tmp_path):
    for number in (1, 2):
        shutil.rmtree(folder(home, number))
    put(folder(home, 2), {"[b]notes": b"mine"})
    drive(
        app,
        *(*TO_CHECK, "see:is blocked", "f", "see:no host has a whole copy", "see:with key s"),
        *("s", "type:hf:oops", "enter", "see:is not a model's id", "ctrl+u"),
        *(f"paste:{put(tmp_path / 'here', FILES)}", "enter", "see:holds something else, so it is left alone: [b]notes"),
        *("enter", "see:Some hosts still lack something"),
        lambda _app: held(folder(home, 2)) == digests({"[b]notes": b"mine"}) or pytest.fail("it was touched"),
        *("o", "see:nothing is deleted", *AGREE, "see:To be moved aside", "enter", "see:Every host has it all"),
        *("enter", "see:Findings", "see:passed", hidden("cannot read the folder")),
    )
    assert held(folder(home, 1)) == digests(FILES)
    assert set(held(folder(home, 2)).values()) == {*digests(FILES | {"kept": b"mine"}).values()}


def test_missing_weights_do_not_hide_the_packages_fix(app, home):
    shutil.rmtree(home / "host4/models/GLM-5-w4a8")
    drive(app, *stories.BLOCKED, "f", "see:Copy the weights", "pick:Mend the packages", "see:Run these?")


def test_a_fabric_failure_comes_back_to_check_and_blocks(app):
    silent = " Failed status-transport retry counter exceeded (12): wr_id 0 syndrom 0x81\n"
    app.session.workspace.hosts["mtt"][0].add_tool("ib_write_bw", silent)
    drive(
        app,
        *(*stories.CHECK, "t", "see:ib_write_bw between the RDMA devices", "see:Nothing runs yet", "enter"),
        *("see:✗ RDMA", "see:RDMA writes get no answer", "see:Esc goes back to Check"),
        *("escape", "see:The deploy is blocked", "see:fabric-rdma"),
    )


def test_a_host_in_use_is_asked_about(app):
    def occupy(app):
        table = device_tables.mthreads_gmi(uses={3: device_tables.Use(4242, 0.9, 50)})
        app.session.workspace.hosts["mtt"][1].add_tool("mthreads-gmi", table)

    drive(
        app,
        *(*stories.CHECK, occupy, "t", "see:In use: 127.0.9.2 (card 3)", "enter", "see:Run those tests there too?"),
        *(*AGREE, "see:not tried, since the host is in use"),
    )
