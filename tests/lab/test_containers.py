"""Real podman over real OpenSSH. The engine and the cards inside the image are simulated."""

import subprocess

import pytest

from pdwizard.demo import equipment
from support import containers
from support.cli import pdwizard
from support.containers import IMAGE
from support.lab import Lab
from support.system import eventually, need
from support.traffic import Traffic
from support.watching import following

ONE, PD = "qwen3-vl-2b-mtt", "minimax-m3-mtt-1p1d"
MINE = "pdwizard-" + ONE
NEWER = "localhost/engine:2"


@pytest.fixture(scope="module")
def _boxes(tmp_path_factory):
    def equip(inside):
        equipment.as_mtt(inside)
        equipment.answer_fabric_tests(inside, "mtt")
        inside.add_simulated("sglang")
        inside.add_simulated("sglang-router")
        inside.add_package("transformers", "4.57.1")

    lab = Lab(tmp_path_factory.mktemp("boxes"), 3)
    image = containers.build_image(lab.folder, equip)
    for host in lab.hosts:
        host.files.add_model("my model")
        containers.add_podman(host, image)
    yield lab
    lab.close()


@pytest.fixture
def boxes(_boxes):
    yield _boxes
    for host in _boxes.hosts:
        containers.remove_all(host)


def site(lab, count=1):
    return *lab.site(count, model="~/my model"), "--python", "python3", "--runtime", "podman"


def theirs(host, name, network="host"):
    options = f"--network {network} -v '{host.home}/my model:/root/my model' --entrypoint sleep"
    host.sh(f"{host.podman} run -d --name {name} {options} {IMAGE} 3600")


def running_in(host, name):
    rows = [line.split() for line in host.sh(f"{host.podman} top {name} state args").splitlines()[1:]]
    return [words for state, *words in rows if state != "Z"]


def faults(lab, *words):
    found = lab.pdwizard("check", *words, "--json").json["findings"]
    return [(one["check"], one["status"], one["message"]) for one in found if one["status"] in ("fail", "unknown")]


def test_a_new_container_is_checked_run_logged_and_removed(boxes):
    words = [PD, *site(boxes, 2), "--image", IMAGE]
    assert faults(boxes, *words) == []
    assert [containers.names(host) for host in boxes.hosts] == [[], [], []]

    up = boxes.pdwizard("up", *words, "--yes", "--skip-checks", "--json")
    assert (up.code, up.json["state"]) == (0, "ready"), up.err
    assert {one["container"] for one in up.json["processes"]} == {f"pdwizard-{PD}"}
    decode = boxes.hosts[1]
    assert "sglang.launch_server" in decode.sh(f"{decode.podman} top pdwizard-{PD} args")
    assert "Decode batch" in boxes.pdwizard("logs", PD).out
    assert boxes.pdwizard("bench", PD, "--requests", 2, "--output-tokens", 2, "--json").json["answered"] == 2

    down = boxes.pdwizard("down", PD, "--yes")
    assert (down.code, down.out.count("Removed the container")) == (0, 2)
    assert [containers.names(host) for host in boxes.hosts] == [[], [], []]
    eventually(lambda: boxes.servers() == {})
    assert boxes.pdwizard("status", PD, "--json").json["state"] == "stopped"
    assert "Decode batch" in boxes.pdwizard("logs", PD).out  # The logs outlast the container.


def test_an_existing_container_is_used_and_left_running(boxes):
    host, words = boxes.hosts[0], [ONE, *site(boxes)[:-2], "--container", "theirs"]
    assert ("engine", "fail", "sglang is not installed") in faults(boxes, *words[:-2])
    assert faults(boxes, *words) == [("runtime", "fail", "there is no container theirs")]
    theirs(host, "theirs")
    scanned = boxes.pdwizard("scan", *site(boxes)[:4], "--container", "theirs", "--json").json
    assert scanned["hosts"][0]["hardware"] == "mtt"

    log = boxes.pdwizard("up", *words, "--yes", "--json").json["processes"][0]["log"]
    assert "This server is simulated" in boxes.pdwizard("logs").out
    with following(boxes, ONE) as follower:
        for number in range(3):
            host.sh(f"{host.podman} exec theirs sh -c 'echo line {number} >>{log}'")
            follower.sees(f"line {number}")
        assert follower.lines("] line ", "──") == ["line 0", "line 1", "line 2"]
    assert boxes.pdwizard("down", ONE, "--yes").code == 0
    left = running_in(host, "theirs")
    assert "sglang.launch_server" not in str(left)
    if left != [["sleep", "3600"]]:  # The shells of the follower and of `down` are still ending.
        eventually(lambda: running_in(host, "theirs") == [["sleep", "3600"]])

    assert boxes.pdwizard("up", *words, "--yes", "--skip-checks").code == 0
    host.sh(f"{host.podman} stop --time 0 theirs")
    status = boxes.pdwizard("status", ONE, "--json").json
    assert (status["state"], status["processes"][0]["detail"]) == ("failed", "the container theirs is not running")
    assert boxes.pdwizard("down", ONE, "--yes").code == 0
    assert containers.names(host) == ["theirs"]


def test_a_container_that_is_not_ours_is_never_replaced(boxes):
    host, words = boxes.hosts[0], [ONE, *site(boxes), "--image", IMAGE]
    theirs(host, MINE)
    host.sh(f"{host.podman} stop --time 0 {MINE}")
    before = host.sh(f"{host.podman} ps -aq")
    assert faults(boxes, *words) == [("runtime", "fail", f"a container named {MINE} is there already")]
    up = boxes.pdwizard("up", *words, "--yes", "--skip-checks")
    assert (up.code, "this launch did not create it" in up.err) == (1, True)
    assert boxes.pdwizard("down", ONE, "--yes").code == 0
    assert host.sh(f"{host.podman} ps -aq") == before


