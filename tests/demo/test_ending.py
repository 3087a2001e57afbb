"""The demo leaves nothing behind, however it ends."""

import os
import signal
import subprocess
import sys

import pytest

from support.system import eventually, is_alive

# A launch under way: it has a server that no record names yet, and a collector that writes.
BUSY_DEMO = """
import subprocess, sys
from pdwizard.demo.cluster import practice_cluster

with practice_cluster() as cluster:
    host = cluster.hosts["mtt"][0]
    server = subprocess.Popen(["sleep", "60"], env=host.env, start_new_session=True)
    writing = 'while [ $SECONDS -lt 60 ]; do mkdir -p "$0/logs"; sleep 0.01; done'
    collector = subprocess.Popen(["bash", "-c", writing, cluster.state], start_new_session=True)
    print(server.pid, collector.pid, flush=True)
    sys.stdin.read()
"""


@pytest.mark.parametrize("ending", ["quit", "hang-up"])
def test_a_busy_demo_leaves_no_process_and_no_folder(ending, tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", BUSY_DEMO]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as demo:
        server, collector = demo.stdout.readline().split()
        assert list(tmp_path.glob("pdwizard-demo-*"))
        if ending == "hang-up":
            demo.send_signal(signal.SIGHUP)
            demo.kill()  # Whatever cuts its own tidying short.
    eventually(lambda: not (is_alive(server) or is_alive(collector) or list(tmp_path.glob("pdwizard-demo-*"))))
