import re
import shlex

from generated_docs import pages
from pdwizard.cli import parse
from support.cli import pdwizard, plan
from support.paths import ROOT


def test_the_generated_pages_are_current():
    assert [path.name for path, text in pages() if path.read_text() != text] == [], "run `make docs`"


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors(path):
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = [
        (page.name, file, anchor)
        for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text())
        if not (path := page.parent / file if file else page).exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readmes_commands_that_need_no_host_work(tmp_path, monkeypatch):
    def commands(name):
        blocks = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / name).read_text())
        return [[shlex.split(line, comments=True) for line in block.splitlines()] for block in blocks]

    monkeypatch.chdir(tmp_path)
    assert commands("README.md") == commands("README.zh-CN.md")
    _make, (_activate, *hostless), (first, *walk), later = commands("README.md")
    assert [pdwizard(*words[1:]).code for words in [*hostless, first]] == [0] * (len(hostless) + 1)
    stage, check, up, bench, verify = (parse(words[1:]) for words in walk)
    status, logs, diagnose, mend, scale, watch, down = (parse(words[1:]) for words in later)
    assert stage.target == check.target == up.target
    names = [bench.name, verify.name, status.name, *logs.logs, *diagnose.logs, mend.target, scale.name, watch.name]
    assert {*names, down.name} == {plan(up.target)["name"]}
