"""The names and addresses that come from the SSH config."""

import pytest

from support.cli import flags_of, pdwizard, plan

PD = "minimax-m3-mtt-1p1d"
SMALL = "qwen3-vl-2b-mtt"


@pytest.mark.parametrize("line", ["HostName -v", "ProxyJump ops@-v"])
def test_no_name_in_the_ssh_config_becomes_an_option_of_ssh(line, tmp_path):
    (tmp_path / "config").write_text(f"Host a\n  {line}\n")
    ran = pdwizard("export", SMALL, "--hosts", "a", "--ssh-config", tmp_path / "config", "-o", tmp_path / "out")
    assert (ran.code, "SSH config" in ran.err) == (2, True)


def by_id(planned):
    return {process["id"]: process | {"flags": flags_of(process["argv"])} for process in planned["processes"]}


def test_ssh_and_fabric_addresses_are_separate(tmp_path):
    (tmp_path / "config").write_text("Host second\n  HostName 192.0.2.9\n")
    got = by_id(plan(PD, "--hosts", "ops@first:2222=2001:db8::1,second", "--ssh-config", tmp_path / "config"))
    assert got["prefill"]["host"] == "first"
    assert got["prefill"]["flags"]["dist-init-addr"] == ["[2001:db8::1]:29771"]
    assert got["router"]["flags"]["decode"] == ["http://192.0.2.9:23457"]
