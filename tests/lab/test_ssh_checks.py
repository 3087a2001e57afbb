"""Checks, scans and fixes that need real SSH and a real network."""

import shutil
import signal

import pytest
import yaml

from pdwizard.demo import equipment
from support.cli import COMMAND
from support.lab import Lab
from support.system import eventually

BIG, PD, SMALL = "qwen3-vl-235b-a22b-mtt-1p2d", "minimax-m3-mtt-1p1d", "qwen3-vl-2b-mtt"


@pytest.fixture
def lab(tmp_path):
    """Its own, since these tests break it."""
    lab = Lab(tmp_path, 3)
    lab.equip_as_mtt()
    yield lab
    lab.close()


def faults(lab, *words):
    found = lab.pdwizard("check", *words, "--json").json["findings"]
    return {(one["check"], one["host"], one["status"]): one for one in found if one["status"] != "pass"}


@pytest.mark.parametrize("has_ip", [True, False], ids=["with ip", "without ip"])
def test_the_nic_must_be_up_and_hold_the_fabric_address(has_ip, lab):
    for host in lab.hosts:
        host.sh("ip link add spare0 type veth peer name spare1")
        if not has_ip:
            host.files.write(".virtualenvs/sglang-default/bin/ip", "#!/bin/sh\nexit 127\n").chmod(0o755)
    assert faults(lab, BIG, *lab.site(3)) == {}
    assert faults(lab, BIG, *lab.site(3), "--nic", "spare0")["nic", "192.0.2.1", "fail"]["message"] == "spare0 is down"
    for number, host in enumerate(lab.hosts, 1):
        host.sh(f"ip link set spare0 up; ip link set spare1 up; ip addr add 198.51.100.{number}/24 dev spare0")
    found = faults(lab, BIG, *lab.site(3), "--nic", "spare0")
    assert found.keys() == {("nic", host.address, "warn") for host in lab.hosts}  # That network joins them too.
    assert "The fabric address is on bond0" in found["nic", "192.0.2.2", "warn"]["fix"]
    assert [host["nic"] for host in lab.pdwizard("scan", *lab.site(3)[:4], "--json").json["hosts"]] == ["bond0"] * 3


def test_an_address_with_no_route_of_its_own_is_found_without_ip(lab):
    host = lab.hosts[0]
    host.files.write(".virtualenvs/sglang-default/bin/ip", "#!/bin/sh\nexit 127\n").chmod(0o755)
    host.sh("ip link add spare0 type veth peer name spare1; ip link set spare0 up; ip link set spare1 up")
    words = [SMALL, *lab.site(1), "--nic", "spare0"]
    assert faults(lab, *words)["nic", "192.0.2.1", "fail"]["message"] == "spare0 has no address"
    host.sh("ip addr add 192.0.2.99/32 dev spare0")  # Inside bond0's subnet, where the routes would place it.
    assert faults(lab, *words, "--env", "HCCL_IF_IP=192.0.2.99") == {}


def test_a_run_folder_that_cannot_be_written(lab):
    host = lab.hosts[0]
    host.sh(f"mount -o remount,ro {host.home}/.local")
    (fault,) = faults(lab, SMALL, *lab.site(1)).values()
    assert (fault["status"], fault["message"]) == ("fail", "the run folder cannot be written")
    assert fault["evidence"].endswith("/.local")


def test_a_host_that_cannot_reach_another(lab):
    lab.hosts[2].sh("ip route add unreachable 192.0.2.2")
    found = faults(lab, BIG, *lab.site(3))
    assert [(key, one["message"]) for key, one in found.items()] == [
        (("reach", "192.0.2.3", "fail"), "cannot reach 192.0.2.2 port 4343")
    ]


@pytest.mark.parametrize(("second", "warned"), [("198.51.100.2", 0), ("203.0.113.2", 2)])
def test_rdma_subnets(second, warned, lab):
    for host, address in zip(lab.hosts, ("198.51.100.1", second), strict=False):
        host.sh(
            f"ip link add roce0 type veth peer name roce1; ip link set roce0 up; ip addr add {address}/24 dev roce0"
        )
        files = {
            "link_layer": "Ethernet",
            "gids/3": "::ffff:1",
            "gid_attrs/ndevs/3": "roce0",
            "gid_attrs/types/3": "RoCE v2",
        }
        for name, text in files.items():
            host.files.write(f"sysroot/sys/class/infiniband/mlx5_{host.address[-1]}/ports/1/{name}", text + "\n")
    assert [check for check, _host, _status in faults(lab, PD, *lab.site(2))] == ["rdma-subnets"] * warned


def test_the_glm_faults_are_found_fixed_and_found_gone(lab, home):
    host = lab.hosts[0].files
    (host.site_packages / "router.pth").unlink()
    equipment.as_910b(host)
    equipment.plant_glm_faults(host)
    glm = ["glm-5-w4a8-910b", *lab.site(1), "--source", f"~/{equipment.SET_ENV}"]
    planted = {("triton", "192.0.2.1", "fail"), ("transformers", "192.0.2.1", "fail")}
    assert faults(lab, *glm).keys() == planted
    assert lab.pdwizard("check", *glm, "--fix").code == 2  # Nobody to ask.

    (host.home / "index").rename(host.home / "out of reach")
    offline = lab.pdwizard("check", *glm, "--fix", "--yes")
    assert offline.code == 1
    assert "could not fetch triton-ascend==3.2.0, so no package was changed" in offline.err
    assert "--only-binary=:all:" in offline.err
    assert "triton 3.6.0" in faults(lab, *glm)["triton", "192.0.2.1", "fail"]["evidence"]

    shutil.copytree(
        host.home / "out of reach", host.home / ".cache/pdwizard/wheels", dirs_exist_ok=True
    )  # As it asked.
    fixed = lab.pdwizard("check", *glm, "--fix", "--yes")
    assert fixed.code == 0, fixed.err
    assert fixed.err.index("pip uninstall -y triton") < fixed.err.index("fetching")
    assert faults(lab, *glm) == {}
    assert lab.pdwizard("up", *glm, "--yes").code == 0

    (record,) = (home / ".local/state/pdwizard/repairs").iterdir()
    repairs = yaml.safe_load(record.read_text())["repairs"]
    assert [one["changed"] for one in repairs] == [["triton 3.6.0 -> none"], ["transformers 4.57.1 -> 5.2.0"]]
    host.offer_wheel("triton", "3.6.0", "triton")
    host.offer_wheel("transformers", "4.57.1", "transformers")
    undo = " && ".join(command for one in repairs for command in one["undo"])
    assert lab.run("ssh", "-F", lab.ssh_config, host.address, undo).code == 0
    assert faults(lab, *glm).keys() >= planted


def test_ctrl_c_in_a_check_leaves_nothing_on_the_host(lab):
    host = lab.hosts[0]
    host.files.write(host.files.site_packages / "torch_musa/__init__.py", "import time; time.sleep(600)")
    with lab.spawn(*COMMAND, "check", SMALL, *lab.site(1)) as check:
        eventually(lambda: any("torch_musa" in line for line in host.servers().values()))
        check.send_signal(signal.SIGINT)
        check.communicate()
    assert check.returncode == 130
    eventually(lambda: not host.servers(), seconds=20)  # Well inside the import's own limit.
