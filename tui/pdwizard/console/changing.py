"""`--plain`: works a change or a stop out, shows it, and asks."""

from collections.abc import Callable, Sequence

from pdwizard.actions.deploy.change import Change
from pdwizard.actions.deploy.situation import HostsSilent
from pdwizard.actions.deploy.stop import stop
from pdwizard.actions.workspace import Workspace
from pdwizard.base.findings import failures
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.wording import some
from pdwizard.console import steps
from pdwizard.console.ask import agree
from pdwizard.reports import checks, runs
from pdwizard.reports.menu import as_asked, before_stop, ways_round

Work = Callable[[Sequence[str]], Change]
"""Takes the labels of the hosts that the operator has agreed to give up, and changes nothing."""


def work_out(name: str, work: Work, give_up: Sequence[str] = ()) -> Change | None:
    """None if a silent host is in the way, and is not given up."""
    try:
        return work(give_up)
    except HostsSilent as silence:
        if silence.are_needed:
            print(ways_round(name, silence.labels))
            return None
        print(f"{name}: {silence.message}")
        if not _gives_up(silence.labels):
            return None
        return work_out(name, work, [*give_up, *silence.labels])


def propose(workspace: Workspace, name: str, work: Work) -> None:
    """The hosts are checked where the command line would check them."""
    change = work_out(name, work)
    if change is None:
        return
    if change.is_idle:
        print(as_asked(change))
        return
    question = _("Go ahead?")
    if change.plan_to_check:
        findings = steps.check(workspace, change.plan_to_check)
        if failures(findings):
            print(checks.findings(findings))
            question = _("Checks failed. Deploy anyway?")
    print(runs.change(change))
    if agree(question) and (setback := runs.setback(steps.launch(workspace, change))):
        print(setback)


def ask_to_stop(workspace: Workspace, run: Run, give_up: Sequence[str] = ()) -> None:
    print(before_stop(run, give_up))
    if agree(_("Stop {name}?").format(name=run.name)):
        _stop(workspace, run, give_up)


def _stop(workspace: Workspace, run: Run, give_up: Sequence[str]) -> None:
    stopped = stop(workspace, run, say=steps.say, give_up=give_up)
    print("\n".join(stopped.lines))
    if stopped.silent and _gives_up(stopped.silent):
        _stop(workspace, run, [*give_up, *stopped.silent])


def _gives_up(labels: Sequence[str]) -> bool:
    print(runs.giving_up(labels))
    return agree(_("Give up {hosts}?").format(hosts=some(labels)))
