"""`verify` and `bench` on real engines. The model has 135 million parameters, so it fails some tests."""

import random
import re
from statistics import median

import pytest
from test_real_llama import WORDS
from test_real_sglang import ENGINE

from support import evalscope
from support.system import CACHE

pytestmark = pytest.mark.engines
ROUNDS, REQUESTS, TOKENS = 3, 8, 24


def verify(lab, name, *words):
    ran = lab.pdwizard("verify", name, *words, timeout=1200)
    print(ran.out)
    tests = lab.pdwizard("verify", name, "--show", "last", "--json").json["tests"]
    assert not [test for test in tests if re.search("requests? failed|Not tested", test["message"])]
    return {test["test"]: test["status"] for test in tests}


def test_llama_cpp_is_verified(lab):
    assert lab.pdwizard("up", *WORDS, "--name", "llama", "--yes").code == 0
    statuses = verify(lab, "llama")
    assert (statuses["length"], statuses["image"]) == ("pass", "skipped")


def test_sglang_is_verified(lab):
    site = lab.site(2, model=CACHE / "model")
    assert lab.pdwizard("up", "smollm2-135m-cpu-1p1d", *site, *ENGINE, "--name", "pd", "--yes", timeout=1200).code == 0
    statuses = verify(lab, "pd", "--concurrency", 4, "--seconds", 240)
    assert (statuses["length"], statuses["tool-call"]) == ("pass", "skipped")
    print(lab.pdwizard("diagnose", "pd").out)


@pytest.mark.parametrize(
    ("preset", "engine"),
    [
        ("smollm2-135m-cpu-1p1d", ENGINE),
        ("smollm2-135m-vllm-cpu-1p1d", ("--python", CACHE / "vllm/bin/python", "--nic", "bond0")),
    ],
    ids=["sglang", "vllm"],
)
def test_two_sound_decodes_are_asked_past_the_router_and_neither_is_blamed(preset, engine, lab):
    site = *lab.site(3, model=CACHE / "model"), "--instances", "decode=2"
    assert lab.pdwizard("up", preset, *site, *engine, "--name", "pd", "--yes", timeout=1200).code == 0
    statuses = verify(lab, "pd", "--concurrency", 4, "--only", "instances", "--seconds", 60)
    assert statuses["instances"] in ("pass", "warn")


@pytest.mark.parametrize("concurrency", [1, 4])
def test_our_figures_are_evalscopes(concurrency, lab, tmp_path):
    """They take turns, with new prompts of one length. Each figure is the median of the turns.

    llama.cpp is quicker while its cache is empty, so a load fills it first. The probes of --input-tokens empty it.
    """
    evalscope.install()
    up = lab.pdwizard("up", *WORDS, "--name", "llama", "--set", "threads=1", "--yes", "--json")
    dice = random.Random(0)

    def prompts():
        words = ["river", "house", "road", "field", "market", "school", "garden", "window"]
        return [f"{dice.randrange(10**7, 10**8)} {' '.join(dice.choices(words, k=100))}" for _one in range(REQUESTS)]

    sizes = {"requests": REQUESTS, "concurrency": concurrency, "tokens": TOKENS}
    load = "--requests", REQUESTS, "--concurrency", concurrency, "--output-tokens", TOKENS, "--input-words", 95
    assert lab.pdwizard("bench", "llama", *load).code == 0
    ratios = []
    for turn in range(ROUNDS):
        file = tmp_path / f"{turn}.txt"
        result = lab.pdwizard("bench", "llama", *load, "--json").json
        assert result["notes"] == []  # An earlier load is not taken for traffic.
        (ours,) = result["levels"]
        file.write_text("\n".join(prompts()))
        words = evalscope.perf(up.json["endpoint"], "smollm2.gguf", file, tmp_path / str(turn), **sizes)
        assert lab.run(*words, timeout=300).code == 0
        theirs = evalscope.summary(tmp_path / str(turn))
        pairs = {
            "prompt tokens": (ours["input_tokens"], theirs["Avg Input Tokens"]),
            "TTFT": (ours["ttft_ms"]["mean"], theirs["Avg TTFT (ms)"]),
            "time per token": (ours["tpot_ms"]["mean"], theirs["Avg TPOT (ms)"]),
            "tokens a second": (ours["tokens_per_second"], theirs["Output Throughput (tok/s)"]),
        }
        print(pairs)
        ratios.append({name: our / their for name, (our, their) in pairs.items()})
    medians = {name: round(median(turn[name] for turn in ratios), 3) for name in ratios[0]}
    print(f"At {concurrency} at a time, ours over evalscope's: {medians}")
    assert medians == pytest.approx(dict.fromkeys(medians, 1), abs=0.1)
