"""The shipped presets, on twins of the hosts that they were written for. The cards and the engines are simulated."""

import os
import sysconfig

import pytest

from support.cli import pdwizard
from support.lab import left_of
from support.paths import PLAYBOOK
from twins.hosts import tag
from twins.presets import accelerator_presets, image_and_machine, twin_of

FOUR_CARDS, WITH_DRAFT = "qwen3-32b-w8a8-vllm-910b", "minimax-m2.7-w8a8-vllm-910b"
MINDIE, PANGU = "qwen2-7b-mindie-910b", "openpangu-2.0-flash-910c-1p1d"
LAUNCHED = [
    "minimax-m3-mtt-1p1d",
    "qwen3-32b-w8a8-910b",
    "deepseek-r1-w8a8-910c-2p1d",
    "glm-5.2-fp8-vllm-mtt-2node",
    "qwen3-8b-vllm-mtt-1p1d",
    "qwen2.5-vl-7b-vllm-910b-1p1d",
    "glm-5.2-w4a8c8-vllm-910c",
    MINDIE,
    PANGU,
]
"""At least one for each engine and chip."""
ALSO_ON_OPENEULER = [
    FOUR_CARDS,
    WITH_DRAFT,
    "deepseek-v3.2-w8a8-vllm-910b-2node",
    "deepseek-v4-flash-w8a8-vllm-910c-1p1d",
    "qwen2.5-vl-7b-vllm-910b-1p1d",
    "qwen3.5-397b-a17b-w8a8-vllm-910c-1p1d",
]
"""Between them: both builds, jemalloc, a draft, a model type that only vLLM knows, two nodes, and both proxies."""
QUIET = ("operators", "quantisation", "hybrid-tp", "start-timeout", "super-pod", "space", "torch")
"""These do not even warn on a twin."""


def group(name):
    return pytest.mark.xdist_group(f"twins-{name}")


def by_image(preset_ids):
    """Presets that share an image go to one worker, which builds it once."""
    return [pytest.param(name, marks=group(image_and_machine(name)[0])) for name in preset_ids]


def has_playbook(preset_id):
    return accelerator_presets()[preset_id]["engine"] == "omni-infer"


def site(twins, preset_id):
    if has_playbook(preset_id):
        return preset_id, *twins.options, "--playbook", PLAYBOOK
    return preset_id, *twins.options


def launch_site(twins, preset_id):
    """Following the playbook's 16 decode servers takes a small test machine minutes."""
    if has_playbook(preset_id):
        return *site(twins, preset_id), "--processes", "decode=2"
    return site(twins, preset_id)


def checked(twins, *words):
    ran = twins.pdwizard("check", *words, "--json", timeout=300)
    findings = ran.json["findings"]
    assert any(finding["status"] == "pass" for finding in findings)
    return findings


def failed_checks(twins, *words):
    return [finding for finding in checked(twins, *words) if finding["status"] == "fail"]


def bring_up(twins, *words):
    ran = twins.pdwizard("up", *words, "--yes", "--json", timeout=300)
    assert ran.code == 0, ran.err
    assert "Paris" in ran.json["answer"]


def take_down(twins, preset_id):
    ran = twins.pdwizard("down", preset_id, "--yes")
    assert ran.code == 0, ran.err


def left_running(twins):
    """The playbook's containers outlive its servers, and idle. Podman tidies up for a moment after one has ended."""
    runtime = ("sleep 3600", "conmon", " container cleanup ")

    def servers():
        return {pid: line for pid, line in twins.servers().items() if not any(words in line for words in runtime)}

    return list(left_of(servers).values())


