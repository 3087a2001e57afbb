"""pdwizard in a process of its own, forked from one that has done the imports. They are most of a command's cost."""

import atexit
import ctypes
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from importlib import import_module

from pdwizard.store.catalog import shipped_catalog
from support.system import collect_less

_idle = []


def run(namespace_pid, words, timeout, env=os.environ):
    """As under `nsenter --net --mount --uts`, with our variables and no input. Returns the code and both outputs."""
    parent = _idle.pop() if _idle else _start()
    with tempfile.NamedTemporaryFile("r") as out, tempfile.NamedTemporaryFile("r") as err:
        request = [namespace_pid, list(map(str, words)), dict(env), timeout, out.name, err.name]
        print(json.dumps(request), file=parent.stdin, flush=True)
        code = int(parent.stdout.readline())
        _idle.append(parent)
        assert code != -signal.SIGALRM, f"{words} did not end within {timeout} s:\n{err.read()}"
        return code, out.read(), err.read()


def _start():
    parent = subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=os.path.dirname(os.path.dirname(__file__)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(parent.communicate)
    return parent


def _become_pdwizard(namespace_pid, words, env, timeout, out, err):
    for number, (path, mode) in enumerate([(os.devnull, "r"), (out, "a"), (err, "a")]):
        with open(path, mode) as file:
            os.dup2(file.fileno(), number)
    for kind in ("net", "uts", "mnt"):
        with open(f"/proc/{namespace_pid}/ns/{kind}") as namespace:
            assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
    os.environ.clear()
    os.environ.update(env)
    signal.alarm(timeout)
    sys.argv[1:] = words
    runpy.run_module("pdwizard", run_name="__main__")
    sys.exit()


def _serve():
    for module in ("cli.deploy", "cli.running", "cli.scan", "transport.ssh"):
        import_module(f"pdwizard.{module}")
    shipped_catalog()
    collect_less()
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            _become_pdwizard(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve()
