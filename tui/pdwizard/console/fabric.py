"""`check --fabric` in plain lines."""

import shutil
from collections.abc import Callable
from contextlib import closing

from pdwizard.actions.fabric.job import FabricTest
from pdwizard.actions.workspace import Workspace
from pdwizard.base.fabric import Fabric
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.console.steps import ask_trust, say
from pdwizard.reports import fabric as report


def try_fabric(workspace: Workspace, plan: Plan, may_disturb: Callable[[str], bool]) -> Fabric:
    with closing(FabricTest(workspace, plan)) as test:
        test.look(ask_trust)
        say(report.intentions(test))
        even_if_busy = False
        if test.would_disturb:
            say("▲ " + report.workloads(test))
            even_if_busy = may_disturb(_("Run those tests there too?"))
        return test.run(say, even_if_busy=even_if_busy)


def picture(fabric: Fabric) -> str:
    return report.picture(fabric, shutil.get_terminal_size((120, 24)).columns).plain
