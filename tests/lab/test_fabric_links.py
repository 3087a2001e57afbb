"""Real faults between four hosts. They have no torch, so all_reduce is left to `make test-engines`."""

import signal

import pytest

from support import wiring
from support.cli import COMMAND
from support.fabric import PINNED, of_fabric, planted, troubles
from support.lab import Lab
from support.system import eventually


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("fabric"), 4)
    wiring.use_jumbo_frames(lab)
    with wiring.shaped(lab, [lab.hosts[0], lab.hosts[1], lab.hosts[3]], "200mbit"):  # Else a busy CPU sets the speed.
        yield lab
    lab.close()


def between_hosts(lab, fault):
    with planted(lab, fault) as target:
        ran = lab.pdwizard("check", *target, "--fabric", "--json")
    assert lab.left() == {}
    return ran, {place: status for place, status in troubles(ran).items() if place[0] != "fabric-all-reduce"}


@pytest.mark.parametrize("fault", ["healthy", "small switch port", "firewall", "stray interface", "slow link"])
def test_a_fault_is_pinned_to_its_host_even_where_other_checks_fail(lab, fault):
    ran, found = between_hosts(lab, fault)
    expected = {check: status for check, status in PINNED[fault].items() if check != "fabric-all-reduce"}
    assert found == {(check, "192.0.2.3"): status for check, status in expected.items()}
    assert len(ran.json["fabric"]) == 12
    said = " ".join(one["message"] + one["evidence"] for one in of_fabric(ran))
    words = {"small switch port": "that arrives has 150", "firewall": "a firewall", "stray interface": "=eth9"}
    assert words.get(fault, "") in said


def test_one_bad_link_blames_neither_host(lab):
    ran, found = between_hosts(lab, "one link")
    assert found == {("fabric-reach", "192.0.2.2"): "fail", ("fabric-reach", "192.0.2.3"): "fail"}
    assert "no connection is made, between 192.0.2.2 and 192.0.2.3" in [one["message"] for one in of_fabric(ran)]


def test_a_host_with_another_mtu_is_a_warning(lab):
    assert between_hosts(lab, "small interface")[1] == {("fabric-mtu", "192.0.2.3"): "warn"}


def test_a_killed_client_leaves_no_listener(lab):
    with planted(lab, "healthy") as target, lab.spawn(*COMMAND, "check", *target, "--fabric") as client:
        next(line for line in client.stderr if "speed" in line)
        assert lab.servers()
        client.send_signal(signal.SIGKILL)
    eventually(lambda: not lab.servers())
