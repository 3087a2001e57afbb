"""`stage` between practice hosts. Cut links and full disks are in the lab."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdwizard.actions.stage.sources import read_source
from pdwizard.base.errors import InputError
from support.cli import pdwizard
from support.planting import SITE, THREE, findings
from support.weights import digests, flip, held, model_files, put, states

PLAN = ("qwen3-vl-235b-a22b-mtt-1p2d", *THREE, *SITE, "--model-path", "~/m")
FILES = model_files()
SHARD, OTHER_SHARD = (f"model-0000{n}-of-00003.safetensors" for n in (1, 2))
FIRST = ("--from", "127.0.7.1:~/m")


def stage(*words, plan=PLAN):
    return pdwizard("stage", *plan, "--yes", *words)


def all_have(hosts, files=FILES):
    return [held(host.home / "m") for host in hosts] == [digests(files)] * len(hosts)


def test_the_host_that_has_them_feeds_the_others_and_a_second_run_copies_nothing(hosts):
    put(hosts[1].home / "m", FILES)
    ran = stage()
    assert ran.code == 0
    assert "From 127.0.7.2:~/m" in ran.out
    assert "○ 127.0.7.1, 127.0.7.3: lacks 6 files" in ran.err
    assert all_have(hosts)
    assert not list(hosts[0].home.glob("m/.pdwizard*"))
    before = (hosts[0].home / "m" / SHARD).stat()
    assert states(stage("--json")) == ["present"] * 3
    assert (hosts[0].home / "m" / SHARD).stat().st_mtime_ns == before.st_mtime_ns


def test_a_folder_of_this_machine_goes_to_every_host_with_its_links_followed(hosts, tmp_path):
    here = put(tmp_path / "my model; $(x)", FILES | {".git/objects/1": b"x"})
    (here / SHARD).rename(tmp_path / "blob")
    (here / SHARD).symlink_to(tmp_path / "blob")
    ran = stage("--from", here)
    assert "It is sent once from this machine, to 127.0.7.1." in ran.err
    assert ran.code == 0
    assert all_have(hosts)
    assert not (hosts[2].home / "m" / SHARD).is_symlink()


def test_a_host_outside_the_plan_can_be_the_source_and_a_spare_is_filled(hosts):
    put(hosts[2].home / "elsewhere", FILES)
    plan = ("minimax-m3-mtt-1p1d", "--hosts", "127.0.7.1,127.0.7.2", *PLAN[3:])
    assert states(stage("--from", "127.0.7.3:~/elsewhere/", "--json", plan=plan)) == ["copied"] * 2
    assert states(stage("--json", *THREE, plan=plan)) == ["present", "present", "copied"]
    assert all_have(hosts)


def cut(path):
    path.write_bytes(path.read_bytes()[:1000])


@pytest.mark.parametrize(
    ("name", "harm"),
    [
        (SHARD, flip),
        (SHARD, lambda path: flip(path, 0)),
        (SHARD, cut),
        (SHARD, lambda path: path.write_text("version https://git-lfs.github.com/spec/v1\n")),
        ("config.json", lambda path: path.write_bytes(path.read_bytes()[:20])),
    ],
)
def test_only_a_damaged_file_is_copied_again(hosts, name, harm):
    for host in hosts:
        put(host.home / "m", FILES)
    harm(hosts[0].home / "m" / name)
    ran = stage("--json")
    first = ran.json["items"][0]["hosts"][0]
    assert (first["state"], first["damaged"], first["bytes"]) == ("copied", [name], len(FILES[name]))
    assert all_have(hosts)


@pytest.mark.parametrize(
    "theirs",
    [
        model_files(seed=2),
        model_files(shards=2),
        {"thesis.tex": b"mine"},
        FILES | {"config.json": FILES["config.json"].replace(b"64", b"32")},
        FILES | {"tokenizer/词表 1.txt": FILES["tokenizer/词表 1.txt"] + b"my own line\n"},
        FILES | {"tokenizer/词表 1.txt": b"mine"},
    ],
    ids=["same shape", "other split", "no model", "edited config", "longer file", "shorter file"],
)
def test_something_else_is_left_alone_until_asked_and_then_kept(hosts, theirs):
    put(hosts[0].home / "m", FILES)
    folder = put(hosts[1].home / "m", theirs)
    ran = stage(*FIRST)
    assert ran.code == 1
    assert "127.0.7.2: holds something else, so it is left alone" in ran.out
    assert "--replace" in ran.err
    assert held(folder) == digests(theirs)
    assert held(hosts[2].home / "m") == digests(FILES)

    assert stage(*FIRST, "--replace").code == 0
    assert set(digests(theirs).values()) <= set(held(folder).values())
    assert {name: digest for name, digest in held(folder).items() if not name.startswith(".")} == digests(FILES)


def test_a_hosts_own_notes_beside_the_model_stay_and_block_nothing(hosts):
    put(hosts[0].home / "m", FILES)
    put(hosts[1].home / "m", {SHARD: FILES[SHARD], "notes.txt": b"mine"})
    assert stage().code == 0
    assert held(hosts[1].home / "m") == digests(FILES | {"notes.txt": b"mine"})


def test_a_tokenizer_that_only_one_host_has_is_copied_to_the_others(hosts):
    for host in hosts:
        put(host.home / "m", {name: data for name, data in FILES.items() if host is hosts[2] or "token" not in name})
    assert states(stage("--json")) == ["copied", "copied", "present"]


def test_two_copies_that_differ_are_not_chosen_between(hosts):
    for host in hosts[:2]:
        put(host.home / "m", FILES)
    flip(hosts[0].home / "m" / SHARD)
    ran = stage()
    assert ran.code == 1
    assert "none has a majority: 127.0.7.1 | 127.0.7.2" in ran.out
    assert not (hosts[2].home / "m").exists()


def test_hosts_that_share_a_disk_get_one_copy(hosts, tmp_path):
    put(hosts[0].home / "m", FILES)
    (tmp_path / "shared").mkdir()
    for host in hosts[1:]:
        (host.home / "m").symlink_to(tmp_path / "shared")
    assert states(stage("--json")) == ["present", "copied", "shared"]
    assert held(tmp_path / "shared") == digests(FILES)


def test_a_model_larger_than_the_disk_is_refused_before_any_copying(hosts, monkeypatch):
    put(hosts[0].home / "m", FILES)
    small = "import os\nreal = os.statvfs\nos.statvfs = lambda p: os.statvfs_result((*real(p)[:4], 10, *real(p)[5:]))"
    hosts[1].write(hosts[1].site_packages / "small_disk.py", small)
    hosts[1].write(hosts[1].site_packages / "small_disk.pth", "import small_disk\n")
    ran = stage("--json")
    assert states(ran) == ["present", "failed", "copied"]
    assert "not enough space for ~/m" in ran.json["items"][0]["hosts"][1]["error"]
    assert not (hosts[1].home / "m").exists()


def test_the_draft_has_its_own_source_and_does_not_hold_up_the_weights(hosts, tmp_path):
    plan = ("minimax-m3-mtt", *PLAN[1:], "--draft-path", "~/d")
    put(hosts[0].home / "m", FILES)
    ran = stage(plan=plan)
    assert ran.code == 1
    assert "no host has a whole copy" in ran.out
    assert "--draft-from" in ran.out
    assert all_have(hosts)
    draft = model_files(shards=1, seed=3)
    assert stage("--draft-from", put(tmp_path / "draft", draft), "--only", "draft", plan=plan).code == 0
    assert held(hosts[2].home / "d") == digests(draft)


def test_a_split_gguf_takes_the_plans_name_and_its_neighbours_stay(hosts, tmp_path):
    parts = {f"big-0000{n}-of-00002.gguf": b"GGUF" + bytes([n]) * 5000 for n in (1, 2)}
    source = put(tmp_path / "ggufs", parts | {"other.gguf": b"GGUF"}) / "big-00001-of-00002.gguf"
    folder = put(hosts[0].home / "g", {"theirs.gguf": b"GGUF theirs"})
    plan = ("gguf-llama-cpp", "--hosts", "127.0.7.1", "--model-path")
    assert "not split into the same number" in stage("--from", source, plan=(*plan, "~/g/m.gguf")).out
    assert stage("--from", source, plan=(*plan, "~/g/m-00001-of-00002.gguf")).code == 0
    renamed = {name.replace("big", "m"): data for name, data in parts.items()}
    assert held(folder) == digests(renamed | {"theirs.gguf": b"GGUF theirs"})


def test_a_failed_check_offers_it_and_fix_takes_a_host_that_has_them(hosts):
    shutil.rmtree(hosts[2].home / "model")
    target = (*PLAN[:-2], "--ignore", "fit")
    (failed,) = [one for one in findings(*target) if one["check"] == "weights" and one["status"] == "fail"]
    assert (failed["host"], failed["fixable"], failed["lacks"]) == ("127.0.7.3", True, "weights")
    assert "pdwizard stage" in failed["fix"]
    ran = pdwizard("check", *target, "--fix", "--yes", "--json")
    assert "From 127.0.7.1:~/model" in ran.err
    assert {one["status"] for one in ran.json["findings"] if one["check"] == "weights"} == {"pass"}


def test_without_a_terminal_nothing_is_copied_unasked(hosts):
    put(hosts[0].home / "m", FILES)
    ran = pdwizard("stage", *PLAN)
    assert (ran.code, "--yes" in ran.err) == (2, True)
    assert not (hosts[1].home / "m").exists()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--from", ""), "is not a source"),
        (("--from", "/no/such/folder"), "this machine has no /no/such/folder"),
        (("--from", "127.0.7.1:relative"), "HOST:/PATH"),
        (("--from", "https://hub.example/owner/name"), "hf:OWNER/NAME"),
        (("--from", "https://me:hunter2@hub.example/a/b"), "@hub.example"),
        (("--from", "hf:name"), "is not a model's id"),
        (("--from", "hf:../../x"), "is not a model's id"),
        (("--from", "127.0.7.1:~/nothing"), "127.0.7.1:~/nothing is missing or empty"),
        (("--from", "hf:a/b", "--from", "modelscope:a/b"), "two sources"),
        (("--from", "127.0.7.1:/image.tar"), "--image"),
        (("--draft-from", "hf:a/b"), "no draft model"),
    ],
)
def test_a_bad_source_is_refused_with_its_fix(hosts, words, said):
    ran = stage(*words)
    assert ran.code == 2
    assert said in ran.err
    assert "Fix: " in ran.err
    assert "hunter2" not in ran.err


def test_a_hub_id_in_place_of_a_path_is_no_place_to_copy_to(hosts):
    ran = stage("--set", "model-path=Qwen/Qwen3-8B", *FIRST)
    assert (ran.code, "is not a full path" in ran.out) == (1, True)


@given(st.sampled_from(["", "hf:", "modelscope：", "node1:", "me@[::1]:22:/"]), st.text(max_size=20))
def test_any_text_is_a_source_that_reads_back_or_is_refused(start, rest):
    try:
        source = read_source(start + rest, "--from")
    except InputError as error:
        assert error.where.startswith("--from")
    else:
        assert str(read_source(str(source), "--from")) == str(source).strip()
