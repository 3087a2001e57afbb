"""Saves what tells why an instance failed, before its replacement wipes that out."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, InputError, reason_of
from pdwizard.base.run import Member, Run, by_host
from pdwizard.files.io import write_text
from pdwizard.parsers.replies import reports, unpack
from pdwizard.parsers.terminal import lines_of
from pdwizard.render import control

KEPT_FOLDERS = 20
_LOG_BYTES = 1 << 18
_LOG_PIECES = 4
_SECONDS = 60


def save_evidence(workspace: Workspace, run: Run, members: Sequence[Member]) -> Path:
    """Of one instance. Returns the folder. What a host cannot give is left out."""
    shelf = workspace.state / "evidence" / run.name
    folder = shelf / f"{time.strftime('%Y%m%d-%H%M%S')}-{members[0].instance_id}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(reason_of(error), where=str(folder)) from None
    members_on = by_host(members)
    with workspace.fleet(run) as fleet:
        queries.learn_keys(workspace, run)
        for _host, files in each(list(members_on), lambda host: dict(_gather(fleet, run, members_on[host]))):
            assert not isinstance(files, HostError)
            for name, data in files.items():
                write_text(folder / name, "".join(f"{line}\n" for line in lines_of(data)))
    for old in sorted(shelf.iterdir())[:-KEPT_FOLDERS]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _gather(fleet: Fleet, run: Run, members: Sequence[Member]) -> Iterator[tuple[str, bytes]]:
    """The members are on one host. Its files are named after the first."""
    first = members[0]
    for member in members:
        with suppress(HostError):
            pieces = islice(queries.log_on_host(fleet, run, member, -_LOG_BYTES), _LOG_PIECES)
            yield f"{member.id}.log", b"".join(pieces)
    if run.card_tool:
        with suppress(HostError):
            yield f"{first.id}.cards.txt", fleet.run(first.host, control.cards(run.card_tool), _SECONDS)
    with suppress(HostError):
        output = fleet.run(first.host, control.evidence(run, members), _SECONDS)
        for kind in ("plog", "py-spy"):
            if data := b"".join(unpack(words[0]) for words in reports(output, kind)):
                yield f"{first.id}.{kind}.txt", data
