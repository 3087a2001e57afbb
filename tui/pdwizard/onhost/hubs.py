"""Hugging Face and ModelScope, through their own clients, so that their mirrors and logins apply."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Iterator

from pdwizard.onhost.session import Refusal, tidying


@contextmanager
def _complaints() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, Refusal) or getattr(error, "filename", None) or _is_full_disk(error):
            raise
        raise Refusal("hub", f"{type(error).__name__}: {error}") from None


def _is_full_disk(error: Exception) -> bool:
    return isinstance(error, OSError) and error.strerror in ("No space left on device", "Disk quota exceeded")


def configure(given: dict[str, str], unless_set: dict[str, str]) -> None:
    """The clients read their variables as they are imported."""
    os.environ.pop("HF_HUB_OFFLINE", None)  # It is meant for the engine.
    os.environ.update({**unless_set, **os.environ, **given})


def contents(hub: str, repo: str, revision: str | None) -> dict[str, Any]:
    """The revision to download, and its files."""
    with _complaints():
        if hub == "hf":
            return _of_hugging_face(repo, revision)
        return _of_modelscope(repo, revision or "master")


def _of_hugging_face(repo: str, revision: str | None) -> dict[str, Any]:
    client = import_module("huggingface_hub").HfApi()
    commit = client.model_info(repo, revision=revision).sha
    files = [
        {"name": entry.path, "size": entry.size, "sha256": entry.lfs and entry.lfs["sha256"], "git": entry.blob_id}
        for entry in client.list_repo_tree(repo, recursive=True, revision=commit)
        if hasattr(entry, "blob_id")
    ]
    return {"revision": commit, "files": files}


def _of_modelscope(repo: str, revision: str) -> dict[str, Any]:
    if find_spec("modelscope_hub"):
        entries = import_module("modelscope_hub").HubApi().list_repo_files(repo, "model", revision=revision)
        rows = [(entry.path, entry.size, entry.sha256) for entry in entries if not entry.is_dir]
    else:  # Up to modelscope 1.37, the client was a part of that package.
        entries = import_module("modelscope.hub.api").HubApi().get_model_files(repo, revision, recursive=True)
        rows = [(entry["Path"], entry["Size"], entry["Sha256"]) for entry in entries if entry["Type"] != "tree"]
    return {"revision": revision, "files": [{"name": name, "size": size, "sha256": sha} for name, size, sha in rows]}


def download(hub: str, repo: str, revision: str, name: str, folder: Path) -> Path:
    """All that the client writes stays in `folder`."""
    places = {"revision": revision, "local_dir": str(folder / "files"), "cache_dir": str(folder / "cache")}
    with _complaints():
        if hub == "hf":
            path = import_module("huggingface_hub").hf_hub_download(repo, name, **places)
        elif find_spec("modelscope_hub"):
            path = import_module("modelscope_hub").HubApi().download_file(repo, "model", name, **places)
        else:
            path = import_module("modelscope.hub.file_download").model_file_download(repo, name, **places)
    return Path(path).resolve()


def small_hashes(hub: str, repo: str, revision: str, files: list[dict[str, Any]]) -> dict[str, str]:
    """Hugging Face lists only git's hash of a small file. It is fetched, checked by that, and dropped again."""
    folder = tempfile.mkdtemp(prefix="pdwizard-")
    tidying.append(lambda: shutil.rmtree(folder))
    hashes = {}
    for file in files:
        data = download(hub, repo, revision, file["name"], Path(folder)).read_bytes()
        if file.get("git") not in (None, hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()):
            raise Refusal("mismatch", file["name"])
        hashes[file["name"]] = hashlib.sha256(data).hexdigest()
    shutil.rmtree(folder)
    return hashes
