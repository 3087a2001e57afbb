"""The stated subset of bash, against real bash. Only scripts written here are run, and they start a recorder."""

import shlex
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.cli import hosts, pdwizard, plan
from support.imports import imported, launches, round_trip, run_import, under_bash
from support.paths import FORMATS

quick = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])

# Each ends with the words to compare in the array `w`, or with exported variables.
IDIOMS = {
    "defaults": 'a=; b=x; w=(${a:-1 2} "${a-no}" ${b:+"y z"} "${c:-${b}/d}" ${c:=set} $c "${a:+no}")',
    "trimming": "p=/a/b.c/d.tar.gz; w=(${p##*/} ${p%/*} ${p%%.*} ${p#/a} ${p/a/X} ${p//./_}"
    " ${p:3:3} ${p: -2} ${#p} ${p^^})",
    "glued": 'a=1 b=2 c=3; w=($a$b.$c-d/$a:$b `echo x` `echo y`z "$a $b" a\\ b \'$a\' "\\$a\\"" $\'t\\tn\');'
    " export L=$a:/b/`echo c`/d",
    "arrays": 'a=(x "y z"); a+=(k); a[5]=m; w=("${a[@]}" ${#a[@]} ${!a[@]} "${a[*]}" ${a[-1]:-m} ${a[1+1]}'
    ' "${a[@]:1:2}")',
    "maps": 'declare -A m=([p]=1); m[d]="2 3"; k=d; w=(${m[p]} "${m[$k]}" ${m[none]:-0})',
    "arithmetic": "n=7; ((n++)); let n+=2; w=($((n/3)) $((-7/2)) $((n%4*2**3)) $((n>3?1:0)) $((10#08)) $((1<<4|1))"
    " $[n-1] $(expr $n + 1))",
    "sequences": 'w=($(seq 3) $(seq 2 2 6) $(seq -s, 0 3) {1..3} n{a,b} {08..10} "$(seq -s " " 2)")',
    "tests": 'a=10; w=(); [ $a -gt 9 -a -n "$a" ] && w+=(1)\n'
    '[[ $a == 1* && ! -z $a || x ]] && w+=(2); [ "$u" ] || w+=(3)\n'
    "if [[ $a =~ ^(.)0$ ]]; then w+=(${BASH_REMATCH[1]}); fi\n"
    "if ((a<5)); then :; elif test $a != 10; then :; else w+=(e); fi",
    "case": "for x in a bb c; do case $x in a|z) w+=(1);; b*) w+=(2) ;; *) w+=(3);; esac; done",
    "loops": "for ((i=0;i<4;i++)); do ((i==1)) && continue; w+=($i); done\n"
    "n=0; while :; do ((++n>2)) && break; w+=(n$n); done\n"
    "until [ $n -eq 0 ]; do n=$((n-1)); done; w+=($n)",
    "functions": 'x=out; f() { local x=$1; shift; w+=($x "$@" $#); return 3; }; f in a "b c" || w+=($? $x)\n'
    "function g { echo got $1; }; w+=($(g it))",
    "options": "set -- -p 80 --tp 2; getopts p: o; w=($o $OPTARG); shift 2\n"
    'while [[ $# -gt 0 ]]; do case "$1" in --tp) w+=($2); shift 2;; esac; done',
    "reading": 'IFS=, read -ra a <<< "1,2,3"; read x y <<< " p q r "; mapfile -t l < <(printf "%s\\n" m n)\n'
    'w=(${a[2]} $x "$y" ${l[1]}); while read -r one; do w+=($one); done <<END\n$x\n"k"\nEND',
    "tools": "t=$(printf 'a 1\\n#c\\nb 2\\n'); w=($(echo \"$t\" | grep -v '^#' | awk '{print $2}' | paste -sd, -)"
    ' $(echo "$t" | wc -l)\n'
    " $(echo a:b:c | cut -d: -f2-) $(echo 0,1 | tr , ' ') $(echo \"$t\" | tail -n1 | sed 's/b/z/')"
    " $(basename /a/b.sh .sh) $(dirname /a/b))",
    "json": 'n=2; j=$(cat <<END\n{"a": $n, "b": "c"}\nEND\n);'
    ' w=("$j" "{\\"k\\":$n}" \'{"q":\'"$n"\'}\' "${u:-{\\"x\\":1\\}}")',
    "scopes": "a=1; (a=2; export B=1); echo | a=3; export C=1 D; D=2; unset C; set -a; E=5; set +a; F=6;"
    " w=($a); eval 'w+=($F)'",
    "counting": "declare -A m=([a]=1); [[ -v m[a] && ! -v m[b] ]] && w=($(echo 0,1,2 | awk -F, '{print NF}'))",
    "getopt": "eval set -- \"$(getopt -o p:v --long tp:,fast -- a -p 1 --tp='2 3' --fast)\"\n"
    'w=("${@#-}"); w=("${w[@]#-}")',
    "timed": "f() { w=(in); }; time f",
    "braces": "export V={1,2}; w=(x)",
    "continued": "w=(a\\\nb # one\n  c \\\n  d); export A=1 \\\n  B=2",
}


