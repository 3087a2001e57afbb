"""`check --fabric` on four hosts, with real torch and gloo. Run it with `make test-engines`."""

import time

import pytest

from support import wiring
from support.fabric import PINNED, of_fabric, planted, troubles
from support.lab import Lab
from support.system import CACHE

pytestmark = pytest.mark.engines
PYTHON = ("--python", CACHE / "sglang/bin/python")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("gloo"), 4, simulated=False)
    wiring.use_jumbo_frames(lab)
    yield lab
    lab.close()


@pytest.mark.parametrize("fault", PINNED)
def test_a_fault_is_pinned_to_its_host(lab, fault):
    with planted(lab, fault) as target:
        began = time.monotonic()
        ran = lab.pdwizard("check", *target, *PYTHON, "--fabric", "--json", timeout=600)
    print(f"\n{fault}: {time.monotonic() - began:.0f} s")
    for finding in of_fabric(ran):
        if finding["status"] != "pass":
            print("{status} {check} @ {host}: {message}\n{evidence}".format(**finding))
    assert troubles(ran) == {(check, "192.0.2.3"): status for check, status in PINNED[fault].items()}
    summed = [one for one in of_fabric(ran) if (one["check"], one["status"]) == ("fabric-all-reduce", "pass")]
    assert len(summed) == (0 if "fabric-all-reduce" in PINNED[fault] else 4)
    assert lab.left() == {}


def test_a_fault_that_only_gloo_meets_is_narrowed_down_by_pairs(lab):
    """The third host's own environment sends gloo to its loopback, and the plan does not say so."""
    for host in lab.hosts:
        host.files.write("env.sh", f"export GLOO_SOCKET_IFNAME={'lo' if host is lab.hosts[2] else 'bond0'}\n")
    with planted(lab, "healthy") as target:
        python = lab.folder / "python"
        python.write_text(f'#!/bin/sh\n. ~/env.sh\nexec {PYTHON[1]} "$@"\n')
        python.chmod(0o755)
        began = time.monotonic()
        ran = lab.pdwizard("check", *target, "--python", python, "--fabric", "--json", timeout=600)
    print(f"\nhidden from the plan: {time.monotonic() - began:.0f} s", [one for one in of_fabric(ran) if one["fix"]])
    assert troubles(ran) == {("fabric-all-reduce", "192.0.2.3"): "fail"}
