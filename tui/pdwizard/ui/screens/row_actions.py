"""What the dashboard's keys do to the chosen row. Each change is shown before it is made."""

from functools import partial
from typing import Literal

from pdwizard.actions.deploy.change import spares_of
from pdwizard.actions.deploy.resizing import removal_of
from pdwizard.actions.launchers import launcher_of
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.run import Member
from pdwizard.base.status import Status
from pdwizard.planning.metrics import can_add_metrics
from pdwizard.reports.standing import silent_hosts
from pdwizard.ui.overview.rows import Row
from pdwizard.ui.screens.day_two import DayTwoStep

ROW_ACTIONS = ("restart", "grow", "shrink", "drain", "history", "roll_back", "metrics", "fault")


class RowActionsStep(DayTwoStep):
    @property
    def status(self) -> Status:
        raise NotImplementedError

    @property
    def row(self) -> Row:
        raise NotImplementedError

    def allows(self, action: str) -> bool:
        """One of `ROW_ACTIONS`."""
        run = self.status.run
        if action == "history":
            return bool(run.versions)
        if self.status.is_changing or run.later_text:
            return False
        if action == "roll_back":
            return len(run.versions) > 1
        if run.stopped:
            return False
        if action == "metrics":
            return can_add_metrics(run)
        is_worker = not self.row.ranks[0].is_router
        if action == "fault":
            return self.session.workspace.allows_faults and is_worker
        if launcher_of(run).restarts_together:
            return action == "restart"
        return is_worker or action not in ("grow", "shrink")

    @property
    def remedy(self) -> str:
        """For a row that is in trouble."""
        if silent_hosts(self.status):
            return ""
        if launcher_of(self.status.run).restarts_together:
            return _("r restarts all")
        return _("r restarts it")

    def action_restart(self) -> None:
        run = self.status.run
        self.restart(run, instances=[] if launcher_of(run).restarts_together else [self.row.id])

    def action_grow(self) -> None:
        run = self.status.run
        counts = {self.row.role: run.instance_counts[self.row.role] + 1}
        if spares_of(run):
            self.scale(run, counts, [])
        else:
            self.ask_scale_hosts(run, counts)

    def action_shrink(self) -> None:
        run = self.status.run
        instance = self.row.id
        if run.instance_counts[self.row.role] == 1:
            self.tell(_("{name} is the only instance of its role. x stops the deployment.").format(name=instance))
        else:
            self.propose(run.name, lambda _give_up, _pace: removal_of(self.session.workspace, run, instance))

    def action_drain(self) -> None:
        run = self.status.run
        labels = list(dict.fromkeys(rank.host.label for rank in self.row.ranks))
        if len(labels) == 1:
            self.ask_spare(run, labels[0])
        else:
            self.offer(_("Drain which host?"), {label: partial(self.ask_spare, run, label) for label in labels})

    def action_history(self) -> None:
        self.offer_versions(self.status.run)

    def action_roll_back(self) -> None:
        self.roll_back(self.status.run, None)

    def action_metrics(self) -> None:
        self.switch_metrics_on(self.status.run)

    def action_fault(self) -> None:
        inject = partial(self._inject, self.row.ranks[0])
        choices = {_("Crash it"): partial(inject, "crash"), _("Hang it"): partial(inject, "hang")}
        self.offer(self.row.id, choices, _("For practice: break this simulated worker."))

    def _inject(self, member: Member, fault: Literal["crash", "hang"]) -> None:
        try:
            self.session.workspace.inject_fault(self.status.run, member, fault)
        except PdwizardError as error:
            self.show_error(error)
