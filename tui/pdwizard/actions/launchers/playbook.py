"""The vendor's playbook creates the containers and starts the servers. A process of ours follows each server."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pdwizard.actions.launchers import ansible
from pdwizard.actions.launchers.job import Abort, Job
from pdwizard.actions.launchers.launcher import Launcher, Sweep
from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError
from pdwizard.base.facts import Output
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.run import Member, Run
from pdwizard.base.wording import member_ids
from pdwizard.files.io import write_folder
from pdwizard.parsers.replies import reports
from pdwizard.render.launchers import MAKE_CONTAINERS, START_SERVERS, STOP_SERVERS, scripts_of
from pdwizard.store.runs import RunStore
from pdwizard.transport.ansible import find


class PlaybookLauncher(Launcher):
    restarts_together = True
    kills_by_name = True
    adopts = True

    def try_login(self, plan: Plan, host: Host) -> Output:
        return ansible.try_login(plan, host)

    def local_folder(self, state: Path, name: str, run_id: str) -> str:
        return str(state / "playbooks" / name / run_id)

    def get_ready(self, job: Job, plan: Plan) -> None:
        find("ansible-playbook")
        write_folder(_folder(job.run), scripts_of(plan).local_files())

    def take_over(self, run: Run, plan: Plan, state: Path) -> Run:
        if plan.playbook is None or not plan.playbook.patched:
            return run
        run = run.model_copy(update={"playbook": self.local_folder(state, run.name, run.id)})
        with suppress(InputError):  # It is there already.
            write_folder(_folder(run), scripts_of(plan).local_files())
        return run

    def prepare(self, job: Job, plan: Plan) -> None:
        job.say(_("Looking at the playbook's containers."))
        output = job.run_preparations(plan)
        if any(reports(output, "unfit")):
            _play(job, MAKE_CONTAINERS)
        _play(job, STOP_SERVERS)

    def start_workers(self, job: Job, workers: Sequence[Member]) -> None:
        """The playbook starts the proxy in the same play, so its follower must be waiting too."""
        job.spawn(job.run.members)
        _play(job, START_SERVERS)
        job.put(job.run.members, "played", "")
        _say_waiting(job, workers)

    def start_router(self, job: Job, router: Sequence[Member]) -> None:
        """The play has started it already."""
        _say_waiting(job, router)

    def stop_warning(self, run: Run) -> str:
        if run.stopped:
            return ""
        text = _(
            "If it still runs, the playbook's stop_server then kills all that is named vllm, python or ray in {names}."
        )
        return text.format(names=", ".join(_worker_containers(run)))

    def after_stop(self, run: Run, runs: RunStore, say: Callable[[str], None], *, was_running: bool) -> Sweep | None:
        if not _may_kill_by_name(run, runs, was_running=was_running):
            return None
        return Sweep(ansible.play(_folder(run), STOP_SERVERS, say, give_up=lambda: False))


def _folder(run: Run) -> Path:
    return Path(str(run.playbook))


def _play(job: Job, tags: str) -> None:
    failure = ansible.play(_folder(job.run), tags, job.say, give_up=job.deadline.is_over)
    job.deadline.raise_if_cancelled()
    if failure:
        raise Abort(failure)


def _say_waiting(job: Job, members: Sequence[Member]) -> None:
    job.say(_("Waiting for {names}.").format(names=member_ids(members)))


def _worker_containers(run: Run) -> list[str]:
    return list(dict.fromkeys(worker.host.title for worker in run.workers))


def _may_kill_by_name(run: Run, runs: RunStore, *, was_running: bool) -> bool:
    """Only if the run may have left servers, and no later run has its containers."""
    saved = runs.find(run.name)
    if saved and saved.id == run.id:
        run = saved  # The caller's copy may date from the launch.
    if run.stopped:
        return False
    never_answered = run.answer is None
    if not (was_running or run.strays or never_answered):
        return False
    others = runs.readable(say=lambda _text: None)
    return not any(_took_containers(other, run) for other in others)


def _took_containers(other: Run, run: Run) -> bool:
    is_later = other.name != run.name and other.id > run.id
    if not is_later or other.stopped or other.preparing:
        return False
    ours = _worker_containers(run)
    return any(host.title in ours for host in other.hosts)
