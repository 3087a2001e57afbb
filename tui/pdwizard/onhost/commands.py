"""The host's own programs, under a time limit."""

from __future__ import annotations

import os
import signal
import subprocess
from contextlib import suppress
from typing import Any

from pdwizard.onhost.session import tidying

TIMED_OUT = 124
NOT_FOUND = 127
_KEPT_BYTES = 1 << 18
_TOOLS = ("/usr/local/bin", "/usr/local/sbin", "/usr/local/Ascend/driver/tools")
"""An SSH command's PATH often lacks the drivers' folders."""


def start(words: list[str], env: dict[str, str] | None = None) -> subprocess.Popen[bytes]:
    """It ends when we do, with its children."""
    pipe = subprocess.PIPE
    child = subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=env, start_new_session=True)
    tidying.append(lambda: end(child))
    return child


def end(child: subprocess.Popen[bytes]) -> None:
    if child.returncode is None:  # Once it has been waited for, its id may be another's.
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):
            child.wait(2)


def run(words: list[str], seconds: float) -> dict[str, Any]:
    """The status is as the shell and `timeout` would give it."""
    root = os.environ.get("PDWIZARD_SYSROOT", "")
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), *(root + folder for folder in _TOOLS)])
    try:
        child = start(words, dict(os.environ, PATH=path))
    except OSError as error:
        return {"status": NOT_FOUND, "text": f"{words[0]}: {error.strerror}"}
    try:
        output = child.communicate(timeout=seconds)[0]
        status = child.returncode
    except subprocess.TimeoutExpired as late:
        end(child)
        output = late.output or b""
        status = TIMED_OUT
    return {"status": status, "text": output[-_KEPT_BYTES:].decode(errors="replace")}
