"""What a deployment leaves on this machine: the copies of its logs, and the playbooks of its earlier runs."""

import fcntl
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath

from pdwizard.actions.deploy.prune.rules import Item, Kind
from pdwizard.actions.launchers import launcher_of
from pdwizard.base.errors import reason_of
from pdwizard.base.run import Run
from pdwizard.logs.copies import copies_folder


@contextmanager
def holding_copies(state: Path, run: Run) -> Iterator[bool]:
    """Keeps others from writing the copies. False if a dashboard or a launch is writing them now."""
    with ExitStack() as stack:
        is_free = True
        try:
            lock = stack.enter_context((copies_folder(state, run).parent / "lock").open())
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            is_free = False
        except OSError:
            pass  # Nobody has made copies.
        yield is_free


def copies(state: Path, run: Run) -> list[Item]:
    return [_item(folder, "copies") for folder in _folders_in(copies_folder(state, run).parent)]


def playbooks(state: Path, run: Run, *, with_present: bool) -> list[Item]:
    present = launcher_of(run).local_folder(state, run.name, run.id)
    if present is None:
        return []
    folders = _folders_in(Path(present).parent)
    return [_item(folder, "playbooks") for folder in folders if with_present or folder.name != run.id]


def remove(items: Iterable[Item]) -> tuple[list[Item], list[str]]:
    """Those that are gone, and why the others are not."""
    gone = []
    faults = []
    for item in items:
        try:
            shutil.rmtree(item.path)
        except OSError as error:
            faults.append(f"{item.path}: {reason_of(error)}")
        else:
            gone.append(item)
    return gone, faults


def forget(state: Path, run: Run) -> None:
    """Removes the folder that held its copies, if nothing uses it and only the lock is left."""
    folder = copies_folder(state, run).parent
    with holding_copies(state, run) as is_free, suppress(OSError):
        if is_free:
            (folder / "lock").unlink(missing_ok=True)
            folder.rmdir()


def _folders_in(parent: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in parent.iterdir() if path.is_dir() and not path.is_symlink())
    return []


def _item(folder: Path, kind: Kind) -> Item:
    size = 0
    for path in folder.rglob("*"):
        with suppress(OSError):
            size += path.lstat().st_blocks * 512
    return Item(PurePosixPath(folder), kind, size)
