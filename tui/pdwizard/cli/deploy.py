"""`check` and `up`."""

from argparse import Namespace

from pdwizard.actions.launch import DEFAULT_TIMEOUT
from pdwizard.actions.playbook import refuse_incomplete
from pdwizard.actions.records import refuse_if_running
from pdwizard.base.errors import PdwizardError
from pdwizard.base.findings import Finding, failures
from pdwizard.base.i18n import _
from pdwizard.cli import as_json
from pdwizard.cli.target import read_target
from pdwizard.prompts import steps
from pdwizard.prompts.steps import open_workspace
from pdwizard.reports import checks, plans, runs


def check(args: Namespace) -> int:
    workspace = open_workspace(args)
    _deployment, plan = read_target(workspace, args)
    if args.fix:
        steps.need_yes_or_terminal(args.yes)
    found = steps.check(workspace, plan)
    if args.fix:
        found = steps.fix(workspace, plan, found, lambda question: args.yes or steps.confirm(question))
    as_json.show(as_json.findings(found)) if args.json else print(checks.findings(found, every=args.all))
    return 1 if failures(found) else 0


def up(args: Namespace) -> int:
    workspace = open_workspace(args)
    _deployment, plan = read_target(workspace, args)
    refuse_incomplete(plan)
    steps.need_yes_or_terminal(args.yes)
    found: list[Finding] = []
    try:
        refuse_if_running(workspace, plan.name)
        found = steps.check(workspace, plan, reach_only=args.skip_checks)
        if failures(found) or not args.skip_checks:
            steps.say(checks.findings(found))
        if failed := failures(found):
            raise PdwizardError(_("checks failed, so nothing was started"), fix=_way_on(failed))
        steps.say("\n" + plans.plan(plan) + "\n")
        if not args.yes and not steps.confirm(plans.launch_summary(plan) + "\n" + _("Start this?")):
            raise PdwizardError(_("nothing was started"))
        status = steps.launch(workspace, plan, keep=args.keep, timeout=args.timeout or DEFAULT_TIMEOUT)
    except PdwizardError:
        if args.json:
            as_json.show(as_json.not_started(plan, found))
        raise
    if args.json:
        as_json.show(as_json.status(status))
        if status.diagnoses:
            steps.say(runs.diagnoses(status.diagnoses))
    else:
        print(runs.status(status))
    return 0 if status.state == "ready" else 1


def _way_on(failed: list[Finding]) -> str:
    if any(finding.check == "ssh" for finding in failed):
        return _("Mend what failed above.")
    if any(finding.remedy for finding in failed):
        return _("Mend what failed above (`pdwizard check --fix` can help), or pass --skip-checks.")
    return _("Mend what failed above, or pass --skip-checks.")