@pytest.mark.parametrize("idiom", IDIOMS)
def test_an_idiom_gives_what_bash_gives(idiom, tmp_path):
    (process,) = imported(tmp_path, f'{IDIOMS[idiom]}\nG=7 vllm serve /m --served-model-name "${{w[@]}}"\n')[
        "processes"
    ]
    assert (process["argv"], process["env"]) == under_bash(tmp_path / "serve.sh")


PIECES = ["$a", '"$a"', "${b}", '"$b"', "${u:-$a}", '"${u:-p q}"', "'s t'", "x", ".", "\\ ", "$((n*2))", "$(echo $a)"]
PIECES += ['"$(echo "$a")"', '"${v[@]}"', "${v[*]}", '""', "`echo y`", "{1,2}", ":", "${a#?}", "=", "中"]


@quick
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join), min_size=1, max_size=6))
def test_any_words_expand_as_in_bash(tmp_path, words):
    script = (
        f"a='1  2 ' b= n=4 v=(k 'l m')\nexport V={words[0]}\nvllm serve /m --served-model-name n {' '.join(words)} z\n"
    )
    (process,) = imported(tmp_path, script)["processes"]
    assert (process["argv"], process["env"]) == under_bash(tmp_path / "serve.sh")


TEXT = st.text(
    st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from(" '\"$`\\\n{}~:#“–"),
    min_size=1,
    max_size=12,
)


@settings(quick, max_examples=25)
@given(
    st.sampled_from(
        [("minimax-m3-mtt-1p1d", 2), ("glm-5-w4a8-910b", 1), ("qwen3-8b-fp8-vllm-mtt", 1), ("gguf-llama-cpp", 1)]
    ),
    TEXT,
    TEXT,
)
def test_export_then_import_keeps_argv_and_environment(tmp_path_factory, preset, flag, variable):
    changes = "--set", f"chat-template=t{flag}", "--env", f"MINE=v{variable}", "--model-path", f"/m/{flag}"
    back, wanted = round_trip(tmp_path_factory.mktemp("trip"), preset[0], *hosts(preset[1]), *changes)
    assert back == wanted


def test_an_earlier_releases_export_keeps_its_tuning(tmp_path):
    script = FORMATS / "export-1-server.sh"
    assert pdwizard("import", script, "-o", tmp_path / "back.yaml").code == 0
    assert launches(plan(tmp_path / "back.yaml")) == launches(plan("glm-5-w4a8-910b", "--with", "tuning"))


def test_an_export_of_more_than_ten_ranks_keeps_its_order(tmp_path):
    back, wanted = round_trip(tmp_path, "qwen3-8b-fp8-vllm-mtt", "--instances", "server=11", *hosts(11))
    assert back == wanted


