"""First contact with a set of hosts, where a host key may have to be asked about."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError, UnknownHostKey
from pdwizard.transport.host_keys import trust

R = TypeVar("R")
AskTrust = Callable[[list[UnknownHostKey]], bool]
PROBE_SECONDS = 120


def connect_all(
    fleet: Fleet, hosts: Sequence[Host], work: Callable[[Host], R], ask: AskTrust
) -> Iterator[tuple[Host, R | HostError]]:
    """Logs in to all hosts at once, and calls `work` for each that lets us in.

    Unknown keys are put to `ask` together, once the other hosts are done. A jump host's comes a round earlier.
    """
    agreed: dict[Host, UnknownHostKey] = {}

    def enter(host: Host) -> R:
        if host in agreed:
            trust(agreed[host])
        fleet.transport(host).connect()
        return work(host)

    def is_new_key(host: Host, key: UnknownHostKey) -> bool:
        return host not in agreed or agreed[host].entry != key.entry

    while hosts:
        unknown: dict[Host, UnknownHostKey] = {}
        for host, outcome in each(hosts, enter):
            if isinstance(outcome, UnknownHostKey) and is_new_key(host, outcome):
                unknown[host] = outcome
            else:
                yield host, outcome
        hosts = [host for host in hosts if host in unknown]
        keys = {unknown[host].entry: unknown[host] for host in hosts}  # Hosts behind one jump host share its key.
        if keys and not ask(list(keys.values())):
            yield from unknown.items()
            return
        agreed = unknown
