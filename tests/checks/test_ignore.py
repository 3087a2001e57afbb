"""Overriding one check, and keeping the others."""

import pytest
import yaml

from support import stories
from support.cli import hosts as named_hosts
from support.cli import pdwizard, plan
from support.planting import QWEN, findings, gone
from support.stories import drive, hidden, steady_wizard

PD = "minimax-m3-mtt-1p1d"
DISAGREEING = (PD, *named_hosts(2), "--set", "decode.page-size=128", "--set", "prefill.page-size=64")


def failed(*words):
    return {(one["check"], one["status"]) for one in findings(*words) if one["status"] == "fail" or one["ignored"]}


@pytest.mark.parametrize("target", [QWEN])
def test_an_ignored_check_only_warns_and_the_others_still_fail(target, hosts):
    gone("model/config.json")(hosts[0])
    target += ("--nic", "nonesuch0")
    assert failed(*target) == {("nic", "fail"), ("weights", "fail")}
    assert failed(*target, "--ignore", "nic") == {("nic", "warn"), ("weights", "fail")}
    shown = pdwizard("check", *target, "--ignore", "NIC，weights")
    assert (shown.code, "(ignored) there is no interface" in shown.out, "2 ignored" in shown.out) == (0, True, True)
    refused = pdwizard("up", *target, "--ignore", "nic", "--yes")
    assert (refused.code, "pass --ignore weights." in refused.err) == (1, True)


def test_up_goes_past_an_ignored_check_and_ignoring_restarts_nothing(here):
    words = ["qwen3-vl-2b-mtt", "--model-path", "~/model", "--set", "host=127.0.8.1", "--nic", "nonesuch0", "--yes"]
    assert pdwizard("up", *words).code == 1
    assert pdwizard("up", *words, "--ignore", "nic").code == 0
    assert "Nothing was changed" in pdwizard("up", *words, "--ignore", "nic,fit").err


def test_the_list_is_saved_and_the_option_adds_to_it(tmp_path):
    file = tmp_path / "chat.yaml"
    plan(*DISAGREEING, "--ignore", "engine_rules", "--save", file)
    assert yaml.safe_load(file.read_text())["ignore"] == ["engine-rules"]
    assert [(one["status"], one["ignored"]) for one in plan(file)["findings"]] == [("fail", False)]
    assert [(one["status"], one["ignored"]) for one in plan(file, "--ignore", "agreement")["findings"]] == [
        ("warn", True)
    ]


@pytest.mark.parametrize("written", ["ignore: agreement", "ignore: fit, Agreement", "ignore:\n  - agreement"])
def test_the_list_as_people_write_it(written, tmp_path):
    plan(*DISAGREEING, "--save", file := tmp_path / "chat.yaml")
    file.write_text(f"{file.read_text()}{written}\n")
    assert [one["ignored"] for one in plan(file)["findings"]] == [True]


def test_an_unknown_check_is_refused_with_its_place(tmp_path):
    (tmp_path / "chat.yaml").write_text("preset: qwen3-vl-2b-mtt\nignore: [tritan]\n")
    ran = pdwizard("plan", tmp_path / "chat.yaml")
    assert (ran.code, "chat.yaml:2: ignore: there is no check 'tritan'" in ran.err) == (2, True), ran.err
    assert "Did you mean triton?" in ran.err
    assert "--ignore: a host that cannot be reached" in pdwizard("plan", "qwen3-vl-2b-mtt", "--ignore", "ssh").err


def test_the_wizard_ignores_the_chosen_check_and_saves_that(home):
    with steady_wizard(home) as app:
        drive(
            app,
            *(*stories.BLOCKED, "see:2 failed", "i", "see:1 failed, 1 ignored", "see:is blocked"),
            *("see:unignore", "i", "see:2 failed", hidden("1 ignored")),
            *("i", "see:1 ignored", "up", "i", "see:2 ignored", "see:Enter goes on"),
            *("enter", "see:--model-path", "s", "see:are saved"),
        )
    assert yaml.safe_load((home / "glm-5-w4a8-910b.yaml").read_text())["ignore"] == ["triton", "transformers"]
