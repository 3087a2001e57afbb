"""What can be done to a deployment that is there, from the home screen or its dashboard."""

from collections.abc import Callable, Sequence
from functools import partial

from pdwizard.actions.deploy.change import Change, Pace, spares_of
from pdwizard.actions.deploy.changes import metering_of, rollback_of, switch_of
from pdwizard.actions.deploy.mending import mending_of
from pdwizard.actions.deploy.prune.removal import remove
from pdwizard.actions.deploy.prune.survey import Pruning, survey
from pdwizard.actions.deploy.resizing import drain_of, read_counts, read_spare, scale_of
from pdwizard.actions.deploy.restarts import instances_to_restart, restart_of
from pdwizard.actions.deploy.versions import to_go_back_to
from pdwizard.actions.records.lookup import look_up
from pdwizard.actions.watch import crashes
from pdwizard.base.deployment import Host
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.status import Status
from pdwizard.files.hosts import parse_hosts
from pdwizard.reports import history, pruning, runs
from pdwizard.reports.menu import Deed, Item, counts_of, host_lines, menu, scale_hosts_hint
from pdwizard.reports.standing import instance_lines, silent_hosts
from pdwizard.ui.dialogs import Menu
from pdwizard.ui.palette import Command
from pdwizard.ui.screens.bench import BenchScreen, offer_results
from pdwizard.ui.screens.changing import ChangingStep
from pdwizard.ui.screens.crash import CrashScreen
from pdwizard.ui.screens.monitoring import offer_prometheus
from pdwizard.ui.screens.verify import VerifyScreen
from pdwizard.ui.screens.watching import WatchScreen


