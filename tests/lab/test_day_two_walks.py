"""The longer day-two stories of the wizard, on the practice cluster."""

import threading

import pytest

from pdwizard.actions.deploy.changes import change_for
from pdwizard.actions.deploy.launch import Launch
from pdwizard.actions.events import Started
from pdwizard.base.background import in_background
from pdwizard.base.deployment import RoleChanges
from pdwizard.ui.app import WizardApp
from support.practice import NAME, answers, colleague, cut_off, deploy, pids_of, replaced, timeout_of
from support.stories import AGREE, drive, hidden, steady_wizard
from support.system import is_alive

SERVING = f"see:● ready  {NAME}  serving"
FLAG = "decode.watchdog-timeout=64"


@pytest.fixture
def cluster(home):
    with steady_wizard(home) as app:
        yield app.session.workspace


def dashboard(cluster):
    return WizardApp(cluster, watch=cluster.runs.load(NAME))


def test_history_shows_each_difference_and_brings_any_version_back(cluster):
    for flags in ([], [FLAG], [FLAG, "decode.random-seed=7"]):
        deploy(cluster, answers(cluster, *flags))
    before = pids_of(cluster)
    drive(
        dashboard(cluster),
        *(SERVING, "a", "pick:History", "see:+ --watchdog-timeout 64", "up", "see:+ --random-seed 7"),
        *("down", "down", "enter", "see:Back to version 1.", "see:- --random-seed 7", *AGREE),
        *("see:starting", SERVING, "see:a actions"),
        *("a", "end", "pick:Free the room", "see:replaced processes", *AGREE, "see:freed", "enter", SERVING),
    )
    after = pids_of(cluster)
    assert replaced(before, after) == ["decode"]
    assert timeout_of(after["decode"]) == 1800


def test_an_interrupted_change_is_undone(cluster):
    deploy(cluster, answers(cluster))
    deploy(cluster, answers(cluster, FLAG), interrupted=True)
    drive(dashboard(cluster), "see:NOT SERVING", "a", "pick:Undo it", "see:Back to version 1.", *AGREE, SERVING)
    assert timeout_of(pids_of(cluster)["decode"]) == 1800


def test_one_instance_is_restarted(cluster):
    deployment = answers(cluster, hosts=(1, 2, 3))
    roles = deployment.roles | {"decode": RoleChanges(instances=2)}
    deploy(cluster, deployment.model_copy(update={"roles": roles}))
    before = pids_of(cluster)
    restart = ("a", "pick:Restart one instance", "pick:decode-1", "see:To start again: decode-1", *AGREE)
    drive(dashboard(cluster), SERVING, *restart, "see:starting", SERVING)
    assert replaced(before, pids_of(cluster)) == ["decode-1"]


def test_a_host_is_given_up_for_a_spare_and_its_leftovers_are_stopped_when_it_is_back(cluster):
    deploy(cluster, answers(cluster))
    left = pids_of(cluster)["decode"]
    drive(
        dashboard(cut_off(cluster, 2)),
        *("see:decode is out of reach", "a", "pick:Go on without 127.0.9.2", "see:name a spare", *AGREE),
        *("see:needs 2 hosts", "ctrl+u", "type:127.0.9.1, 127.0.9.3", "enter", "see:Enter goes on", "enter"),
        *("see:--model-path", "enter", "see:Give up 127.0.9.2?", "see:is not stopped", *AGREE),
        *("see:Deploy?", *AGREE, SERVING, "see:Given up, and not seen to stop: 127.0.9.2"),
    )
    assert is_alive(left)
    before = pids_of(cluster)
    stop = ("a", "pick:Stop what is left on 127.0.9.2", "see:To stop, left on a host", *AGREE)
    drive(WizardApp(cluster), "see:given up and is back: decode @ 127.0.9.2", *stop, SERVING, "see:a actions")
    assert not is_alive(left)
    assert pids_of(cluster) == before


def test_a_stop_gives_a_silent_host_up_only_after_the_warning(cluster):
    deploy(cluster, answers(cluster))
    pids = pids_of(cluster)
    drive(
        WizardApp(cut_off(cluster, 2)),
        *("see:practice hosts only", "x", "see:To stop", *AGREE, "see:Give up 127.0.9.2?", *AGREE),
        *("see:not seen to stop", "enter", "see:■ stopped"),
    )
    assert [name for name, pid in pids.items() if is_alive(pid)] == ["decode"]
    drive(WizardApp(cluster), "see:is back", "a", "pick:Stop what is left", "see:To stop", *AGREE, "see:Stopped decode")
    assert not is_alive(pids["decode"])


def test_the_dashboard_follows_a_colleagues_change_and_an_edit_starts_from_it(cluster, tmp_path):
    def hold(event):
        if isinstance(event, Started):
            may_go_on.wait(60)

    def begin(_app):
        change = change_for(other, other.plan(answers(other, FLAG, hosts=(1, 3))))
        launches.append(in_background(Launch(other, change, hold).go))

    deploy(cluster, answers(cluster))
    other = colleague(cluster, tmp_path / "colleague")
    may_go_on = threading.Event()
    launches = []
    app = dashboard(cluster)
    try:
        drive(
            app,
            *(SERVING, begin, "see:`up` by ", "see:is under way", "a", "see:History", hidden("Restart"), "escape"),
            *(lambda _app: may_go_on.set(), SERVING, "see:decode ● ready 127.0.9.3"),
            *("a", "pick:Change flags", "see:--model-path"),
        )
    finally:
        may_go_on.set()
    assert launches[0].result().state == "ready"
    assert app.session.deployment.roles["decode"].flags == {"watchdog-timeout": "64"}


def test_a_file_that_would_undo_a_later_change_says_so(cluster):
    deploy(cluster, answers(cluster))
    deploy(cluster, answers(cluster, FLAG))
    before = pids_of(cluster)
    drive(
        WizardApp(cluster, opened=answers(cluster)),
        *("see:needs 2 hosts", "enter", "see:Enter goes on", "enter", "see:--model-path", "enter"),
        *("see:This undoes a later change", "enter", hidden("Deploy?")),
    )
    assert pids_of(cluster) == before
