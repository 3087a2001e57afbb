"""Seeded property tests for quoting, planning and the parsers."""

import subprocess
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from pdwizard.base.deployment import Deployment, Host, RoleChanges
from pdwizard.base.errors import InputError
from pdwizard.files.hosts import parse_hostfile
from pdwizard.logs.copies import LogCopy
from pdwizard.parsers import vendor_tools
from pdwizard.parsers.terminal import LineReader
from pdwizard.planning.build import build_plan
from pdwizard.planning.edits import assign, format_value, parse_value
from pdwizard.render.process import process_script
from pdwizard.render.quoting import quote
from pdwizard.store.catalog import shipped_catalog
from pdwizard.store.deployments import load_deployment, save_deployment
from support.cli import flags_of
from support.recorder import record

CATALOG = shipped_catalog()
SMALL, PD = CATALOG.recipe("qwen3-vl-2b-mtt"), CATALOG.recipe("minimax-m3-mtt-1p1d")
AWKWARD = [*"'\"\\$`!#*?;&|<>(){}[]:,=~% \t\r\n\x85’模", "$(id)", "${HOME}", "null", "010", "- "]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8", exclude_characters="\0"), max_size=12).map(
    "".join
)


@given(st.lists(texts, min_size=1, max_size=20))
def test_bash_reads_back_what_was_quoted(words):
    script = "printf '%s\\0' " + " ".join(map(quote, words))
    done = subprocess.run(["bash", "-s"], input=script.encode(), capture_output=True, check=True)
    assert done.stdout.decode().split("\0")[:-1] == words


@settings(max_examples=40)
@given(texts)
def test_text_survives_the_file_the_plan_and_the_script(text):
    path, value = "/${run_dir}" + text, "x" + text
    deployment = Deployment(preset=SMALL.preset.id, model_path=path, flags={"note": value}, env={"NOTE": value})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plan = build_plan(SMALL, load_deployment(save_deployment(deployment, folder / "d.yaml"))[0])
        (folder / "server.sh").write_text(process_script(plan, plan.entry))
        got = record(folder / "server.sh", folder)
    flags = flags_of(got["argv"])
    assert (flags["model-path"], flags["note"], got["env"]["NOTE"]) == ([path], [value], value)


@given(st.tuples(*[st.integers(1, 3), st.sampled_from([1, 2, 4])] * 2))
def test_each_worker_has_its_own_host_and_the_router_knows_each_head(counts):
    roles = {role: RoleChanges(instances=counts[n], nodes=counts[n + 1]) for role, n in (("prefill", 0), ("decode", 2))}
    hosts = [Host(name=f"h{n}") for n in range(counts[0] * counts[1] + counts[2] * counts[3])]
    *workers, router = build_plan(PD, Deployment(preset=PD.preset.id, hosts=hosts, roles=roles)).processes
    assert [worker.host for worker in workers] == hosts
    instances = {}
    for worker in workers:
        instances.setdefault(flags_of(worker.argv)["dist-init-addr"][0], []).append(worker)
    assert len(instances) == counts[0] + counts[2]
    for meeting, members in instances.items():
        assert meeting.startswith(members[0].host.name + ":")
        assert [flags_of(one.argv)["node-rank"] for one in members] == [[str(n)] for n in range(len(members))]
        assert sum(len(one.cards) for one in members) == 8
    assert [word for word in router.argv if word.startswith("http")] == [
        members[0].url for members in instances.values()
    ]


@given(
    st.sampled_from(["flags", "env"]),
    st.sampled_from(["", "tp=", "port=", "nnodes=", "router.", "dist-init-addr=", "MUSA_VISIBLE_DEVICES="]),
    texts,
)
def test_an_assignment_plans_or_is_bad_input(kind, start, text):
    try:
        changed = assign(SMALL.preset, Deployment(preset=SMALL.preset.id), kind, start + text, "--set")
        assert build_plan(SMALL, changed).entry.argv[2] == "sglang.launch_server"
    except InputError as error:
        assert error.where


@given(st.lists(texts | st.integers().map(str), min_size=1) | st.sampled_from([True, None]))
def test_the_editor_reads_back_what_it_shows(value):
    assert parse_value("flags", format_value(value)) == value


@given(texts)
def test_a_hostfile_gives_safe_names_or_an_error(text):
    try:
        assert all(host.name[0] != "-" and host.name.isascii() for host in parse_hostfile(text, "hostfile"))
    except InputError as error:
        assert error.where.startswith("hostfile")


@given(
    st.lists(st.sampled_from([b"\n", b"\r", b"\x1b[31m", b"\x1b]0;x\x07", "模".encode()]) | st.binary(max_size=4)),
    st.data(),
)
def test_a_log_reads_the_same_however_it_is_cut_and_is_safe_to_show(pieces, data):
    log = b"".join(pieces) + b"\n"
    cut, reader = data.draw(st.integers(0, len(log))), LineReader()
    lines = reader.feed(log[:cut]) + reader.feed(log[cut:])
    assert lines == LineReader().feed(log)
    assert not any(char < " " or "\x7f" <= char <= "\x9f" for line in lines for char in line)


@given(
    st.lists(
        st.sampled_from(["|", "| 0 ", " 910B3 ", "| OK ", "1 / 2", "\n", "Process id", "3MiB(4MiB)", "²", " "])
    ).map("".join)
)
def test_device_parsers_take_any_text(text):
    assert all(device.free_bytes >= 0 for device in vendor_tools.devices(text))


@given(
    st.lists(st.sampled_from([b"\n", b"\r", b"\r\n", b"a ", b"bc", "模".encode(), b"api_key=hunter22 "]), max_size=30),
    st.integers(1, 9),
)
def test_a_logs_copy_is_the_same_however_its_bytes_arrive(parts, step):
    def copied(pieces):
        with tempfile.TemporaryDirectory() as folder:
            copy = LogCopy(Path(folder, "log"), 1 << 20)
            for piece in pieces:
                copy.append(piece)
            return b"".join(file.read_bytes() for file in sorted(Path(folder, "log").iterdir()))

    data = b"".join(parts) + b"\n"
    whole = copied([data])
    assert b"hunter22" not in whole
    assert copied(data[at : at + step] for at in range(0, len(data), step)) == whole
