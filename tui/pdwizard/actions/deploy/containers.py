"""The containers of ours, one host at a time."""

from collections.abc import Sequence

from pdwizard.actions.deploy.stopping import remove_container
from pdwizard.actions.launchers.job import CONTAINER_SECONDS, SCRIPT_SECONDS, Job
from pdwizard.base.deployment import Host
from pdwizard.base.errors import ContainerGone
from pdwizard.base.i18n import _
from pdwizard.base.run import Member
from pdwizard.render import container


def needing_new(job: Job, present: Sequence[Member], members: Sequence[Member]) -> list[Member]:
    """Those whose container is not running as they need it."""

    def unhoused(host: Host, here: list[Member]) -> list[Member]:
        if any(_share_container(here[0], other) for other in present) and _is_running(job, host):
            return []
        return here

    if not job.run.own_containers:
        return []
    return [member for found in job.on_hosts(members, unhoused) for member in found]


def create_missing(job: Job, members: Sequence[Member]) -> None:
    """From the record's own lines, so that an earlier version's container can be made again."""

    def create(host: Host, here: list[Member]) -> None:
        if _is_running(job, host):
            return
        job.say(_("Creating the container on {host}.").format(host=host.label))
        script = container.outside(host, job.run.folder, *here[0].container_lines)
        job.fleet.run(host.outside, script, CONTAINER_SECONDS)

    if job.run.own_containers:
        job.on_hosts(members, create)


def remove_unneeded(job: Job, stopped: Sequence[Member], *, needed_by: Sequence[Member]) -> None:
    def remove(host: Host, _here: list[Member]) -> None:
        for line in remove_container(job.fleet, job.run, host):
            job.say(line)

    unneeded = [member for member in stopped if not any(_share_container(member, other) for other in needed_by)]
    if job.run.own_containers and unneeded:
        job.on_hosts(unneeded, remove)


def _share_container(one: Member, other: Member) -> bool:
    return one.host == other.host and one.container_lines == other.container_lines


def _is_running(job: Job, place: Host) -> bool:
    try:
        job.fleet.run(place, ":", SCRIPT_SECONDS)
    except ContainerGone:
        return False
    return True
