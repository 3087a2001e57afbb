"""Makes a practice host look like a healthy machine of one vendor. All of it is simulated."""

import re
from pathlib import Path

from pdwizard.demo import device_tables, simulated_torch
from pdwizard.demo.host import PracticeHost

SET_ENV = "Ascend/set_env.sh"
OPERATORS = "sysroot/usr/local/Ascend/cann/opp/built-in/op_impl/ai_core/tbe/kernel/config"
MINDIE_MODELS = "sysroot/usr/local/Ascend/atb-models/atb_llm/models"
TRITON_ASCEND = ("triton-ascend", "3.2.0", "triton", "triton.backends.ascend")


def _as_linux(host: PracticeHost) -> None:
    host.write("sysroot/proc/sys/kernel/hostname", f"practice-{host.number}\n")
    host.write("sysroot/proc/meminfo", f"MemAvailable: {1 << 30} kB\n")
    host.write("sysroot/proc/self/limits", "Max open files 65535 65535\nMax locked memory unlimited unlimited\n")
    host.add_tool("df", f"simulated {1 << 30} 0 {1 << 30} 0% /\n")
    host.add_package("torch", "2.8.0", "torch")
    host.add_package("mooncake-transfer-engine", "0+simulated", "mooncake", "mooncake.engine")


def as_mtt(host: PracticeHost) -> None:
    _as_linux(host)
    host.add_tool("mthreads-gmi", device_tables.mthreads_gmi())
    host.add_package("torch-musa", "2.8.0", "torch_musa")
    host.write("sysroot/usr/local/musa/version.json", '{"musa_toolkits": {"version": "5.1.0"}}\n')
    for module in ("mtgpu", "mt_peermem"):
        host.write(f"sysroot/sys/module/{module}/initstate", "live\n")
    for name, value in (("enable_mtlink", 1), ("tp_pci_ob_enable", 1), ("tp_pci_vender_id", 5555)):
        host.write(f"sysroot/sys/module/mtgpu/parameters/{name}", f"{value}\n")


def as_910b(host: PracticeHost) -> None:
    _as_ascend(host, "ascend910b")
    host.add_tool("npu-smi", device_tables.npu_smi())
    host.add_tool("hccn_tool", device_tables.hccn_tool())


def as_910c(host: PracticeHost) -> None:
    _as_ascend(host, "ascend910_93")
    host.add_tool("npu-smi", device_tables.npu_smi(name="Ascend910", chips_per_card=2))
    join_super_pod(host)
    host.add_tool("hccn_tool", device_tables.hccn_tool(f"192.0.2.{host.number}"))
    host.add_package("memfabric-hybrid", "0+simulated", "memfabric_hybrid")


def show_workers_on_cards(host: PracticeHost, hardware: str) -> None:
    if hardware == "mtt":
        host.add_live_tool("mthreads-gmi", "mthreads_gmi")
    elif hardware == "910b":
        host.add_live_tool("npu-smi", "npu_smi")
    else:
        host.add_live_tool("npu-smi", "npu_smi", name="Ascend910", chips_per_card=2)
        join_super_pod(host)


def answer_fabric_tests(host: PracticeHost, hardware: str) -> None:
    """No layout of `mthreads-gmi mtlink` is published, so its answer imitates none."""
    host.write(host.site_packages / "torch/__init__.py", Path(simulated_torch.__file__).read_text())
    if hardware == "mtt":
        host.add_answer("mthreads-gmi", "mtlink", "simulated: every link is UP\n")
        host.add_tool("ib_write_bw", device_tables.ib_write_bw())
    else:
        host.add_answer("hccn_tool", "-ping", device_tables.hccn_ping())
        host.add_answer("hccn_tool", "-hccs_ping", device_tables.hccn_ping(over_hccs=True))
        host.add_answer("hccn_tool", "-vnic", f"vnic link status: UP\nvnic ipaddr: 192.0.2.{host.number}\n")


def join_super_pod(host: PracticeHost, pod: int = 0, server: int | None = None) -> None:
    index = int(host.number) if server is None else server
    fields = {"SDID": index << 22, "Super Pod Size": 384, "Super Pod ID": pod, "Server Index": index}
    host.add_answer("npu-smi", "spod-info", "".join(f"{name} : {value}\n" for name, value in fields.items()))


def _as_ascend(host: PracticeHost, chip: str) -> None:
    _as_linux(host)
    host.write(f"{OPERATORS}/{chip}/binary_info_config.json", "{}\n")
    host.write(f"{MINDIE_MODELS}/__init__.py", 'ALIASES = {"deepseek_v3": "deepseekv2"}\n')
    for model_type in ("deepseekv2", "llama", "qwen2", "qwen3", "qwen3_moe"):
        host.write(f"{MINDIE_MODELS}/{model_type}/__init__.py", "")
    host.add_package("torch-npu", "2.8.0.post2", "torch_npu")
    host.add_package(*TRITON_ASCEND)
    host.write(SET_ENV, "# Stands for CANN's set_env.sh.\n")
    host.write(
        "sysroot/usr/local/Ascend/cann/ascend_toolkit_install.info", "package_name=Ascend-cann-toolkit\nversion=8.5.0\n"
    )
    # Any real library will do for the check that this one loads.
    (host.home / "lib").mkdir()
    (host.home / "lib/libatb.so").symlink_to(
        re.findall(r"/\S*(?:libc[.-]|ld-musl)\S*", Path("/proc/self/maps").read_text())[0]
    )


def plant_glm_faults(host: PracticeHost) -> None:
    """The two faults of the GLM-5 field guide, with a real pip and the wheels to mend them."""
    host.add_package("triton", "3.6.0", "triton")
    host.write(host.site_packages / "triton/__init__.py", "raise RuntimeError('0 active drivers ([])')\n")
    host.add_pip()
    host.offer_wheel(*TRITON_ASCEND)
    host.offer_wheel("transformers", "5.2.0", "transformers")
