"""Puts the operator's public key on the hosts that asked for a password."""

from collections.abc import Sequence
from dataclasses import dataclass

from pdwizard.actions.hosts.fleet import each
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment, Host
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.wording import some
from pdwizard.render.control import authorise
from pdwizard.transport.ssh_config import resolve
from pdwizard.transport.user_keys import public_key


@dataclass(frozen=True)
class KeyOffer:
    site: Plan | Deployment
    hosts: list[Host]
    path: str
    line: str

    def __str__(self) -> str:
        text = _("{hosts} asked for a password. This line of {path} can be added to ~/.ssh/authorized_keys there:")
        return text.format(hosts=some([host.label for host in self.hosts]), path=self.path) + f"\n  {self.line}"


def key_offers(workspace: Workspace, site: Plan | Deployment) -> list[KeyOffer]:
    """One for each key. A host is offered once, whatever the answer."""
    halves: dict[tuple[str, str], list[Host]] = {}
    for host in _by_password(workspace, site.hosts):
        if half := public_key(resolve(host, site.ssh_port, site.ssh_config)):
            halves.setdefault(half, []).append(host.outside)
            workspace.key_offered.add(host.label)
    return [KeyOffer(site, hosts, *half) for half, hosts in halves.items()]


def _by_password(workspace: Workspace, hosts: Sequence[Host]) -> list[Host]:
    labels = workspace.credentials.password_hosts - workspace.key_offered
    return list({host.label: host for host in hosts if host.label in labels}.values())


def install_key(workspace: Workspace, offer: KeyOffer) -> str:
    with workspace.fleet(offer.site) as fleet:
        results = dict(each(offer.hosts, lambda host: fleet.run(host, authorise(offer.line), 15)))
    errors = [str(result) for result in results.values() if isinstance(result, HostError)]
    done = [host.label for host in offer.hosts if isinstance(results[host], bytes)]
    return "\n".join([_("The key is on {hosts}.").format(hosts=some(done))] * bool(done) + errors)
