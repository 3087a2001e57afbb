"""`verify` against a simulated server whose faults are planted."""

import json
import re
from html.parser import HTMLParser

import pytest

from pdwizard.base.acceptance import TESTS
from support import timed
from support.cli import pdwizard
from support.keyed import KEY
from support.timed import NAME, plant

pytestmark = pytest.mark.usefixtures("no_waiting")
PARSERS = "--set", "tool-call-parser=glm47", "--set", "reasoning-parser=glm45"
FAULTS = [
    ("forgetful", "chat", "did not recall", "--chat-template"),
    ("one-piece", "streaming", "in one piece", "--stream-interval"),
    ("loses-a-piece", "streaming", "lost or repeated", "diagnose"),
    ("error-event", "streaming", "Stream error", "diagnose"),
    ("breaks-off", "streaming", "no whole answer", "diagnose"),
    ("splits-characters", "chinese", "broken characters", "diagnose"),
    ("no-stop", "stop", "has the stop word", "diagnose"),
    ("no-limit", "length", "past max_tokens", "diagnose"),
    ("leaks-reasoning", "reasoning", "left in the answer", "--reasoning-parser"),
    ("leaks-as-minimax", "reasoning", "left in the answer", "--reasoning-parser"),
    ("swallows-answer", "reasoning", "taken for reasoning", "--reasoning-parser"),
    ("raw-tool-call", "tool-call", "as text", "--tool-call-parser"),
    ("no-tool-role", "tool-result", "did not use", "--chat-template"),
    ("no-grammar", "json", "not JSON", "--grammar-backend"),
    ("truncates", "long-context", "did not find", "--context-length"),
    ("blind", "image", "did not name", "--enable-multimodal"),
    ("wrong", "answers", "12 of 12 answers were wrong", "diagnose"),
    ("wrong-under-load", "answers-under-load", "right when they were asked again alone", "diagnose"),
    ("refuses", "answers-under-load", "120 of 120 requests failed", "diagnose"),
    ("dies-of-grammar", "json", "server died during this test", "pdwizard up"),
]


def verify(*words):
    ran = pdwizard("verify", NAME, "--json", *words)
    tests = {test["test"]: test for test in ran.json["tests"]}
    assert ran.code == any(test["status"] == "fail" for test in tests.values())
    return tests


def test_each_test_passes_on_a_good_server_and_fails_on_its_fault(here):
    here.add_model("model", vision_config={})
    timed.start(here, *PARSERS)
    statuses = {name: test["status"] for name, test in verify().items()}
    assert statuses == dict.fromkeys(TESTS.keys() - {"own-questions"}, "pass") | {"instances": "skipped"}

    for fault, name, symptom, mend in FAULTS:
        plant(here, fault)
        (test,) = verify("--only", name).values()
        assert (fault, test["status"]) == (fault, "fail")
        assert symptom in test["message"]
        assert mend in test["message"]


def test_what_is_ruled_out_is_skipped_and_own_questions_are_marked(here, tmp_path):
    timed.start(here, "--set", "context-length=2000", "--set", "grammar-backend=none")
    tests = verify("--only", "tool-call,tool-result,json,image,long-context")
    assert [name for name, test in tests.items() if test["status"] != "skipped"] == ["long-context"]
    assert "--tool-call-parser" in tests["tool-call"]["message"]
    assert "not a vision model" in tests["image"]["message"]
    assert 1300 < int(re.search(r"\d+", tests["long-context"]["message"])[0]) < 1500  # With room for the answer.

    lines = [
        {"prompt": "What is 1200 + 34?", "answer": "1,234"},
        {"question": "中国的首都？", "answer": ["南京", "北京"]},
    ]
    own = tmp_path / "own.jsonl"
    own.write_text("\r\n".join(json.dumps(line, ensure_ascii=False) for line in lines), encoding="utf-16")
    words = "--only", "own-questions", "--questions", own
    assert verify(*words)["own-questions"]["message"] == "All 2 answers were right."
    own.write_text(json.dumps({"prompt": "What is 1200 + 34? \ud83d", "answer": "1,234"}))
    plant(here, "wrong")
    wrong = verify(*words)["own-questions"]
    assert (wrong["status"], "It is 2345." in wrong["evidence"], "≠ 1,234" in wrong["evidence"]) == ("fail", True, True)

    assert pdwizard("down", NAME, "--yes").code == 0
    assert "it is stopped, not ready" in pdwizard("verify", NAME).err
    assert "2 个回答全部正确" in pdwizard("verify", NAME, "--show", 2, "--lang", "zh").out


