"""`pdwizard import`, as an operator meets it."""

import io
import sys

import pytest

from support.cli import HOSTS, flags_of, hosts, pdwizard, plan
from support.imports import imported, run_import

SGLANG = "python3 -m sglang.launch_server --model-path /m"
PREFILL = f"{SGLANG} --disaggregation-mode prefill --host 192.0.2.1 --port 8100\n"
DECODE = f"{SGLANG} --disaggregation-mode decode --host 192.0.2.2 --port 8200\n"
ROUTER = """python3 -m sglang_router.launch_router --pd-disaggregation --port 9000 \\
  --prefill http://192.0.2.1:8100 --decode http://192.0.2.2:8200
"""
RANKS = f"""NODES=(FIRST SECOND)
me=$(hostname -I | awk '{{print $1}}')
for n in "${{!NODES[@]}}"; do
  [[ $me == "${{NODES[$n]}}" ]] && {SGLANG} --tp 2 --nnodes 2 --node-rank $n --dist-init-addr "${{NODES[0]}}:5000"
done
"""
LISTED = RANKS.replace("FIRST SECOND", "192.0.2.1 192.0.2.2")


def argv(found, number=0):
    return " ".join(found["processes"][number]["argv"])


def refusal(folder, files, *words):
    ran = run_import(folder, files, *words)
    assert (ran.code, ran.out, (folder / "out.yaml").exists()) == (2, "", False), ran.err
    return ran.err


def typed(monkeypatch, text, *, terminal=False, encoding="utf-8"):
    stdin = io.TextIOWrapper(io.BytesIO(text.encode(encoding)))
    stdin.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdin", stdin)


def test_arguments_are_given_in_order_and_a_missing_one_is_named(tmp_path):
    script = "export CARDS=$1\nvllm serve /m --port $2\n"
    assert "needs the argument $2" in refusal(tmp_path, script, "--arg", "0,1")
    (process,) = imported(tmp_path, script, "--arg", "0,1", "--arg", "8100")["processes"]
    assert (process["env"], process["argv"][-1]) == ({"CARDS": "0,1"}, "8100")


def test_at_a_terminal_each_unknown_is_asked_for(tmp_path, monkeypatch):
    typed(monkeypatch, "8100\n0,1\n910c\n", terminal=True)
    found = imported(tmp_path, "export ASCEND_RT_VISIBLE_DEVICES=$1\nvllm serve /m --port $2\n")
    assert (found["processes"][0]["cards"], argv(found)) == ([0], "vllm serve /m --port 8100")
    assert "hardware: 910c" in found["file"]


def test_an_address_picks_one_rank_and_without_one_all_are_read(tmp_path):
    one = imported(tmp_path, LISTED, "--address", "192.0.2.2")
    assert [(p["host"], flags_of(p["argv"])["node-rank"]) for p in one["processes"]] == [("192.0.2.2", ["1"])]
    assert [process["host"] for process in imported(tmp_path, LISTED)["processes"]] == HOSTS[:2]
    assert "only on the hosts that it lists" in refusal(tmp_path, LISTED, "--address", "192.0.2.9")


def test_an_address_answers_ifconfig_too(tmp_path):
    script = "ip=$(ifconfig eth0 | grep 'inet ' | awk '{print $2}')\nvllm serve /m --host $ip\n"
    assert "Pass --address" in refusal(tmp_path, script)
    assert argv(imported(tmp_path, script, "--address", "192.0.2.7")).endswith("--host 192.0.2.7")


@pytest.mark.parametrize("words", [hosts(2), ("--answer", "serve.sh:2=192.0.2.1,192.0.2.2")])
def test_a_pages_blanks_for_hosts_are_filled(words, tmp_path):
    script = "export STORE='tcp://your ip1:9'\n" + RANKS.replace("FIRST SECOND", "'your ip1' 'your ip2'")
    assert "serve.sh:2: it needs 2 addresses" in refusal(tmp_path, script)
    found = imported(tmp_path, script, *words)["processes"]
    assert [(one["host"], one["env"]["STORE"]) for one in found] == [(host, "tcp://192.0.2.1:9") for host in HOSTS[:2]]


def test_each_unknown_on_a_line_has_its_own_answer(tmp_path):
    script, first = "vllm serve /m --host <ip> --port <port>\n", ("--answer", "serve.sh:1=192.0.2.1")
    assert "--answer serve.sh:1:2=VALUE" in refusal(tmp_path, script, *first)
    found = imported(tmp_path, script, *first, "--answer", "serve.sh:1:2=8100")
    assert argv(found) == "vllm serve /m --host 192.0.2.1 --port 8100"


