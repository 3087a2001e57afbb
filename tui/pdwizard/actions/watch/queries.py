"""Single questions to a run's hosts."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import islice

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.watch.poller import Poll, Poller
from pdwizard.actions.watch.verdicts import of_health
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone, HostError
from pdwizard.base.facts import Device
from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Run, by_host
from pdwizard.base.secrets import remember
from pdwizard.base.status import ProcessReport, Vitals
from pdwizard.logs.blocks import START, LogText
from pdwizard.logs.copies import copies_folder
from pdwizard.logs.tail import Piece, Request, Tail, gap_line
from pdwizard.parsers import replies, vendor_tools
from pdwizard.parsers.terminal import decode, lines_of, printable
from pdwizard.render import control
from pdwizard.render.control import HttpRequest

_CHUNK_BYTES = 1 << 18
_END_BYTES = 1 << 16
_END_PIECES = 8  # It may span a rotation, but a log that floods would have no end.
_CARDS_SECONDS = 25
_HEALTH_SECONDS = 25  # SGLang gives up on its own after 20.
_SPARE_SECONDS = 10


def is_running(reports: Mapping[str, ProcessReport], member: Member) -> bool:
    return member.id in reports and reports[member.id].is_running


def look(fleet: Fleet, run: Run, host: Host) -> dict[str, ProcessReport]:
    """The state of a host's processes."""
    members = run.on(host)
    try:
        return _poll_once(fleet, run, members).reports
    except HostError as error:
        return unread(run, members, error)


def look_at_all(fleet: Fleet, run: Run, hosts: Sequence[Host]) -> dict[str, ProcessReport]:
    reports: dict[str, ProcessReport] = {}
    list(each(hosts, lambda host: reports.update(look(fleet, run, host))))
    return reports


def unread(run: Run, members: Sequence[Member], error: HostError) -> dict[str, ProcessReport]:
    """What follows for a host's processes from its failure to answer."""
    if not isinstance(error, ContainerGone):
        report = ProcessReport("unknown", error=error.message)
    elif run.stopped:
        report = ProcessReport("stopped", error=error.message)
    elif run.preparing:
        report = ProcessReport("absent", error=error.message)
    else:
        report = ProcessReport("lost", error=error.message)
    return {member.id: report for member in members}


def ask(fleet: Fleet, run: Run, requests: Sequence[HttpRequest]) -> list[replies.Reply | None]:
    """Sends them all at once, each from its server's own host. None stands for a host that did not answer."""
    positions_on: dict[Host, list[int]] = {}
    for position, request in enumerate(requests):
        positions_on.setdefault(request.member.host, []).append(position)

    def ask_host(host: Host) -> list[replies.Reply]:
        here = [requests[position] for position in positions_on[host]]
        seconds = max(request.seconds for request in here) + _SPARE_SECONDS
        return replies.answers(fleet.run(host, control.ask(run, here), seconds))

    heard: dict[int, replies.Reply] = {}
    for host, outcome in each(list(positions_on), ask_host):
        if not isinstance(outcome, HostError):
            heard.update(zip(positions_on[host], outcome, strict=False))
    return [heard.get(position) for position in range(len(requests))]


def health(fleet: Fleet, run: Run, heads: Sequence[Member]) -> dict[str, Vitals]:
    """Of servers on one host. A host that does not answer says nothing of them."""
    found = _holding_ports(fleet, run, [head for head in heads if not head.health])
    requests = [HttpRequest(head, head.health, _HEALTH_SECONDS) for head in heads if head.health]
    for request, reply in zip(requests, ask(fleet, run, requests), strict=True):
        if reply:
            found[request.member.id] = of_health(reply)
    return found


def _holding_ports(fleet: Fleet, run: Run, heads: Sequence[Member]) -> dict[str, Vitals]:
    """For servers that have no health check."""
    if not heads:
        return {}
    try:
        output = fleet.run(heads[0].host, control.holds_port(run, heads), _HEALTH_SECONDS)
    except HostError:
        return {}
    holding = {words[0] for words in replies.reports(output, "healthy")}
    closed = Vitals("unhealthy", _("it does not hold its port"))
    return {head.id: Vitals("healthy") if head.stem in holding else closed for head in heads}


