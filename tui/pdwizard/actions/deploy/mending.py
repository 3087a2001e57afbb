"""`up NAME`, for a front end that holds a record which may have grown old."""

from collections.abc import Collection

from pdwizard.actions.deploy.answers import answers_to_finish, present_answers
from pdwizard.actions.deploy.change import Change, Pace
from pdwizard.actions.deploy.changes import change_for
from pdwizard.actions.records.lookup import look_up
from pdwizard.actions.workspace import Workspace
from pdwizard.base.run import Run


def mending_of(
    workspace: Workspace, run: Run, give_up: Collection[str] = (), *, finish: bool = False, pace: Pace = "rolling"
) -> Change:
    """It starts from the newest record, so that it undoes no colleague's change."""
    with workspace.fleet(run):
        newest = look_up(workspace, run).run or run
        answers_from = answers_to_finish if finish else present_answers
        plan = workspace.plan(answers_from(workspace, newest))
        return change_for(workspace, plan, give_up=give_up, finish=finish, pace=pace)