def test_an_answer_goes_through_the_scripts_arithmetic(tmp_path):
    script = "export THREADS=$(($(nproc) / 2))\nvllm serve /m\n"
    assert "--answer serve.sh:1=VALUE" in refusal(tmp_path, script)
    assert imported(tmp_path, script, "--answer", "serve.sh:1=64")["processes"][0]["env"] == {"THREADS": "32"}


def test_one_of_several_launches_is_chosen_by_its_line(tmp_path):
    script = "vllm serve /a\nexport B=1\nvllm serve /b\n"
    assert "--answer LAUNCH_LINE=1|3" in refusal(tmp_path, script)
    found = imported(tmp_path, script, "--answer", "LAUNCH_LINE=3")
    assert (argv(found), found["processes"][0]["env"]) == ("vllm serve /b", {"B": "1"})
    assert "serve.sh:1: another launch" in found["report"]
    assert "Use one of: 1, 3" in refusal(tmp_path, script, "--answer", "LAUNCH_LINE=2")


@pytest.mark.parametrize(
    "text",
    [
        "$ vllm serve /m \\\n> --port 81\n",
        "# vllm serve /m \\\n  --port 81\n",
        "(venv) root@node1:/w# vllm serve /m --port 81\nINFO it's started\n",
        "Run it:\n```bash\nvllm serve /m --port 81\n```\n",
        "vllm serve /m \\ --port 81\n",
        "vllm serve /m \\  # the weights\n  --port 81\n",
        "vllm serve /m --port &quot;81&quot;\n",
        "vllm serve /m \\\r\n  –port “81”\r\n",
    ],
)
def test_a_paste_is_mended_and_the_report_says_so(text, tmp_path, monkeypatch):
    typed(monkeypatch, text)
    ran = pdwizard("import", "-", "-o", tmp_path / "out.yaml")
    assert (ran.code, "Mended while reading:\n  pasted:" in ran.err) == (0, True), ran.err
    assert argv(plan(tmp_path / "out.yaml")) == "vllm serve /m --port 81"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_standard_input_is_decoded_as_a_file_is(encoding, monkeypatch):
    typed(monkeypatch, "vllm serve /模型\n", encoding=encoding)
    assert argv(pdwizard("import", "-", "--json").json["plan"]) == "vllm serve /模型"


def test_too_much_standard_input_is_refused_not_cut(monkeypatch):
    typed(monkeypatch, "vllm serve /m" + " " * 2**22 + "--port 81")
    ran = pdwizard("import", "-")
    assert (ran.code, "larger than 4 MiB" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("vllm serve /m \\\n# why\n--seed 1 --enforce-eager\n", "serve.sh:3: bash ends the command above"),
        ('vllm serve /m --hf-overrides "{"a":1}"\n', "--hf-overrides is not valid JSON"),
        ('export C={"a":1,"b":2}\nvllm serve /m\n', "serve.sh:1: bash expands the braces"),
        ("export ASCEND_RT_VISIBLE_DEVICES=0\nvllm serve /m -tp 2\n", "but server takes 2 cards"),
        ("export HCCL_SOCKET_IFNAME=lo\n" + LISTED, "cannot reach each other over lo"),
        ('[ "$RANK" = 0 ] || X=--headless\nvllm serve /m $X\n', "serve.sh:1: $RANK is not set"),
        ("ray start --head\nvllm serve /m\n", "does not start Ray"),
        ("ulimit -n 9999\nvllm serve /m\n", "Left out:\n  {folder}/serve.sh:1: ulimit -n 9999"),
        ("vllm serve /m &\nwhile ((n < 9)); do curl -s x; done\n", "serve.sh:2: curl -s x"),
        ("alias d='docker run img:1'\nd vllm serve /m\n", "server   local"),
    ],
)
def test_the_report_has_what_the_operator_should_know(script, said, tmp_path):
    assert said.format(folder=tmp_path) in imported(tmp_path, script)["report"]


