"""pdwizard in a process of its own, forked from one that has done the imports. They are most of a command's cost."""

import atexit
import contextlib
import ctypes
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
from importlib import import_module

from pdwizard.base.background import in_background
from pdwizard.cli.parser import current_parser
from pdwizard.logs.diagnosis.rules import Rules
from pdwizard.planning.build import sketch
from pdwizard.store.catalog import load_failures, shipped_catalog
from support.system import collect_less

_IMPORTED_LATE = ("cli.deploy", "cli.plan", "cli.running", "cli.scan", "transport.ssh")
_idle = []


class Fork:
    """As under `nsenter --net --mount --uts`, with these variables and no input. `out` and `err` are paths."""

    def __init__(self, namespace_pid, words, env, out, err, timeout=0):
        parent = _take_parent()
        request = [namespace_pid, list(map(str, words)), dict(env), timeout, str(out), str(err)]
        print(json.dumps(request), file=parent.stdin, flush=True)
        self.pid = int(parent.stdout.readline())
        self._ending = in_background(lambda: _await_code(parent))

    def poll(self):
        if self._ending.done():
            return self.wait()
        return None

    def wait(self, timeout=None):
        return self._ending.result(timeout)

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)


def run(namespace_pid, words, timeout, env=os.environ):
    """Returns the code and both outputs."""
    with tempfile.NamedTemporaryFile("r") as out, tempfile.NamedTemporaryFile("r") as err:
        code = Fork(namespace_pid, words, env, out.name, err.name, timeout).wait()
        assert code != -signal.SIGALRM, f"{words} did not end within {timeout} s:\n{err.read()}"
        return code, out.read(), err.read()


def warm_up():
    """What this imports and reads, no forked command has to. It is only what ships with pdwizard."""
    for module in _IMPORTED_LATE:
        import_module(f"pdwizard.{module}")
    current_parser()
    Rules(load_failures())
    recipes = shipped_catalog().recipes.values()
    for recipe in {recipe.preset.engine: recipe for recipe in recipes}.values():
        sketch(recipe)


def _await_code(parent):
    code = int(parent.stdout.readline())
    _idle.append(parent)
    return code


def _take_parent():
    with contextlib.suppress(IndexError):
        return _idle.pop()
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
    try:
        runpy.run_module("pdwizard", run_name="__main__")
    except SystemExit as leave:
        _end(leave.code)


def _end(code):
    """As Python ends, short of freeing each object. That would copy every page that is shared with the parent."""
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


def _serve():
    warm_up()
    collect_less()
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            _become_pdwizard(*json.loads(line))
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve()