def test_a_request_that_hangs_until_the_time_is_up_has_failed(here, monkeypatch):
    monkeypatch.setattr("pdwizard.actions.verify.asking._HUNG_SECONDS", 1)
    timed.start(here, "--set", "context-length=48")  # The longest answer has 12 tokens, so it is soon overdue.
    plant(here, "hangs")
    tests = verify("--only", "chat,answers-under-load,json", "--seconds", 12, "--concurrency", 24)
    assert "requests failed" in tests["answers-under-load"]["message"]
    assert (tests["json"]["status"], "Not tested" in tests["json"]["message"]) == ("warn", True)


def test_a_decode_that_is_wrong_one_time_in_ten_is_named(hosts):
    timed.start_split(hosts, 1, 2)
    try:
        assert verify("--only", "instances")["instances"]["status"] == "pass"
        plant(hosts[2], "one-in-ten")
        found = verify("--only", "instances")["instances"]
        processes = pdwizard("status", NAME, "--quick", "--json").json["processes"]
    finally:
        pdwizard("down", NAME, "--yes")
    (faulty,) = [process["id"] for process in processes if process["host"] == hosts[2].address]
    assert (found["status"], found["instances"]) == ("fail", [faulty])
    assert found["message"].startswith(f"{faulty} answered wrongly")
    assert f"--instance {faulty}" in found["message"]


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(file.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _value in attributes)

    def handle_data(self, data):
        self.text += data


def test_the_report_keeps_a_models_text_as_text_and_has_no_secret(here, home, tmp_path, monkeypatch):
    monkeypatch.setenv("PDWIZARD_API_KEY", KEY)
    timed.start(here, "--api-key", "env")
    monkeypatch.delenv("PDWIZARD_API_KEY")
    monkeypatch.setattr("pdwizard.base.secrets._known", set())  # As in a later command.
    assert pdwizard("bench", NAME, "--requests", 4, "--ttft-ms", 900).code == 0
    plant(here, "hostile")
    english, chinese = tmp_path / "en.html", tmp_path / "zh.html"
    ran = pdwizard("verify", NAME, "--only", "chat", "-o", english)
    assert (ran.code, "\x1b" in ran.out, '--api-key "$PDWIZARD_API_KEY"' in ran.out) == (1, False, True)
    assert pdwizard("verify", NAME, "--show", "last", "-o", chinese, "--lang", "zh").code == 1

    for file, words in ((english, ("did not recall", "Goodput")), (chinese, ("没有记起", "有效吞吐"))):
        page = Page(file)
        assert "<script>alert(1)</script> [red]x[/red] ***" in page.text
        assert page.tags.count("svg") == 2
        assert not {"link", "img", "iframe"}.intersection(page.tags)
        assert not {"src", "href", "xlink:href"} & page.attributes
        assert "script" not in page.tags
        for expected in (*words, "16 × 910B", "transformers 5.2.0", "--tp-size", "weights"):
            assert expected in page.text
    written = [english, chinese, *home.glob(".local/state/pdwizard/results/*/*/*")]
    assert [text for text in (ran.out, ran.err, *(file.read_text() for file in written)) if KEY in text] == []
    assert "it exists" in pdwizard("verify", NAME, "-o", english).err

    plant(here)
    assert pdwizard("up", NAME, "--set", "max-running-requests=7", "--yes", "--skip-checks").code == 0
    stale = pdwizard("verify", NAME, "--show", "last", "-o", tmp_path / "stale.html")
    assert (stale.code, "is of version 1" in stale.err, (tmp_path / "stale.html").exists()) == (2, True, False)
