"""The ways to start and stop a deployment's processes. Which one applies is decided here, and nowhere else."""

from pdwizard.actions.launchers.direct import DirectLauncher
from pdwizard.actions.launchers.launcher import Launcher
from pdwizard.actions.launchers.playbook import PlaybookLauncher
from pdwizard.base.plan import Plan
from pdwizard.base.run import Run


def launcher_of(subject: Plan | Run) -> Launcher:
    if subject.playbook:
        return PlaybookLauncher()
    return DirectLauncher()
