"""A run's router: whether its list of workers can be changed, what is in that list, and changing it."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from pdwizard.actions.hosts.fleet import Fleet
from pdwizard.actions.watch.verdicts import refusal
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Run
from pdwizard.base.status import RouterList
from pdwizard.base.wording import member_ids
from pdwizard.engines import engine_named
from pdwizard.engines.control import Call, FixedRouter, RouterControl
from pdwizard.parsers import replies
from pdwizard.render import control

_CALL_SECONDS = 10
_LISTED_SECONDS = 45  # vllm-ascend's proxy looks at a new worker every 10 s, up to three times.
_LOOK_SECONDS = 0.2


def router_of(run: Run) -> RouterControl | FixedRouter | None:
    """None if clients call a server itself."""
    if not run.routers:
        return None
    router = engine_named(run.engine).router_control(run.routers[0])
    if isinstance(router, RouterControl) and not (run.wired or is_wired(run)):
        return FixedRouter(_("{router} with a list of your own").format(router=router.TITLE))
    return router


def control_of(run: Run) -> RouterControl | None:
    router = router_of(run)
    if isinstance(router, RouterControl) and not run.later_text:
        return router
    return None


def is_wired(run: Run) -> bool:
    """Whether its router's flags name its workers, and no others."""
    if not run.routers:
        return False
    router = engine_named(run.engine).router_control(run.routers[0])
    if not isinstance(router, RouterControl):
        return False
    return sorted(router.started_with()) == sorted(map(router.url_of, worker_heads(run.members)))


def switch_for(workspace: Workspace, run: Run) -> str:
    """The `--set` for a router with a worker API, if there is one for these workers and its host has it."""
    router = router_of(run)
    if not isinstance(router, FixedRouter):
        return ""
    if not router.switch_module:
        return router.switch
    member = run.routers[0]
    with workspace.fleet(run) as fleet, suppress(HostError):
        output = fleet.run(member.host, control.has_module(member, router.switch_module), 3 * _CALL_SECONDS)
        if ["True"] in replies.reports(output, "found"):
            return router.switch
    return ""


def worker_heads(members: Sequence[Member]) -> list[Member]:
    """Those that a router sends requests to."""
    return [member for member in members if member.is_head and not member.is_router]


def router_list(fleet: Fleet, run: Run) -> RouterList | None:
    """None if the router has no list to ask for, or gave none."""
    router = control_of(run)
    if router is None:
        return None
    listed = Routing(fleet, run, router).listed()
    if listed is None:
        return None
    url_of = {head.id: router.url_of(head) for head in worker_heads(run.members)}
    lacking = frozenset(head for head, url in url_of.items() if url not in listed)
    return RouterList(lacking, others=frozenset(listed).difference(url_of.values()))


class Routing:
    """A change returns once the router's own list shows it, and raises `HostError` if that does not happen."""

    def __init__(self, fleet: Fleet, run: Run, router: RouterControl) -> None:
        self._fleet = fleet
        self._run = run
        self._router = router
        self.readmits = router.READMITS

    def listed(self) -> dict[str, str] | None:
        try:
            (reply,) = self._send([self._router.listing()])
        except (HostError, ValueError):
            return None
        return self._router.listed(reply.document) if reply.status == 200 else None

    def has_any(self, members: Sequence[Member]) -> bool:
        return not self._urls(members).keys().isdisjoint(self._required_list())

    def take_out(self, members: Sequence[Member]) -> None:
        """Requests that they have already go on."""
        self._remove({url: head.role for url, head in self._urls(members).items()}, member_ids(members))

    def admit(self, members: Sequence[Member], key: str | None, *, expected: Collection[str] = ()) -> None:
        """`expected` has the URLs that the router is adding by itself."""
        heads = self._urls(members)
        known = {*self._required_list(), *expected}
        calls = [self._router.adding(head, key) for url, head in heads.items() if url not in known]
        text = _("the router did not take {names} in").format(names=member_ids(members))
        self._change(calls, lambda listed: heads.keys() <= listed.keys(), text)

    def bring_up_to_date(self, ready: Sequence[Member], spared: Sequence[Member], key: str | None) -> None:
        """For a router that has just started, perhaps with the flags of an earlier day.

        It is to have the `ready` workers, and may have the `spared` ones.
        """
        named = self._router.started_with()
        self.admit(ready, key, expected=named if self._router.reads_its_flags else ())
        present = self._urls([*ready, *spared])
        stale = {url: role for url, role in named.items() if url not in present}
        if stale:
            self._remove(stale, ", ".join(stale))

    def _remove(self, roles: Mapping[str, str], names: str) -> None:
        listed = self._required_list()
        calls = [self._router.removing(listed[url], role) for url, role in roles.items() if url in listed]
        text = _("the router did not let {names} go").format(names=names)
        self._change(calls, lambda now: not self._router.READMITS or now.keys().isdisjoint(roles), text)

    def _change(self, calls: Sequence[Call], is_done: Callable[[Mapping[str, str]], bool], failure: str) -> None:
        for reply in self._send(calls) if calls else ():
            if reply.status not in (200, 202):
                raise self._error(f"{failure}: {refusal(reply)}")
        deadline = time.monotonic() + _LISTED_SECONDS
        while not is_done(self._required_list()):
            if time.monotonic() > deadline:
                raise self._error(failure)
            time.sleep(_LOOK_SECONDS)

    def _required_list(self) -> dict[str, str]:
        for _attempt in range(3):
            listed = self.listed()
            if listed is not None:
                return listed
            time.sleep(_LOOK_SECONDS)
        raise self._error(_("the router does not give its list of workers"))

    def _urls(self, members: Sequence[Member]) -> dict[str, Member]:
        return {self._router.url_of(head): head for head in worker_heads(members)}

    def _send(self, calls: Sequence[Call]) -> list[replies.Reply]:
        router = self._router.router
        script = control.administer(self._run, router, calls, _CALL_SECONDS, as_admin=self._router.has_admin_key)
        return replies.answers(self._fleet.run(router.host, script, 2 * _CALL_SECONDS))

    def _error(self, message: str) -> HostError:
        return HostError(message, where=self._router.router.host.label)
