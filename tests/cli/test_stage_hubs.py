"""The hubs' real clients, against a simulated hub."""

import sysconfig

import pytest

from support.cli import pdwizard
from support.hubs import COMMIT, MODEL, hub
from support.planting import SITE, THREE
from support.weights import digests, flip, held, model_files, put, states

PLAN = ("qwen3-vl-235b-a22b-mtt-1p2d", *THREE, *SITE, "--model-path", "~/m", "--yes")
FILES = model_files()
SHARD = "model-00001-of-00003.safetensors"
UNWANTED = {"onnx/model.onnx": b"x", "pytorch_model.bin": b"y", "../escape": b"z"}


@pytest.fixture
def server(hosts, monkeypatch):
    """Only the second host has the clients. The mirror is set on the operator's machine."""
    hosts[1].write(hosts[1].site_packages / "clients.pth", sysconfig.get_path("purelib") + "\n")
    with hub(FILES | UNWANTED) as running:
        for name in ("HF_ENDPOINT", "MODELSCOPE_ENDPOINT"):
            monkeypatch.setenv(name, running.url)
        yield running


@pytest.mark.parametrize("name", ["hf", "modelscope"])
def test_it_is_downloaded_once_on_a_host_that_has_the_client(hosts, server, name):
    ran = pdwizard("stage", *PLAN, "--from", f"{name}:{MODEL}")
    assert ran.code == 0, ran.out
    assert "It is downloaded once, on 127.0.7.2." in ran.err
    assert (f"@{COMMIT}" in ran.out) == (name == "hf")
    assert [held(host.home / "m") for host in hosts] == [digests(FILES)] * 3
    assert sorted(file for file in server.downloads if "model" in file) == sorted(
        file for file in FILES if "-of-" in file
    )

    server.downloads.clear()
    flip(hosts[1].home / "m" / SHARD)
    again = pdwizard("stage", *PLAN, "--from", f"{name}:{MODEL}", "--json")
    assert sorted(states(again)) == ["copied", "present", "present"]
    assert SHARD not in server.downloads
    assert held(hosts[1].home / "m") == digests(FILES)


def test_a_hub_that_sends_other_bytes_than_it_lists_leaves_no_such_file(hosts, server):
    server.spoilt[SHARD] = bytes(len(FILES[SHARD]))
    ran = pdwizard("stage", *PLAN, "--from", f"hf:{MODEL}")
    assert ran.code == 1
    assert f"{SHARD} arrives with a wrong sha256" in ran.out
    assert not any((host.home / "m" / name).exists() for host in hosts for name in (SHARD, "config.json"))
    server.spoilt.clear()
    assert pdwizard("stage", *PLAN, "--from", f"hf:{MODEL}").code == 0
    assert [held(host.home / "m") for host in hosts] == [digests(FILES)] * 3


def test_an_unknown_model_is_told_in_the_clients_words(hosts, server):
    ran = pdwizard("stage", *PLAN, "--from", "hf:owner/other")
    assert ran.code == 1
    assert "127.0.7.2: the hub's client says: RepositoryNotFoundError" in ran.out


def test_with_no_source_the_preset_names_the_model_but_a_host_that_has_it_comes_first(hosts):
    plan = ("smollm2-135m-cpu-1p1d", *THREE, "--model-path", "~/m", "--yes")
    ran = pdwizard("stage", *plan)
    assert "hf:HuggingFaceTB/SmolLM2-135M-Instruct: no host's Python has the client of Hugging Face" in ran.out
    put(hosts[2].home / "m", FILES)
    assert states(pdwizard("stage", *plan, "--json")) == ["copied", "copied", "present"]
