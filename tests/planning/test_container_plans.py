"""The container that a plan creates: its cards, mounts and options."""

import pytest

from support.cli import flags_of, hosts, pdwizard, plan

ONE, PD = "qwen3-vl-2b-mtt", "minimax-m3-mtt-1p1d"
VLLM, UNPRIVILEGED = "qwen3-32b-w8a8-vllm-910b", "--container-option=--privileged=false"
DEVICE_IDS = "BackendConfig.npuDeviceIds"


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
