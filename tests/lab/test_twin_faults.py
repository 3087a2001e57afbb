"""Faults planted on twins of the vendors' images. The checks that pass those images must still find them."""

import pytest

from twins.presets import twin_of

GLM, VLLM = "glm-5-w4a8-910b", "qwen3-32b-w8a8-vllm-910b"
IN_PACKAGES = "cd $(python3 -c 'import triton; print(triton.__path__[0])')/..\n"


def failed(twins, *words):
    findings = twins.pdwizard("check", *words, "--json", timeout=300).json["findings"]
    return {finding["check"] for finding in findings if finding["status"] == "fail"}


def test_the_glm_guides_faults_are_found_and_found_again_in_a_bundle(tmp_path):
    with twin_of(GLM, image="sglang-glm5:broken") as twins:
        assert failed(twins, GLM, *twins.options) == {"triton", "transformers"}
        assert twins.pdwizard("bundle", GLM, *twins.options, "-o", tmp_path / "b.tar.gz").code == 0
        assert failed(twins, "--from", tmp_path / "b.tar.gz") == {"triton", "transformers"}


@pytest.mark.parametrize(
    ("check", "plant"),
    [
        ("triton", IN_PACKAGES + "rm -r triton/backends/ascend"),
        ("weights", "rm $(ls /data/models/*/*.safetensors | head -n 1)"),
        ("environment", "rm -r /usr/local/Ascend/nnal"),
    ],
    ids=["triton reinstalled over it", "a missing shard", "no NNAL"],
)
def test_a_broken_vllm_ascend_image_is_refused(check, plant):
    with twin_of(VLLM) as twins:
        twins.hosts[0].run(plant)
        assert failed(twins, VLLM, *twins.options) == {check}
