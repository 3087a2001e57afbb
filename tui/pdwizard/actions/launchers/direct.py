"""pdwizard creates the containers and starts each process itself."""

from collections.abc import Sequence

from pdwizard.actions.launchers.job import Job
from pdwizard.actions.launchers.launcher import Launcher
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member
from pdwizard.base.wording import member_ids


class DirectLauncher(Launcher):
    def prepare(self, job: Job, plan: Plan) -> None:
        job.say(_("Creating the containers."))
        job.run_preparations(plan)

    def start_workers(self, job: Job, workers: Sequence[Member]) -> None:
        job.say(_("Starting {names}.").format(names=member_ids(workers)))
        job.spawn(workers)

    def start_router(self, job: Job, router: Sequence[Member]) -> None:
        self.start_workers(job, router)