def test_what_keeps_a_probe_out_is_the_only_finding(boxes):
    words = [ONE, *site(boxes), "--image"]
    assert faults(boxes, *words, "absent:1") == [("runtime", "fail", "the image absent:1 is not there")]
    assert faults(boxes, *words, IMAGE, "--container-option=--nonesuch") == [
        ("runtime", "fail", "bash does not run in the container")
    ]
    assert faults(boxes, *words, IMAGE, "--runtime", "docker") == [("runtime", "fail", "docker does not answer")]


def test_a_container_that_sees_more_cards_than_it_was_given_is_refused(boxes):
    words = [ONE, *site(boxes), "--image", IMAGE, "--env", "MUSA_VISIBLE_DEVICES=5"]  # This image's tool lists all.
    assert faults(boxes, *words) == [("cards", "fail", "the container sees every card, so it would not take cards 5")]


def test_the_export_creates_and_removes_it_too(boxes, tmp_path):
    assert pdwizard("export", ONE, *site(boxes), "--image", IMAGE, "-o", tmp_path / "out").code == 0
    assert subprocess.run([need("shellcheck"), *(tmp_path / "out").rglob("*.sh")]).returncode == 0
    ran = boxes.run(tmp_path / "out/run.sh")
    assert (ran.code, "Paris" in ran.out) == (0, True), ran.err
    assert containers.names(boxes.hosts[0]) == [MINE]
    stopped = boxes.run(tmp_path / "out/stop.sh")
    assert (stopped.code, stopped.err, f"on 192.0.2.1/{MINE}." in stopped.out) == (0, "", True)
    assert containers.names(boxes.hosts[0]) == []


def test_a_mount_that_the_host_lacks_fails_the_check_and_the_launch(boxes):
    words = [ONE, *site(boxes), "--image", IMAGE, "--mount", "~/my model/", "--mount", "~/no such"]
    assert faults(boxes, *words) == [("runtime", "fail", "cannot mount ~/no such")]
    up = boxes.pdwizard("up", *words, "--yes", "--skip-checks")
    assert (up.code, "no such: this host has no such path" in up.err) == (1, True), up.err
    assert containers.names(boxes.hosts[0]) == []


def test_a_new_image_rolls_and_a_bad_one_is_undone(boxes):
    first, second, third = boxes.hosts
    for host in boxes.hosts:
        host.sh(f"{host.podman} tag {IMAGE} {NEWER}")
    words = [PD, *site(boxes, 3), "--image", IMAGE, "--set", "router.mini-lb=null", "--yes", "--skip-checks"]
    assert boxes.pdwizard("up", *words).code == 0

    def images():
        return [host.sh(f"{host.podman} ps -a --format '{{{{.Image}}}}'").split() for host in boxes.hosts]

    with Traffic(boxes, first.address, 31000, rate=2) as load:
        moved = boxes.pdwizard("drain", PD, second.address, "--to", third.address, "--yes", "--skip-checks")
        assert (moved.code, images()) == (0, [[IMAGE], [], [IMAGE]]), moved.err
        grown = boxes.pdwizard("scale", PD, "decode=2", "--hosts", second.address, "--yes", "--skip-checks")
        assert grown.code == 0, grown.err
        bad = boxes.pdwizard("up", PD, "--image", NEWER, "--program", "decode=absent", "--yes", "--skip-checks")
        assert (bad.code, "has been undone" in bad.out, images()) == (1, True, [[IMAGE]] * 3), bad.err
    assert not load.losses

    rolled = boxes.pdwizard("up", PD, "--image", NEWER, "--yes", "--skip-checks", timeout=240)
    assert (rolled.code, images()) == (0, [[NEWER]] * 3), rolled.err
    assert "Lowest capacity on the way: 0 of 1 prefill, 1 of 2 decode." in rolled.err
    first.sh(f"{first.podman} stop --time 0 pdwizard-{PD}")  # As a reboot leaves it.
    mended = boxes.pdwizard("up", PD, "--yes", "--skip-checks")
    assert (mended.code, "Left running: decode, decode-1" in mended.err) == (0, True), mended.err
    assert boxes.pdwizard("down", PD, "--yes").code == 0
    assert images() == [[]] * 3


def test_the_all_reduce_runs_in_a_throwaway_container_that_is_gone_afterwards(boxes):
    found = boxes.pdwizard("check", PD, *site(boxes, 2), "--image", IMAGE, "--fabric", "--json").json["findings"]
    assert [one["status"] for one in found if one["check"] == "fabric-all-reduce"] == ["pass", "pass"]
    eventually(lambda: not any(map(containers.names, boxes.hosts)))


def test_weights_are_staged_where_a_named_container_sees_them(boxes):
    for host in boxes.hosts[:2]:
        theirs(host, "theirs")
    words = [PD, *site(boxes, 2), "--container", "theirs", "--model-path", "/tmp/inside"]
    ran = boxes.pdwizard("stage", *words, "--from", f"{boxes.hosts[0].address}:~/my model", "--yes")
    assert ran.code == 0, ran.out
    assert "config.json" in boxes.hosts[1].sh(f"{boxes.hosts[1].podman} exec theirs ls /tmp/inside")
    assert not boxes.hosts[1].seen("/tmp/inside").exists()
    assert [words[0] for words in running_in(boxes.hosts[1], "theirs")] == ["sleep"]
