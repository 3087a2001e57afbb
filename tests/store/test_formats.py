"""Files of each released format must open whole in every later release. The fixtures never change.

Those with a word after the version were written by pdwizard 0.1.0 itself; the others are as a person types them.
"""

import pytest
import yaml

from pdwizard.demo.host import PracticeHost
from support.cli import flags_of, hosts, pdwizard, plan
from support.paths import FORMATS


def install(home, name, path):
    return PracticeHost("", home).write(path, (FORMATS / name).read_text())


def data_of(path):
    return yaml.safe_load(path.read_text())


def saved_again(name, tmp_path):
    """Its plan, once it has shown that it loses no key on the way in and out."""
    planned = plan(FORMATS / name, "--save", tmp_path / name)
    assert data_of(tmp_path / name) == data_of(FORMATS / name)
    return planned


def test_a_deployment_of_format_1():
    planned = plan(FORMATS / "deployment-1.yaml")
    prefill, decode, _second, _router = planned["processes"]
    assert (planned["name"], planned["endpoint"]) == ("chat", "http://198.51.100.1:31000")
    assert (prefill["argv"][0], prefill["source"]) == ("~/venv/bin/python3", ["/etc/profile.d/musa.sh"])
    assert "PYTHONPATH" not in prefill["env"]
    assert decode["env"].items() >= {"MCCL_DEBUG": "INFO", "GLOO_SOCKET_IFNAME": "eth2"}.items()
    flags = flags_of(decode["argv"])
    assert (flags["model-path"], flags["cuda-graph-bs-decode"]) == (["/fast/MiniMax-M3-FP8"], ["1", "8", "64"])
    assert "decode-log-interval" not in flags


def test_a_saved_deployment_of_format_1(tmp_path):
    planned = saved_again("deployment-1-saved.yaml", tmp_path)
    prefill, decode, second, router = planned["processes"]
    assert (planned["image"], second["address"]) == ("vendor/sglang:1", "198.51.100.3")
    assert ("--enable-metrics" in prefill["argv"], router["argv"][2]) == (True, "our_router.launch")
    flags = flags_of(decode["argv"])
    assert (flags["model-path"], flags["mem-fraction-static"]) == (["/fast/模型"], ["0.80"])
    assert (flags["json-model-override-args"], decode["unset"]) == (['{"rope_theta": 10000}'], ["http_proxy"])


def test_an_imported_deployment_of_format_1(tmp_path):
    prefill, _head, worker, router = saved_again("deployment-1-imported.yaml", tmp_path)["processes"]
    assert (prefill["argv"][:3], prefill["source"]) == (["numactl", "--interleave=all", "python3"], ["/opt/env.sh"])
    assert worker["env"] == {"HCCL_IF_IP": "192.0.2.3", "HCCL_BUFFSIZE": "801"}
    assert flags_of(worker["argv"]).items() >= {"node-rank": ["1"], "dist-init-addr": ["192.0.2.2:5000"]}.items()
    assert flags_of(router["argv"])["prefill"] == ["http://192.0.2.1:8000", "8998"]


def test_a_saved_preset_of_format_1(home):
    install(home, "preset-1-saved.yaml", ".config/pdwizard/presets/models/chat-mtt.yaml")
    planned = plan("chat-mtt", *hosts(3), "--with", "short-prefill")
    prefill, decode, _second, router = planned["processes"]
    assert (planned["image"], router["argv"][2]) == ("vendor/sglang:1", "our_router.launch")
    assert "short-prefill" in prefill["env"]["PYTHONPATH"]
    written = data_of(FORMATS / "preset-1-saved.yaml")
    for process in (prefill, decode):
        role = written["roles"][process["role"]]
        for key, got in (("flags", flags_of(process["argv"])), ("env", process["env"])):
            assert got.keys() >= {name for name, value in (written[key] | role[key]).items() if value is not None}
    assert flags_of(decode["argv"])["cuda-graph-bs-decode"] == ["1", "8", "64"]


def test_a_user_preset_of_format_1(home):
    install(home, "preset-1.yaml", ".config/pdwizard/presets/models/mine.yaml")
    (server,) = plan("my-model-mtt")["processes"]
    assert (server["cards"], server["env"]) == ([0, 1], {"GLOO_SOCKET_IFNAME": "bond0"})


@pytest.mark.parametrize(
    ("roles", "said"),
    [
        ("server: {nodes: many}", "mine.yaml:16: roles.server.nodes"),
        ("router: {}", "mine.yaml:15: roles: give either a server"),
        ("server: {flags: {a: '${adress}'}}", "my-model-mtt: a: unknown placeholder"),
    ],
)
def test_a_broken_user_preset_is_named(roles, said, home):
    file = install(home, "preset-1.yaml", ".config/pdwizard/presets/models/mine.yaml")
    file.write_text(file.read_text().replace("server: {}", roles))
    ran = pdwizard("presets")
    assert ran.code == 2
    assert said in ran.err


def test_a_run_record_of_format_1(home):
    install(home, "run-1.yaml", ".local/state/pdwizard/deployments/old.yaml")
    status = pdwizard("status", "old", "--json").json
    assert (status["state"], status["endpoint"]) == ("stopped", "http://127.0.0.1:30000")


@pytest.mark.parametrize("name", ["run-1-running.yaml", "run-1-failed.yaml", "run-1-690483b.yaml"])
def test_a_written_run_record_of_format_1(name, home, tmp_path):
    file = install(home, name, ".local/state/pdwizard/deployments/chat.yaml")
    # No host is dialled. A new SSH config also makes pdwizard write the record again.
    (config := tmp_path / "config").write_text("Host *\n  ProxyCommand echo offline >&2\n")
    status = pdwizard("status", "chat", "--ssh-config", config, "--json").json
    assert status["endpoint"] == "http://192.0.2.1:31000"
    assert [process["role"] for process in status["processes"]] == ["prefill", "decode", "router"]

    before, after = data_of(FORMATS / name), data_of(file)
    answers = [before.pop("previous", None), before["deployment"]]
    assert [version["deployment"] for version in after["versions"]] == list(filter(None, answers))
    for member in after["members"]:
        assert member.pop("proved", False) == ("answer" in before)
    assert after.items() >= (before | {"format": 2, "ssh_config": str(config)}).items()


def test_a_written_run_record_of_format_2(home, tmp_path):
    """It has three versions, a crash, a host that was given up, and a change that was interrupted."""
    file = install(home, "run-2.yaml", ".local/state/pdwizard/deployments/chat.yaml")
    (config := tmp_path / "config").write_text("Host *\n  ProxyCommand echo offline >&2\n")
    status = pdwizard("status", "chat", "--ssh-config", config, "--json").json
    assert (status["change"]["interrupted"], status["leftovers"][0]["host"]) == (True, "192.0.2.2")
    assert [version["served"] for version in pdwizard("history", "chat", "--json").json] == [True, True, False]
    assert data_of(file) == data_of(FORMATS / "run-2.yaml") | {"ssh_config": str(config)}
