"""Healthy hosts that look odd, and that no check may refuse or harm."""

import re
import socket
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdwizard.demo import equipment
from pdwizard.demo.host import VENV, PracticeHost
from pdwizard.parsers.probe import parse_facts, reported_facts
from pdwizard.store.first_frame import shipped_folder
from support.cli import pdwizard
from support.planting import (
    BIG,
    GLM,
    MINDIE,
    PD,
    TWO,
    VLLM,
    faults,
    file,
    findings,
    gone,
    hccn,
    model,
    module,
    npu,
    option,
    package,
    planted,
    roce,
    said,
)

OVERLAID = [package("triton-ascend", "3.2.2"), lambda host: host.add_package("triton", "3.5.0")]
NEEDS_TORCH_NPU = module("triton/backends/ascend/__init__.py", "import sys; sys.modules['torch_npu']")
V32 = [
    model(model_type="deepseek_v32", kv_lora_rank=512, index_topk=2048),
    module("transformers/models/auto/configuration_auto.py", '("gpt2", "x")'),
]
LEFTOVER = [
    file("model/model.safetensors.index.json", '{"weight_map": {"a": "model-00001-of-00001.safetensors"}}'),
    file("model/quant_model_weights.safetensors.index.json", '{"weight_map": {"a": "model.safetensors"}}'),
]
LOADER = (
    "ERROR: ld.so: object '/absent.so' from LD_PRELOAD cannot be preloaded (cannot open shared object file): ignored."
)
HEALTHY = {
    "triton under a newer triton-ascend": (VLLM, OVERLAID),
    "triton under a nightly": (GLM, [package("triton-ascend", "3.2.1.dev20260530"), OVERLAID[1]]),
    "a backend that needs torch_npu first": (GLM, [NEEDS_TORCH_NPU]),
    "a backend from another package": (GLM, [gone("SITE/triton_ascend-*")]),
    "a type that vLLM names by keyword": (
        VLLM,
        [*V32, module("vllm/transformers_utils/config.py", "f(deepseek_v32=1)")],
    ),
    "a type that SGLang aliases": (GLM, [*V32, module("sglang/srt/utils/hf_transformers/common.py", '"deepseek_v32"')]),
    "an index that MindIE never reads": (MINDIE, LEFTOVER),
    "an import that aborts at exit": (
        PD,
        [module("mooncake/__init__.py", "import atexit, os; atexit.register(os.abort)")],
    ),
    "a method in place of a draft": (VLLM, [option('speculative-config={"model": "ngram"}')]),
    "one of several NICs for HCCL": (GLM, [option("HCCL_SOCKET_IFNAME=nonesuch,lo")]),
    "roles with models of their own": (
        PD,
        [lambda host: host.add_model("other", 2 << 20), option("decode.model-path=~/other")],
    ),
    "locked memory that root may exceed": (
        PD,
        [
            file("sysroot/proc/self/limits", "Max open files 65535 65535\nMax locked memory 65536 65536\n"),
            file("sysroot/proc/self/status", "CapEff:\t000001ffffffffff\n"),
        ],
    ),
    "the loader's noise from a sourced file": (GLM, [file(equipment.SET_ENV, "export LD_PRELOAD=/absent.so")]),
    "a sourced file that looks for a command": (
        GLM,
        [file(equipment.SET_ENV, "set -e; if command -v absent; then :; fi")],
    ),
    "a sourced file that sets options": (GLM, [file(equipment.SET_ENV, "set -euxo pipefail")]),
    "a sourced file that prints like a report": (
        GLM,
        [file(equipment.SET_ENV, "printf '@pd fact a b c d e\\n@pd fact '")],
    ),
}


@pytest.mark.parametrize(("target", "steps"), HEALTHY.values(), ids=HEALTHY)
def test_a_healthy_host_has_no_fault(target, steps, hosts):
    assert faults(*planted(target, steps, hosts[-1])) == []


def test_the_loaders_noise_in_the_login_breaks_no_fact(hosts, monkeypatch):
    env = hosts[0].env | {"LD_PRELOAD": "/absent.so", "LC_ALL": "xx_YY.UTF-8"}
    monkeypatch.setattr(type(hosts[0]), "env", env)
    assert faults(*GLM) == []


@given(st.binary(max_size=40), st.integers(0, 60))
def test_noise_inside_a_report_loses_at_most_that_report(noise, at):
    first = b"@pd fact host fabric 0 16 $'192.0.2.1 STREAM\\n'\n"
    second = b"\n@pd fact host programs 0 9 $'llama-box\\n'\n"
    output = first[:at] + noise + first[at:] + second
    assert parse_facts(output).programs == ("llama-box",)


def test_a_report_with_the_loaders_line_in_it_is_passed_over():
    assert reported_facts(f"@pd fact host files 0 4 $'{LOADER}\nhost\\n'\n".encode()) == []


