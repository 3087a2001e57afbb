"""Simulated engines for practice hosts. They load no model, and their answers say so."""

import json
import shutil
from pathlib import Path

from pdwizard.demo import simulated
from pdwizard.demo.host import VENV
from pdwizard.engines import reference

FOLDER = Path(__file__).with_name("simulated")
MINDIE_HOME = "sysroot/usr/local/Ascend/mindie/latest/mindie-service"
MINDIE_CONFIG = {
    "Version": "1.0.0",
    "ServerConfig": {
        "ipAddress": "127.0.0.1",
        "port": 1025,
        "allowAllZeroIpListening": False,
        "httpsEnabled": True,
        "tlsCaFile": ["ca.pem"],
        "interCommTLSEnabled": True,
        "tokenTimeout": 600,
        "e2eTimeout": 600,
    },
    "BackendConfig": {
        "npuDeviceIds": [[0, 1, 2, 3]],
        "multiNodesInferEnabled": False,
        "interNodeTLSEnabled": True,
        "ModelDeployConfig": {
            "maxSeqLen": 2560,
            "maxInputTokenLen": 2048,
            "ModelConfig": [
                {"modelName": "m", "modelWeightPath": "/m", "worldSize": 4, "cpuMemSize": 0, "trustRemoteCode": False}
            ],
        },
        "ScheduleConfig": {"maxPrefillTokens": 8192, "maxBatchSize": 200, "maxIterTimes": 2048, "maxPreemptCount": 0},
    },
}


def _program(host, path, source):
    shutil.copy(Path(simulated.__file__).with_name("serving.py"), host.site_packages)
    return host.write(path, f"#!{host.home / VENV}/bin/python -B\n{(FOLDER / source).read_text()}")


def add_vllm(host, version="0.23.0", build="A2"):
    package = host.site_packages / "vllm"
    host.add_package("vllm", f"{version}+simulated", "vllm", "vllm.entrypoints", "vllm.entrypoints.cli")
    _program(host, package / "entrypoints/cli/main.py", "vllm_serve.py")
    shutil.copytree(Path(simulated.__file__).with_name("srt"), package / "srt", dirs_exist_ok=True)
    host.write(package / "flags.json", json.dumps([vars(one) for one in reference.accepted_by("vllm", version).flags]))
    host.write(package / "utils.py", "from argparse import ArgumentParser as FlexibleArgumentParser\n")
    host.write(package / "entrypoints/cli/serve.py", "from .main import ServeSubcommand\n")
    host.add_package("vllm-musa", "0+simulated")
    host.add_package("vllm-ascend", "0+simulated", "vllm_ascend")
    host.write(host.site_packages / "vllm_ascend/_build_info.py", f"__device_type__ = '{build}'\n")
    _program(host, "proxy.py", "ascend_proxy.py")


def add_mindie(host, config=MINDIE_CONFIG, wheel=False):
    home = host.site_packages / "mindie_llm" if wheel else Path(MINDIE_HOME)
    if wheel:
        host.add_package("mindie-llm", "0+simulated", "mindie_llm")
    host.write(home / "conf/config.json", json.dumps(config))
    defaults = "export MINDIE_LOG_TO_STDOUT=0 FROM_SET_ENV=yes\n"
    host.write(home / "set_env.sh" if wheel else "sysroot/usr/local/Ascend/mindie/set_env.sh", defaults)
    daemon = f"{VENV}/bin/mindie_llm_server" if wheel else home / "bin/mindieservice_daemon"
    _program(host, daemon, "mindie_daemon.py").chmod(0o755)
    host.add_model("model", torch_dtype="bfloat16", vocab_size=1000)
    (host.home / "model/config.json").chmod(0o640)


def add_llama(host, name="llama-server"):
    _program(host, f"{VENV}/bin/{name}", "llama_server.py").chmod(0o755)
    host.write("model.gguf", "GGUF, and nothing more")


def add_omni(host, packages):
    _program(host, f"{VENV}/bin/omni_launcher", "omni_launcher.py").chmod(0o755)
    for name, version in packages.items():
        for earlier in host.site_packages.glob(f"{name.replace('-', '_')}-*.dist-info"):
            shutil.rmtree(earlier)
        host.add_package(name, version)
