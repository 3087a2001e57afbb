"""What the vendors' tests, images and `docker run` commands ask of a recipe, beyond its page's launch command."""

import re

import pytest

from pdwizard.store.catalog import shipped_catalog
from support.cli import flags_of, hosts, plan

PRESETS = {name: recipe.preset for name, recipe in shipped_catalog().recipes.items()}
ASCEND = {name: preset for name, preset in PRESETS.items() if preset.hardware in ("910b", "910c")}
SGLANG = [name for name, preset in ASCEND.items() if preset.engine == "sglang"]
VLLM = [name for name, preset in ASCEND.items() if preset.engine == "vllm"]


def workers(name):
    roles = PRESETS[name].roles
    count = sum(role.instances * role.nodes for role_name, role in roles.items() if role_name != "router")
    if PRESETS[name].one_host:
        count = 1
    return [process for process in plan(name, *hosts(count))["processes"] if process["role"] != "router"]


@pytest.mark.parametrize("name", [name for name in SGLANG if "prefill" in PRESETS[name].roles])
def test_sglang_pd_has_what_the_vendors_harness_adds(name):
    """Ascend/sglang @59cd2cdb, python/sglang/test/ascend/e2e/test_npu_multi_node_utils.py."""
    added = {
        "trust-remote-code": [],
        "attention-backend": ["ascend"],
        "device": ["npu"],
        "disaggregation-transfer-backend": ["ascend"],
    }
    for worker in workers(name):
        assert flags_of(worker["argv"]).items() >= added.items()
        assert worker["env"]["ASCEND_MF_STORE_URL"].startswith("tcp://192.0.2.1:")


@pytest.mark.parametrize("name", VLLM)
def test_vllm_has_what_the_vendors_harness_adds(name):
    """vllm-ascend @182b75ea, tests/e2e/nightly/multi_node. The time limit binds only with several API servers."""
    for worker in workers(name):
        flags = flags_of(worker["argv"])
        if "kv-transfer-config" in flags:
            assert worker["env"].keys() >= {
                "HCCL_IF_IP",
                "HCCL_SOCKET_IFNAME",
                "GLOO_SOCKET_IFNAME",
                "TP_SOCKET_IFNAME",
            }
        if "data-parallel-rank" in flags or "headless" in flags:
            continue
        api_servers = flags.get("api-server-count") or flags.get("data-parallel-size") or ["1"]
        if api_servers != ["1"]:
            assert int(worker["env"]["VLLM_ENGINE_READY_TIMEOUT_S"]) >= 1800


def test_no_ascend_preset_names_one_systems_library_folder():
    for name, preset in ASCEND.items():
        assert not re.search(r"linux-gnu|/usr/lib64|/python3\.\d", preset.model_dump_json()), name
    preloads = {preset.env["LD_PRELOAD"] for preset in PRESETS.values() if "LD_PRELOAD" in preset.env}
    assert preloads == {"libjemalloc.so.2:"}


def test_vllm_on_mtt_uses_the_images_python():
    """MooreThreads/vllm-musa @ae6113da, docker/musa.Dockerfile, makes no virtual environment."""
    names = [name for name, preset in PRESETS.items() if (preset.hardware, preset.engine) == ("mtt", "vllm")]
    assert {worker["argv"][0] for name in names for worker in workers(name)} == {"python3"}


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (SGLANG, ["--privileged", "--shm-size=16g"]),
        (["deepseek-r1-w8a8-vllm-910c", "deepseek-v3.2-w8a8-vllm-910b-2node"], ["--privileged"]),
        ([name for name in VLLM if name.startswith("kimi")], ["--privileged"]),
        ([name for name in VLLM if name.startswith("deepseek-v4")], ["--privileged", "--shm-size=512g"]),
        ([name for name in VLLM if name.startswith("minimax-m2")], ["--ipc=host"]),
        ([name for name in VLLM if name.startswith("minimax-m3")], ["--shm-size=100g"]),
        ([name for name in VLLM if name.startswith(("glm", "qwen"))], []),
        (["deepseek-r1-w8a8-vllm-910c-2p1d"], []),
        (["qwen3-8b-vllm-mtt-1p1d"], ["--privileged", "--shm-size=256g"]),
    ],
)
def test_a_recipe_has_its_pages_container_options(names, options):
    assert {tuple(PRESETS[name].container.options) for name in names} == {tuple(options)}


def test_a_recipe_mounts_only_the_drivers_own_folders():
    mounts = {path for preset in PRESETS.values() for path in preset.container.mounts}
    assert mounts == {"/usr/local/Ascend/driver", "/usr/local/Ascend/firmware", "/var/queue_schedule"}
