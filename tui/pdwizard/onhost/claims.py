"""Who writes a folder. Creating a file is atomic on shared file systems, where `flock` may not be."""

from __future__ import annotations

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from pdwizard.onhost.folders import at
from pdwizard.onhost.session import LEASE_SECONDS, Refusal, on_thread, tidying

_STALE_SECONDS = 6
_PAUSE_SECONDS = 0.2
_held: dict[Path, tuple[Path, threading.Event]] = {}


def claim(folder: str, work: str, token: str, label: str) -> str:
    """Returns the label of the host that writes it. All hosts bring one token, so on a shared disk one wins."""
    place = at(folder) / work
    place.mkdir(parents=True, exist_ok=True)
    ours = place / f"claim-{token}"
    try:
        file = ours.open("x")
    except FileExistsError:
        return _winner(ours)
    released = threading.Event()
    _held[place] = ours, released
    tidying.append(lambda: release(place))
    try:
        with file:
            file.write(label)
        on_thread(_renew, ours, released)
        _outwait_others(ours)
    except BaseException:
        release(place)
        raise
    return label


def release(place: Path) -> None:
    if place in _held:
        ours, released = _held.pop(place)
        released.set()
        with suppress(OSError):
            ours.unlink()
            place.rmdir()


def _winner(claim: Path) -> str:
    """Its label comes a moment after its file."""
    deadline = time.monotonic() + _STALE_SECONDS
    while not claim.read_text() and time.monotonic() < deadline:
        time.sleep(_PAUSE_SECONDS)
    return claim.read_text()


def _renew(claim: Path, released: threading.Event) -> None:
    while not released.wait(1):
        with suppress(OSError):
            os.utime(claim)


def _outwait_others(ours: Path) -> None:
    """An earlier run whose client was cut off lapses by itself. No two clocks are compared."""
    deadline = time.monotonic() + LEASE_SECONDS + _STALE_SECONDS
    first_seen: dict[tuple[Path, int], float] = {}
    while True:
        others = [other for other in ours.parent.glob("claim-*") if other != ours]
        if not others:
            return
        now = time.monotonic()
        if now > deadline:
            raise Refusal("claimed", ours.parent.parent)
        for other in others:
            with suppress(FileNotFoundError), other.open("rb") as file:  # Opening it gets past NFS's cache.
                renewed = os.fstat(file.fileno()).st_mtime_ns
                if now - first_seen.setdefault((other, renewed), now) > _STALE_SECONDS:
                    other.unlink()
        time.sleep(_PAUSE_SECONDS)
