"""Deployments of the simulated server that has a known capacity and planted faults."""

import json

import pytest

from support.cli import pdwizard
from support.planting import SITE
from support.standins import FOLDER

SERVER = (FOLDER / "timed_sglang.py").read_text()
NAME = "timed"
QUICK = ("--name", NAME, "--yes", "--skip-checks", "--timeout", 60)


def install(host):
    host.write(host.site_packages / "sglang/launch_server.py", SERVER)


def speeds(**variables):
    return [word for name, value in variables.items() for word in ("--env", f"SIM_{name.upper()}={value}")]


def start(here, *options):
    """One server, on this machine."""
    install(here)
    site = "--model-path", "~/model", "--source", "~/set_env.sh", "--set", f"host={here.address}"
    up = pdwizard("up", "glm-5-w4a8-910b", *site, *QUICK, *options)
    assert up.code == 0, up.err


def plant(host, *faults):
    host.write("faults", " ".join(faults))


def record(host):
    host.write("requests.jsonl", "")


def recorded(host):
    return [json.loads(line) for line in (host.home / "requests.jsonl").read_text().splitlines()]


def start_split(hosts, prefills, decodes, *options):
    """On practice hosts, behind the simulated router."""
    for host in hosts:
        install(host)
    counts = "--instances", f"prefill={prefills}", "--instances", f"decode={decodes}"
    site = "--hosts", ",".join(host.address for host in hosts), *SITE, "--set", "router.host=${host.address}"
    up = pdwizard("up", "minimax-m3-mtt-1p1d", *site, *counts, *QUICK, *options)
    assert up.code == 0, up.err


@pytest.fixture(name="no_waiting")
def without_waiting(monkeypatch):
    """The look for traffic takes no time."""
    monkeypatch.setattr("pdwizard.actions.watch.observe._METER_SECONDS", 0.01)
