"""The logs of the crashes that a record names. They lie on the hosts, so any machine can read them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pdwizard.actions.watch import queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.i18n import _
from pdwizard.base.run import Crash, Run
from pdwizard.base.wording import when
from pdwizard.files.io import unwritable
from pdwizard.parsers.terminal import LineReader


def earlier(run: Run) -> list[Crash]:
    """Those whose process has been replaced, oldest first. Any other crash's log is still a member's."""
    present = {(run.id, member.stem) for member in run.members}
    return [crash for crash in run.crashes if (crash.run, crash.member.stem) not in present]


def tag(run: Run, crash: Crash) -> str:
    """Tells its log from those of the same process's other starts."""
    return f"crash-{run.crashes.index(crash) + 1}"


def title(crash: Crash) -> str:
    text = _("{process}, found {time}: {reason}")
    return text.format(process=crash.member.label, time=when(crash.time), reason=crash.reason)


def log_of(workspace: Workspace, run: Run, crash: Crash, offset: int = 0) -> Iterator[bytes]:
    """Its log in pieces, unmasked. It raises `HostError` if the host is out of reach or no longer has the log."""
    with workspace.fleet(run) as fleet:
        # A container of ours sees only its own run's folder, which is the host's too.
        for place in dict.fromkeys([crash.member.host, crash.member.host.outside]):
            member = crash.member.model_copy(update={"host": place})
            is_found = False
            with suppress(ContainerGone):
                for piece in queries.log_on_host(fleet, run.of_crash(crash), member, offset):
                    is_found = True
                    yield piece
            if is_found:
                return
    raise HostError(_("its log is empty, or no longer on its host"), where=crash.member.label)


def save_log(workspace: Workspace, run: Run, crash: Crash, path: Path, most: int = 64 << 20) -> None:
    """Writes the end of its log, with secrets masked, for a viewer to open."""
    queries.learn_keys(workspace, run)
    reader = LineReader()
    try:
        with path.open("w", encoding="utf-8") as file:
            for piece in log_of(workspace, run, crash, -most):
                file.writelines(f"{line}\n" for line in reader.feed(piece))
            file.write(reader.partial)
    except OSError as error:
        raise unwritable(path, error) from None
