"""Removes a demo's processes and folder, however the demo ends.

A signal handler cannot be trusted with that. A closed terminal sends several signals, which land anywhere in the
screen's code, and the demo's other threads go on launching and writing. So a process of its own waits for the demo's
end. It runs this file as a script, with the standard library only.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_MARK = "PDWIZARD_DEMO_FOLDER"
_PAUSE_SECONDS = 0.05
_MOST_ROUNDS = 200


@contextmanager
def swept_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="pdwizard-demo-")).absolute()
    try:
        _start_janitor(folder)
        os.environ[_MARK] = str(folder)  # A dashboard's collector inherits it, and writes to the folder too.
        yield folder
    finally:
        os.environ.pop(_MARK, None)
        _sweep(folder)


def _start_janitor(folder: Path) -> None:
    """Our end of its pipe is never closed, so it sweeps once the last of our threads has gone."""
    its_end, _our_end = os.pipe()
    subprocess.run(
        [sys.executable, "-IS", __file__, folder],
        stdin=its_end,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        start_new_session=True,
        check=True,
    )
    os.close(its_end)


def _sweep(folder: Path) -> None:
    """Until two rounds in a row find nothing: a process shows no variables while it starts a program."""
    was_clear = False
    for _round in range(_MOST_ROUNDS):
        pids = _processes_of(folder)
        for pid in pids:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)
        shutil.rmtree(folder, ignore_errors=True)
        is_clear = not pids and not folder.exists()
        if is_clear and was_clear:
            return
        was_clear = is_clear
        time.sleep(_PAUSE_SECONDS)


def _processes_of(folder: Path) -> list[int]:
    """Known by their variables, since a launch that is cut short has not recorded all that it started."""
    own_mark = os.fsencode(f"\0{_MARK}={folder}\0")
    host_mark = os.fsencode(f"\0PDWIZARD_SYSROOT={folder}/")
    pids = []
    for name in filter(str.isdecimal, os.listdir("/proc")):
        with suppress(OSError):
            variables = b"\0" + Path("/proc", name, "environ").read_bytes()
            if own_mark in variables or host_mark in variables:
                pids.append(int(name))
    return pids


if __name__ == "__main__" and os.fork() == 0:  # The demo waits only for the parent.
    sys.stdin.buffer.read()
    _sweep(Path(sys.argv[1]))