class DayTwoStep(ChangingStep):
    def offer_actions(self, status: Status) -> None:
        choices = {item.label: self._deed(status, item) for item in menu(status)}
        self.offer(status.run.name, choices, "\n".join(runs.under_way(status)))

    def commands_for(self, status: Status) -> list[Command]:
        """The menu's items, for the palette."""
        return [Command(item.label, self._deed(status, item), also=item.deed) for item in menu(status)]

    def _deed(self, status: Status, item: Item) -> Callable[[], object]:
        run = status.run
        deeds: dict[Deed, Callable[[], object]] = {
            "go round": partial(self.offer_ways_round, run.name, silent_hosts(status)),
            "mend": partial(self._mend, run, finish=False),
            "finish": partial(self._mend, run, finish=True),
            "stop": partial(self.ask_to_stop, run),
            "roll back": partial(self.roll_back, run, item.version),
            "edit flags": partial(self.edit, run, at_preview=True),
            "edit hosts": partial(self.edit, run, at_preview=False),
            "restart": partial(self.restart, run, roles=item.roles),
            "restart one": partial(self._offer_instances, status),
            "scale": partial(self._ask_counts, run),
            "drain": partial(self._offer_hosts, run),
            "switch router": partial(self._switch_router, run),
            "metrics": partial(self.switch_metrics_on, run),
            "watch": lambda: self.app.push_screen(WatchScreen(self.session, run)),
            "history": partial(self.offer_versions, run),
            "crashes": partial(self._offer_crashes, run),
            "prune": partial(self.offer_prune, run),
            "verify": lambda: self.app.push_screen(VerifyScreen(self.session, run)),
            "bench": lambda: self.app.push_screen(BenchScreen(self.session, run, is_sweep=False)),
            "sweep": lambda: self.app.push_screen(BenchScreen(self.session, run, is_sweep=True)),
            "results": partial(offer_results, self, run),
            "prometheus": partial(offer_prometheus, self, run),
            "bundle": partial(self.save_bundle, run),
        }
        return deeds[item.deed]

    def _mend(self, run: Run, *, finish: bool) -> None:
        workspace = self.session.workspace
        self.propose(run.name, lambda give_up, pace: mending_of(workspace, run, give_up, finish=finish, pace=pace))

    def restart(self, run: Run, *, roles: Sequence[str] = (), instances: Sequence[str] = ()) -> None:
        self.propose(run.name, lambda _give_up, pace: restart_of(self.session.workspace, run, roles, instances, pace))

    def roll_back(self, run: Run, number: int | None) -> None:
        self.propose(run.name, partial(rollback_of, self.session.workspace, run, number))

    def _switch_router(self, run: Run) -> None:
        self.propose(run.name, lambda _give_up, _pace: switch_of(self.session.workspace, run))

    def switch_metrics_on(self, run: Run) -> None:
        self.propose(run.name, partial(metering_of, self.session.workspace, run))

    def _ask_counts(self, run: Run) -> None:
        title, hint = _("Instances"), _("How many each role is to have.")
        self.enter(
            title, hint, counts_of(run), lambda text: read_counts([text], title), partial(self.ask_scale_hosts, run)
        )

    def ask_scale_hosts(self, run: Run, counts: dict[str, int]) -> None:
        read = partial(parse_hosts, where=_("Hosts"))
        self.enter(_("Hosts"), scale_hosts_hint(run), "", read, partial(self.scale, run, counts))

    def scale(self, run: Run, counts: dict[str, int], hosts: list[Host]) -> None:
        workspace = self.session.workspace
        self.propose(run.name, lambda _give_up, _pace: scale_of(workspace, run, counts, hosts, self.ask_trust))

    def _offer_hosts(self, run: Run) -> None:
        choices = {line: partial(self.ask_spare, run, label) for label, line in host_lines(run).items()}
        self.offer(_("Drain which host?"), choices)

    def ask_spare(self, run: Run, label: str) -> None:
        def work(spare: Host | None, give_up: Sequence[str], _pace: Pace) -> Change:
            return drain_of(self.session.workspace, run, label, spare, self.ask_trust, force=bool(give_up))

        def read(text: str) -> Host | None:
            return read_spare(text, _("Spare host")) if text.strip() else None

        hint = _("Its instances start there first. If empty, they are removed.")
        spare = next(iter(spares_of(run)), "")
        self.enter(_("Spare host"), hint, spare, read, lambda host: self.propose(run.name, partial(work, host)))

    def _offer_instances(self, status: Status) -> None:
        lines = instance_lines(status)
        choices = {
            lines[instance]: partial(self.restart, status.run, instances=[instance])
            for instance in instances_to_restart(status.run)
        }
        self.offer(_("Restart which instance?"), choices)

    def offer_versions(self, run: Run) -> None:
        versions = run.versions[::-1]
        usual = to_go_back_to(run)
        self.offer(
            _("History of {name}").format(name=run.name),
            {history.heading(run, version): partial(self.roll_back, run, version.number) for version in versions},
            _("Enter shows what it takes to bring a version back. Below is what each changed."),
            details=[history.difference(version) for version in versions],
            start=versions.index(usual) if usual else 0,
        )

    def _offer_crashes(self, run: Run) -> None:
        def open_log(index: int | None) -> None:
            if index is not None:
                self.app.push_screen(CrashScreen(self.session, run, newest_first[index]))

        newest_first = run.crashes[::-1]  # Two may have the same title.
        self.app.push_screen(Menu(_("Read which log?"), list(map(crashes.title, newest_first))), open_log)

    def offer_prune(self, run: Run, *, keep_history: bool = False) -> None:
        def work() -> Pruning:
            with workspace.fleet(run):
                return survey(workspace, look_up(workspace, run).run or run, keep_history=keep_history)

        workspace = self.session.workspace
        self.find_out(work, self._ask_to_remove)

    def _ask_to_remove(self, found: Pruning) -> None:
        def work() -> str:
            return pruning.result(remove(self.session.workspace, found, self.say))

        run = found.run
        if found.is_empty:
            self.show_text(run.name, pruning.preview(found))
            return
        choices: dict[str, Callable[[], object]] = {
            _("Remove"): partial(self.find_out, work, partial(self.show_text, run.name))
        }
        if found.forgets:
            choices[_("Keep its history…")] = partial(self.offer_prune, run, keep_history=True)
        self.ask(_("Remove these?"), pruning.preview(found), choices)
