"""The record, for as long as one command holds the claim and writes its steps into it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pdwizard.actions.hosts.shell import refusal
from pdwizard.actions.records.claim import Claim, claimed
from pdwizard.actions.records.copies import holders_of, run_on
from pdwizard.actions.records.lookup import Lookup, Say, adopt, repair
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import HostError, InputError, PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.render import records
from pdwizard.store.record_text import record_text


class Superseded(PdwizardError):
    """Another pdwizard has changed the deployment, so what this one knows of it is out of date."""

    def __init__(self, name: str) -> None:
        super().__init__(_("another pdwizard has just changed it"), where=name, fix=_("Try again."))


class Journal:
    def __init__(self, workspace: Workspace, claim: Claim, lookup: Lookup, say: Say) -> None:
        self.found = lookup
        """The record as it was once the claim was ours."""
        self.silent = claim.silent
        """The hosts that could not be claimed, by label."""
        self._runs = workspace.runs
        self._claim = claim
        self._say = say
        self._revision = lookup.run.revision if lookup.run else 0
        self._has_warned = False

    def save(self, run: Run, *, needed_on: Collection[str] = ()) -> Run:
        """Saves it as the next revision, wherever it can. It raises only for a host in `needed_on`, or `Superseded`."""
        if run.later_text:
            return run
        if self._claim.is_lost:
            raise Superseded(run.name)
        saved = run.model_copy(update={"revision": self._revision + 1})
        holders = self._claim.held
        outputs, errors = run_on(holders.values(), records.publish(saved, record_text(saved)))
        if any(b"@pd superseded" in output for output in outputs.values()):
            raise Superseded(run.name)
        # Saves that no host has seen must not outnumber a colleague's.
        if outputs or all(host.is_local for host in run.hosts):
            self._revision += 1
        saved = run.model_copy(update={"revision": self._revision})
        self._keep_here(saved)
        for label in needed_on:
            if label in errors:
                raise errors[label]
            if b"@pd unsaved" in outputs.get(label, b""):
                raise refusal(holders[label].host, 1, outputs[label])
        return saved

    def require_room(self, run: Run) -> None:
        """Before a change begins: raises if this machine could not keep its record."""
        self._runs.try_saving(run)

    def require_hosts(self, labels: Collection[str]) -> None:
        for label in labels:
            if label in self.silent:
                error = self.silent[label]
                raise HostError(error.message, where=label, fix=error.fix or _("Nothing was changed. Try again."))

    def _keep_here(self, run: Run) -> None:
        try:
            self._runs.save(run)
        except InputError as error:
            if not self._has_warned:
                text = _("The record could not be saved on this machine, and the work goes on. {place}: {reason}")
                self._say(text.format(place=error.where, reason=error.message))
            self._has_warned = True


@contextmanager
def journal_of(
    workspace: Workspace, run: Run, *others: Run | None, say: Say, skip: Collection[str] = ()
) -> Iterator[Journal]:
    """Takes the claim on the hosts of all these runs, but for the labels in `skip`, and reads the record again."""
    with holders_of(workspace, run, *others) as holders:
        wanted = {label: holder for label, holder in holders.items() if label not in skip}
        with claimed(workspace.runs, run.name, wanted) as claim:
            ours = workspace.runs.find(run.name)
            lookup = Lookup(ours)
            lookup.take(ours, run, claim.shown)
            adopt(workspace, lookup, ours, run)
            repair(workspace, lookup, say)
            yield Journal(workspace, claim, lookup, say)