@pytest.mark.parametrize(
    "plant", [[lambda host: host.add_package("triton", "3.6.0")], [*OVERLAID, gone("SITE/triton/backends")]]
)
def test_the_printed_triton_fix_changes_nothing_where_the_wheel_is_out_of_reach(plant, hosts):
    host = hosts[0]
    host.add_pip()
    (fault,) = faults(*planted(GLM, plant, host))
    before = sorted(host.site_packages.glob("triton*/**/*"))
    typed = subprocess.run(["bash", "-c", fault["fix"]], env=host.env, cwd=host.home, capture_output=True, text=True)
    assert (typed.returncode, "No matching distribution" in typed.stderr) == (1, True), typed.stderr
    assert sorted(host.site_packages.glob("triton*/**/*")) == before
    assert ("uninstall" in fault["fix"]) == ("3.6.0" in fault["evidence"])


def test_a_link_that_is_down_only_warns_on_910c(hosts):
    for host in hosts:
        npu(name="Ascend910")(host)
        hccn("UP", "DOWN")(host)
    found = faults("glm-5.1-w4a8-910c-2node", *TWO, *GLM[3:])
    assert {one["status"] for one in found if one["check"] == "hccn"} == {"warn"}


def test_mooncake_across_910b_hosts_needs_the_chips_addresses(hosts):
    gone(f"{VENV}/bin/hccn_tool")(hosts[1])
    sizes = ("--instances", "prefill=1", "--nodes", "decode=1")
    found = faults("deepseek-v4-flash-w8a8-vllm-910b-4p1d", *TWO, *GLM[3:], *sizes)
    assert [(one["host"], one["status"]) for one in found if one["check"] == "hccn"] == [("127.0.7.2", "fail")]


def test_a_card_that_is_shared_on_purpose_only_warns(hosts):
    npu(used_mib=30000)(hosts[0])
    assert [one["status"] for one in faults(*VLLM, *option("gpu-memory-utilization=0.4"))] == ["warn"]


def test_a_hardware_file_without_the_newer_keys_keeps_its_verdicts(hosts, home):
    newer = "other_chips|fp8_refused_by|fp8_expanded_by|engine: sglang\n  drivers|nics"
    for shipped in (shipped_folder() / "hardware").glob("*.yaml"):
        text = re.sub(rf"(?m)^  ({newer}):.*\n", "", shipped.read_text())
        PracticeHost("", home).write(f".config/pdwizard/presets/hardware/{shipped.name}", text)
    file("sysroot/sys/module/mtgpu/parameters/tp_pci_vender_id", "0")(hosts[2])
    assert [(one["check"], one["status"]) for one in faults(*BIG)] == [("modules", "fail")]
    npu(name="Ascend910")(hosts[0])
    model(quantization_config={"quant_method": "fp8"})(hosts[0])
    assert {one["check"] for one in faults(*GLM) if one["status"] == "fail"} == {"cards", "quantisation"}


def test_a_headless_node_needs_no_http_port(hosts):
    with socket.create_server(("127.0.7.2", 8000)):
        found = findings("deepseek-r1-w8a8-vllm-910b-2node", *TWO, *GLM[3:])
    assert [one["status"] for one in found if one["check"] == "ports"] == ["pass", "pass"]


def test_one_device_without_a_gid_among_good_ones_only_warns(hosts):
    hosts[1].add_rdma("mlx5_1")
    roce(None)(hosts[1])
    assert [(one["check"], one["status"]) for one in faults(*PD)] == [("rdma", "warn")]


def test_a_library_is_found_by_its_name_or_left_out(hosts, tmp_path):
    host = hosts[0]
    (host.home / "lib64").mkdir()
    (host.home / "lib64/libjemalloc.so.2").symlink_to((host.home / "lib/libatb.so").resolve())
    host.write("python", '#!/bin/sh\necho "[$LD_PRELOAD]"\n').chmod(0o755)
    preload = "LD_PRELOAD=/usr/lib/aarch64-linux-gnu/nowhere/libjemalloc.so.2:libabsent.so"
    words = [*GLM, *option(preload, "LD_LIBRARY_PATH=~/lib64")]
    assert [said(one).partition(",")[0] for one in faults(*words)] == ["this host lacks libabsent.so"]
    assert pdwizard("export", *words, "--python", "~/python", "-o", tmp_path / "out").code == 0
    ran = subprocess.run([tmp_path / "out/scripts/server.sh"], env=host.env, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == (
        "pdwizard: not preloaded, since this host lacks it: libabsent.so\n[libjemalloc.so.2]\n",
        "",
    )


def test_vllm_on_ascend_gets_what_its_images_login_file_sets():
    (server,) = pdwizard("plan", VLLM[0], "--json").json["processes"]
    assert (server["env"]["LD_PRELOAD"], server["env"]["LD_LIBRARY_PATH"]) == ("libjemalloc.so.2:", ":/usr/local/lib")
    (server,) = pdwizard("plan", VLLM[0], "--env", "LD_LIBRARY_PATH=/mine:", "--json").json["processes"]
    assert server["env"]["LD_LIBRARY_PATH"] == "/mine::/usr/local/lib"
    assert pdwizard("plan", VLLM[0], "--env", "LD_PRELOAD=", "--json").json["processes"][0]["env"]["LD_PRELOAD"] == ""
