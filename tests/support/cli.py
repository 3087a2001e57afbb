"""The command line, as a user meets it."""

import contextlib
import io
import json
import sys
from dataclasses import dataclass

from pdwizard.cli import main

COMMAND = [sys.executable, "-m", "pdwizard"]
HOSTS = [f"192.0.2.{number}" for number in range(1, 65)]


@dataclass
class Ran:
    code: int
    out: str
    err: str

    def __post_init__(self):
        assert 'File "' + sys.modules["pdwizard"].__path__[0] not in self.err, self.err

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


def pdwizard(*words):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            code = main([str(word) for word in words])
        except SystemExit as leave:
            code = leave.code
    return Ran(code, out.getvalue(), err.getvalue())


def hosts(count):
    return "--hosts", ",".join(HOSTS[:count])


def plan(*words):
    ran = pdwizard("plan", *words, "--json")
    assert ran.code == 0, ran.err
    return ran.json


def flags_of(argv):
    """Each flag with its words. A repeated flag's words follow one another."""
    flags, name = {}, None
    for word in argv:
        if word.startswith("--"):
            name = {"tp": "tp-size", "model": "model-path"}.get(word[2:], word[2:])
            flags.setdefault(name, [])
        elif name:
            flags[name].append(word)
    return flags
