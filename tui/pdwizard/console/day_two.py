"""`--plain`: the home screen and its actions, as one question after another."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pdwizard.actions.bundle import bundle, bundle_name
from pdwizard.actions.deploy.answers import present_answers
from pdwizard.actions.deploy.change import spares_of
from pdwizard.actions.deploy.changes import metering_of, rollback_of, switch_of
from pdwizard.actions.deploy.mending import mending_of
from pdwizard.actions.deploy.prune.removal import remove
from pdwizard.actions.deploy.prune.survey import survey
from pdwizard.actions.deploy.resizing import drain_of, read_counts, read_spare, scale_of
from pdwizard.actions.deploy.restarts import instances_to_restart, restart_of
from pdwizard.actions.healing.sentry import Orders
from pdwizard.actions.monitoring import export_prometheus
from pdwizard.actions.watch import crashes
from pdwizard.actions.watch.observe import current_status
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import PdwizardError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Crash, Member, Run, by_instance
from pdwizard.base.status import Status
from pdwizard.console import steps
from pdwizard.console.ask import choose, type_in
from pdwizard.console.changing import Work, ask_to_stop, propose
from pdwizard.console.measuring_menus import ask_bench, ask_results, ask_verify
from pdwizard.console.terminal import print_lines
from pdwizard.console.watching import keep_watch
from pdwizard.files.hosts import parse_hosts
from pdwizard.files.io import expand
from pdwizard.reports import history, incidents, monitoring, pruning, runs
from pdwizard.reports.layout import table
from pdwizard.reports.menu import Deed, Item, counts_of, host_lines, menu, scale_hosts_hint, ways_round
from pdwizard.reports.standing import instance_lines, is_over, silent_hosts

_LOG_BYTES = 1 << 16
_LOG_LINES = 60
Choice = Callable[[], Deployment | None]
"""Gives the answers that the operator wants to edit, if any."""


def manage(workspace: Workspace) -> Deployment | None:
    """Returns the answers of what runs, to be edited. None if the operator quits."""
    run = _choose_run(workspace)
    while run:
        with workspace.fleet(run):
            status = current_status(workspace, run, say=steps.say)
            print(runs.status(status))
            choice = choose(_("Next"), _Actions(workspace, status).choices())
            if choice == "quit":
                break
            try:
                if answers := choice():
                    return answers
            except PdwizardError as error:
                print(error)
        run = workspace.runs.find(run.name)
    return None


def _choose_run(workspace: Workspace) -> Run | None:
    known = sorted(workspace.runs.readable(print), key=lambda run: run.stopped)
    if len(known) < 2:
        return next(iter(known), None)
    lines = table([(run.name, _(run.model), run.endpoint) for run in known]).splitlines()
    return known[choose(_("Deployments"), dict(enumerate(lines)))]


def _nothing() -> None:
    """For a choice that only leads back to the status."""


class _Actions:
    def __init__(self, workspace: Workspace, status: Status) -> None:
        self._workspace = workspace
        self._status = status
        self._run = status.run

    def choices(self) -> dict[Choice | Literal["quit"], str]:
        choices: dict[Choice | Literal["quit"], str] = {self._deed(item): item.label for item in menu(self._status)}
        if not is_over(self._status):
            choices[partial(ask_to_stop, self._workspace, self._run)] = _("Stop")
            if self._workspace.allows_faults:
                choices[self._offer_victims] = _("For practice: crash or hang a worker…")
        choices[_nothing] = _("Ask the hosts again")
        choices["quit"] = _("Quit")
        return choices

    def _deed(self, item: Item) -> Choice:
        workspace, run = self._workspace, self._run
        deeds: dict[Deed, Choice] = {
            "go round": self._offer_ways_round,
            "mend": partial(self._propose, partial(mending_of, workspace, run)),
            "finish": partial(self._propose, partial(mending_of, workspace, run, finish=True)),
            "stop": partial(ask_to_stop, workspace, run),
            "roll back": partial(self._roll_back, item.version),
            "edit flags": partial(present_answers, workspace, run),
            "edit hosts": partial(present_answers, workspace, run),
            "restart": partial(self._restart, roles=item.roles),
            "restart one": self._offer_instances,
            "scale": self._scale,
            "drain": self._offer_hosts,
            "switch router": partial(self._propose, lambda _give_up: switch_of(workspace, run)),
            "metrics": partial(self._propose, partial(metering_of, workspace, run)),
            "watch": self._offer_watch,
            "history": self._offer_versions,
            "crashes": self._offer_crashes,
            "prune": self._prune,
            "verify": partial(ask_verify, workspace, run),
            "bench": partial(ask_bench, workspace, run, is_sweep=False),
            "sweep": partial(ask_bench, workspace, run, is_sweep=True),
            "results": partial(ask_results, workspace, run),
            "prometheus": partial(save_prometheus, workspace, run),
            "bundle": self._bundle,
        }
        return deeds[item.deed]

    def _offer(self, question: str, choices: dict[Choice, str]) -> Deployment | None:
        """It starts on Cancel."""
        return choose(question, {_nothing: _("Cancel"), **choices})()

    def _propose(self, work: Work) -> None:
        propose(self._workspace, self._run.name, work)

    def _restart(self, *, roles: Sequence[str] = (), instances: Sequence[str] = ()) -> None:
        self._propose(lambda _give_up: restart_of(self._workspace, self._run, roles, instances))

    def _roll_back(self, number: int | None) -> None:
        self._propose(partial(rollback_of, self._workspace, self._run, number))

    def _scale(self) -> None:
        counts = read_counts([type_in(_("How many each role is to have."), counts_of(self._run))], _("Instances"))
        hosts = parse_hosts(type_in(scale_hosts_hint(self._run)), _("Hosts"))
        self._propose(lambda _give_up: scale_of(self._workspace, self._run, counts, hosts, steps.ask_trust))

    def _offer_hosts(self) -> None:
        choices: dict[Choice, str] = {
            partial(self._drain, label): line for label, line in host_lines(self._run).items()
        }
        self._offer(_("Drain which host?"), choices)

    def _drain(self, label: str) -> None:
        print(_("Its instances start there first. If empty, they are removed."))
        text = type_in(_("Spare host"), next(iter(spares_of(self._run)), ""))
        spare = read_spare(text, _("Spare host")) if text.strip() else None
        drain = partial(drain_of, self._workspace, self._run, label, spare, steps.ask_trust)
        self._propose(lambda give_up: drain(force=bool(give_up)))

    def _offer_watch(self) -> None:
        healing = Orders(heal=True)
        watch = partial(keep_watch, self._workspace, self._run, word=incidents.line)
        print(incidents.healing(self._run, healing))
        choices: dict[Choice, str] = {partial(watch, Orders()): _("Only report"), partial(watch, healing): _("Heal")}
        self._offer(_("Watch it until Ctrl-C?"), choices)

    def _offer_ways_round(self) -> Deployment | None:
        silent = silent_hosts(self._status)
        print(ways_round(self._run.name, silent))
        choices: dict[Choice, str] = {
            partial(present_answers, self._workspace, self._run): _("Name a spare"),
            partial(ask_to_stop, self._workspace, self._run, silent): _("Stop the rest"),
        }
        return self._offer(_("A host is silent"), choices)

    def _offer_instances(self) -> None:
        lines = instance_lines(self._status)
        choices: dict[Choice, str] = {
            partial(self._restart, instances=[instance]): lines[instance]
            for instance in instances_to_restart(self._run)
        }
        self._offer(_("Restart which instance?"), choices)

    def _offer_victims(self) -> None:
        lines = instance_lines(self._status)
        choices: dict[Choice, str] = {
            partial(self._offer_faults, ranks[0]): lines[instance]
            for instance, ranks in by_instance(self._run.workers).items()
        }
        self._offer(_("Break which simulated worker?"), choices)

    def _offer_faults(self, member: Member) -> None:
        inject = partial(self._workspace.inject_fault, self._run, member)
        choices: dict[Choice, str] = {partial(inject, "crash"): _("Crash it"), partial(inject, "hang"): _("Hang it")}
        self._offer(member.instance_id, choices)

    def _offer_versions(self) -> None:
        print(history.versions_of(self._run))
        choices: dict[Choice, str] = {
            partial(self._roll_back, version.number): history.heading(self._run, version)
            for version in reversed(self._run.versions)
        }
        self._offer(_("Bring back which version?"), choices)

    def _offer_crashes(self) -> None:
        choices: dict[Choice, str] = {
            partial(self._print_log, crash): crashes.title(crash) for crash in reversed(self._run.crashes)
        }
        self._offer(_("Read which log?"), choices)

    def _print_log(self, crash: Crash) -> None:
        with TemporaryDirectory(prefix="pdwizard-crash-") as folder:
            copy = Path(folder, "crash.log")
            crashes.save_log(self._workspace, self._run, crash, copy, _LOG_BYTES)
            lines = copy.read_text(encoding="utf-8").splitlines()
        print_lines("  | ", lines[-_LOG_LINES:])
        print(_("That is its end. `pdwizard logs {name} | less` has all of it.").format(name=self._run.name))

    def _prune(self, *, keep_history: bool = False) -> None:
        found = survey(self._workspace, self._run, keep_history=keep_history)
        print(pruning.preview(found))
        if found.is_empty:
            return
        choices: dict[Choice, str] = {
            lambda: print(pruning.result(remove(self._workspace, found, steps.say))): _("Remove")
        }
        if found.forgets:
            choices[partial(self._prune, keep_history=True)] = _("Keep its history…")
        self._offer(_("Remove these?"), choices)

    def _bundle(self) -> None:
        save_bundle(self._workspace, self._run)


def save_bundle(workspace: Workspace, subject: Run | Plan) -> None:
    path = expand(type_in(_("Support bundle"), bundle_name(subject)))
    missing = bundle(workspace, subject, path, steps.ask_trust, steps.say)
    print(_("Saved as {path}").format(path=path), *missing, sep="\n")


def save_prometheus(workspace: Workspace, subject: Run | Plan) -> None:
    folder = expand(type_in(_("Folder"), f"{subject.name}-prometheus"))
    print(monitoring.exported(folder, export_prometheus(workspace, subject, folder)))