RUNNERS = ["{}", "$({})", "`{}`", "x=$({})", "eval {q}", "bash -c {q}", "ssh 127.0.0.1 {q}", "source <({})", "(({}))"]
RUNNERS += ["a[$({})]=1", "trap {q} EXIT", "echo x > {file}", "cat <<E\n$({})\nE", "f() {{ {}; }}; f", "python3 -c {q}"]
RUNNERS += ["echo {q} | sh", "awk 'BEGIN{{system(\"{}\")}}'", "sed -n 'e {}' x", "docker run img {}", "xargs {}"]


@quick
@given(st.lists(st.sampled_from(RUNNERS), min_size=1, max_size=4))
def test_no_imported_text_runs_at_import_or_at_launch(tmp_path, monkeypatch, runners):
    touch = f"touch {tmp_path}/ran"
    lines = [runner.format(touch, q=shlex.quote(touch), file=tmp_path / "ran") for runner in runners]
    script = "\n".join(
        [
            *lines,
            f"export V={shlex.quote(lines[0])}",
            f"python3 -m sglang.launch_server --model-path /m --x {shlex.quote(lines[-1])}",
        ]
    )
    with monkeypatch.context() as patched:
        for name in ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "socket.socket.connect"):
            patched.setattr(name, lambda *words, **_more: pytest.fail(f"it ran {words}"))
        assert run_import(tmp_path, script).code == 0
    scripts = pdwizard("plan", tmp_path / "out.yaml", "--python", "true", "--scripts").out
    subprocess.run(["bash", "-c", scripts[scripts.index("#!/usr") :]], cwd=tmp_path, check=True)
    assert not (tmp_path / "ran").exists()


SOUP = [
    *"'\"`(){}[]<>|&;#\\\n$=~!* ",
    "$(",
    "${",
    "$((",
    "))",
    "[[ ",
    " ]]",
    "<<E\n",
    "\nE\n",
    "if ",
    "then ",
    "fi",
    "for x in ",
]
SOUP += [
    "do ",
    "done",
    "case ",
    " in ",
    "esac",
    "while ",
    "export ",
    "A",
    "$A",
    "$1",
    "a[",
    "1",
    "-1",
    ":-",
    "/",
    "%",
    "..",
    "\r",
]
SOUP += [
    "vllm serve ",
    "/m ",
    " --port ",
    " --nnodes ",
    " --node-rank ",
    " -tp ",
    "python -m sglang.launch_server --model ",
    "“",
]
SOUP += [
    "docker run ",
    " -e ",
    "ssh ",
    "bash -c ",
    "seq ",
    "printf ",
    "read ",
    "shift ",
    "cd ",
    "source ",
    "$(hostname -I)",
    "~/",
]


@settings(quick, max_examples=300)
@given(
    st.lists(st.sampled_from(SOUP), max_size=14).map("".join),
    st.sampled_from(["", "vllm serve /m "]),
    st.binary(max_size=3),
)
def test_no_input_gives_a_traceback(tmp_path, text, start, junk):
    ran = run_import(tmp_path, {"serve.sh": (start + text).encode() + junk * (len(text) % 5 == 0)})
    assert ran.code == (0 if (tmp_path / "out.yaml").exists() else 2)
    assert "serve.sh" in ran.err if ran.code else pdwizard("plan", tmp_path / "out.yaml", *hosts(8)).code == 0


@pytest.mark.parametrize(
    "script",
    [
        "while [ 1 = 1 ]; do :; done",
        "f() { f; }; f",
        "a=x; for i in {1..99}; do a=$a$a; done",
        "echo {1..999}{1..999}{1..999}",
        "echo $(seq 999999999)",
        "echo " + "$(" * 3000 + ")" * 3000,
        "source serve.sh",
    ],
)
def test_a_script_without_end_is_refused(script, tmp_path, monkeypatch):
    monkeypatch.setattr("pdwizard.importing.bash.trace.MOST_STEPS", 5000)
    ran = run_import(tmp_path, script + "\nvllm serve /m\n")
    assert ran.code == 2
    assert "serve.sh:1: this takes more steps" in ran.err
