"""Which host each server is on, and which are one instance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from pdwizard.base.deployment import LOCAL, Host, is_loopback, is_wildcard
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, SERVER
from pdwizard.base.validation import validate
from pdwizard.importing.bash.trace import HOLE, Hole, Unknowns
from pdwizard.importing.outcome import ImportNotes
from pdwizard.importing.server import Server

MEETING_FLAGS = ("dist-init-addr", "master-addr", "data-parallel-address")
_OWN_VARIABLES = ("HCCL_IF_IP", "VLLM_HOST_IP", "SGLANG_HOST_IP", "VLLM_NIXL_SIDE_CHANNEL_HOST")
_LISTS = {
    PREFILL: ("prefill", "prefiller-hosts", "prefiller-host"),
    DECODE: ("decode", "decoder-hosts", "decoder-host"),
    SERVER: ("worker-urls",),
}
_ORDER = (PREFILL, DECODE, SERVER, ROUTER)


@dataclass(frozen=True)
class Placed:
    server: Server
    role: str
    instance: int
    rank: int
    nodes: int
    host: int
    """From 0."""


def _is_real(address: str) -> bool:
    plain = re.fullmatch(r"(?a)[\w:][\w.:-]*", address) and not re.search(r"(?i)\bx+\b|your", address)
    return bool(plain) and not (is_wildcard(address) or is_loopback(address))


def spread(servers: list[Server], hosts: Sequence[Host], unknowns: Unknowns, findings: ImportNotes) -> list[Server]:
    """Role scripts with a hostfile, but not the script that calls them: their ranks and addresses are ours to give."""

    def plain(server: Server) -> Server:
        return replace(
            server, flags={name: words for name, words in server.flags.items() if not HOLE.search("".join(words))}
        )

    roles = {plain(server).position.role: server for server in servers}
    wiring = ("nnodes", "node-rank", *MEETING_FLAGS, PREFILL, DECODE)
    is_open = any(HOLE.search(server.text(name)) for server in servers for name in wiring)
    if not (hosts and is_open) or len(roles) < len(servers) or any(server.launch.host for server in servers):
        return servers
    free, found, heads = list(hosts), [], {}
    for role in (role for role in _ORDER if role in roles):
        server = roles[role]
        nodes = plain(server).position.nodes
        if HOLE.search(server.text("nnodes")) and role != PREFILL:
            nodes = len(free)
        here, free = (hosts[:1], free) if role == ROUTER else (free[:nodes], free[nodes:])
        if len(here) < max(nodes, 1):
            message = _("the hostfile has no host left for {role}").format(role=role)
            raise InputError(
                message, where=str(server.launch.place), fix=_("List a host for each node, prefill first.")
            )
        heads[role] = here[0].fabric
        for rank, host in enumerate(here):
            values = {"nnodes": str(nodes), "node-rank": str(rank), **dict.fromkeys(MEETING_FLAGS, heads[role])}
            values |= dict.fromkeys(("host", *_OWN_VARIABLES), host.fabric) | (heads if role == ROUTER else {})
            found.append(_filled(server, values, host, unknowns))
        message = _("{role} is on {hosts}, with its ranks and addresses from that order")
        findings.add(
            "assumed", server.launch.place, message.format(role=role, hosts=", ".join(one.label for one in here))
        )
    return found


def _filled(server: Server, by_name: dict[str, str], host: Host, unknowns: Unknowns) -> Server:
    values: dict[Hole, str] = {}
    for name, value in by_name.items():
        for hole in unknowns.within(server.text(name) or server.env.get(name) or "")[:1]:
            values.setdefault(hole, value)
    flags = {name: [unknowns.filled(word, values.get) for word in words] for name, words in server.flags.items()}
    env = {name: text and unknowns.filled(text, values.get) for name, text in server.env.items()}
    return replace(server, launch=replace(server.launch, host=host.name), flags=flags, env=env)


def _listed(router: Server | None, role: str) -> Iterator[str]:
    """The hosts that the router sends this role's requests to."""
    for name in _LISTS.get(role, ()) if router else ():
        for word in router.flags.get(name, ()) if router else ():
            if "host" in name or re.match(r"\w+://[\w.-]+[:/]?", word):
                yield word if "host" in name else urlsplit(word.partition("[")[0]).hostname or ""


