"""What the launch, the stop and the checks ask of a launcher. A launcher overrides only what applies to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pdwizard.actions.launchers.job import Job
from pdwizard.base.deployment import Host
from pdwizard.base.facts import Output
from pdwizard.base.plan import Plan
from pdwizard.base.run import Failure, Member, Run
from pdwizard.store.runs import RunStore


@dataclass(frozen=True)
class Sweep:
    """A launcher's own stop, for the processes that ours did not find."""

    failure: Failure | None = None


class Launcher(ABC):
    restarts_together = False
    """True if no process can start again without all the others."""
    kills_by_name = False
    """True if it may end processes that it did not start. Even a first launch then asks before it begins."""
    adopts = False
    """True if a process is first a script that waits for its server: the pid changes, and the log goes on."""

    def try_login(self, plan: Plan, host: Host) -> Output | None:
        """For the checks: logs in as the launch will, where that is not through our own connection."""
        return None

    def local_folder(self, state: Path, name: str, run_id: str) -> str | None:
        """Where it keeps a run's files on this machine."""
        return None

    def get_ready(self, job: Job, plan: Plan) -> None:
        """Does this machine's part of a new run, while the earlier one is still untouched."""
        return

    def take_over(self, run: Run, plan: Plan, state: Path) -> Run:
        """Makes a run that another machine started one that this machine can stop."""
        return run

    @abstractmethod
    def prepare(self, job: Job, plan: Plan) -> None:
        """Gets the containers ready."""

    @abstractmethod
    def start_workers(self, job: Job, workers: Sequence[Member]) -> None:
        """Returns once they have been started. They are not ready yet."""

    @abstractmethod
    def start_router(self, job: Job, router: Sequence[Member]) -> None:
        """Called when every worker is ready."""

    def stop_warning(self, run: Run) -> str:
        """What a stop does beyond ending the recorded processes."""
        return ""

    def after_stop(self, run: Run, runs: RunStore, say: Callable[[str], None], *, was_running: bool) -> Sweep | None:
        """Called when our processes have been stopped. None if it had nothing to do."""
        return None
