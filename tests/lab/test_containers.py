"""Real podman over real OpenSSH. The engine and the cards inside the image are simulated."""

import subprocess

import pytest

from pdwizard.demo import equipment
from support import containers
from support.cli import flags_of, hosts, pdwizard, plan
from support.containers import IMAGE
from support.lab import Lab
from support.system import eventually, need
from support.watching import following

ONE, PD = "qwen3-vl-2b-mtt", "minimax-m3-mtt-1p1d"
VLLM, UNPRIVILEGED = "qwen3-32b-w8a8-vllm-910b", "--container-option=--privileged=false"
DEVICE_IDS = "BackendConfig.npuDeviceIds"
MINE = "pdwizard-" + ONE


@pytest.fixture(scope="module")
def _boxes(tmp_path_factory):
    def equip(inside):
        equipment.as_mtt(inside)
        inside.add_simulated("sglang")
        inside.add_simulated("sglang-router")
        inside.add_package("transformers", "4.57.1")

    lab = Lab(tmp_path_factory.mktemp("boxes"), 2)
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


def faults(lab, *words):
    found = lab.pdwizard("check", *words, "--json").json["findings"]
    return [(one["check"], one["status"], one["message"]) for one in found if one["status"] in ("fail", "unknown")]


def test_a_new_container_is_checked_run_logged_and_removed(boxes):
    words = [PD, *site(boxes, 2), "--image", IMAGE]
    assert faults(boxes, *words) == []
    assert [containers.names(host) for host in boxes.hosts] == [[], []]

    up = boxes.pdwizard("up", *words, "--yes", "--skip-checks", "--json")
    assert (up.code, up.json["state"]) == (0, "ready"), up.err
    assert {one["container"] for one in up.json["processes"]} == {f"pdwizard-{PD}"}
    decode = boxes.hosts[1]
    assert "sglang.launch_server" in decode.sh(f"{decode.podman} top pdwizard-{PD} args")
    assert "Decode batch" in boxes.pdwizard("logs", PD).out

    down = boxes.pdwizard("down", PD, "--yes")
    assert (down.code, down.out.count("Removed the container")) == (0, 2)
    assert [containers.names(host) for host in boxes.hosts] == [[], []]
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
    left = [line.split() for line in host.sh(f"{host.podman} top theirs state args").splitlines()[1:]]
    assert [words for state, *words in left if state != "Z"] == [["sleep", "3600"]]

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


@pytest.mark.parametrize(
    ("words", "shown", "hidden"),
    [
        (["qwen3-32b-w8a8-910c"], ["/dev/davinci3 /dev/davinci_manager", "add_mount /etc/hccn.conf"], ["davinci4"]),
        ([ONE], ["add_runtime mthreads", "MTHREADS_VISIBLE_DEVICES=0 ", "--pid=host"], ["--privileged"]),
        ([PD, *hosts(2), "--mount", "~/a b"], ["--privileged", """add_mount "$HOME"'/a b' '/root/a b'"""], []),
    ],
)
def test_the_plan_shows_the_vendors_devices_and_mounts(words, shown, hidden):
    out = pdwizard("plan", *words, "--image", "vendor:1").out
    assert [text for text in shown if text not in out] + [text for text in hidden if text in out] == []


def test_a_name_that_docker_refuses_gets_a_stable_one():
    names = {
        plan(ONE, "--image", "i", "--name", name)["processes"][0]["container"] for name in ("模型", "对话", "模型")
    }
    assert len(names) == 2
    assert all(name.isascii() for name in names)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--container=-x"], "--container: '-x' is not a container's name"),
        (["--image=--privileged"], "--image"),
        (["--mount", "/data"], "Name its image with --image"),
        (["--image", "i", "--container-option=--env=HF_TOKEN=hf_abcdef"], "holds a secret"),
    ],
)
def test_bad_container_options(words, said):
    ran = pdwizard("plan", ONE, *words)
    assert (ran.code, said in ran.err, "hf_abcdef" in ran.err) == (2, True, False), ran.err


def test_a_mount_that_the_host_lacks_fails_the_check_and_the_launch(boxes):
    words = [ONE, *site(boxes), "--image", IMAGE, "--mount", "~/my model/", "--mount", "~/no such"]
    assert faults(boxes, *words) == [("runtime", "fail", "cannot mount ~/no such")]
    up = boxes.pdwizard("up", *words, "--yes", "--skip-checks")
    assert (up.code, "no such: this host has no such path" in up.err) == (1, True), up.err
    assert containers.names(boxes.hosts[0]) == []


