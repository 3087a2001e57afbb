"""A deployment on a practice host, and ways to make its server crash."""

import os
import signal
from pathlib import Path

import pytest

from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError
from pdwizard.transport.local import LocalTransport
from support.cli import pdwizard
from support.system import eventually

NAME = "chat"
ADDRESS = "127.0.8.1"


class Site:
    def __init__(self, host):
        self.folder = host.home / ".local/state/pdwizard/runs" / NAME
        self.copies = host.home / ".local/state/pdwizard/logs" / NAME
        self.is_silent = False

    def up(self, *words):
        site = ("--hosts", ADDRESS, "--model-path", "~/model", "--set", f"host={ADDRESS}", "--name", NAME)
        return pdwizard("up", "qwen3-vl-2b-mtt", *site, "--yes", "--skip-checks", "--json", *words)

    def start(self, *words):
        """The server's pid and its log."""
        ran = self.up(*words)
        assert ran.code == 0, ran.err
        (server,) = ran.json["processes"]
        return server["pid"], Path(server["log"])

    def stop(self):
        ran = pdwizard("down", NAME, "--yes")
        assert ran.code == 0, ran.err


def crash(pid, log, last_line, number=signal.SIGKILL):
    with log.open("a") as file:
        file.write(last_line + "\n")
    os.kill(pid, number)
    eventually(log.with_suffix(".exit").exists)


@pytest.fixture(name="site")
def practice_site(here, monkeypatch):
    """This machine under an address, so that it holds a claim and a copy of the record as any host does."""
    site = Site(here)

    def connect(host):
        if site.is_silent:
            raise HostError("cannot connect", where=host.label)
        return LocalTransport(host.label, here.env)

    monkeypatch.setattr(Workspace, "_connector", lambda *_: connect)
    yield site
    site.is_silent = False
