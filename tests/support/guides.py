"""The guides' presets, and what SGLang 1.0.1 makes of their flags."""

import json

from support.paths import REFERENCE

_RECORDED = sorted(REFERENCE.glob("*.json"))
GUIDE_PRESETS = {
    file.stem: len({one["host"] for one in json.loads(file.read_text())["processes"]}) for file in _RECORDED
}
REJECTED_BY_1_0_1 = {
    "cuda-graph-bs": "cuda-graph-bs-decode=",
    "cuda-graph-max-bs": "cuda-graph-max-bs-decode=",
    "disable-cuda-graph": "disable-decode-cuda-graph=true",
    "disable-piecewise-cuda-graph": "cuda-graph-backend-prefill=disabled",
    "enable-dp-attention": "attn-dp-size=",
    "prefill-round-robin-balance": "no longer needed",
}


def flag_faults(pdwizard, preset, *words, network="127.0.7"):
    hosts = ",".join(f"{network}.{n + 1}" for n in range(GUIDE_PRESETS[preset]))
    found = pdwizard("check", preset, "--hosts", hosts, *words, "--json").json["findings"]
    judged = [one for one in found if one["check"] == "flags"]
    assert judged, found
    return [one for one in judged if one["status"] != "pass"]