def _role(server: Server, router: Server | None) -> str:
    """vLLM's `kv_both` says nothing of the role, so the router's lists do."""
    role, port = server.position.role, server.text("port") or "8000"
    if role != SERVER or not router or "kv-transfer-config" not in server.flags:
        return role
    for role, stem in ((PREFILL, "prefiller"), (DECODE, "decoder")):
        ports = [
            word.rpartition(":")[2].strip("/")
            for name in (role, f"{stem}-ports", f"{stem}-port")
            for word in router.flags.get(name, ())
        ]
        other = DECODE if role == PREFILL else PREFILL
        if port in ports and other not in server.launch.place.key.lower():
            return role
    return SERVER


def _instances(role: str, servers: list[Server]) -> list[list[Server]]:
    found: list[list[Server]] = []
    for server in servers:
        own = server.position
        if own.rank >= own.nodes:
            message = _("its rank is {rank}, but it has only {nodes} nodes").format(rank=own.rank, nodes=own.nodes)
            raise InputError(message, where=str(server.launch.place), fix=_("Ranks count from 0."))
        if own.nodes != servers[0].position.nodes:
            message = _("the {role} instances differ in their number of nodes").format(role=role)
            raise InputError(message, where=str(server.launch.place), fix=_("Import one launch at a time."))
        open_ones = [one for one in found if all(other.position.rank != own.rank for other in one)]
        same = [one for one in open_ones if one[0].position.meeting == own.meeting]
        found += [] if same or (open_ones and not _is_real(own.meeting)) else [[]]
        (same or (open_ones if found[-1] else found[-1:]))[0].append(server)
    return [sorted(one, key=lambda server: server.position.rank) for one in found]


def _own_host(server: Server) -> str:
    """A host with several addresses goes by the one that the launch uses."""
    position, given = server.position, server.launch.host.split()
    said = [server.text("host"), *(server.env.get(name) or "" for name in _OWN_VARIABLES)]
    said += [position.meeting] * (position.rank == 0)
    return next((one for one in given if one in said), given[0] if given else next(filter(_is_real, said), ""))


def lay_out(servers: list[Server], given: Sequence[Host]) -> tuple[list[Placed], list[Host | None]]:
    """A host is None if nothing says which it is."""
    routers = [server for server in servers if server.launch.started.is_router]
    router, more = next(iter(routers), None), routers[1:]
    roles = {role: [server for server in servers if _role(server, router) == role] for role in _ORDER}
    if more or (roles[SERVER] and roles[PREFILL] + roles[DECODE]):
        extra = more[0] if more else roles[SERVER][0]
        message = _("this server is not part of the same deployment as the others")
        raise InputError(message, where=str(extra.launch.place), fix=_("Import one launch at a time."))
    addresses = [address for role in _LISTS for address in _listed(router, role)]
    together = bool(addresses) and all(map(is_loopback, addresses))
    placed: list[Placed] = []
    keys: list[Host | tuple[str, int]] = []
    for role in _ORDER:
        instances, listed = _instances(role, roles[role]), list(_listed(router, role))
        for number, instance in enumerate(instances):
            for server in instance:
                rank, name = server.position.rank, _own_host(server)
                if not name and rank == 0 and len(listed) == len(instances) and _is_real(listed[number]):
                    name = listed[number]
                unnamed = ("" if together else server.launch.entry, rank * (len(instance) > 1))
                key = _host(name, given, server) if name else keys[0] if role == ROUTER and keys else unnamed
                keys += [key] * (key not in keys)
                placed.append(Placed(server, role, number, rank, server.position.nodes, keys.index(key)))
    spare = [host for host in given if host not in keys]
    hosts = [key if key in given or not spare else spare.pop(0) for key in keys]
    return placed, [host if isinstance(host, Host) else Host(name=LOCAL) if len(hosts) == 1 else None for host in hosts]


def _host(name: str, given: Sequence[Host], server: Server) -> Host:
    host = validate(Host, name, lambda _key: str(server.launch.place))
    return next((one for one in given if host.name in (one.name, one.fabric)), host)


def with_logins(placed: Sequence[Placed], hosts: Sequence[Host | None]) -> list[Host | None]:
    """A listed host takes the user and the port that the script gives to ssh, unless it has its own."""
    found = list(hosts)
    for one in placed:
        if (host := found[one.host]) and (name := _own_host(one.server)):
            own = _host(name, (), one.server)
            found[one.host] = host.model_copy(update={"user": host.user or own.user, "port": host.port or own.port})
    return found