@pytest.fixture(autouse=True)
def ansible(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ANSIBLE_SSH_CONTROL_PATH_DIR", str(tmp_path_factory.mktemp("cp")))
    monkeypatch.setenv("ANSIBLE_PIPELINING", "1")
    monkeypatch.setenv("ANSIBLE_PYTHON_INTERPRETER", "python3")


@pytest.mark.parametrize("preset_id", by_image(accelerator_presets()))
def test_no_check_fails_on_the_vendors_image(preset_id):
    with twin_of(preset_id, bare=has_playbook(preset_id)) as twins:
        findings = checked(twins, *site(twins, preset_id))
    assert [finding for finding in findings if finding["status"] == "fail"] == []
    doubts = [finding for finding in findings if finding["status"] != "pass"]
    assert [finding for finding in doubts if finding["check"] in QUIET] == []


@group("openeuler")
@pytest.mark.parametrize("preset_id", ALSO_ON_OPENEULER)
def test_no_check_fails_on_the_openeuler_image(preset_id):
    image = image_and_machine(preset_id)[0].replace(":", "-openeuler:")
    with twin_of(preset_id, image=image) as twins:
        assert failed_checks(twins, *site(twins, preset_id)) == []


@group("up")
@pytest.mark.parametrize("preset_id", LAUNCHED)
def test_up_reaches_ready_and_down_leaves_nothing(preset_id):
    with twin_of(preset_id, bare=has_playbook(preset_id)) as twins:
        bring_up(twins, *launch_site(twins, preset_id))
        assert left_running(twins)
        take_down(twins, preset_id)
        assert left_running(twins) == []


@group("export")
@pytest.mark.parametrize("preset_id", LAUNCHED)
def test_the_export_reaches_ready_and_stop_leaves_nothing(preset_id, tmp_path):
    env = os.environ | {"PATH": sysconfig.get_path("scripts") + ":" + os.environ["PATH"]}
    with twin_of(preset_id, bare=has_playbook(preset_id)) as twins:
        exported = pdwizard("export", *launch_site(twins, preset_id), "-o", tmp_path / "out")
        assert exported.code == 0, exported.err
        ran = twins.run(tmp_path / "out/run.sh", env=env, timeout=300)
        assert (ran.code, "Paris" in ran.out) == (0, True), ran.err
        assert left_running(twins)
        assert twins.run(tmp_path / "out/stop.sh", env=env).code == 0
        assert left_running(twins) == []


@group("docker")
def test_on_docker_18_09_it_is_checked_started_changed_and_removed():
    with twin_of(FOUR_CARDS, bare=True) as twins:
        host, words = twins.hosts[0], site(twins, FOUR_CARDS)
        assert "unknown flag: --pull" in host.run(f"! docker run --pull=never {tag(twins.image)} true 2>&1")
        assert failed_checks(twins, *words) == []
        bring_up(twins, *words)
        assert len(host.containers()) == 1

        bring_up(twins, *words, "--set", "max-num-seqs=7")
        assert "for 7 sequences" in twins.pdwizard("logs", FOUR_CARDS).out
        take_down(twins, FOUR_CARDS)
        assert host.containers() == []


@group("docker")
def test_cards_4_to_7_work_while_a_neighbours_container_holds_the_others():
    with twin_of(FOUR_CARDS, bare=True) as twins:
        host, words = twins.hosts[0], site(twins, FOUR_CARDS)
        devices = " ".join(f"--device /dev/davinci{card}" for card in range(4))
        host.run(f"docker run -d --name neighbour --network host {devices} {tag(twins.image)} sleep 3600")
        assert "-8020" in str(failed_checks(twins, *words))

        bring_up(twins, *words, "--env", "ASCEND_RT_VISIBLE_DEVICES=4,5,6,7")
        assert "on the host's cards [4, 5, 6, 7]" in twins.pdwizard("logs", FOUR_CARDS).out
        assert "-8020" in str(failed_checks(twins, *words))  # Our own container is no excuse for the neighbour's.
        same_cards = ("--env", "ASCEND_RT_VISIBLE_DEVICES=4,5,6,7", "--container-option=--label=another=container")
        assert failed_checks(twins, *words, *same_cards) == []
        assert "card 4-7" in twins.pdwizard("down", FOUR_CARDS, "--yes").out
        assert host.run("docker ps --format '{{.Names}}'").split() == ["neighbour"]


@group("docker")
def test_vllm_finds_its_draft_in_a_new_container():
    with twin_of(WITH_DRAFT, bare=True) as twins:
        words = site(twins, WITH_DRAFT)
        assert "/nonexistent" in str(failed_checks(twins, *words, "--draft-path", "/nonexistent"))
        bring_up(twins, *words)


@group("docker")
def test_the_mtt_container_toolkit_gives_a_new_container_its_cards():
    preset_id = "qwen3-vl-30b-a3b-mtt"
    with twin_of(preset_id, bare=True) as twins:
        bring_up(twins, *site(twins, preset_id), "--env", "MUSA_VISIBLE_DEVICES=2,3")
        assert "on the host's cards [2, 3]" in twins.pdwizard("logs", preset_id).out


@group("up")  # Twins see each other's processes, so two launches of one name must not overlap.
def test_another_jobs_shared_memory_survives_a_mindie_launch():
    with twin_of(MINDIE) as twins:
        host = twins.hosts[0]
        host.run("echo theirs >/dev/shm/another-job")
        bring_up(twins, *site(twins, MINDIE))
        take_down(twins, MINDIE)
        assert host.run("cat /dev/shm/another-job") == "theirs\n"
