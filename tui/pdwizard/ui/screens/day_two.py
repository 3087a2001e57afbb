"""What can be done to a deployment that is there, from the home screen or its dashboard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from textual.message import Message

from pdwizard.actions.deploy.changes import restart_of, roles_to_restart, rollback_of
from pdwizard.actions.deploy.comparison import Change
from pdwizard.actions.deploy.stop import stop
from pdwizard.actions.watch import traffic
from pdwizard.base.bench import Load
from pdwizard.base.deployment import Deployment
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.status import Status
from pdwizard.reports import runs
from pdwizard.ui.dialogs import Choice, Menu
from pdwizard.ui.screens.bundle import BundleStep


@dataclass
class Agreed(Message):
    change: Change


@dataclass
class Replaced(Message):
    """Another pdwizard has given the deployment other processes."""

    run: Run


@dataclass
class WantsEdit(Message):
    deployment: Deployment
    at_preview: bool


class DayTwoStep(BundleStep):
    def ask(self, question: str, body: str, choices: dict[str, Callable[[], object]]) -> None:
        def picked(label: str | None) -> None:
            if label:
                choices[label]()

        self.app.push_screen(Choice(question, body, {"": _("Cancel")} | {label: label for label in choices}), picked)

    def offer_actions(self, status: Status) -> None:
        run, workspace = status.run, self.session.workspace
        choices: dict[str, Callable[[], object]] = {}
        if answers := run.deployment:
            choices[_("Change flags or variables")] = lambda: self.post_message(WantsEdit(answers, at_preview=True))
            choices[_("Change hosts or paths")] = lambda: self.post_message(WantsEdit(answers, at_preview=False))
        choices[_("Start it again") if run.stopped else _("Restart all")] = partial(
            self._propose, lambda: restart_of(workspace, run, [])
        )
        for role in roles_to_restart(run):
            choices[_("Restart {role}").format(role=role)] = partial(
                self._propose, partial(restart_of, workspace, run, [role])
            )
        if run.versions:
            choices[_("Bring back the previous version")] = partial(self._propose, lambda: rollback_of(workspace, run))
        if status.state == "ready":
            choices[_("Load test: {requests} requests, {concurrency} at a time").format(**vars(Load()))] = partial(
                self._bench, run
            )
        choices[_("Save a support bundle")] = partial(self.save_bundle, run)

        def picked(index: int | None) -> None:
            if index is not None:
                list(choices.values())[index]()

        self.app.push_screen(Menu(run.name, list(choices)), picked)

    def _propose(self, work: Callable[[], Change]) -> None:
        def show(change: Change) -> None:
            body = runs.change(change) if change.earlier else _("It starts as it was last deployed.")
            self.ask(_("Go ahead?"), body, {_("Go ahead"): lambda: self.post_message(Agreed(change))})

        self.start(work, show)

    def _bench(self, run: Run) -> None:
        self.tell(_("The load test is running, for at most {seconds} s.").format(seconds=Load.seconds))
        self.start(
            lambda: traffic.bench(self.session.workspace, run, Load(), lambda _done: None),
            lambda found: self.show_text(_("Load test"), runs.timings(found)),
        )

    def stop_run(self, run: Run, then: Callable[[list[str]], None]) -> None:
        self.start(lambda: stop(self.session.workspace, run, say=self.say).lines, then)
