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
_GREETING_SECONDS = 8


def connect_all(
    fleet: Fleet, hosts: Sequence[Host], work: Callable[[Host], R], ask: AskTrust
) -> Iterator[tuple[Host, R | HostError]]:
    """Unknown keys are put to `ask` together, once the other hosts are done. A jump host's comes a round earlier."""
    unknown: dict[Host, UnknownHostKey] = {}

    def enter(host: Host) -> R:
        if host in unknown:
            trust(unknown[host])
        fleet.run(host.outside, ":", _GREETING_SECONDS)  # So that `work` may take the host as reached.
        return work(host)

    while hosts:
        found: dict[Host, UnknownHostKey] = {}
        for host, result in each(hosts, enter):
            if isinstance(result, UnknownHostKey) and not (host in unknown and unknown[host].entry == result.entry):
                found[host] = result
            else:
                yield host, result
        hosts, unknown = [host for host in hosts if host in found], found
        if hosts and not ask(list({unknown[host].entry: unknown[host] for host in hosts}.values())):
            yield from unknown.items()
            return
