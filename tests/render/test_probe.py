"""The probe's own workings, in real bash and Python."""

import glob
import hashlib
import subprocess

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pdwizard.base.deployment import Host
from pdwizard.base.facts import Fact
from pdwizard.demo.host import PracticeHost
from pdwizard.parsers.probe import parse_facts, reported_facts
from pdwizard.parsers.terminal import decode
from pdwizard.render.probe import scan_script
from pdwizard.render.quoting import framed, shipped


def reported(text, locale):
    script = shipped("report.sh") + 'report_fact host any 3 "$1"'
    return subprocess.check_output(["bash", "-c", script, "bash", text], env={"LC_ALL": locale})


def probed(host):
    script = framed(scan_script(Host(name="127.0.0.1"), None, ["engine", "absent"], ["sh", "no-such-program"]))
    with subprocess.Popen(["bash", "-s"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=host.env) as bash:
        bash.stdin.write(script.encode())
        bash.stdin.flush()  # It stays open: the probe ends when its client leaves.
        return parse_facts(bash.stdout.read())


@pytest.fixture
def host(home):
    return PracticeHost("127.0.0.1", home).create()


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
@settings(max_examples=30)
@given(text=st.binary())
@example(text="显存 😀".encode())
@example(text=bytes(range(256)))
@example(text=b"\\n'\n@pd fact host other 0 1 $'x\\n'\n\\101")
def test_any_text_comes_through_a_report(text, locale):
    text = text.replace(b"\0", b"")
    assert reported_facts(reported(text, locale)) == [Fact("host", "any", 3, decode(text))]


def test_a_report_with_other_words_in_it_is_passed_over():
    assert reported_facts(reported("free: 12", "C").replace(b"12", b"1992")) == []


def test_packages_modules_and_programs_are_found(host):
    host.add_package("engine", '1+"模\\😀', "engine")
    facts = probed(host)
    python = facts.processes["python1"].python
    assert (python.modules, python.packages) == ({"engine"}, {"engine": '1+"模\\😀'})
    assert facts.programs == ("sh",)


def test_an_engines_build_is_told_by_its_parsers_sources(host):
    host.add_package("engine", "1", "engine")
    package = host.site_packages / "engine"
    folders = ("", "b/", "a/", "a/b/", "a/b/c/", "a/arg_groups/", "a/arg_groups/x/y/", ".hidden/")
    for folder in folders:
        for name in ("args.py", "server_args.py", "arg_utils.py", "other.py", ".args.py", "args.pyc"):
            host.write(package / folder / name, folder + name)
    build = hashlib.sha256(b"[('engine', '1')]")
    for pattern in ("*args.py", "*/*args.py", "*/arg_utils.py", "*/*/*args.py", "*/arg_groups/**/*.py"):
        for path in sorted(glob.glob(pattern, root_dir=package, recursive=True)):
            build.update(path.encode())
    assert probed(host).processes["python1"].python.build == build.hexdigest()[:16]


def test_the_gids_in_use_are_read_with_their_types(host):
    host.add_rdma("mlx5_0")
    host.add_rdma("mlx5_1")
    port = "sysroot/sys/class/infiniband/mlx5_0/ports/1"
    for index, gid in enumerate(["fe80" + ":0000" * 7, "0000:" * 5 + "ffff:c000:0201", "0000" + ":0000" * 7]):
        host.write(f"{port}/gids/{index}", gid + "\n")
        host.write(f"{port}/gid_attrs/types/{index}", "RoCE v2\n")
        host.write(f"{port}/gid_attrs/ndevs/{index}", f"eth{index}\n")
    found = {name: (port.gids, port.netdev, port.active) for name, port in probed(host).rdma.items()}
    assert found == {"mlx5_0": ({1: "RoCE v2"}, "eth1", True), "mlx5_1": ({}, None, True)}
