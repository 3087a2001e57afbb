"""Which files in a deployment's folder on a host may go. Pure: it contacts no host.

A *start* is the path of one process's files without their endings: RUN/ID, or RUN/CHANGE/ID.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from pdwizard.base.run import Crash, Run
from pdwizard.base.status import ProcessReport
from pdwizard.parsers.listing import Listing

KEPT_CRASHES = 3

Kind = Literal["runs", "starts", "pieces", "copies", "playbooks"]
_FOLDER_ID = re.compile(r"\d{8}-\d{6}-[0-9a-f]{4}")
_FILE_OF_START = re.compile(r"(?P<id>.+?)\.(?:introduce\.sh|sh|pid|exit|stop|adopted|log(?:\.(?P<piece>\d+))?)")


@dataclass(frozen=True)
class Item:
    """A file or a folder that may go."""

    path: PurePosixPath
    kind: Kind
    size: int


@dataclass(frozen=True)
class Needs:
    """What a record says must stay."""

    starts: frozenset[PurePosixPath]
    whole_logs: frozenset[PurePosixPath]
    """Those of the starts that keep every piece of their logs."""
    runs: frozenset[str]
    """The ids of the runs that are known to be this deployment's."""
    changing: str | None
    """The id of the run whose starts all stay, since a change of it has not finished."""


def start_of(crash: Crash) -> PurePosixPath:
    return PurePosixPath(crash.run, crash.member.stem)


def needs_of(run: Run, reports: Mapping[str, ProcessReport], *, with_crashes: bool) -> Needs:
    """`reports` are of its members. With `with_crashes`, the logs of the newest crashes may go too."""
    whole = {PurePosixPath(left.run, member.stem) for left in run.leftovers for member in left.members}
    if not with_crashes:
        whole |= set(map(start_of, _newest(run.crashes)))
    is_over = run.stopped and not (run.intent or run.strays)
    starts = set()
    for member in run.members:
        start = PurePosixPath(run.id, member.stem)
        report = reports.get(member.id) or ProcessReport("unknown")
        if not is_over or report.is_there or report.life == "unknown":
            starts.add(start)
        has_just_crashed = run.failure or (report.life in ("exited", "lost") and not run.stopped)
        if has_just_crashed and not with_crashes:  # The record notes a crash only once the process is replaced.
            whole.add(start)
    runs = {run.id, run.lineage, *(past.run for past in run.crashes), *(past.run for past in run.leftovers)}
    return Needs(frozenset(starts | whole), frozenset(whole), frozenset(runs), run.id if run.intent else None)


def _newest(crashes: Collection[Crash]) -> list[Crash]:
    """Processes that were found dead together count as one, since ranks take each other down."""
    times = list(dict.fromkeys(crash.time for crash in crashes))[-KEPT_CRASHES:]
    return [crash for crash in crashes if crash.time in times]


class Folder:
    """A deployment's folder on one host, or on several that share it."""

    def __init__(self, listing: Listing, needs: Needs, *, is_shared: bool) -> None:
        """`is_shared` tells that another deployment of the same name has files in it."""
        self._sizes = listing.sizes
        self._needs = needs
        self._is_shared = is_shared
        self._children: dict[PurePosixPath, list[PurePosixPath]] = {}
        for path in sorted(listing.sizes):
            self._children.setdefault(path.parent, []).append(path)
        self._kept_starts = needs.starts | {start for start in map(_start_of_file, listing.in_use) if start}
        self._kept_folders = {folder for path in needs.starts | listing.in_use for folder in (path, *path.parents)}
        self._in_use = listing.in_use

    def unneeded(self) -> list[Item]:
        runs = [run for run in self._folders_in(PurePosixPath()) if self._is_ours(run)]
        return [item for run in runs for item in self._unneeded_in(run, "runs")]

    def doubtful(self) -> list[str]:
        """The ids of the runs that stay because they may be another deployment's, or may run elsewhere."""
        return [run.name for run in self._folders_in(PurePosixPath()) if not self._is_ours(run)]

    def _is_ours(self, run: PurePosixPath) -> bool:
        """A run that the record does not name must be seen to have ended, if it ever started."""
        if run.name in self._needs.runs:
            return True
        files = [file for folder in (run, *self._folders_in(run)) for file in self._children.get(folder, ())]
        pids = [file for file in files if file.suffix == ".pid"]
        return not self._is_shared and all(map(self._has_ended, pids))

    def _has_ended(self, pid: PurePosixPath) -> bool:
        return pid.with_suffix(".exit") in self._sizes or pid.with_suffix(".stop") in self._sizes

    def _folders_in(self, folder: PurePosixPath) -> list[PurePosixPath]:
        return [path for path in self._children.get(folder, ()) if _FOLDER_ID.fullmatch(path.name)]

    def _unneeded_in(self, folder: PurePosixPath, kind: Kind) -> Iterator[Item]:
        is_changing = folder.parts[0] == self._needs.changing
        if folder not in self._kept_folders and not is_changing:
            yield Item(folder, kind, self._sizes[folder])
            return
        for change in self._folders_in(folder):
            yield from self._unneeded_in(change, "starts")
        for start, files in self._starts_in(folder).items():
            if start not in self._kept_starts and not is_changing:
                yield from (Item(file, "starts", self._sizes[file]) for file in files)
            elif start not in self._needs.whole_logs:
                yield from (Item(file, "pieces", self._sizes[file]) for file in self._old_pieces(files))

    def _starts_in(self, folder: PurePosixPath) -> dict[PurePosixPath, list[PurePosixPath]]:
        """Only what has a log was started. The other files, such as `host.sh`, serve the whole folder."""
        files_of: dict[PurePosixPath, list[PurePosixPath]] = {}
        for file in self._children.get(folder, ()):
            start = _start_of_file(file)
            if start and log_of(start) in self._sizes:
                files_of.setdefault(start, []).append(file)
        return files_of

    def _old_pieces(self, files: Collection[PurePosixPath]) -> list[PurePosixPath]:
        """The newest stays: the live piece may be nearly empty, and the next number follows from it."""
        pieces = sorted(filter(_piece_number, files), key=_piece_number)
        return [piece for piece in pieces[:-1] if piece not in self._in_use]


def log_of(start: PurePosixPath) -> PurePosixPath:
    return start.with_name(f"{start.name}.log")


def _start_of_file(file: PurePosixPath) -> PurePosixPath | None:
    match = _FILE_OF_START.fullmatch(file.name)
    if match is None or match["id"] == ".":
        return None
    return file.with_name(match["id"])


def _piece_number(file: PurePosixPath) -> int:
    """0 for a file that is no rotated piece."""
    match = _FILE_OF_START.fullmatch(file.name)
    return int(match["piece"] or 0) if match else 0
