"""What a plan says of an API key, and of the lack of one."""

from support.cli import hosts, pdwizard
from support.keyed import KEY

PD = "minimax-m3-mtt-1p1d"


def test_an_open_endpoint_without_a_key_is_warned_about():
    assert "all interfaces" in pdwizard("plan", PD, *hosts(2)).out
    keyed = pdwizard("plan", PD, *hosts(2), "--api-key", "env", "--json").json
    assert not any("all interfaces" in warning for warning in keyed["warnings"])
    literal = pdwizard("plan", PD, *hosts(2), "--api-key", KEY)
    assert (literal.code, KEY in literal.err) == (2, False)


def test_a_key_is_refused_where_the_router_would_drop_it():
    ran = pdwizard("plan", "smollm2-135m-vllm-cpu-1p1d", *hosts(2), "--api-key", "env")
    assert (ran.code, "gateway" in ran.err) == (2, True)
    assert pdwizard("plan", "smollm2-135m-vllm-cpu", "--api-key", "env").code == 0
