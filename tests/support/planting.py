"""Practice hosts that pass every check, and ways to plant a fault on one."""

import shutil

import pytest

from pdwizard.actions.workspace import Workspace
from pdwizard.demo import device_tables, equipment
from pdwizard.demo.host import PracticeHost
from pdwizard.transport.local import LocalTransport
from support import standins
from support.cli import pdwizard

SITE = ("--model-path", "~/model", "--set", "host=${host.address}", "--nic", "lo")
ONE, TWO, THREE = (("--hosts", ",".join(f"127.0.7.{n + 1}" for n in range(count))) for count in (1, 2, 3))
GLM = ("glm-5-w4a8-910b", *ONE, *SITE, "--source", f"~/{equipment.SET_ENV}")
GLM2 = (*GLM, *TWO, "--nodes", "2")
QWEN = ("qwen3-vl-32b-mtt", *ONE, *SITE, "--set", "dist-init-addr=127.0.7.1:15122", "--set", "port=15000")
DRAFT = ("minimax-m3-mtt", *ONE, *SITE, "--draft-path", "~/model")
PD = ("minimax-m3-mtt-1p1d", *TWO, *SITE)
BIG = ("qwen3-vl-235b-a22b-mtt-1p2d", *THREE, *SITE)
VLLM = ("qwen3-32b-w8a8-vllm-910b", *ONE, *SITE[:4], "--source", f"~/{equipment.SET_ENV}")
VLLM_PD = ("qwen2.5-vl-7b-vllm-910b-1p1d", *VLLM[1:], "--nic", "lo", "--env", "HCCL_IF_IP=null")
MINDIE = ("qwen2-7b-mindie-910b", *VLLM[1:])
LLAMA = ("gguf-llama-cpp", *ONE, "--model-path", "~/model.gguf", *SITE[2:4])
PORT = "sysroot/sys/class/infiniband/mlx5_0/ports/1"
GIB = 1 << 30


def count_of(target):
    return max(word.count("127.0.7.") for word in target)


@pytest.fixture(name="hosts")
def practice_hosts(request, tmp_path, loopback, monkeypatch):
    """Three, or as many as the test's `target` has."""
    target = request.node.callspec.params.get("target", THREE) if hasattr(request.node, "callspec") else THREE
    found = [PracticeHost(f"127.0.7.{n + 1}", tmp_path / f"host{n + 1}").create() for n in range(count_of(target))]
    for host in found:
        equipment.as_mtt(host)
        equipment.as_910b(host)
        host.add_simulated("sglang")
        host.add_simulated("sglang-router")
        host.add_package("transformers", "5.2.0", "transformers")
        host.add_rdma("mlx5_0")
    for add in (standins.add_vllm, standins.add_mindie, standins.add_llama):
        add(found[0])
    for host in found:
        host.add_model("model", torch_dtype="bfloat16", vocab_size=1000)
    by_name = {host.address: host for host in found}
    monkeypatch.setattr(
        Workspace, "_connector", lambda *_: lambda host: LocalTransport(host.label, by_name[host.name].env)
    )
    return found


def findings(*words):
    ran = pdwizard("check", *words, "--json")
    assert ran.code == any(one["status"] == "fail" for one in ran.json["findings"])
    return ran.json["findings"]


def faults(*words):
    return [one for one in findings(*words) if one["status"] != "pass"]


def said(finding):
    return " ".join(finding[key] for key in ("message", "evidence", "fix"))


# A fault is a list of these. Each is planted on the last host of the plan; a tuple is more options.
def tool(name, output):
    return lambda host: host.add_tool(name, output)


def npu(**table):
    return tool("npu-smi", device_tables.npu_smi(**table))


def hccn(old, new):
    return tool("hccn_tool", device_tables.hccn_tool().replace(old, new))


def file(path, text):
    return lambda host: host.write(path, text)


def module(path, code):
    return lambda host: host.write(host.site_packages / path, code)


def gone(pattern):
    def remove(host):
        (path,) = host.home.glob(pattern.replace("SITE", str(host.site_packages.relative_to(host.home))))
        shutil.rmtree(path) if path.is_dir() else path.unlink()

    return remove


def package(name, version):
    return lambda host: (gone(f"SITE/{name.replace('-', '_')}-[0-9]*")(host), host.add_package(name, version))


def model(size=1 << 20, **config):
    return lambda host: host.add_model("model", size, **config)


def cut_shard(host):
    with (host.home / "model/model.safetensors").open("r+b") as shard:
        shard.truncate(1000)


def one_shard_of_three(host):
    (host.home / "model/model.safetensors").rename(host.home / "model/model-00001-of-00003.safetensors")


def linked_config(host):
    (host.home / "model/config.json").rename(host.home / "blob")
    (host.home / "model/config.json").symlink_to(host.home / "blob")


def roce(gid):
    files = {"link_layer": "Ethernet", "gids/3": "0000:" * 7 + "0000", f"gids/{gid}": "0000:" * 5 + "ffff:c000:0201"}
    return lambda host: [
        host.write(f"{PORT}/{name}", text + "\n") for name, text in files.items() if "None" not in name
    ]


def in_container(capabilities):
    return [file("sysroot/.dockerenv", ""), file("sysroot/proc/self/status", f"CapBnd:\t{capabilities}\n")]


def option(*changes):
    return tuple(
        word for change in changes for word in ("--env" if change.partition("=")[0].isupper() else "--set", change)
    )


def planted(target, steps, host):
    """Returns the target with the steps' options."""
    for step in steps:
        if isinstance(step, tuple):
            target += step
        else:
            step(host)
    return target