def test_a_path_is_mounted_once_however_it_is_written():
    out = pdwizard("plan", ONE, "--image", "i", "--model-path", "/m/x/", "--mount", "/m/x", "--mount", "/m//x/").out
    assert out.count("add_mount /m/") == 1


def container_of(*words):
    planned = plan(*words, "--image", "vendor:1")
    return planned["containers"][0], planned["processes"][0], " ".join(planned["warnings"])


@pytest.mark.parametrize(
    ("words", "variable", "flag"),
    [
        ([VLLM, "--env", "ASCEND_RT_VISIBLE_DEVICES=4,5,6,7"], "0,1,2,3", None),
        (["qwen3-32b-w8a8-910b", "--set", "base-gpu-id=4", UNPRIVILEGED], "0,1,2,3", ("base-gpu-id", None)),
        (
            ["qwen2-7b-mindie-910b", "--set", "npuDeviceIds=[[4,5,6,7]]", UNPRIVILEGED],
            "0,1,2,3",
            (DEVICE_IDS, ["[[0, 1, 2, 3]]"]),
        ),
    ],
)
def test_a_container_gets_only_its_cards_and_counts_them_from_0(words, variable, flag):
    container, server, warnings = container_of(*words)
    assert [path for path in container["devices"] if path[-1].isdigit()] == [f"/dev/davinci{n}" for n in range(4, 8)]
    assert (server["cards"], server["env"]["ASCEND_RT_VISIBLE_DEVICES"]) == ([4, 5, 6, 7], variable)
    assert flag is None or flags_of(server["argv"]).get(flag[0]) == flag[1]
    assert "the host's cards 4-7 alone" in warnings


def test_roles_that_share_a_container_keep_cards_of_their_own():
    words = [
        "--env",
        "prefill.ASCEND_RT_VISIBLE_DEVICES=6",
        "--env",
        "decode.ASCEND_RT_VISIBLE_DEVICES=3",
        UNPRIVILEGED,
    ]
    prefill, decode, _router = plan("qwen2.5-vl-7b-vllm-910b-1p1d", *words, "--image", "i")["processes"]
    assert [(one["cards"], one["env"]["ASCEND_RT_VISIBLE_DEVICES"]) for one in (prefill, decode)] == [
        ([6], "1"),
        ([3], "0"),
    ]


def test_the_mthreads_runtime_is_given_the_hosts_numbers():
    container, server, _warnings = container_of(ONE, "--env", "MUSA_VISIBLE_DEVICES=5")
    assert "--env=MTHREADS_VISIBLE_DEVICES=5" in container["options"]
    assert server["env"]["MUSA_VISIBLE_DEVICES"] == "0"


@pytest.mark.parametrize(
    "option", ["--privileged", "--device=/dev/davinci0", "--env=ASCEND_VISIBLE_DEVICES=0-7", "--runtime=ascend"]
)
def test_a_container_that_may_see_other_cards_keeps_the_hosts_numbers(option):
    words = [VLLM, "--env", "ASCEND_RT_VISIBLE_DEVICES=4,5,6,7", f"--container-option={option}"]
    assert container_of(*words)[1]["env"]["ASCEND_RT_VISIBLE_DEVICES"] == "4,5,6,7"


def test_a_recipes_own_options_are_shown_and_can_be_switched_off():
    container, _server, warnings = container_of("qwen3-32b-w8a8-910c")
    assert [option for option in container["options"] if "shm" in option] == ["--shm-size=16g"]
    assert "--privileged" in container["options"]
    assert [path for path in container["mounts"] if "driver" in path] == ["/usr/local/Ascend/driver"]
    assert "the container is privileged" in warnings
    assert "is privileged" not in container_of("qwen3-32b-w8a8-910c", UNPRIVILEGED)[2]
    assert "--shm-size=16g" in pdwizard("plan", "qwen3-32b-w8a8-910c", "--image", "i").out


def test_the_hosts_ipc_goes_without_a_size_of_shared_memory():
    options = container_of(VLLM, "--container-option=--ipc=host")[0]["options"]
    assert [option for option in options if "shm" in option] == []


def test_vllms_draft_is_mounted():
    assert "~/my draft" in container_of("minimax-m2.7-w8a8-vllm-910b", "--draft-path", "~/my draft")[0]["mounts"]


def test_rdma_in_an_unprivileged_container_gets_its_devices():
    container = container_of(PD, *hosts(2), UNPRIVILEGED)[0]
    assert ("/dev/infiniband" in container["devices"], "--cap-add=IPC_LOCK" in container["options"]) == (True, True)