def fetch(fleet: Fleet, run: Run, seconds: int, *, keyless: bool = False) -> replies.Reply:
    """Makes a chat request from the host's side: the operator's machine may reach nothing but its SSH port."""
    entry = run.member(run.entry)
    body = control.chat_request(run.model_name)
    script = control.fetch(run, entry, seconds, control.CHAT_PATH, body, keyless=keyless)
    try:
        return replies.http_reply(fleet.run(entry.host, script, seconds + 10))
    except HostError:
        return replies.Reply()


def cards(fleet: Fleet, run: Run, host: Host) -> tuple[Device, ...]:
    """A host's cards. Empty if they cannot be read."""
    if not run.card_tool:
        return ()
    try:
        output = fleet.run(host, control.cards(run.card_tool), _CARDS_SECONDS)
    except HostError:
        return ()
    return vendor_tools.devices(printable(decode(output)))


def key_of(workspace: Workspace, run: Run) -> str | None:
    """The API key that its running servers were given."""
    if not run.api_key:
        return None
    with workspace.fleet(run) as fleet:
        for members in by_host(run.members).values():
            with suppress(HostError):
                key = _poll_once(fleet, run, members).key
                if key:
                    return key
    return None


def learn_keys(workspace: Workspace, run: Run) -> None:
    """Has each key that can still be known masked from now on. One host's log may hold what only another can tell."""
    learn_keys_here(run)
    if run.api_key:
        with workspace.fleet(run) as fleet:
            list(each(run.hosts, lambda host: look(fleet, run, host)))  # A host tells the key with its first reply.


def learn_keys_here(run: Run) -> None:
    """Those in this machine's environment, which outlive the servers."""
    for source in {run.api_key, *(version.deployment.api_key for version in run.versions)}:
        kind, _colon, variable = (source or "").partition(":")
        if kind == "env":
            remember(os.environ.get(variable or "PDWIZARD_API_KEY", ""))


def last_errors(fleet: Fleet, run: Run, member: Member) -> list[str]:
    """The lines at the end of a process's log that say what went wrong."""
    try:
        end = b"".join(islice(log_on_host(fleet, run, member, -_END_BYTES), _END_PIECES))
    except HostError:
        return []
    return replies.last_errors(lines_of(end))


def whole_log(workspace: Workspace, run: Run, member: Member, offset: int = 0) -> Iterator[bytes]:
    """A process's log, in pieces. If the host is out of reach, this machine's copy comes first, and then the error."""
    has_begun = False
    with workspace.fleet(run) as fleet:
        try:
            for piece in log_on_host(fleet, run, member, offset):
                has_begun = True
                yield piece
        except HostError:
            if not has_begun:
                yield from _copy_of_log(workspace, run, member)
            raise


def log_on_host(fleet: Fleet, run: Run, member: Member, offset: int = 0) -> Iterator[bytes]:
    """A negative offset counts from the end."""
    tail = Tail(member.id, offset)
    line_end = b""
    while piece := _next_piece(fleet, run, member, tail):
        gap, data = tail.take(piece)
        if gap:
            yield line_end + f"{gap_line(gap)}\n".encode()
        yield data
        if not tail.is_behind:
            return
        if data:
            line_end = b"" if data.endswith(b"\n") else b"\n"


def _copy_of_log(workspace: Workspace, run: Run, member: Member) -> Iterator[bytes]:
    copy = LogText(copies_folder(workspace.state, run) / member.id)
    for _start, block in copy.after(START):
        yield block


def _next_piece(fleet: Fleet, run: Run, member: Member, tail: Tail) -> Piece | None:
    """In a shell of its own: a slow reader of one piece would outwait a shell that was kept for the next."""
    poll = _poll_once(fleet, run, [member], [tail.request(_CHUNK_BYTES)])
    return poll.pieces.get(member.id)


def _poll_once(fleet: Fleet, run: Run, members: Sequence[Member], requests: Sequence[Request] = ()) -> Poll:
    """The members are on one host."""
    with closing(Poller(fleet, run, members[0].host, members)) as poller:
        return poller.ask(requests)
