"""The commands that start processes: `up`, `restart`, `rollback`, `scale` and `drain`."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pdwizard.actions.check.standing_warnings import new_warnings
from pdwizard.actions.deploy.change import Change, Pace
from pdwizard.actions.deploy.changes import change_for, rollback_of
from pdwizard.actions.deploy.resizing import drain_of, read_counts, read_spare, scale_of
from pdwizard.actions.deploy.restarts import restart_of
from pdwizard.actions.deploy.situation import HostsSilent
from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import PdwizardError
from pdwizard.base.findings import Finding, failures
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import LAUNCH_SECONDS, Run
from pdwizard.base.status import Status
from pdwizard.checks import SSH
from pdwizard.cli import as_json
from pdwizard.cli.target import read_hosts, read_run, read_target
from pdwizard.console import steps
from pdwizard.console.steps import open_workspace
from pdwizard.render.launchers import scripts_of
from pdwizard.reports import checks, plans, runs


def up(args: Namespace) -> int:
    workspace = open_workspace(args)
    _deployment, plan = read_target(workspace, args)
    scripts_of(plan).refuse_incomplete()
    steps.need_yes_or_terminal(args.yes)
    findings: list[Finding] = []
    try:
        with workspace.fleet(plan):
            findings = steps.connect(workspace, plan)
            _refuse_unreachable(workspace, plan, findings)
            options = {"give_up": args.give_up, "finish": args.finish, "update": args.update}
            change = change_for(workspace, plan, pace=_pace(args), say=steps.say, **options)
            findings = _check_first(workspace, change, args) or findings
            _refuse_failures(findings, change)
            if change.earlier is None:
                steps.say("\n" + plans.plan(plan) + "\n")
            else:
                for warning in new_warnings(workspace, plan, change):
                    steps.say(f"▲ {warning}")
            return _carry_out(workspace, change, args)
    except PdwizardError:
        if args.json:
            as_json.show(as_json.not_started(plan, findings))
        raise


def restart(args: Namespace) -> int:
    return _change(args, lambda workspace, run: restart_of(workspace, run, args.role, args.instance, _pace(args)))


def rollback(args: Namespace) -> int:
    return _change(args, lambda workspace, run: rollback_of(workspace, run, args.to, args.give_up, _pace(args)))


def scale(args: Namespace) -> int:
    counts = read_counts(args.counts, "ROLE=N")
    hosts = read_hosts(args)
    return _change(args, lambda workspace, run: scale_of(workspace, run, counts, hosts, steps.ask_trust))


def drain(args: Namespace) -> int:
    spare = None if args.to is None else read_spare(args.to, "--to")
    return _change(args, partial(drain_of, name=args.host, spare=spare, ask=steps.ask_trust, force=args.force))


def _change(args: Namespace, work: Callable[[Workspace, Run], Change]) -> int:
    workspace = open_workspace(args)
    steps.need_yes_or_terminal(args.yes)
    run = read_run(workspace, args)
    with workspace.fleet(run):
        change = work(workspace, run)
        _refuse_failures(_check_first(workspace, change, args), change)
        return _carry_out(workspace, change, args)


def _pace(args: Namespace) -> Pace:
    if args.at_once:
        return "at once"
    return "in place" if args.in_place else "rolling"


def _check_first(workspace: Workspace, change: Change, args: Namespace) -> list[Finding]:
    """The findings, which have been shown unless some are failures."""
    if args.skip_checks or change.plan_to_check is None:
        return []
    findings = steps.check(workspace, change.plan_to_check)
    if not failures(findings):
        steps.say(checks.findings(findings))
    return findings


def _refuse_unreachable(workspace: Workspace, plan: Plan, findings: list[Finding]) -> None:
    """For a host on which it may still run, the way on is another than for a new one."""
    known = workspace.runs.find(plan.name)
    ours = [finding.host for finding in failures(findings) if known and finding.host in known.labels]
    if known and ours and not known.stopped:
        steps.say(checks.findings(findings))
        raise HostsSilent(plan.name, ours, are_needed=True)
    _refuse_failures(findings)


def _refuse_failures(findings: list[Finding], change: Change | None = None) -> None:
    failed = failures(findings)
    if failed:
        steps.say(checks.findings(findings))
        for warning in change.warnings if change else ():
            steps.say(f"▲ {warning}")
        raise PdwizardError(_("checks failed, so nothing was started"), fix=_way_on(failed))


def _carry_out(workspace: Workspace, change: Change, args: Namespace) -> int:
    if change.earlier and change.is_idle:
        for warning in change.warnings:
            steps.say(f"▲ {warning}")
        steps.say(_("It is already running as asked. Nothing was changed."))
        status = change.earlier
    else:
        if args.drain_timeout:
            change = replace(change, drain_seconds=args.drain_timeout)
        _get_consent(change, yes=args.yes)
        timeout = args.timeout or LAUNCH_SECONDS
        status = steps.launch(workspace, change, keep=args.keep, skip_checks=args.skip_checks, timeout=timeout)
    _show(status, wants_json=args.json)
    return 0 if status.state == "ready" and not status.setback else 1


def _get_consent(change: Change, *, yes: bool) -> None:
    steps.say(runs.change(change))
    question = _("Go ahead?") if change.earlier else _("Start this?")
    if not yes and not steps.confirm(question):
        raise PdwizardError(_("nothing was started"))


def _show(status: Status, *, wants_json: bool) -> None:
    if not wants_json:
        print(runs.status(status))
        return
    as_json.show(as_json.status(status))
    if setback := runs.setback(status):
        steps.say(setback)
    if status.diagnoses:
        steps.say(runs.diagnoses(status.diagnoses))


def _way_on(failed: list[Finding]) -> str:
    names = list(dict.fromkeys(finding.check for finding in failed))
    mend = _("Mend what failed above.")
    if SSH in names:
        return mend
    if any(finding.remedy or finding.lacks for finding in failed):
        mend = _("Mend what failed above; `pdwizard check --fix` can help.")
    options = " ".join(f"--ignore {name}" for name in names)
    return mend + " " + _("If a check is wrong, pass {options}. --skip-checks skips them all.").format(options=options)
