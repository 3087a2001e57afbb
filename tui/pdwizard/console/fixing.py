"""`check --fix`: shows what it would change, asks, does it, and checks again."""

from collections.abc import Callable

from pdwizard.actions.check.repair import repair, repairs_for
from pdwizard.actions.stage.job import Staging
from pdwizard.actions.workspace import Workspace
from pdwizard.base.findings import Finding, lacking
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.console.staging import stage
from pdwizard.console.steps import run_checks, say
from pdwizard.reports import checks, staging

Agree = Callable[[str], bool]


def fix(workspace: Workspace, plan: Plan, found: list[Finding], agree: Agree) -> list[Finding]:
    if not (lacking(found) or repairs_for(plan, found)):
        say(_("There is nothing that pdwizard can fix by itself."))
        return found
    say(checks.findings(found) + "\n")
    tried: set[str] = set()
    while cargoes := [cargo for cargo in lacking(found) if cargo not in tried]:  # The image hides the weights.
        tried.update(cargoes)
        if _stage(Staging(workspace, plan, {}, cargoes), agree):
            found = run_checks(workspace, plan)
    if repairs := repairs_for(plan, found):
        say(checks.commands(repairs) + "\n")
        if agree(_("Run them?")):
            repair(workspace, plan, repairs, say)
            found = run_checks(workspace, plan)
    return found


def _stage(job: Staging, agree: Agree) -> bool:
    was_tried = stage(job, agree, may_replace=lambda _text: False)
    if not (job.is_whole or job.has_work):
        say(staging.shipments(job.shipments))
        say(_("`pdwizard stage` takes a source with --from, and moves other files aside with --replace."))
    return was_tried
