"""The presets against the launches that the vendor scripts really produce, recorded in `reference/`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from pdwizard.demo.host import VENV, PracticeHost
from support.cli import flags_of, hosts, pdwizard, plan
from support.recorder import record

REFERENCE = sorted((Path(__file__).parent / "reference").glob("*.json"))
PD = "minimax-m3-mtt-1p1d"
BIG = "qwen3-vl-235b-a22b-mtt-1p2d"


def export(tmp_path, *words):
    ran = pdwizard("export", *words, "-o", tmp_path / "out")
    assert ran.code == 0, ran.err
    return tmp_path / "out/scripts"


def test_there_are_ten_recorded_launches():
    assert len(REFERENCE) == 10


@pytest.mark.parametrize("file", REFERENCE, ids=lambda file: file.stem)
def test_the_scripts_give_the_recorded_argv_and_environment(file, tmp_path, home):
    recorded = json.loads(file.read_text())["processes"]
    site = hosts(len({process["host"] for process in recorded}))
    scripts = export(tmp_path, file.stem, *site)
    PracticeHost("", home).add_rdma("found_0")
    planned = plan(file.stem, *site)["processes"]
    assert [(one["role"], one["host"]) for one in planned] == [(one["role"], one["host"]) for one in recorded]

    for process, wanted in zip(planned, recorded, strict=True):
        inherited = dict.fromkeys(wanted["unset"], "from the host")
        if "LD_LIBRARY_PATH" in wanted["env"]:
            inherited["LD_LIBRARY_PATH"] = "/own"
        got = record(scripts / f"{process['id']}.sh", home, **inherited)

        flags = flags_of(wanted["argv"])
        env = {name: value.replace("/root", str(home)) for name, value in wanted["env"].items()}
        # The differences that are meant: see docs/presets.md.
        env = {name: value + "/own" if value.endswith(":") else value for name, value in env.items()}
        env = {name: value for name, value in env.items() if name not in ("MODEL_PATH", "PATH")}
        if "disaggregation-ib-device" in flags:
            flags["disaggregation-ib-device"] = ["found_0"]
            env["SGLANG_DISAGGREGATION_IB_DEVICES"] = "found_0"
        if file.stem == BIG and wanted["role"] != "router":
            env["SGLANG_TORCH_PROFILER_DIR"] = f"{scripts}/{process['id']}-traces"
        if (file.stem, wanted["role"]) == (PD, "prefill"):
            env["PYTHONPATH"] = f"{scripts}/short-prefill"

        assert got["argv"][:3] == [str(home / VENV / "bin/python3"), *wanted["argv"][1:3]]
        assert flags_of(got["argv"]) == flags
        assert len(got["argv"]) == len(wanted["argv"])
        assert got["env"] == env
        assert got["source"] == wanted["source"]
        assert sorted(process["unset"]) == wanted["unset"]


def test_the_bf16_variant_sets_its_dispatch_variable():
    workers = plan("qwen3-vl-235b-a22b-bf16-mtt-1p2d", *hosts(3))["processes"][:3]
    assert {worker["env"]["SGLANG_DEEPEP_BF16_DISPATCH"] for worker in workers} == {"1"}
    assert all("FP8" not in flags_of(worker["argv"])["model-path"][0] for worker in workers)


def test_1p2d_warns_of_idle_cards_until_they_are_used():
    assert any("half their cards idle" in text for text in plan(BIG, *hosts(3))["warnings"])
    assert not any("idle" in text for text in plan(BIG, *hosts(3), "--set", "decode.tp-size=16")["warnings"])


def test_rdma_devices_are_the_fast_active_ones_in_version_order(tmp_path, home):
    host = PracticeHost("", home)
    host.add_rdma("mlx5_10")
    host.add_rdma("mlx5_2", rate="200 Gb/sec (4X HDR)")
    host.add_rdma("mlx5_3", rate="25 Gb/sec (1X EDR)")
    host.add_rdma("mlx5_4", state="1: DOWN")
    got = record(export(tmp_path, PD, *hosts(2)) / "decode.sh", home)
    assert flags_of(got["argv"])["disaggregation-ib-device"] == ["mlx5_2,mlx5_10"]


@pytest.mark.parametrize("change", [(), ("--set", "disaggregation-ib-device=")])
def test_an_empty_rdma_list_is_never_passed(change, tmp_path, home):
    got = record(export(tmp_path, PD, *hosts(2), *change) / "decode.sh", home)
    assert "--disaggregation-ib-device" not in got["argv"]
    assert "" not in got["argv"]
    assert "SGLANG_DISAGGREGATION_IB_DEVICES" not in got["env"]


@pytest.mark.parametrize(
    "change", [("--set", "disaggregation-ib-device=a,b"), ("--env", "SGLANG_DISAGGREGATION_IB_DEVICES=a,b")]
)
def test_the_operators_rdma_devices_win(change, tmp_path, home):
    PracticeHost("", home).add_rdma("mlx5_0")
    got = record(export(tmp_path, PD, *hosts(2), *change) / "decode.sh", home)
    assert flags_of(got["argv"])["disaggregation-ib-device"] == ["a,b"]
    assert got["env"]["SGLANG_DISAGGREGATION_IB_DEVICES"] == "a,b"


def test_a_search_path_gains_no_empty_entry(tmp_path, home):
    got = record(export(tmp_path, "qwen3-vl-2b-mtt") / "server.sh", home)
    assert got["env"]["LD_LIBRARY_PATH"] == "/usr/lib/x86_64-linux-gnu/:/usr/local/musa/lib"


def test_a_missing_environment_file_stops_the_launch(tmp_path):
    script = export(tmp_path, "glm-5-w4a8-910b", "--source", "/no/set_env.sh", "--python", "true") / "server.sh"
    done = subprocess.run(["bash", script], capture_output=True, text=True)
    assert done.returncode == 1
    assert "/no/set_env.sh" in done.stderr


@pytest.mark.parametrize(("limits", "allowed"), [("ulimit -Sn 256", None), ("ulimit -Sn 256; ulimit -Hn 512", 512)])
def test_the_router_raises_its_open_file_limit_as_far_as_allowed(limits, allowed, tmp_path):
    script = export(tmp_path, PD, *hosts(2), "--python", "true") / "router.sh"
    done = subprocess.run(["bash", "-c", f'{limits}; ulimit -Hn; bash "$0"', script], capture_output=True, text=True)
    hard, limit = int(done.stdout.split()[0]), int(done.stdout.split()[-1])
    assert done.returncode == 0
    assert limit in (65535, allowed or hard)  # Root may raise the hard limit too.
    assert limit <= 65535


class TestShortPrefillWorkaround:
    CHOOSER = "def _mate_prefill_attention_backend(selected, *, num_tokens, block_size):\n    return selected\n"
    ASK = (
        "import sys; assert 'sglang' not in sys.modules\n"
        "from sglang.srt.layers.attention import minimax_sparse_backend as b\n"
        "choose = getattr(b, '_mate_prefill_attention_backend', lambda *a, **k: 'absent')\n"
        "print([choose(k, num_tokens=n, block_size=128) for k, n in (('mate', 128), ('mate', 129), ('other', 1))])"
    )

    def ask(self, tmp_path, home, backend):
        engine = PracticeHost("", tmp_path / "engine")
        engine.write("sglang/srt/layers/attention/minimax_sparse_backend.py", backend)
        engine.write("sitecustomize.py", "print('the image has its own')")
        script = export(tmp_path, PD, *hosts(2), "--env", f"PYTHONPATH={engine.home}") / "prefill.sh"
        env = {"PYTHONPATH": record(script, home)["env"]["PYTHONPATH"]}
        return subprocess.run([sys.executable, "-c", self.ASK], env=env, capture_output=True, text=True, check=True)

    def test_it_changes_short_prefills_only_and_keeps_the_images_sitecustomize(self, tmp_path, home):
        assert self.ask(tmp_path, home, self.CHOOSER).stdout == "the image has its own\n['triton', 'mate', 'other']\n"

    def test_another_sglang_starts_without_it(self, tmp_path, home):
        done = self.ask(tmp_path, home, "")
        assert "absent" in done.stdout
        assert "skipped" in done.stderr

    def test_it_can_be_switched_off(self, tmp_path, home):
        scripts = export(tmp_path, PD, *hosts(2), "--without", "short-prefill")
        assert "PYTHONPATH" not in record(scripts / "prefill.sh", home)["env"]
        assert not list(scripts.rglob("*.py"))