@pytest.mark.parametrize(
    "command",
    [
        "uv --project /p run vllm serve /m",
        "numactl -N 0 python3 -u /v/vllm/entrypoints/openai/api_server.py --model /m",
        "python3 -m sglang_router.launch_server --model-path /m",
    ],
)
def test_another_way_to_start_it_is_kept(command, tmp_path):
    assert argv(imported(tmp_path, command)) == command


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("cd /w\nsrun -N1 vllm serve /m\n", "serve.sh:2: `srun` starts a server"),
        ("docker run img:1 --model /m\n", "serve.sh:1: the entry point of img:1"),
        ('[ -n "$NODE" ] || exit 1\nvllm serve /m\n', "--answer NODE=VALUE"),
        ("[ $# = 1 ] || { echo 'Usage: x PORT' >&2; exit 1; }\nvllm serve /m\n", "a server (Usage: x PORT)"),
        ("$VLLM serve /m\n", "--answer VLLM=VALUE"),
        ('[ "$(hostname -I)" = 192.0.2.1 ] && n=1\nvllm serve /m --seed ${n:-2}\n', "Pass --address"),
        ("vllm serve /m --host \"$(hostname -I | awk '{print $2}')\"\n", "Pass --address"),
        ("# Switched off for now.\n# vllm serve /m\n", "it starts no server"),
        ("./bin/mindieservice_daemon\n", "conf/config.json"),
        ("vllm serve /m --seed 'x\n", "serve.sh:1: this cannot be read as bash"),
    ],
)
def test_what_cannot_be_worked_out_is_not_guessed(script, said, tmp_path):
    assert said in refusal(tmp_path, script)


SECRETS = """sshpass -p hunter01 scp a b:
sshpass -p'hunter02 x' rsync a b:
docker login -u me -p hunter03 registry.example
docker login --password=hunter04
hf auth login --token hunter05
curl -u me:hunter06 -H 'Authorization: Basic hunter07' 'https://example.org/?token=hunter08'
echo hunter09 > ~/.cache/huggingface/token
SSHPASS=hunter10 sshpass -e scp a b:
wandb login hunter11
git clone https://me:hunter12@example.org/x
export HF_TOKEN=hunter13 DB_PASS=hunter14 OTHER=hf_hunter15hunter15hunter15
"""


def test_no_secret_is_shown_or_saved(tmp_path):
    cut_in_two = f"notify {'x' * 185} hunter16hunter16\n"
    ran = run_import(tmp_path, SECRETS + cut_in_two + "vllm serve /m --api-key hunter16hunter16\n", "--json")
    assert (ran.code, ran.err.count("***")) == (0, 13), ran.err
    assert "hunt" not in ran.out + ran.err + (tmp_path / "out.yaml").read_text()
    (process,) = ran.json["plan"]["processes"]
    assert (process["env"], process["source"]) == ({"VLLM_API_KEY": "${api_key}"}, ["~/.config/pdwizard/secrets.sh"])


@pytest.mark.parametrize(
    "script",
    [
        "vllm serve /m --seed $(sshpass -p hunter21 ssh a date)\n",
        "vllm serve /m --seed $(echo hunter22 | sudo -S date)\n",
        "vllm serve /m --hf-token hunter23 hunter24 hunter25 --enforce-eager x\n",
        "if curl --token hunter26 x; then n=1; else n=2; fi\nvllm serve /m --seed $n\n",
    ],
)
def test_no_secret_is_in_an_error(script, tmp_path):
    assert "hunt" not in refusal(tmp_path, script)


def test_a_key_that_docker_passes_on_is_not_asked_for(tmp_path):
    found = imported(tmp_path, "docker run -e HF_TOKEN=$HF_TOKEN img:1 vllm serve /m\n")
    assert found["processes"][0]["source"] == ["~/.config/pdwizard/secrets.sh"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hostfile", "\ufeffnode[1-2] slots=8\r\n"),
        ("machines.txt", "# ours\nnode1\nnode2\n"),
        ("site.ini", "[decode]\nb ansible_host=node2\n[prefill]\na ansible_host=node1\n"),
        ("site.yml", "all:\n  hosts:\n    node1:\n    node2:\n"),
    ],
)
def test_any_list_of_hosts_goes_with_the_scripts(name, text, tmp_path):
    files = {"p.sh": f"{SGLANG} --disaggregation-mode prefill\n", "d.sh": f"{SGLANG} --disaggregation-mode decode\n"}
    found = imported(tmp_path, files | {name: text})["processes"]
    assert [(one["role"], one["host"]) for one in found] == [("prefill", "node1"), ("decode", "node2")]


def test_a_script_is_not_taken_for_a_list_of_hosts(tmp_path):
    files = {"start": "source ./host_vars\necho a ansible_host=b\nvllm serve /m --port $P1\n", "host_vars": "P1=81\n"}
    assert argv(imported(tmp_path, files)) == "vllm serve /m --port 81"
    assert "hostfile:1" in refusal(tmp_path, {"serve.sh": "vllm serve /m\n", "hostfile": "node1 what\n"})


def test_variables_for_a_script_stay_unless_only_scripts_read_them(tmp_path):
    files = {"run.sh": "ROUTER_PORT=81 VLLM_PORT=82 bash one.sh\n", "one.sh": "vllm serve /m --port $ROUTER_PORT\n"}
    found = imported(tmp_path, files)
    assert (argv(found), found["processes"][0]["env"]) == ("vllm serve /m --port 81", {"VLLM_PORT": "82"})
    assert "ROUTER_PORT: only the scripts read these" in found["report"]


