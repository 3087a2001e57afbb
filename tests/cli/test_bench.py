"""`bench` against a simulated server that records its requests."""

import contextlib
import http.client
import json
import shlex
from statistics import fmean, stdev

import pytest

from pdwizard.actions.bench.footprint import footprint_of, scale_command
from pdwizard.actions.workspace import Workspace
from pdwizard.base.bench import Split
from support import timed
from support.cli import pdwizard
from support.paths import ROOT
from support.timed import NAME, plant, record, recorded

pytestmark = pytest.mark.usefixtures("no_waiting")
RELEASED = {
    *("requests", "concurrency", "input_words", "output_tokens", "seconds", "answered", "errors", "unfinished"),
    *("tokens_per_second", "ttft_ms", "time_per_token_ms", "request_tokens_per_second"),
}


def bench(*words):
    return pdwizard("bench", NAME, "--json", *words)


def prompts_of(here, *words):
    record(here)
    assert bench("--output-tokens", 2, *words).code == 0
    return [request["messages"][0]["content"] for request in recorded(here)]


def test_it_sends_the_workload_that_was_asked_for(here, tmp_path):
    timed.start(here)
    record(here)
    plain = bench().json
    assert plain.keys() > RELEASED
    assert [plain[key] for key in ("requests", "concurrency", "input_words", "output_tokens")] == [32, 8, 256, 128]
    assert (plain["answered"], plain["advice"], len(plain["levels"]), plain["version"]) == (32, None, 1, 1)
    assert {(request["ignore_eos"], request["max_tokens"]) for request in recorded(here)} == {(True, 128)}
    assert len({request["messages"][0]["content"][:8] for request in recorded(here)}) == 32

    columns = zip(*map(str.split, prompts_of(here, "--input-words", 100, "--shared-prefix", "60%")), strict=True)
    assert [len(set(words)) for words in columns][:61] == [1] * 60 + [32]
    assert {len(prompt.split()) for prompt in prompts_of(here, "--input-tokens", 90)[2:]} == {90}
    lengths = [len(prompt.split()) for prompt in prompts_of(here, "--input-tokens", "200:80", "--requests", 300)[2:]]
    assert (fmean(lengths), stdev(lengths)) == pytest.approx((200, 80), rel=0.15)

    file = tmp_path / "提示.jsonl"
    file.write_bytes(
        '{"prompt": "你好"}\r\n\r\n{"messages": [{"role": "User", "content": "b"}], "max_tokens": 3.0}'.encode("gbk")
    )
    words = "--prompts", file, "--requests", 4, "--concurrency", 1
    assert prompts_of(here, *words, "--allow-cache") == ["你好", "b"] * 2
    assert [(one["max_tokens"], one["messages"][0]["role"]) for one in recorded(here)][:2] == [(2, "user"), (3, "user")]
    tagged = prompts_of(here, *words)
    assert ([prompt[9:] for prompt in tagged], len(set(tagged))) == (["你好", "b"] * 2, 4)


def test_it_counts_as_the_server_does_and_a_broken_stream_fails(here):
    def level(*faults, code=0, tokens=40):
        plant(here, *faults)
        ran = bench("--requests", 4, "--output-tokens", tokens)
        assert ran.code == code
        return ran.json["levels"][0]

    timed.start(here, *timed.speeds(step=0.003))
    many = bench("--requests", 200, "--concurrency", 200, "--output-tokens", 60).json["levels"][0]
    assert (many["answered"], many["output_tokens"]) == (200, 60)
    assert level("four-at-once")["output_tokens"] == 40
    uncounted = level("four-at-once", "no-usage")
    assert (uncounted["output_tokens"], "gave no token counts" in str(uncounted["notes"])) == (40, True)
    assert "in spite of ignore_eos" in str(level("stops-early")["notes"])
    assert "gave no token counts" in str(level("stops-early", "no-usage")["notes"])
    assert level("breaks-off", code=1)["errors"] == {"the stream broke off": 4}
    assert level("error-event", code=1)["errors"] == {"Stream error": 4}
    refused = level("refuses", code=1)
    assert (refused["goodput"], refused["ttft_ms"], refused["within_limits"]) == (0, None, False)
    assert "HTTP 400" in str(refused["errors"])


def test_a_request_is_timed_from_when_it_was_due_and_results_are_compared(here):
    timed.start(here, *timed.speeds(step=0.02))
    held = bench("--rate", 1000, "--requests", 8, "--concurrency", 1, "--output-tokens", 6, "--ttft-ms", 450).json
    (level,) = held["levels"]
    assert level["ttft_ms"]["p99"] > 7 * 100 - 10  # The last had waited for seven answers of five steps each.
    assert (level["good"] <= 5, level["within_limits"], level["client_limited"]) == (True, False, True)
    assert "The client was the limit" in level["notes"][0]

    cut = bench("--requests", 4, "--concurrency", 2, "--output-tokens", 5000, "--seconds", 1)
    assert (cut.code, cut.json["answered"], cut.json["unfinished"], cut.json["errors"]) == (1, 0, 4, [])
    assert cut.json["levels"][0]["seconds"] > 0.5  # Its rates are over the whole time, not up to its last answer.

    short = "--requests", 2, "--output-tokens", 2
    bench(*short)
    assert pdwizard("up", NAME, "--set", "max-running-requests=7", "--yes", "--skip-checks").code == 0
    bench(*short)
    assert [(one["result"], one["version"]) for one in bench("--list").json] == [(1, 1), (2, 1), (3, 1), (4, 2)]
    compared = pdwizard("bench", NAME, "--compare", 3, f"{NAME}:last").out
    assert ("+ server --max-running-requests 7" in compared, "not like for like" in compared) == (True, False)
    assert bench("--compare", 1, 4).json["alike"] is False
    assert "The newest is 4" in bench("--show", 9).err


