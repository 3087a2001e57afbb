"""The agents of one `stage`, and the words for what they refuse."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ParamSpec, TypeVar

from pdwizard.actions.hosts.agent import Agent, Agents, Refused
from pdwizard.actions.hosts.connect import AskTrust, connect_all
from pdwizard.actions.hosts.fleet import Fleet, each
from pdwizard.actions.stage.progress import Progress
from pdwizard.actions.stage.shipments import Delivery, Spot
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.onhost.folders import MOST_FILES
from pdwizard.parsers.terminal import printable
from pdwizard.render.agent import agent_script
from pdwizard.transport.local import LocalTransport

P = ParamSpec("P")
R = TypeVar("R")


class Stranded(HostError):
    """The host is well, but those that were to feed it are not."""


class CutOff(Stranded):
    """It got no answer from any of them, so it should not lead the next chain."""


class BadSource(HostError):
    """No other host would fare better with this source."""


class Crew:
    def __init__(self, fleet: Fleet) -> None:
        self.progress = Progress()
        self._agents = Agents(fleet)
        self._here = Fleet(lambda host: LocalTransport(host.label))
        self._silent: dict[str, HostError] = {}

    def log_in(self, hosts: Sequence[Host], ask: AskTrust) -> None:
        """A host that does not answer now is not waited for again."""
        for host, error in connect_all(self._agents.fleet, hosts, lambda _host: None, ask):
            if error:
                self._silent[host.label] = error

    def fleet(self, spot: Spot) -> Fleet:
        if spot.is_here:
            return self._here
        if spot.place.label in self._silent:
            raise self._silent[spot.place.label]
        return self._agents.fleet

    def agent(self, spot: Spot) -> Agent:
        return self._agents.on(spot.place, agent_script(spot.place, spot.pythons, spot.packages), self.fleet(spot))

    def call(self, spot: Spot, function: Callable[P, R], *arguments: P.args, **options: P.kwargs) -> R:
        try:
            return self.agent(spot).call(function, *arguments, **options)
        except Refused as refusal:
            raise _worded(refusal) from None

    def meter(self, spot: Spot, key: str) -> Callable[[], int | None]:
        agent = self.agent(spot)
        return lambda: agent.meters.get(key)

    def close(self) -> None:
        self._agents.close()


def for_each(deliveries: Iterable[Delivery], work: Callable[[Delivery], object]) -> None:
    """All at once, but for those that have failed. A host's fault fails its own delivery."""
    for delivery, outcome in each([one for one in deliveries if one.state != "failed"], work):
        if isinstance(outcome, HostError):
            delivery.fail(outcome)


def _worded(refusal: Refused) -> HostError:
    detail = printable(refusal.detail)[-600:]

    def error(kind: type[HostError], message: str, fix: str) -> HostError:
        return kind(message.format(detail=detail, most=MOST_FILES), where=refusal.where, fix=fix)

    own, source = partial(error, HostError), partial(error, BadSource)
    match refusal.kind:
        case "no-folder":
            return own(_("{detail} is not a folder"), _("Name a folder."))
        case "too-many":
            return own(_("{detail} holds more than {most} files"), _("Name the model's own folder."))
        case "claimed":
            return own(_("another `stage` is writing to {detail}"), _("Wait until it has ended."))
        case "listen":
            fix = _("Write the host as HOST=FABRIC_ADDRESS, or choose another --port.")
            return own(_("it cannot listen on its fabric address: {detail}"), fix)
        case "no-peer":
            fix = _("If a firewall stands between the hosts, open one port and name it with --port.")
            detail = re.sub(r"(?<=\()[^()]+", lambda reason: _(reason[0]), detail)
            return error(CutOff, _("no host that has the files answers it: {detail}"), fix)
        case "no-feeder":
            return error(Stranded, _("the hosts that were to feed it could not"), "")
        case "mismatch":
            fix = _("See that nothing is changing the source, and check the disks and memory of both ends.")
            return source(_("{detail} arrives with a wrong sha256, so it was not kept"), fix)
        case "source-changed":
            return source(_("{detail} can no longer be read at its source"), _("Put it back."))
        case "hub":
            fix = _("Check the id and the host's network. For a mirror, set HF_ENDPOINT or MODELSCOPE_ENDPOINT.")
            return source(_("the hub's client says: {detail}"), fix)
        case "no-archive":
            return source(_("{detail} is not a whole saved image"), _("Make it with `docker save`."))
    if detail in ("No space left on device", "Disk quota exceeded"):
        return own(_("its disk is full, so the unfinished files were removed"), _("Free some space there."))
    return HostError(printable(refusal.message), where=refusal.where)
