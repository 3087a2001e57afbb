"""The inventory and the patched playbook. Nothing here contacts a host."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest
import yaml

from support.cli import pdwizard, plan
from support.corpus import SHARED, needs_corpus
from support.paths import PLAYBOOK

FLASH, PRO = "openpangu-2.0-flash-910c-1p1d", "openpangu-2.0-pro-910c-2p1d"
FIELD = SHARED / "field/inventories"
CHECKOUT = os.environ.get("OMNI_INFER")
"""A checkout of omni-infer. Where it is named, its own playbooks are patched too."""
TWO = ("--hosts", "192.0.2.1,192.0.2.2")
LAYOUTS = {
    "92B_omni_infer_inventory_used_for_1P1D.yml": (FLASH, "--hosts", "127.0.0.1,127.0.0.2"),
    "92B_omni_infer_inventory_used_for_4P1D.yml": (
        *(FLASH, "--instances", "prefill=4"),
        *("--hosts", ",".join(f"127.0.0.{n}" for n in range(1, 6))),
    ),
    "505B_omni_infer_inventory_used_for_2P1D.yml": (PRO, "--hosts", ",".join(f"127.0.0.{n}" for n in range(1, 9))),
}
INVENTORY = """
all:
  vars: {base_api_port: 9500, port_offset: {P: 0, D: 100}, ansible_user: ops}
  children:
    D:
      hosts:
        big: {ansible_host: 192.0.2.2, host_ip: 192.0.2.2, api_port: "{{ base_api_port + port_offset.D }}",
              ascend_rt_visible_devices: "0,1,2"}
    P:
      hosts:
        small: {ansible_host: 192.0.2.1, host_ip: 192.0.2.1, api_port: 9001, ansible_port: 2222}
    C:
      hosts:
        front: {ansible_host: 192.0.2.9, node_port: 7100}