def test_it_warns_before_loading_a_deployment_that_has_traffic(here):
    timed.start(here, *timed.speeds(step=0.1))
    assert "has traffic" not in bench("--requests", 1, "--output-tokens", 2).err
    body = json.dumps({"messages": [{"content": "a"}], "max_tokens": 3000, "ignore_eos": True, "stream": True})
    with contextlib.closing(http.client.HTTPConnection(here.address, 8000)) as customer:
        customer.request("POST", "/v1/chat/completions", body)
        with customer.getresponse():
            ran = bench("--requests", 1, "--output-tokens", 2)
    assert (ran.code, "▲ timed has traffic now" in ran.err) == (0, True)
    assert "other traffic" in ran.json["notes"][0]


def test_a_short_sweep_gives_no_advice_and_the_advised_command_would_work(hosts):
    timed.start_split(hosts, 1, 2, *timed.speeds(prefill_tokens=2000))
    try:
        ran = bench("--sweep", "--ttft-ms", 5000, "--tpot-ms", 500, "--output-tokens", 2, "--seconds", 7)
        assert (ran.json["advice"], ran.json["levels"][0]["phase"]) == (None, "alone")
        assert ran.json["capacity"]["no_advice"]

        run = Workspace().runs.load(NAME)
        footprint = footprint_of(run, None)
        assert (footprint.hosts, footprint.hosts_to_split, footprint.is_random) == (
            {"prefill": 1, "decode": 1},
            3,
            True,
        )

        def command(prefills, decodes):
            rates = {"requests_per_second": 1, "low": 1, "high": 1}
            return scale_command(run, footprint, Split(prefill=prefills, decode=decodes, bottleneck="decode", **rates))

        assert command(1, 2) == ""
        assert command(2, 3).endswith("prefill=2 decode=3 --hosts NEW1,NEW2")
        scaled = pdwizard(*shlex.split(command(2, 1))[1:], "--yes", "--skip-checks")
        assert scaled.code == 0, scaled.err
        assert Workspace().runs.load(NAME).instance_counts == {"prefill": 2, "decode": 1}
    finally:
        pdwizard("down", NAME, "--yes")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("bench --sweep --ttft-ms 9", "--tpot-ms: a sweep needs"),
        ("bench --sweep --ttft-ms 9 --tpot-ms 9 --rate 1", "--rate: a sweep chooses"),
        ("bench --sweep --ttft-ms 9 --tpot-ms 9 --for-hosts 1", "--for-hosts: '1' does not fit"),
        ("bench --for-hosts 4", "only a sweep"),
        ("bench --rate nan", "--rate: 'nan' does not fit"),
        ("bench --rate 0", "above 0"),
        ("bench --requests=", "--requests: it is empty"),
        ("bench --input-words 9-3", "a range such as"),
        ("bench --input-words 9 --input-tokens 9", "already given in tokens"),
        ("bench --shared-prefix 101", "from 0% to 100%"),
        ("bench --prompts none.jsonl", "No such file"),
        ("bench --list --rate 1", "nothing is sent"),
        ("bench --list -o a.html", "one result"),
        ("verify -o /dev/null/a.html", "cannot write here"),
        ("verify --only imgae", "Did you mean image?"),
    ],
)
def test_bad_options_are_refused_before_any_host_is_asked(words, said):
    command, *options = words.split()
    ran = pdwizard(command, "nothing", *options)
    assert (ran.code, said in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n", "own.jsonl: it has no prompts"),
        ('{"prompt": "a", "answer": 1}\n{"prompt": "b",', "own.jsonl:2: this is not JSON, from column 16"),
        ('[{"prompt": "a"}]', ":1: this is not a JSON object"),
        ('{"text": "a", "answer": "b"}', "no prompt, question or messages"),
        ('{"messages": ["a"], "answer": "b"}', "each with a role and a content"),
        ('{"prompt": "a"}', "its answer must be"),
        ('{"prompt": "a", "answer": "b", "max_tokens": true}', "max_tokens does not fit"),
        ("[" * 100_000, "not a JSON object"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_names_its_line(text, said, tmp_path):
    (tmp_path / "own.jsonl").write_text(text)
    ran = pdwizard("verify", "nothing", "--questions", tmp_path / "own.jsonl")
    assert (ran.code, said in ran.err) == (2, True), ran.err


def test_results_of_format_1_open_whole_and_a_damaged_one_hides_no_other():
    workspace = Workspace()
    for command, kept in (("bench", workspace.measurements("m")), ("verify", workspace.acceptances("m"))):
        text = (ROOT / f"tests/formats/{command}-1.json").read_text()
        folder = workspace.state / "results/m" / command
        folder.mkdir(parents=True)
        (folder / "1.json").write_text(text)
        (folder / "2.json").write_text(text[:99])
        assert [result.model_dump(mode="json", exclude_unset=True) for result in kept.readable()] == [json.loads(text)]
