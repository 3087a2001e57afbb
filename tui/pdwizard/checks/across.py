"""What must be the same on all hosts, or different on each."""

import json
from collections.abc import Callable, Hashable, Iterator, Mapping

from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.wording import some
from pdwizard.checks.subject import Subject

_PACKAGES = ("torch", "torch-npu", "torch-musa", "transformers", "triton-ascend")


def _sides(
    subject: Subject, read: Callable[[Subject], Mapping[str, Hashable]]
) -> Iterator[tuple[str, dict[Hashable, list[str]]]]:
    """For each thing that `read` names on this host: the hosts by their value."""
    readings = {one.host.label: read(one) for one in subject.everyone}
    for name in readings[subject.host.label]:
        sides: dict[Hashable, list[str]] = {}
        for host, reading in readings.items():
            if name in reading:
                sides.setdefault(reading[name], []).append(host)
        yield name, sides


def versions(subject: Subject) -> Iterator[Result]:
    """The driver, the toolkit, the engine, torch and transformers have the same version on every host."""

    def read(one: Subject) -> dict[str, str]:
        found: dict[str, str] = {}
        for process, facts in one.workers:
            packages = facts.python.packages if facts.python else {}
            found |= facts.software
            found |= {name: packages[name] for name in (process.needs.package, *_PACKAGES) if name in packages}
        return found

    words = {"driver": _("driver"), "firmware": _("firmware")}
    faults = [
        Result(
            "warn",
            _("{name} differs between hosts").format(name=words.get(name, name)),
            "\n".join(f"{version}: {some(hosts)}" for version, hosts in sides.items()),
            _("Use the same image and driver on every host."),
        )
        for name, sides in _sides(subject, read)
        if len(sides) > 1
    ]
    yield from faults or [Result("pass", _("the versions that were read agree"))]


def same_weights(subject: Subject) -> Iterator[Result]:
    """Every host has the same config.json, and weight files of the same names and sizes. Contents are not hashed."""

    def read(one: Subject) -> dict[str, str]:
        return {
            flag: json.dumps([found.config, found.sizes], sort_keys=True)
            for _process, facts in one.workers
            for flag, found in facts.weights.items()
            if found.config and found.sizes and not found.faults
        }

    for flag, sides in _sides(subject, read):
        if len(sides) > 1:
            yield Result(
                "fail",
                _("the hosts have different files or config.json at {flag}").format(flag=flag),
                "\n".join(
                    _("copy {n}: {hosts}").format(n=n, hosts=some(hosts)) for n, hosts in enumerate(sides.values(), 1)
                ),
                _("Copy one and the same model to every host."),
            )
        elif len(next(iter(sides.values()))) > 1:
            yield Result("pass", _("the same config and file sizes at {flag}").format(flag=flag))


def hostnames(subject: Subject) -> Iterator[Result]:
    """No two hosts have the same hostname: the collective libraries would take them for one machine."""
    if (name := subject.facts.system.hostname) is None:
        return
    twins = [one for one in subject.everyone if one.facts.system.hostname == name]
    if len(twins) == 1:
        yield Result("pass", _("its hostname is its own"))
        return
    heads = [process.slot.head_id for one in twins for process, _facts in one.workers]
    yield Result(
        "fail" if len(set(heads)) < len(heads) else "warn",  # Only the nodes of one instance form a collective.
        _("several hosts are named {name}").format(name=name),
        some([one.host.label for one in twins]),
        _("Give each machine, or its container, a hostname of its own."),
    )
