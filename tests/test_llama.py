"""llama.cpp and llama-box, with a simulated executable. The real llama-server runs in `make test-engines`."""

import pytest

from support import standins
from support.cli import pdwizard

SITE = ("--model-path", "~/model.gguf", "--set", "host=127.0.8.1")


@pytest.mark.parametrize(("preset", "program"), [("gguf-llama-cpp", "llama-server"), ("gguf-llama-box", "llama-box")])
def test_it_serves_from_this_machine_with_no_python(preset, program, here):
    standins.add_llama(here, program)
    words = "--python", "/no/python", "--set", "c=512", "--set", "chat-template-kwargs=-x"
    up = pdwizard("up", preset, *SITE, *words, "--yes", "--json")
    assert (up.code, up.json["state"]) == (0, "ready"), up.err
    assert "'--ctx-size', '512'" in pdwizard("logs").out
    assert pdwizard("down", preset, "--yes").code == 0


def test_a_scan_finds_gguf_files(here):
    here.write("models/tiny.gguf", "GGUF")
    assert "~/models/tiny.gguf" in pdwizard("scan", "--json").json["hosts"][0]["model_folders"]


@pytest.mark.parametrize(("option", "said"), [("--instances", "no router for llama.cpp"), ("--nodes", "on one host")])
def test_it_is_one_process(option, said):
    ran = pdwizard("plan", "gguf-llama-cpp", "--hosts", "192.0.2.1,192.0.2.2", option, "2")
    assert (ran.code, said in ran.err) == (2, True)
