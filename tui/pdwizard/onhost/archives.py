"""Saved images."""

from __future__ import annotations

import json
import os
import platform
import shutil
import tarfile
from typing import Any

from pdwizard.onhost.commands import run
from pdwizard.onhost.folders import at
from pdwizard.onhost.session import Refusal, tidying


def processor() -> str:
    """As images name it."""
    machine = platform.machine()
    return {"x86_64": "amd64", "aarch64": "arm64"}.get(machine, machine)


def images_in(path: str) -> list[dict[str, Any]]:
    """Of an archive that `docker save` or `podman save` wrote."""
    try:
        with tarfile.open(at(path)) as archive:
            images = []
            for entry in _json_in(archive, "manifest.json"):
                config = _json_in(archive, entry["Config"])
                layers = config["rootfs"]["diff_ids"]
                images.append({"names": entry["RepoTags"] or [], "processor": config["architecture"], "layers": layers})
            return images
    except (tarfile.TarError, EOFError, KeyError, TypeError, ValueError):
        raise Refusal("no-archive", path) from None


def _json_in(archive: tarfile.TarFile, name: str) -> Any:
    member = archive.extractfile(name)
    if member is None:
        raise KeyError(name)
    return json.load(member)


def save(runtime: str, image: str, path: str, seconds: float) -> dict[str, Any]:
    """One that is there is kept: two saves can differ in bytes, and the other hosts' parts would then be useless."""
    archive = at(path)
    if archive.exists():
        return {"status": 0, "text": ""}
    scratch = archive.with_name(f".pdwizard-saving-{os.getpid()}")
    scratch.mkdir(parents=True)
    tidying.append(lambda: shutil.rmtree(scratch))
    output = run([runtime, "save", "--output", str(scratch / archive.name), image], seconds)
    if output["status"] == 0:
        os.replace(scratch / archive.name, archive)
    shutil.rmtree(scratch)
    return output


def load(runtime: str, path: str, seconds: float) -> dict[str, Any]:
    return run([runtime, "load", "--input", str(at(path))], seconds)


def discard(folder: str) -> None:
    shutil.rmtree(at(folder), ignore_errors=True)