def test_a_saved_preset_plans_the_same_and_moves_to_other_hosts(tmp_path, home):
    (home / ".config/pdwizard/presets").mkdir(parents=True)  # With this folder, it has a catalog of its own.
    found = imported(tmp_path, {"p.sh": PREFILL, "d.sh": DECODE, "r.sh": ROUTER}, "--save-preset", "ours")
    assert plan("ours", *hosts(2))["processes"] == found["processes"]
    moved = plan("ours", "--hosts", "192.0.2.8,192.0.2.9")["processes"]
    assert flags_of(moved[2]["argv"])["decode"] == ["http://192.0.2.9:8200"]
    assert "already a preset ours" in refusal(tmp_path, PREFILL, "--save-preset", "ours")


@pytest.mark.parametrize(
    ("script", "lacks"),
    [
        (PREFILL.replace("192.0.2.1", "0.0.0.0"), "router, decode"),
        (f"{SGLANG} --tp 2 --nnodes 2 --node-rank 1 --dist-init-addr 127.0.0.1:5000\n", "server rank 0"),
        (ROUTER.replace("192.0.2", "127.0.0"), "its workers"),
    ],
    ids=["role", "rank", "router"],
)
def test_a_part_alone_plans_exports_and_checks_with_a_warning(script, lacks, tmp_path, loopback, here):
    found, file = imported(tmp_path, script, "--hardware", "mtt"), tmp_path / "out.yaml"
    warning = f"It lacks: {lacks}."
    assert flags_of(found["processes"][0]["argv"]) == flags_of(script.replace("\\", "").split())
    assert warning in found["report"] and warning in " ".join(found["warnings"])
    exported = pdwizard("export", file, "-o", tmp_path / "export")
    assert (exported.code, warning in exported.err) == (0, True)
    findings = {one["check"]: one for one in pdwizard("check", file, "--json").json["findings"]}
    assert (findings["whole"]["evidence"], findings["ports"]["status"]) == (lacks, "pass")


def test_another_file_is_never_overwritten(tmp_path):
    (script := tmp_path / "serve.sh").write_text("vllm serve /m\n")
    (tmp_path / "chat.yaml").write_text("mine\n")
    for output, saved in (("chat.yaml", "chat-2.yaml"), ("chat.yaml", "chat-2.yaml"), ("serve.sh", "serve-2.sh")):
        assert f"Saved as {tmp_path / saved}" in pdwizard("import", script, "-o", tmp_path / output).out
    assert ((tmp_path / "chat.yaml").read_text(), script.read_text()) == ("mine\n", "vllm serve /m\n")
    assert pdwizard("import", script, "-o", tmp_path).code == 2


def test_json_has_the_file_the_notes_and_the_plan(tmp_path):
    ran = run_import(tmp_path, "mkdir logs\nvllm serve /m\n", "--json", "--hardware", "cpu")
    assert ran.json["file"] == str(tmp_path / "out.yaml")
    assert ran.json["notes"] == [{"kind": "left out", "place": f"{tmp_path}/serve.sh:1", "text": "mkdir logs"}]
    assert ran.json["plan"] == plan(tmp_path / "out.yaml")


def test_without_an_output_the_file_is_printed(tmp_path):
    saved = imported(tmp_path, "vllm serve /m\n", "--name", "chat")["file"]
    assert pdwizard("import", tmp_path / "serve.sh", "--name", "chat").out == saved


def test_a_flag_keeps_its_spelling_and_is_edited_by_any(tmp_path):
    script = "llama-server -m /m.gguf -ngl 60 --ctx_size 512"
    found = imported(tmp_path, script, "--hardware", "cpu", planning=("--set", "n-gpu-layers=7"))
    assert found["processes"][0]["argv"] == script.replace("60", "7").split()
    assert "-ngl 60" in pdwizard("plan", tmp_path / "out.yaml", "--scripts").out
    (tmp_path / "out.yaml").write_text(found["file"].replace("-ngl", "-t"))
    ran = pdwizard("plan", tmp_path / "out.yaml")
    assert (ran.code, "spellings.n-gpu-layers: -t is not a spelling" in ran.err) == (2, True), ran.err


def test_a_deployment_file_needs_no_import(tmp_path):
    ran = run_import(tmp_path, {"chat.yaml": "format: 1\npreset: qwen3-vl-2b-mtt\n"})
    assert (ran.code, "a deployment file already" in ran.err) == (2, True), ran.err
