"""A deployment that is about to be loaded. Requests start on its endpoint's host, so our link is not in the figures."""

import time
from contextlib import ExitStack

from pdwizard.actions.hosts.agent import Agent, Agents
from pdwizard.actions.watch import observe, queries
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import is_loopback
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import N_, _
from pdwizard.base.phrase import Phrase, phrase
from pdwizard.base.results import Subject
from pdwizard.base.run import Member, Run
from pdwizard.base.traffic import Traffic
from pdwizard.render.agent import CLIENT_MODULES, client_script

_DYING_SECONDS = 1


class Endpoint:
    """Closing it, from any thread, ends every request."""

    def __init__(self, workspace: Workspace, run: Run) -> None:
        self.workspace = workspace
        self.run = run
        self.entry = run.member(run.entry)
        self.subject = Subject.of(run, is_simulated=bool(workspace.notice))
        self.traffic: Traffic | None = None
        """What others were sending when it was looked at, if anything."""
        self.look_seconds = 0.0
        self._stack = ExitStack()
        self.fleet = self._stack.enter_context(workspace.fleet(run))
        self._agents = Agents(self.fleet, CLIENT_MODULES)
        self._stack.callback(self._agents.close)
        self._script = client_script(run)
        self._agent: Agent | None = None

    def look(self) -> None:
        """Raises unless it is ready. It sends no request for a token."""
        began = time.monotonic()
        status = observe.status(self.workspace, self.run, quick=True, metered=True)
        if status.state != "ready":
            message = _("it is {state}, not ready").format(state=_(status.state))
            raise PdwizardError(message, where=self.run.name, fix=_("See `pdwizard status`."))
        queries.learn_keys(self.workspace, self.run)
        if status.traffic and not status.traffic.whole.is_idle:
            self.traffic = status.traffic.whole
        self.look_seconds = time.monotonic() - began

    @property
    def agent(self) -> Agent:
        self._agent = self._agents.on(self.entry.host, self._script)
        return self._agent

    @property
    def ended(self) -> int:
        """The requests of the present load that have ended, as of a moment ago."""
        return self._agent.meters.get("ended", 0) if self._agent else 0

    def address_of(self, member: Member) -> str:
        """As the endpoint's host reaches it."""
        if is_loopback(member.address) and member.host.label != self.entry.host.label:
            return member.host.fabric
        return member.address

    def dead(self) -> list[str]:
        """The ids of the processes that have ended since. An engine takes a moment to go down."""
        time.sleep(_DYING_SECONDS)
        reports = queries.look_at_all(self.fleet, self.run, self.run.hosts)
        return [name for name, report in sorted(reports.items()) if report.life in ("exited", "lost")]

    def changes(self) -> list[Phrase]:
        """A note, if this machine has changed the deployment since."""
        now = self.workspace.runs.find(self.run.name) or self.run
        if now.intent is None and now.members == self.run.members:
            return []
        return [phrase(N_("The deployment was changed while it was measured."))]

    def close(self) -> None:
        self._stack.close()
