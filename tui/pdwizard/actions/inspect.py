"""Single questions to a run's hosts."""

from collections.abc import Iterator, Mapping, Sequence

from pdwizard.actions.assess import assess
from pdwizard.actions.fleet import Fleet, each
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.run import Member, Reading, Run, Status
from pdwizard.parsers import replies
from pdwizard.parsers.terminal import lines_of
from pdwizard.render import control

LOOK_SECONDS = 8
CHUNK_BYTES = 1 << 18  # The most that one look brings of one log: a slow link must carry it in time.
Chunks = dict[str, tuple[int, bytes]]


def _read(fleet: Fleet, run: Run, host: Host, script: str) -> bytes:
    try:
        return fleet.run(host, script, LOOK_SECONDS)
    except ContainerGone:
        if not run.own_containers:
            raise
        return fleet.run(host.outside, script, LOOK_SECONDS)  # Its run folder is the host's own.


def look(fleet: Fleet, run: Run, host: Host, offsets: Mapping[str, int]) -> tuple[dict[str, Reading], Chunks]:
    """The state of a host's processes, and their logs from the given offsets."""
    members = run.on(host)
    try:
        output = _read(fleet, run, host, control.look(run, members, offsets, CHUNK_BYTES))
    except ContainerGone as error:
        gone = Reading("stopped" if run.stopped else "absent" if run.preparing else "lost", error=error.message)
        return {member.id: gone for member in members}, {}
    except HostError as error:
        return {member.id: Reading("unknown", error=error.message) for member in members}, {}
    return replies.readings(output), replies.log_chunks(output)


def fetch(fleet: Fleet, run: Run, member: Member, seconds: int, path: str, body: str = "") -> replies.Reply:
    """Asked from the host's side: the operator's machine may reach nothing but its SSH port."""
    try:
        return replies.http_reply(fleet.run(member.host, control.fetch(run, member, seconds, path, body), seconds + 10))
    except HostError:
        return replies.Reply()


def health(fleet: Fleet, run: Run, heads: Sequence[Member]) -> dict[str, bool]:
    """Those of one host in one call: sshd allows ten sessions at a time, and a node may have sixteen servers."""
    try:
        output = fleet.run(heads[0].host, control.health(run, heads), 35) if heads else b""
    except HostError:
        output = b""
    well = {words[0] for words in replies.reports(output, "healthy")}
    return {head.id: head.id in well for head in heads}


def last_errors(fleet: Fleet, run: Run, member: Member) -> list[str]:
    _readings, chunks = look(fleet, run, member.host, {member.id: -65536})
    return replies.last_errors(lines_of(chunks.get(member.id, (0, b""))[1]))


def whole_log(fleet: Fleet, run: Run, member: Member) -> Iterator[bytes]:
    offset = 0
    while True:
        output = _read(fleet, run, member.host, control.look(run, [], {member.id: offset}, CHUNK_BYTES))
        start, data = replies.log_chunks(output).get(member.id, (offset, b""))
        yield data
        if len(data) < CHUNK_BYTES:
            return
        offset = start + len(data)


def status(workspace: Workspace, run: Run) -> Status:
    readings: dict[str, Reading] = {}
    healthy: dict[str, bool] = {}
    with workspace.fleet(run) as fleet:

        def ask(host: Host) -> None:
            readings.update(look(fleet, run, host, {})[0])
            running = {name for name, reading in dict(readings).items() if reading.life == "running"}
            healthy.update(
                health(fleet, run, [one for one in run.on(host) if one.head == one.id and one.id in running])
            )

        list(each(run.hosts, ask))
    return assess(run, readings, healthy, {}, launching=workspace.runs.is_launching(run.name))
