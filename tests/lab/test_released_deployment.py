"""Deployments that the released commit really starts, and that this one takes over while they run."""

import re
import subprocess

import pytest

from benchmarks import earlier
from support.cli import COMMAND
from support.paths import FORMATS
from support.rolling import RUST_ROUTER, address, traffic
from support.system import need, skip
from support.truth import (
    NAME,
    OTHER_TIMEOUT,
    PD,
    YES,
    assert_serves,
    assert_stops,
    done,
    replaced,
    up_words,
)

RECORD = FORMATS / "run-1-690483b.yaml"
CORRECTED = "qwen3-vl-235b-a22b-bf16-mtt-1p2d"
"""Its workers' mem-fraction-static is 0.85 and 0.76 in the released commit, and 0.92 in this one."""


@pytest.fixture(scope="session")
def released_tree(tmp_path_factory):
    lookup = [need("git"), "-C", earlier.CHECKOUT, "cat-file", "-e", f"{earlier.RELEASED}^{{commit}}"]
    if subprocess.run(lookup, capture_output=True).returncode:
        skip(f"needs the git history, for commit {earlier.RELEASED}")
    return earlier.unpack(earlier.RELEASED, tmp_path_factory.mktemp("released"))


@pytest.fixture
def released(released_tree, machines, me):
    """Runs the released pdwizard on my machine."""
    env = earlier.environment(released_tree, me.home)
    return lambda *words: done(machines.run(*COMMAND, *words, env=env))


def without_run_id(record):
    return re.sub(r"\d{8}-\d{6}-[0-9a-f]{4}", "ID", record)


def assert_left_alone(operator, *words):
    before = operator.lab.running()
    up = done(operator(*words))
    assert "Nothing was changed" in up.err
    assert operator.lab.running() == before
    return up


def test_the_fixture_is_the_record_that_the_release_writes_and_it_is_shown_as_ready(released, machines, me):
    # With the default SSH config, the record names no path on this machine.
    (me.home / ".ssh").mkdir()
    machines.config_with(path=me.home / ".ssh/config")
    released("up", PD, "--name", NAME, "--hosts", "192.0.2.1,192.0.2.2", "--model-path", "~/model", *YES)
    written = (me.state / f"deployments/{NAME}.yaml").read_text()
    assert without_run_id(written) == without_run_id(RECORD.read_text())
    assert_serves(me)
    assert "fired up and ready" in done(me("logs", NAME)).out
    assert done(me("bench", NAME, "--requests", 2, "--output-tokens", 2, "--json")).json["answered"] == 2
    assert_stops(me)


def test_it_is_left_alone_and_can_be_changed_rolled_back_restarted_and_stopped(released, machines, me):
    file = me.home / "site.yaml"
    released("plan", PD, "--name", NAME, *machines.on(1, 2), "--save", file)
    released("up", file, *YES)
    before = machines.running()
    for words in (up_words(machines, 1, 2), ("up", file, *YES), ("up", NAME, *YES)):
        assert_left_alone(me, *words)

    done(me("up", NAME, *OTHER_TIMEOUT, *YES))
    assert (machines.the("decode").flag("watchdog-timeout"), replaced(machines, before)) == ("7", ["decode@2"])
    assert_serves(me)

    done(me("rollback", NAME, "--yes"))
    assert (machines.the("decode").flag("watchdog-timeout"), replaced(machines, before)) == ("1800", ["decode@2"])

    done(me("restart", NAME, "--role", "prefill", "--yes"))
    assert replaced(machines, before) == ["decode@2", "prefill@1"]
    assert_serves(me)
    assert_stops(me)


def test_it_grows_and_is_drained_with_no_restart(released, machines, me):
    released(*up_words(machines, 1, 2), *RUST_ROUTER)
    before = machines.running()
    with traffic(machines) as load:
        done(me("scale", NAME, "decode=2", "--hosts", address(3), *YES))
        done(me("drain", NAME, address(2), *YES))
    load.assert_none_lost()
    assert (replaced(machines, before), machines.layout()) == (["decode@3"], ["decode@3", "prefill@1", "router@1"])
    assert_stops(me)


def test_a_colleague_finds_it_restarts_it_and_stops_it(released, machines, colleague):
    released(*up_words(machines, 1, 2))
    before = machines.running()
    (found,) = done(colleague("status", *machines.on(1, 2)[:4], "--json")).json
    assert (found["name"], found["state"]) == (NAME, "ready")

    done(colleague("restart", NAME, "--yes"))
    assert replaced(machines, before) == ["decode@2", "prefill@1", "router@1"]
    assert_serves(colleague)
    assert_stops(colleague)


def test_the_version_before_the_releases_last_change_can_be_reached(released, machines, me):
    released(*up_words(machines, 1, 2))
    released(*up_words(machines, 1, 2), *OTHER_TIMEOUT)
    before = machines.running()
    done(me("rollback", NAME, "--yes"))
    assert (machines.the("decode").flag("watchdog-timeout"), replaced(machines, before)) == ("1800", ["decode@2"])
    assert_serves(me)


def test_a_preset_that_has_been_corrected_since_is_taken_only_on_request(released, machines, me):
    def fractions():
        return [machines.the(role, number).flag("mem-fraction-static") for role, number in places]

    places = (("prefill", 1), ("decode", 2), ("decode", 3))
    words = ("up", CORRECTED, "--name", NAME, *machines.on(1, 2, 3), *YES)
    released(*words)
    assert fractions() == ["0.85", "0.76", "0.76"]
    assert "--update" in assert_left_alone(me, *words).err
    assert_left_alone(me, "up", NAME, *YES)

    done(me("restart", NAME, "--role", "decode", "--yes"))
    assert fractions() == ["0.85", "0.76", "0.76"]
    assert_serves(me)

    done(me("up", NAME, "--update", *YES))
    assert fractions() == ["0.92", "0.92", "0.92"]
    assert_serves(me)

    done(me("rollback", NAME, "--yes"))
    assert fractions() == ["0.85", "0.76", "0.76"]
    assert_stops(me)
