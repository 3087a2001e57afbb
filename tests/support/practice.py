"""Deployments on a practice cluster, made with no screen, for a story to begin from."""

import copy
import os
import signal

from pdwizard.actions.deploy.changes import change_for
from pdwizard.actions.deploy.launch import Launch
from pdwizard.actions.events import Started
from pdwizard.actions.watch import observe
from pdwizard.base.deployment import Host
from pdwizard.planning.edits import assign
from pdwizard.store.runs import RunStore
from support.cli import flags_of
from support.system import eventually, is_alive

NAME = "minimax-m3-mtt-1p1d"


def answers(cluster, *flags, hosts=(1, 2)):
    """Each flag is `[ROLE.]NAME=VALUE`."""
    recipe = cluster.catalog.recipes[NAME]
    deployment = cluster.first_answers(recipe, None)
    for flag in flags:
        deployment = assign(recipe.preset, deployment, "flags", flag, "")
    return deployment.model_copy(update={"hosts": [Host(name=f"127.0.9.{number}") for number in hosts]})


def deploy(cluster, deployment, *, interrupted=False):
    """With `interrupted`, as after Ctrl-C once the earlier processes have stopped."""

    def hear(event):
        if interrupted and isinstance(event, Started):
            launch.cancel()

    launch = Launch(cluster, change_for(cluster, cluster.plan(deployment)), hear)
    status = launch.go()
    assert (status.state == "ready") != interrupted


def colleague(cluster, folder):
    """Another machine, which reaches the same hosts and has no records."""
    other = copy.copy(cluster)
    other.runs = RunStore(folder / "runs")
    other.deployments = other.state = folder
    return other


def cut_off(cluster, number):
    """The same machine, with no way to that host."""
    same = copy.copy(cluster)
    same.hosts = {"mtt": [host for host in cluster.hosts["mtt"] if host.address != f"127.0.9.{number}"]}
    return same


def pids_of(cluster):
    statuses = [observe.status(cluster, cluster.runs.load(name), quick=True) for name in cluster.runs.names()]
    return {process.member.id: process.report.pid for status in statuses for process in status.processes}


def crash(pid):
    with open(f"/proc/{pid}/fd/1", "a") as log:
        log.write("torch.OutOfMemoryError: MUSA out of memory. Tried to allocate 2.00 GiB.\n")
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: not is_alive(pid))


def timeout_of(pid):
    """The preset has 1800."""
    with open(f"/proc/{pid}/cmdline") as words:
        return int(*flags_of(words.read().split("\0"))["watchdog-timeout"])


def replaced(before, after):
    return [name for name in before if before[name] != after[name]]
