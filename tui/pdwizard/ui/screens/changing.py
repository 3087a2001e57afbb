"""Working a change or a stop out, showing it, and only then handing it on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from textual.message import Message

from pdwizard.actions.check.preflight import preflight
from pdwizard.actions.deploy.answers import present_answers
from pdwizard.actions.deploy.change import Change, Pace
from pdwizard.actions.deploy.situation import HostsSilent
from pdwizard.actions.deploy.stop import stop
from pdwizard.actions.deploy.stopping import Stopped
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import PdwizardError
from pdwizard.base.findings import Finding, failures, grouped
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.wording import some
from pdwizard.reports import runs
from pdwizard.reports.menu import as_asked, before_stop, other_paces, ways_round
from pdwizard.ui.screens.bundle import BundleStep
from pdwizard.ui.screens.step import Choices

R = TypeVar("R")
Labels = Sequence[str]
"""Of the hosts that the operator has agreed to give up."""
Work = Callable[[Labels, Pace], Change]


@dataclass
class Agreed(Message):
    change: Change


@dataclass
class WantsEdit(Message):
    deployment: Deployment
    at_preview: bool


class ChangingStep(BundleStep):
    def work_out(self, name: str, work: Callable[[Labels], R], then: Callable[[R], None], give_up: Labels = ()) -> None:
        """`work` changes nothing. If a silent host is in its way, the ways on are offered."""

        def attempt() -> R | HostsSilent:
            try:
                return work(give_up)
            except HostsSilent as silence:
                return silence

        def done(result: R | HostsSilent) -> None:
            if not isinstance(result, HostsSilent):
                then(result)
            elif result.are_needed:
                self.offer_ways_round(name, result.labels)
            else:
                again = partial(self.work_out, name, work, then, [*give_up, *result.labels])
                self._ask_to_give_up(result.labels, f"{name}: {result.message}", again)

        self.find_out(attempt, done)

    def propose(self, name: str, work: Work, pace: Pace = "rolling") -> None:
        def show(found: tuple[Change, list[Finding]]) -> None:
            others = {label: partial(self.propose, name, work, one) for label, one in other_paces(found[0]).items()}
            self._show_change(*found, others)

        self.work_out(name, partial(self._checked, lambda give_up: work(give_up, pace)), show)

    def _checked(self, work: Callable[[Labels], Change], give_up: Labels) -> tuple[Change, list[Finding]]:
        """The hosts are checked where the command line would check them."""
        change = work(give_up)
        plan = change.plan_to_check
        if plan is None:
            return change, []
        verdicts = preflight(self.session.workspace, plan, self.ask_trust, lambda _found: None, self.say)
        return change, failures(verdicts.all())

    def _show_change(self, change: Change, failed: list[Finding], others: Choices) -> None:
        if change.is_idle:
            self.show_text(change.run.name, as_asked(change))
            return
        lines = [runs.change(change)]
        button = _("Go ahead")
        if failed:
            lines += ["", _("The launch will probably fail, perhaps after many minutes:")]
            lines += [f"✗ {some(group.hosts)}: {group.first.message}" for group in grouped(failed)]
            button = _("Override")
        self.ask(_("Go ahead?"), "\n".join(lines), {button: lambda: self.post_message(Agreed(change)), **others})

    def edit(self, run: Run, *, at_preview: bool) -> None:
        """Opens the wizard on the answers of what runs now."""
        try:
            self.post_message(WantsEdit(present_answers(self.session.workspace, run), at_preview))
        except PdwizardError as error:
            self.show_error(error)

    def offer_ways_round(self, name: str, silent: Labels) -> None:
        """For silent hosts that the deployment cannot do without."""
        run = self.session.workspace.runs.find(name)
        choices: dict[str, Callable[[], object]] = {}
        if run:
            choices[_("Name a spare")] = partial(self.edit, run, at_preview=False)
            choices[_("Stop the rest")] = partial(self.ask_to_stop, run, silent)
        self.ask(_("A host is silent"), ways_round(name, silent), choices)

    def _ask_to_give_up(self, silent: Labels, reason: str, then: Callable[[], None]) -> None:
        question = _("Give up {hosts}?").format(hosts=some(silent))
        self.ask(question, reason + "\n\n" + runs.giving_up(silent), {_("Give up"): then})

    def ask_to_stop(self, run: Run, give_up: Labels = ()) -> None:
        button = _("Stop and give up") if give_up else _("Stop")
        question = _("Stop {name}?").format(name=run.name)
        self.ask(question, before_stop(run, give_up), {button: partial(self._stop, run, give_up)})

    def _stop(self, run: Run, give_up: Labels) -> None:
        def done(stopped: Stopped) -> None:
            self.app.clear_notifications()
            report = "\n".join(stopped.lines)
            if stopped.silent:
                self._ask_to_give_up(stopped.silent, report, partial(self._stop, run, [*give_up, *stopped.silent]))
            else:
                self.show_stop(run, report)

        self.tell(_("Stopping."))
        self.start(lambda: stop(self.session.workspace, run, say=self.say, give_up=give_up), done, self.show_error)

    def show_stop(self, run: Run, report: str) -> None:
        self.show_text(run.name, report)