"""


def ansible(program, *words):
    done = subprocess.run(
        [Path(sysconfig.get_path("scripts"), program), *words],
        capture_output=True,
        stdin=subprocess.DEVNULL,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def listed(tmp_path, text):
    (tmp_path / "inventory.yml").write_text(text)
    return json.loads(ansible("ansible-inventory", "-i", tmp_path / "inventory.yml", "--list"))


def places(planned):
    return [(one["role"], one["host"], one["container"]) for one in planned["processes"]]


def patched(tmp_path, *words, text=None, playbook=None, preset=FLASH, hosts=TWO):
    if playbook is None:
        (playbook := tmp_path / "book.yml").write_bytes((text or PLAYBOOK.read_text()).encode())
    ran = pdwizard("export", preset, *hosts, "--playbook", playbook, *words, "-o", tmp_path / "out")
    return (tmp_path / "out/playbook.yml").read_bytes().decode() if ran.code == 0 else ran


@needs_corpus
@pytest.mark.parametrize("name", LAYOUTS)
def test_the_inventory_equals_the_vendors_and_theirs_gives_the_same_plan(name, tmp_path):
    planned = plan(*LAYOUTS[name])
    assert listed(tmp_path, planned["playbook"]["inventory"]) == listed(tmp_path, (FIELD / name).read_text())
    read = plan(LAYOUTS[name][0], "--hostfile", FIELD / name)
    assert (read["processes"], read["endpoint"]) == (planned["processes"], planned["endpoint"])


def test_the_2p1d_has_its_ranks_heads_and_ports(tmp_path):
    words = LAYOUTS["505B_omni_infer_inventory_used_for_2P1D.yml"]
    inventory = listed(tmp_path, plan(*words)["playbook"]["inventory"])
    hosts = inventory["_meta"]["hostvars"]
    assert [
        (hosts[name].get("kv_rank"), hosts[name]["node_rank"], hosts[name]["host_ip"]) for name in ("p3", "d3")
    ] == [
        (1, 1, "127.0.0.3"),
        (None, 3, "127.0.0.5"),
    ]
    assert (inventory["P1"]["hosts"], len(inventory["D0"]["hosts"])) == (["p2", "p3"], 4)
    rows = [line.split() for line in pdwizard("plan", *words).out.splitlines()]
    assert ["prefill-1-rank0", "127.0.0.3/docker_p_p2", "0-15", "9010"] in rows
    assert ["decode-rank63", "127.0.0.8/docker_d_d3", "15", "9118"] in rows


def test_their_inventory_keeps_its_names_ports_and_proxy_host(tmp_path):
    (tmp_path / "theirs.yml").write_text(INVENTORY)
    planned = plan(FLASH, "--hostfile", tmp_path / "theirs.yml", "--save", tmp_path / "saved.yaml")
    assert places(planned) == [
        ("prefill", "192.0.2.1", "docker_p_small"),
        *[("decode", "192.0.2.2", "docker_d_big")] * 3,
        ("router", "192.0.2.9", "docker_c_front"),
    ]
    assert planned["endpoint"] == "http://192.0.2.9:7100"
    written = yaml.safe_load(planned["playbook"]["inventory"])["all"]["children"]
    assert written["D"]["hosts"]["big"].items() >= {"api_port": "9600", "ansible_user": "ops"}.items()
    assert plan(tmp_path / "saved.yaml") == planned


@pytest.mark.parametrize(
    "text",
    [
        INVENTORY,
        "[decode]\nb ansible_host=192.0.2.2\n\n[prefill] # first\n192.0.2.1 ansible_port=2222\n[all:vars]\nx=1\n",
    ],
    ids=["yaml", "ini"],
)
def test_any_preset_takes_its_hosts_from_an_inventory(text, tmp_path):
    (tmp_path / "hosts").write_text(text)
    planned = plan("minimax-m3-mtt-1p1d", "--hostfile", tmp_path / "hosts")
    assert [one["host"] for one in planned["processes"]] == ["192.0.2.1", "192.0.2.2", "192.0.2.1"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("host_ip: 192.0.2.1", "host_ip: 127.0.0.1", "small.host_ip: it is 127.0.0.1"),
        ("ansible_user: ops", "ansible_password: hunter2", "ansible_password: this is a secret"),
        ("base_api_port + ", "nonesuch + ", "big.api_port: pdwizard cannot work out"),
        ("base_api_port + port_offset.D", "lookup('pipe', 'id')", "big.api_port: pdwizard cannot work out"),
        ("    C:", "    E:", "one in C"),
        ("ansible_host: 192.0.2.9", "ansible_host: -oProxyCommand", "front.ansible_host"),
    ],
)
def test_a_faulty_inventory(old, new, said, tmp_path):
    (tmp_path / "theirs.yml").write_text(INVENTORY.replace(old, new))
    ran = pdwizard("plan", FLASH, "--hostfile", tmp_path / "theirs.yml")
    assert (ran.code, said in ran.err, "hunter2" in ran.err) == (2, True, False), ran.err


def test_only_plan_works_without_the_checkout(tmp_path):
    assert {one["check"] for one in plan(FLASH, *TWO)["findings"]} == {"checkout"}
    for words in (("export", "-o", tmp_path / "out"), ("up", "--yes")):
        ran = pdwizard(words[0], FLASH, *TWO, *words[1:])
        assert (ran.code, "--playbook" in ran.err) == (2, True)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_copy_differs_only_in_what_was_asked(newline, tmp_path):
    before = PLAYBOOK.read_text().replace("\n", newline)
    words = "--image", "i:1", "--nic", "eth3", "--model-path", "/m", "--env", "prefill.GREETING=hi"
    after = patched(tmp_path, *words, text=before)
    assert [line for line in after.split(newline) if line not in before.split(newline)] == [
        '    LOG_PATH: "/data/omni-infer/logs"',
        '    MODEL_PATH: "/m" # The same on every host.',
        '    DOCKER_IMAGE_ID: "i:1"',
        "      export HCCL_SOCKET_IFNAME=eth3",
        "      export GREETING=hi",
        "      export HCCL_SOCKET_IFNAME=eth3",
    ]
    assert (tmp_path / "book.yml").read_bytes().decode() == before


def test_values_that_the_operator_filled_in_stay(tmp_path):
    text = PLAYBOOK.read_text().replace("/path/to/", "/mine/").replace("image_name:image_tag", "mine:1")
    assert patched(tmp_path, text=text) == text


def test_each_host_can_have_its_own_nic(tmp_path):
    (tmp_path / "hosts").write_text("192.0.2.1 nic=a0\n192.0.2.2 nic=b0\n192.0.2.3 nic=c0\n")
    after = patched(tmp_path, "--image", "i", "--nodes", "decode=2", hosts=("--hostfile", tmp_path / "hosts"))
    assert 'HCCL_SOCKET_IFNAME={{ {"d0": "b0", "d1": "c0"}[inventory_hostname] }}' in after


@pytest.mark.parametrize(
    ("old", "new", "words", "said"),
    [
        ("", "", (), 'book.yml:12: a placeholder is left: DOCKER_IMAGE_ID: "image_name:image_tag"'),
        ("export GREETING=hello", "cd /path/to/tools", ("--image", "i"), "a placeholder is left: cd /path/to/tools"),
        ("  environment:", "  env:", (), "layout: it has no environment.LOG_PATH"),
        ("  tasks:", "  roles: [common]\n  tasks:", (), "layout: it uses roles"),
        ("stop_server", "halt", (), "it has no tags: stop_server"),
        ("hosts: all", "hosts: [", (), "not valid YAML"),
        ("", "", ("--image", "i", "--model-path", "/a b;reboot"), "into shell commands without quotes"),
        ("", "", ("--image", "i", "--env", "X={{lookup}}"), "into shell commands without quotes"),
        ("", "", ("--image", "i", "--env", "decode.LOG_PATH=/l"), "one value of it for all hosts"),
        ("", "", ("--set", "tp-size=4"), "the playbook holds the engine's flags"),
        ("", "", ("--container", "c"), "the playbook names its own containers"),
        ("", "", ("--set", "model=/m"), "Use --model-path"),
        ("", "", ("--set", "proxy-port=7100"), "Set router.proxy-port"),
        ("", "", ("--image", "i", "--set", "decode.base-api-port=9500"), "one value of it for all hosts"),
        ("", "", ("--image", "i", "--env", "MODEL_PATH=null"), "cannot be unset"),
        ("", "", ("--image", "i", "--mount", "/data"), "the playbook creates the containers"),
        ("", "", ("--image", "i", "--container-option=--init"), "the playbook creates the containers"),
        ("", "", ("--runtime", "podman"), "the playbook runs docker"),
    ],
)
def test_what_the_patcher_refuses(old, new, words, said, tmp_path):
    ran = patched(tmp_path, *words, text=PLAYBOOK.read_text().replace(old, new))
    assert (ran.code, said in ran.err) == (2, True), ran.err
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(not CHECKOUT, reason="needs a checkout of omni-infer, named in OMNI_INFER")
@pytest.mark.parametrize("words", LAYOUTS.values(), ids=LAYOUTS)
def test_the_vendors_own_playbooks(words, tmp_path):
    after = patched(tmp_path, "--image", "i:1", "--nic", "eth3", playbook=CHECKOUT, preset=words[0], hosts=words[1:])
    (play,) = yaml.safe_load(after)
    assert (play["environment"]["DOCKER_IMAGE_ID"], "/path/to" in after) == ("i:1", False)
    for role in ("prefill", "decode"):
        assert "\nexport HCCL_SOCKET_IFNAME=eth3\n" in play["vars"][f"run_vllm_server_{role}_cmd"]


@pytest.mark.parametrize(
    "text",
    [
        INVENTORY.replace("ansible_port: 2222", "a: false, b: yes, c: [1, x], d: {e: true}, f: 'true', g: 7"),
        "[P]\nsmall ansible_host=192.0.2.1 host_ip=192.0.2.1 "
        "a=False b=True c=\"[1, 'x']\" d=\"{'e': True}\" f=true g=7\n"
        "[D]\n192.0.2.2 host_ip=192.0.2.2\n[C]\n192.0.2.9\n",
    ],
    ids=["yaml", "ini"],
)
def test_their_variables_keep_their_types(text, tmp_path):
    (tmp_path / "theirs").write_text(text)
    planned = plan(FLASH, "--hostfile", tmp_path / "theirs", "--save", tmp_path / "saved.yaml")
    small = yaml.safe_load(planned["playbook"]["inventory"])["all"]["children"]["P"]["hosts"]["small"]
    assert [small[name] for name in "abcdfg"] == [False, True, [1, "x"], {"e": True}, "true", 7]
    assert plan(tmp_path / "saved.yaml") == planned


def test_a_port_base_is_refused_where_their_inventory_gives_the_ports(tmp_path):
    (tmp_path / "theirs.yml").write_text(INVENTORY)
    ran = pdwizard("plan", FLASH, "--hostfile", tmp_path / "theirs.yml", "--set", "base-api-port=9200")
    assert (ran.code, "gives small its own api_port" in ran.err) == (2, True), ran.err


def test_a_playbook_that_looks_for_d0_gets_it_on_two_machines(tmp_path):
    patched(tmp_path, "--image", "i", text=PLAYBOOK.read_text().replace("groups.D ", "groups['D'~0] "))
    groups = yaml.safe_load((tmp_path / "out/inventory.yml").read_text())["all"]["children"]
    assert (list(groups["D"]["children"]), groups["C"]["hosts"]["c0"]["host_ip"]) == (["D0"], "192.0.2.1")
