"""Single questions to a run's hosts."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.watch.poller import WatchLink
from pdwizard.actions.watch.state import assess
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.facts import Device
from pdwizard.base.run import Member, ProcessReport, Run, Status
from pdwizard.logs.blocks import START, LogText
from pdwizard.logs.copies import copies_folder
from pdwizard.logs.tail import Piece, Request, Tail
from pdwizard.parsers import replies, vendor_tools
from pdwizard.parsers.terminal import decode, lines_of, printable
from pdwizard.render import control

_CHUNK_BYTES, _END_BYTES = 1 << 18, 1 << 16


def _piece(fleet: Fleet, run: Run, member: Member, request: Request) -> Piece | None:
    """In a shell of its own: a slow reader of one piece would outwait a shell that was kept for the next."""
    with closing(WatchLink(fleet, run, member.host, [member])) as link:
        return link.ask([request])[1].get(member.id)


def unread(run: Run, error: HostError) -> ProcessReport:
    """What follows for a process from its host's failure to answer."""
    if isinstance(error, ContainerGone):
        return ProcessReport("stopped" if run.stopped else "absent" if run.preparing else "lost", error=error.message)
    return ProcessReport("unknown", error=error.message)


def look(fleet: Fleet, run: Run, host: Host) -> dict[str, ProcessReport]:
    """The state of a host's processes."""
    try:
        with closing(WatchLink(fleet, run, host, run.on(host))) as link:
            return link.ask()[0]
    except HostError as error:
        return {member.id: unread(run, error) for member in run.on(host)}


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
            with suppress(HostError), closing(WatchLink(fleet, run, host, run.on(host))) as link:
                link.ask()
                if link.key:
                    return link.key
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
    with suppress(HostError):
        if piece := _piece(fleet, run, member, Tail(member.id, -_END_BYTES).request(_CHUNK_BYTES)):
            return replies.last_errors(lines_of(piece.data))
    return []


def whole_log(workspace: Workspace, run: Run, member: Member, offset: int = 0) -> Iterator[bytes]:
    """If the host is out of reach, this machine's copy comes instead, and then the error."""
    tail, has_begun = Tail(member.id, offset), False
    with workspace.fleet(run) as fleet:
        try:
            while piece := _piece(fleet, run, member, tail.request(_CHUNK_BYTES)):
                yield tail.take(piece)[1]
                if len(piece.data) < _CHUNK_BYTES:
                    return
                has_begun = True
        except HostError:
            copy = LogText(copies_folder(workspace.state, run) / member.id)
            yield from () if has_begun else (block for _start, block in copy.after(START))
            raise


def status(workspace: Workspace, run: Run) -> Status:
    readings: dict[str, ProcessReport] = {}
    healthy: dict[str, bool] = {}
    with workspace.fleet(run) as fleet:

        def ask(host: Host) -> None:
            readings.update(here := look(fleet, run, host))
            running = {name for name, report in here.items() if report.life == "running"}
            heads = [one for one in run.on(host) if one.head == one.id and one.id in running]
            healthy.update(health(fleet, run, heads))

        list(each(run.hosts, ask))
    return assess(run, readings, healthy, {}, launching=workspace.runs.is_launching(run.name))
