"""Units that start a plan at boot and restart it on failure. systemd is the supervisor; we write none."""

from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.base.wording import plain_name
from pdwizard.render import container
from pdwizard.render.launchers import scripts_of
from pdwizard.render.process import host_files
from pdwizard.render.quoting import call, comment, host_library, quote, shipped
from pdwizard.render.readme import readme


def systemd_files(plan: Plan) -> dict[str, str]:
    """A folder for each host, to be copied there."""
    _refuse_unfit(plan)
    name, files = plain_name(plan.name), {"README.txt": _readme(plan)}
    for place in plan.places:
        here, processes = host_files(plan, place), plan.inside(place)
        for process in processes:
            here[f"{name}-{process.id}.service"] = _service(plan, process)
            here |= _in_container(plan, process) if place.container else {f"{process.id}.stop.sh": _tidy(process)}
        here |= {f"{name}.target": _target(plan, processes), "install.sh": _install(plan, place)}
        files |= {f"{place.label.replace(':', '_')}/{file}": text for file, text in here.items()}
    return files


def _refuse_unfit(plan: Plan) -> None:
    scripts_of(plan).refuse_systemd()
    if any(process.needs.program.introduction for process in plan.processes):
        message = _("at boot no one gathers the nodes' addresses for the rank table")
        fix = _("Keep the rank_table.json of a launch on each host, and name it with --env RANK_TABLE_FILE=PATH.")
        raise InputError(message, where="--format systemd", fix=fix)
    if plan.answers.api_key and not plan.answers.api_key.startswith("file:"):
        message = _("at boot no one can give the API key")
        fix = _("Use --api-key file:PATH, with mode 600 on each host.")
        raise InputError(message, where="--format systemd", fix=fix)


def _folder(plan: Plan) -> str:
    return f"/opt/{plain_name(plan.name)}"


def _service(plan: Plan, process: Process) -> str:
    folder, target, boxed = _folder(plan), f"{plain_name(plan.name)}.target", process.place.container
    return f"""[Unit]
Description={plain_name(plan.name)}: {process.id}
PartOf={target}
Wants=network-online.target
After=network-online.target remote-fs.target{" docker.service" if boxed else ""}
StartLimitIntervalSec=0

[Service]
User={process.host.user or "root"}
ExecStart=/bin/bash {folder}/{process.id}{".start" if boxed else ""}.sh
ExecStopPost=/bin/bash {folder}/{process.id}.stop.sh
# An engine whose peer has died may exit with 0.
Restart=always
RestartSec=15
KillMode={"process" if boxed else "mixed"}
TimeoutStopSec=60
LimitNOFILE=65535
LimitMEMLOCK=infinity
UMask=0077
"""


def _target(plan: Plan, processes: list[Process]) -> str:
    name = plain_name(plan.name)
    units = " ".join(f"{name}-{process.id}.service" for process in processes)
    return f"[Unit]\nDescription={name}\nWants={units}\n\n[Install]\nWantedBy=multi-user.target\n"


def _tidy(process: Process) -> str:
    lines = ['run_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)', "# shellcheck source=/dev/null"]
    lines += ['source "$run_dir/host.sh"', call("pd_untune", process.id), call("pd_unnarrow", process.id)]
    return "\n".join(["#!/usr/bin/env bash", comment("Puts back what the start changed on this host."), *lines, ""])


def _in_container(plan: Plan, process: Process) -> dict[str, str]:
    """systemd cannot signal what runs in a container, so these start it, pass its log on, and stop it."""
    place, run, stem = process.place, f"{plan.name}/systemd", process.id
    opening = f"{shipped('settle.sh')}{host_library()}\n{call('pd_open', run)}\n"
    stop = call("pd_stop", 15, stem)
    start = [
        *(call("pd_put", *file) + " || exit" for file in host_files(plan, place).items()),
        f"{stop} && {call('pd_reset', stem)} && {call('pd_start', stem)} && {call('pd_record', stem)} || exit",
        f'tail -n +1 --pid="$keeper" -F "$run_dir"/{quote(stem)}.log',
    ]
    ensure = [call("pd_container", place.container) + " || exit"]
    if plan.image:  # The host's other units may be creating it too; the one that loses is restarted.
        ensure += [
            'if [[ $state != running || $owner != "$run" ]]; then',
            scripts_of(plan).preparation(place) + " || exit",
            "fi",
        ]
    scripts = {
        "start": [*ensure, container.enter(place, opening + "\n".join(start))],
        "stop": [container.enter(place, opening + stop) + f" || (($? == {container.GONE}))"],
    }
    return {
        f"{stem}.{verb}.sh": "#!/usr/bin/env bash\n" + container.outside(place, run, "exec 3</dev/null", *lines) + "\n"
        for verb, lines in scripts.items()
    }


def _install(plan: Plan, place: Host) -> str:
    folder, name = _folder(plan), plain_name(plan.name)
    lines = [
        "#!/usr/bin/env bash",
        comment(f"Run as root on {place.label}. It installs these files, and starts them now and at every boot."),
        "set -eu",
        'cd "$(dirname "${BASH_SOURCE[0]}")"',
        f"install -d -m 700 {folder}",
        f"cp -r . {folder}",
        call("chown", "-R", f"{place.user or 'root'}:", folder),
        "install -m 644 ./*.service ./*.target /etc/systemd/system",
        "systemctl daemon-reload",
        f"systemctl enable --now {name}.target",
    ]
    return "\n".join(lines) + "\n"


def _readme(plan: Plan) -> str:
    usage = _(
        "Copy each folder to its host, and run its install.sh there as root.\n\n"
        "journalctl -fu '{name}-*'              the logs\n"
        "systemctl disable --now {name}.target  stops it, now and at boot\n\n"
        "Stop any launch by pdwizard first. `pdwizard status` does not know these processes."
    ).format(name=plain_name(plan.name))
    return readme(plan, usage)
