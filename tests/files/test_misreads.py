"""What would be read as something else than was meant is read rightly, or refused with its line."""

import pytest

from support.cli import flags_of, pdwizard, plan

PD = "minimax-m3-mtt-1p1d"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "f.yaml").write_text(text)
        return tmp_path / "f.yaml"

    return write


def workers(hostfile):
    return [process["host"] for process in plan(PD, "--hostfile", hostfile)["processes"][:2]]


@pytest.mark.parametrize("heading", ["ip", "Hostname", "IP_Address", "hosts", "ip,name", "IP地址", "主机名", "节点"])
def test_a_heading_is_no_host(heading, file):
    ran = pdwizard("plan", PD, "--hostfile", file(f"\n{heading}\n192.0.2.1\n192.0.2.2\n"))
    assert ran.code == 2
    assert "f.yaml:2: " in ran.err and "could be a column's heading" in ran.err


@pytest.mark.parametrize("row", ["192.0.2.1,node1", "node1，192.0.2.1", "node1,8", "192.0.2.1,22", "2001:db8::1,a"])
def test_the_columns_of_a_row_are_not_two_hosts(row, file):
    assert "f.yaml:2: this line could be several hosts" in pdwizard("plan", PD, "--hostfile", file(f"b\n{row}")).err


@pytest.mark.parametrize(
    ("text", "hosts"),
    [
        ("# ip\na\nb", ["a", "b"]),
        ("ip slots=1\nhost", ["ip", "host"]),
        ("host1\nhost2", ["host1", "host2"]),
        ("a,b=192.0.2.2", ["a", "b"]),
        ("192.0.2.1,ops@192.0.2.2:22", ["192.0.2.1", "192.0.2.2"]),
        ("[decode_nodes]\nd\n[prefill_nodes]\np", ["p", "d"]),
        ("[Decoders]\nd\n[llm-prefillers]\np", ["p", "d"]),
        ("[spare]\nx\n[d_hosts]\nd\n[p_hosts]\np", ["p", "d"]),
        ("[解码]\nd\n[预填充]\np", ["p", "d"]),
        ("[decode]\nd\n[prefill]\np\n[prefill_decode:children]\ndecode\nprefill", ["p", "d"]),
        ("[a100]\na\n[p100]\nb", ["a", "b"]),
    ],
)
def test_each_host_gets_its_role(text, hosts, file):
    assert workers(file(text)) == hosts


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("enable-metrics", "yes", "write true or false"),
        ("disable-radix-cache", "No", "write true or false"),
        ("enable-metrics", "off", "write true or false"),
        ("context-length", "131,072", "without commas"),
    ],
)
def test_a_value_that_the_engine_would_stop_at_is_refused(name, value, fix, file):
    ran = pdwizard("plan", file(f"preset: {PD}\nhosts: [a, b]\nflags:\n  {name}: {value}\n"))
    assert ran.code == 2
    assert f"f.yaml:4: flags.{name}: {value!r}" in ran.err and fix in ran.err
    assert fix in pdwizard("plan", PD, "--hosts", "a,b", "--set", f"decode.{name}={value}").err


def test_the_same_words_stay_where_a_flag_takes_text(file):
    text = f"preset: {PD}\nhosts: [a, b]\nflags:\n  served-model-name: no\n  tokenizer-path: 100,100\n"
    flags = flags_of(plan(file(text))["processes"][0]["argv"])
    assert (flags["served-model-name"], flags["tokenizer-path"]) == (["no"], ["100,100"])
