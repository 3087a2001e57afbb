"""Kernel modules, the container, and the room that a server needs."""

from collections.abc import Iterator

from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE
from pdwizard.base.wording import gib
from pdwizard.checks.rdma import chosen
from pdwizard.checks.subject import Subject, unreadable


def modules(subject: Subject) -> Iterator[Result]:
    """For P/D over RDMA on MTT: `mt_peermem` is loaded, and decode hosts have the vendor's `mtgpu` parameters."""
    wanted, loaded = subject.plan.hardware.kernel, subject.facts.system.modules
    for process, _facts in subject.workers:
        if wanted is None or not chosen(subject, process):
            continue
        if wanted.module not in loaded:
            yield unreadable(f"/sys/module/{wanted.module}")
            continue
        faults = []
        if wanted.rdma_module not in loaded:
            message = _("{module} is not loaded").format(module=wanted.rdma_module)
            fix = _("On the host itself, install it and run: modprobe {module}").format(module=wanted.rdma_module)
            faults.append(
                Result("fail", message, _("There is no /sys/module/{module}.").format(module=wanted.rdma_module), fix)
            )
        found = loaded[wanted.module]
        wrong = {name: value for name, value in wanted.decode_parameters.items() if found.get(name) != value}
        if wrong and process.role == DECODE:
            options = " ".join(f"{name}={value}" for name, value in wanted.decode_parameters.items())
            faults.append(
                Result(
                    "fail" if process.flag("deepep-mode") == "low_latency" else "warn",
                    _("{module} lacks the parameters for decode").format(module=wanted.module),
                    "\n".join(
                        _("{name} is {found}, not {value}").format(name=name, found=found.get(name, "-"), value=value)
                        for name, value in wrong.items()
                    ),
                    _(
                        "On the host itself, put `options {module} {options}` in /etc/modprobe.d/{module}.conf, "
                        "rebuild the initramfs and reboot."
                    ).format(module=wanted.module, options=options),
                )
            )
        yield from faults or [Result("pass", _("the kernel modules are as the vendor asks"))]


def container(subject: Subject) -> Iterator[Result]:
    """An MTT container is privileged for an instance over several hosts, and is not for a single host."""
    privileged = subject.facts.system.privileged
    if privileged is None or subject.plan.hardware.toolkit != "MUSA":
        return
    evidence = _("CapBnd in /proc/self/status")
    if privileged and len(subject.plan.hosts) == 1:
        fix = _("If the launch fails in GEMV autotuning, start the container without --privileged.")
        yield Result("warn", _("a privileged container can break autotuning on one host"), evidence, fix)
    elif not privileged and any(process.slot.nodes > 1 for process, _facts in subject.workers):
        yield Result(
            "warn", _("MCCL across hosts needs a privileged container"), evidence, _("Start it with --privileged.")
        )


def space(subject: Subject) -> Iterator[Result]:
    """There is room in /dev/shm, and on the disk that holds the run folder."""
    free, least = subject.facts.system.free_bytes, subject.plan.hardware.least
    places = (
        (
            "shm",
            "/dev/shm",
            least.shm_mib,
            _("Give the container a larger --shm-size, or clear your own files from it."),
        ),
        ("disk", _("the run folder's disk"), least.disk_mib, _("Free some space: logs and compile caches grow there.")),
    )
    for key, place, mib, fix in places:
        if key not in free:
            yield unreadable(_("the free space of {place}").format(place=place))
        elif free[key] < mib << 20:
            message, evidence = (
                _("{place} is nearly full or too small").format(place=place),
                _("{size} free").format(size=gib(free[key])),
            )
            yield Result("fail" if free[key] < 1 << 20 else "warn", message, evidence, fix)
        else:
            yield Result(
                "pass", _("{place} has room").format(place=place), _("{size} free").format(size=gib(free[key]))
            )


def limits(subject: Subject) -> Iterator[Result]:
    """The hard limit on open files leaves room for many connections."""
    files = subject.facts.system.limits.get("open files")
    if files is None:
        yield unreadable(_("the open-file limit"))
    elif files < subject.plan.hardware.least.open_files:
        fix = _("Raise nofile in /etc/security/limits.conf, or with `--ulimit nofile=65535` for a container.")
        yield Result("warn", _("the open-file limit is low"), f"ulimit -Hn: {files:g}", fix)
    else:
        yield Result("pass", _("enough open files are allowed"))
