"""Reads a folder of weights. Nothing here writes."""

from __future__ import annotations

import hashlib
import json
import os
import stat
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable, Iterator

from pdwizard.onhost.session import Refusal, meters

MOST_FILES = 20_000
OURS = ".pdwizard-"
"""Starts the names of the folders that hold unfinished files, and files that were moved aside."""
_NOT_THE_MODELS = (".git", ".cache", ".mdl", ".msc", ".mv", "._____temp", "lost+found")
_READ_BYTES = 1 << 20
_READERS = 16
_SAMPLES = 16
_SAMPLE_BYTES = 4096
_LARGEST_JSON = 1 << 26


def at(path: str) -> Path:
    return Path(os.path.expanduser(path))


def is_inside(name: str) -> bool:
    """Whether a name from a hub or another host stays in the folder that it is joined to."""
    return not {"", ".", ".."}.intersection(name.split("/")) and not name.startswith(OURS)


def listing(folder: str, only: list[str] | None, work: str) -> dict[str, Any]:
    """Sizes by name, with links followed. Of a folder that others use too, `only` some names are looked at."""
    root = at(folder)
    if root.exists() and not root.is_dir():
        raise Refusal("no-folder", root)
    sizes, stamps, broken = {}, {}, []
    for count, name in enumerate(_walk(root, ()) if only is None else only):
        if count >= MOST_FILES:
            raise Refusal("too-many", root)
        if (root / name).is_symlink() and not (root / name).exists():
            broken.append(name)
        elif (root / name).is_file():
            status = (root / name).stat()
            sizes[name] = status.st_size
            if os.major(status.st_dev) == 0:  # As on every network file system.
                stamps[name] = f"{status.st_ino} {status.st_ctime_ns} {status.st_size}"
    parts = {part.name: part.stat().st_size for part in (root / work).glob("*.part")}
    return {"sizes": sizes, "stamps": stamps, "broken": broken, "parts": parts}


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[str]:
    real = folder.resolve()
    if real in above or not folder.exists():
        return
    for path in sorted(folder.iterdir()):
        if path.name in _NOT_THE_MODELS or path.name.startswith(OURS):
            continue
        if path.is_dir():
            yield from (f"{path.name}/{name}" for name in _walk(path, (*above, real)))
        else:
            yield path.name


def room(folder: str) -> dict[str, Any]:
    """Of the disk that it is on, or would be."""
    nearest = next(path for path in (at(folder), *at(folder).parents) if os.path.exists(path))
    status, disk = nearest.stat(), os.statvfs(nearest)
    return {
        "free": disk.f_bavail * disk.f_frsize if disk.f_blocks else None,  # Some FUSE mounts give no figures.
        "disk": status.st_dev,
        "closed": "" if stat.S_ISDIR(status.st_mode) and os.access(nearest, os.W_OK) else str(nearest),
    }


def digest_of(path: Path, count: Callable[[int], object] = int) -> hashlib._Hash:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for chunk in iter(lambda: file.read(_READ_BYTES), b""):
            digest.update(chunk)
            count(len(chunk))
    return digest


def hashes(key: str, folder: str, names: list[str]) -> dict[str, str]:
    """Each file's sha256. The meter `key` counts the bytes."""
    read = dict.fromkeys(names, 0)

    def one(name: str) -> str:
        def count(size: int) -> None:
            read[name] += size

        return digest_of(at(folder) / name, count).hexdigest()

    meters[key] = lambda: sum(read.values())
    with ThreadPoolExecutor(min(_READERS, os.cpu_count() or 1)) as pool:
        return dict(zip(names, pool.map(one, names)))


def likeness(folder: str, name: str, size: int) -> dict[str, Any]:
    """What tells a damaged file from another one. The samples are spread over its first `size` bytes."""
    path = at(folder) / name
    width = max(min(size // _SAMPLES, _SAMPLE_BYTES), 1)
    samples = []
    with path.open("rb") as file:
        is_pointer = file.read(23) == b"version https://git-lfs"
        for offset in sorted({size * step // _SAMPLES for step in range(_SAMPLES)}):
            file.seek(offset)
            sample = file.read(width)
            if len(sample) == width:
                samples.append(zlib.crc32(sample))
    return {"samples": samples, "is_pointer": is_pointer, "is_json": _is_json(path)}


def _is_json(path: Path) -> bool:
    if path.suffix != ".json" or path.stat().st_size > _LARGEST_JSON:
        return False
    try:
        json.loads(path.read_bytes())
    except ValueError:
        return False
    return True
