"""Copies a change's scripts to the hosts, and sees that they could start, before anything is stopped."""

from collections.abc import Sequence

from pdwizard.actions.deploy.change import Change
from pdwizard.actions.launchers.job import Job
from pdwizard.base.deployment import Host
from pdwizard.base.errors import HostError
from pdwizard.base.i18n import _
from pdwizard.base.run import Member
from pdwizard.parsers.replies import reports, unpack
from pdwizard.parsers.terminal import decode, printable
from pdwizard.render import staging

_SECONDS = 60


def copy_scripts(job: Job, change: Change, *, replaces: bool, needs_weights: bool) -> bool:
    """True if every host has the weights. With `replaces`, it raises `Abort` for what would keep them from starting."""

    def copy(host: Host, here: list[Member]) -> bool:
        if change.plan:
            script = staging.from_plan(job.run, change.plan, here, replaces=replaces)
        else:
            script = staging.from_earlier(job.run, change.earlier.run if change.earlier else job.run, here)
        lacking = list(reports(job.fleet.run(host, script, _SECONDS), "lacks"))
        for kind, path in lacking:
            if kind != "weights" or (replaces and needs_weights):
                raise HostError(_lack(kind, printable(decode(unpack(path))), job.run.name))
        return not lacking

    job.say(_("Copying the scripts."))
    return all(job.on_hosts(change.start, copy))


def try_containers(job: Job, members: Sequence[Member], image: str) -> None:
    """For containers that can be made only once the earlier ones are gone."""
    job.on_hosts(
        members,
        lambda host, _here: job.fleet.run(host.outside, staging.for_container(job.run, host, image), _SECONDS),
    )


def _lack(kind: str, path: str, name: str) -> str:
    if kind == "script":
        text = _("its script {path} is gone; `pdwizard up {name} --update` writes a new one")
    elif kind == "weights":
        text = _("it could not start, because the weights are not at {path}")
    else:
        text = _("it could not start, because {path} is missing")
    return text.format(path=path, name=name)
