"""What can be done to a deployment that is there, from the home screen or its dashboard."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pdwizard.actions.deploy.answers import answers_to_finish, present_answers
from pdwizard.actions.deploy.changes import change_for, instances_to_restart, restart_of, roles_to_restart, rollback_of
from pdwizard.actions.deploy.comparison import Change, to_mend
from pdwizard.actions.deploy.versions import to_go_back_to, undoing_command
from pdwizard.actions.records.lookup import look_up
from pdwizard.actions.watch import traffic
from pdwizard.base.bench import Load
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.status import Status
from pdwizard.base.wording import some
from pdwizard.reports import history, runs
from pdwizard.reports.layout import table
from pdwizard.ui.screens.changing import ChangingStep, Labels
from pdwizard.ui.standing import instance_states, silent_hosts

Entries = Iterator[tuple[str, Callable[[], object]]]


class DayTwoStep(ChangingStep):
    def offer_actions(self, status: Status) -> None:
        """What its state calls for comes first."""
        run = status.run
        entries = list(self._readings(status))
        if not (status.is_changing or run.later_text):
            entries = [*self._remedies(status), *self._changes(status), *entries]
        self.offer(run.name, dict(entries), "\n".join(runs.under_way(status)))

    def _remedies(self, status: Status) -> Entries:
        run = status.run
        faulty = list(dict.fromkeys(member.instance_id for member in to_mend(status)))
        if silent := silent_hosts(status):
            label = _("Go on without {hosts}, which is silent…").format(hosts=some(silent, 2))
            yield label, partial(self.offer_ways_round, run.name, silent)
        elif run.intent:
            yield from self._ways_out(run)
        elif status.state in ("failed", "degraded") and not run.stopped:
            label = _("Mend it: replace {instances}").format(instances=some(faulty, 3))
            yield label if faulty else _("Mend it: ask each instance again"), partial(self._bring_up, run)
        if status.leftovers:
            hosts = list(dict.fromkeys(leftover.host.label for leftover in status.leftovers))
            label = _("Stop what is left on {hosts}").format(hosts=some(hosts, 2))
            yield label, partial(self.ask_to_stop if run.stopped else self._bring_up, run)

    def _ways_out(self, run: Run) -> Entries:
        """Of a change that was interrupted."""
        if run.intent and run.intent.command == "down":
            yield _("Finish the stop"), partial(self.ask_to_stop, run)
            yield _("Undo it: start what was stopped"), partial(self._bring_up, run)
            return
        yield _("Finish the change"), partial(self._bring_up, run, finish=True)
        command = undoing_command(run)
        version = to_go_back_to(run)
        if command == "rollback" and version:
            label = _("Undo it: back to version {number}").format(number=version.number)
            yield label, partial(self._roll_back, run, version.number)
        elif command == "down":
            yield _("Undo it: stop what was started"), partial(self.ask_to_stop, run)

    def _changes(self, status: Status) -> Entries:
        run = status.run
        if run.version_numbered(run.version):
            yield _("Change flags or variables"), partial(self.edit, run, at_preview=True)
            yield _("Change hosts or paths"), partial(self.edit, run, at_preview=False)
        yield _("Start it again") if run.stopped else _("Restart all"), partial(self._restart, run)
        for role in roles_to_restart(run):
            yield _("Restart {role}").format(role=role), partial(self._restart, run, roles=[role])
        if instances_to_restart(run):
            yield _("Restart one instance…"), partial(self._offer_instances, status)

    def _readings(self, status: Status) -> Entries:
        run = status.run
        if run.versions:
            yield _("History and rollback…"), partial(self._offer_versions, run)
        if status.state == "ready":
            label = _("Load test: {requests} requests, {concurrency} at a time").format(**vars(Load()))
            yield label, partial(self._bench, run)
        yield _("Save a support bundle"), partial(self.save_bundle, run)

    def _bring_up(self, run: Run, *, finish: bool = False) -> None:
        """What `up NAME` does. It starts from the newest record, so that it undoes no colleague's change."""

        def work(give_up: Labels) -> Change:
            with workspace.fleet(run):
                newest = look_up(workspace, run).run or run
                answers = answers_to_finish(workspace, newest) if finish else present_answers(workspace, newest)
                return change_for(workspace, workspace.plan(answers), give_up=give_up, finish=finish)

        workspace = self.session.workspace
        self.propose(run.name, work)

    def _restart(self, run: Run, *, roles: Sequence[str] = (), instances: Sequence[str] = ()) -> None:
        self.propose(run.name, lambda _give_up: restart_of(self.session.workspace, run, roles, instances))

    def _roll_back(self, run: Run, number: int) -> None:
        self.propose(run.name, partial(rollback_of, self.session.workspace, run, number))

    def _offer_instances(self, status: Status) -> None:
        states = instance_states(status)
        instances = instances_to_restart(status.run)
        labels = table([states[instance] for instance in instances]).splitlines()
        choices = [partial(self._restart, status.run, instances=[instance]) for instance in instances]
        self.offer(_("Restart which instance?"), dict(zip(labels, choices, strict=True)))

    def _offer_versions(self, run: Run) -> None:
        versions = run.versions[::-1]
        usual = to_go_back_to(run)
        self.offer(
            _("History of {name}").format(name=run.name),
            {history.heading(run, version): partial(self._roll_back, run, version.number) for version in versions},
            _("Enter shows what it takes to bring a version back. Below is what each changed."),
            details=[history.difference(version) for version in versions],
            start=versions.index(usual) if usual else 0,
        )

    def _bench(self, run: Run) -> None:
        self.tell(_("The load test is running, for at most {seconds} s.").format(seconds=Load.seconds))
        self.start(
            lambda: traffic.bench(self.session.workspace, run, Load(), lambda _done: None),
            lambda found: self.show_text(_("Load test"), runs.timings(found)),
        )
