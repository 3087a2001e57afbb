"""Deployments of the simulated server that has a known capacity and planted faults."""

import json

from support.cli import pdwizard
from support.standins import FOLDER

SERVER = (FOLDER / "timed_sglang.py").read_text()
NAME = "timed"
QUICK = ("--name", NAME, "--yes", "--skip-checks")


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
