"""Single questions to a run's hosts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from pdwizard.actions.assess import assess
from pdwizard.actions.fleet import Fleet, each
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.facts import Device
from pdwizard.base.run import Member, Reading, Run, Status
from pdwizard.parsers import replies, vendor_tools
from pdwizard.parsers.terminal import decode, lines_of, printable
from pdwizard.render import control
from pdwizard.store.copies import copies_folder
from pdwizard.store.log_text import START, LogText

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


def unread(run: Run, error: HostError) -> Reading:
    """What follows for a process from its host's failure to answer."""
    if isinstance(error, ContainerGone):
        return Reading("stopped" if run.stopped else "absent" if run.preparing else "lost", error=error.message)
    return Reading("unknown", error=error.message)


def look(fleet: Fleet, run: Run, host: Host, offsets: Mapping[str, int]) -> tuple[dict[str, Reading], Chunks]:
    """The state of a host's processes, and their logs from the given offsets."""
    members = run.on(host)
    try:
        output = _read(fleet, run, host, control.look(run, members, offsets, CHUNK_BYTES))
    except HostError as error:
        return {member.id: unread(run, error) for member in members}, {}
    replies.api_key(output)
    return replies.readings(output), replies.log_chunks(output)


def fetch(fleet: Fleet, run: Run, seconds: int, *, keyless: bool = False) -> replies.Reply:
    """A chat request, from the host's side: the operator's machine may reach nothing but its SSH port."""
    entry, body = run.member(run.entry), control.chat_request(run.model_name)
    try:
        script = control.fetch(run, entry, seconds, control.CHAT_PATH, body, keyless=keyless)
        return replies.http_reply(fleet.run(entry.host, script, seconds + 10))
    except HostError:
        return replies.Reply()


def cards(fleet: Fleet, run: Run, host: Host) -> tuple[Device, ...]:
    """Empty if they cannot be read."""
    try:
        output = fleet.run(host, control.cards(run.card_tool), 25) if run.card_tool else b""
    except HostError:
        return ()
    return vendor_tools.devices(printable(decode(output)))


def key_of(workspace: Workspace, run: Run) -> str | None:
    """The API key that its running servers were given."""
    with workspace.fleet(run) as fleet:
        for host in run.hosts if run.api_key else ():
            with suppress(HostError):
                if key := replies.api_key(_read(fleet, run, host, control.look(run, run.on(host), {}, 0))):
                    return key
    return None


def health(fleet: Fleet, run: Run, heads: Sequence[Member]) -> dict[str, bool]:
    """Those of one host in one call: sshd allows ten sessions at a time, and a node may have sixteen servers."""
    try:
        output = fleet.run(heads[0].host, control.health(run, heads), 35) if heads else b""
    except HostError:
        return {}  # A host that does not answer says nothing of its servers' health.
    well = {words[0] for words in replies.reports(output, "healthy")}
    return {head.id: head.id in well for head in heads}


def last_errors(fleet: Fleet, run: Run, member: Member) -> list[str]:
    _readings, chunks = look(fleet, run, member.host, {member.id: -65536})
    return replies.last_errors(lines_of(chunks.get(member.id, (0, b""))[1]))


def whole_log(workspace: Workspace, run: Run, member: Member, offset: int = 0) -> Iterator[bytes]:
    """If the host is out of reach, this machine's copy comes instead, and then the error."""
    has_begun = False
    with workspace.fleet(run) as fleet:
        while True:
            script = control.look(run, [member], {member.id: offset}, CHUNK_BYTES)
            try:
                output = _read(fleet, run, member.host, script)
            except HostError:
                copy = LogText(copies_folder(workspace.state, run) / member.id)
                yield from () if has_begun else (block for _start, block in copy.after(START))
                raise
            replies.api_key(output)
            start, data = replies.log_chunks(output).get(member.id, (offset, b""))
            yield data
            if len(data) < CHUNK_BYTES:
                return
            offset, has_begun = start + len(data), True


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
