"""The accelerators and their driver."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pdwizard.base.facts import Device, ProcessFacts
from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.preset import Cards
from pdwizard.base.wording import ranges
from pdwizard.checks.subject import Subject, excerpt, unreadable
from pdwizard.checks.versions import release


def cards(subject: Subject) -> Iterator[Result]:
    """The chip is the right one, and the cards that the plan uses are there, whole, healthy and free."""
    title, kind = _(subject.plan.hardware.title), subject.plan.hardware.cards
    mates = [one for one, _facts in subject.workers]
    roles = "+".join(dict.fromkeys(one.role for one in mates))
    for first, facts in subject.workers:
        if kind is None:
            return
        process = replace(first, cards=tuple(card for one in mates for card in one.cards))
        if not facts.devices:
            yield _no_devices(title, kind, facts)
            continue
        names = ", ".join(sorted({device.name for device in facts.devices}))
        listed = _("{tool} lists {count} x {names}").format(tool=kind.tool, count=len(facts.devices), names=names)
        used = subject.devices(process, facts)
        if not all(re.fullmatch(kind.chips, device.name) for device in facts.devices):
            message = _("this preset is for {title}, but the cards are {names}").format(title=title, names=names)
            old = "\n" + _("That name belongs to the first-generation 910.") if names in ("910A", "910B") else ""
            yield Result("fail", message, listed + old, _("Pick a preset for these cards, or another host."))
        elif len(used) < len(process.cards):
            visible = facts.variables.get(kind.visible_variable)
            yield Result(
                "fail",
                _("{role} needs cards {cards}, and not all are there").format(role=roles, cards=ranges(process.cards)),
                listed + (f"\n{kind.visible_variable}={visible}" if visible else ""),
                _("Use a host or container with more cards, or lower the parallel size."),
            )
        else:
            faults = [*_whole(kind, used), *_health(used), *_use(kind, used, facts.devices)]
            no_health = all(device.health is None for device in used)
            state = _("free; {tool} shows no health").format(tool=kind.tool) if no_health else _("healthy and free")
            yield from faults or [Result("pass", f"{len(used)} x {names}, {state}")]


def _no_devices(title: str, kind: Cards, facts: ProcessFacts) -> Result:
    output, tool = facts.devices_output, kind.tool
    if output is None or output.timed_out or (output.status == 0 and "failed" not in output.text.lower()):
        return unreadable(tool, output)
    if output.not_found:
        fix = _("Check that this is a {title} host, and that {tool} is on the PATH of an SSH command.")
        return Result(
            "fail",
            _("{tool} was not found").format(tool=tool),
            excerpt(output),
            f"{fix.format(title=title, tool=tool)} {_(kind.in_containers)}",
        )
    if "-8020" in output.text:
        fix = _("Another container has these cards mapped, even if it is idle. Use other cards, or ask its owner.")
    else:
        fix = _("Check that the driver is loaded and its libraries are on LD_LIBRARY_PATH.")
        fix += " " + _(kind.in_containers)
    return Result("fail", _("{tool} failed").format(tool=tool), excerpt(output), fix)


def _whole(kind: Cards, devices: Sequence[Device]) -> Iterator[Result]:
    if blank := [device.id for device in devices if None in (device.memory_total_mib, device.memory_used_mib)]:
        yield unreadable(_("the memory of card {cards}").format(cards=ranges(blank)))
    for device in devices:
        if kind.without_iommu.get(device.name, -1) == device.memory_total_mib:
            yield Result(
                "fail",
                _("IOMMU seems to be off"),
                _("{name} shows {mib} MiB only without it.").format(name=device.name, mib=device.memory_total_mib),
                _("Turn IOMMU on in the host's kernel command line, and reboot."),
            )


def _health(devices: Sequence[Device]) -> Iterator[Result]:
    if sick := {device.id: device.health for device in devices if device.health not in (None, "OK")}:
        yield Result(
            "warn" if set(sick.values()) == {"Warning"} else "fail",
            _("not healthy: card {cards}").format(cards=ranges(sick)),
            "\n".join(_("card {n}: {health}").format(n=index, health=health) for index, health in sick.items()),
            _("Read the alarm with `npu-smi info -t health -i NPU_ID`, or use other cards."),
        )


def _use(kind: Cards, devices: Sequence[Device], listed: Sequence[Device]) -> Iterator[Result]:
    full = [device for device in devices if (device.memory_used_mib or 0) > kind.idle_mib]
    if taken := [device for device in devices if device.holders or device in full]:
        line = _("card {card.id}: {card.memory_used_mib} of {card.memory_total_mib} MiB")
        yield Result(
            "fail" if full else "warn",
            _("in use: card {cards}").format(cards=ranges(device.id for device in taken)),
            "\n".join(
                line.format(card=card) + "".join(f", pid {one.pid} {one.name}".rstrip() for one in card.holders[:3])
                for card in taken
            ),
            _("Ask their owner to stop, or pick free cards with {variable}.").format(variable=kind.visible_variable),
            figures=tuple(("card", listed.index(device)) for device in taken),
        )


def driver(subject: Subject) -> Iterator[Result]:
    """The driver's version can be read, and is not below the one that the vendor asks for."""
    wanted = subject.plan.hardware.driver
    for _process, facts in subject.workers:
        if not facts.devices:
            continue
        found = facts.software.get("driver")
        if found is None:
            yield unreadable(_("the driver's version"))
            continue
        installed = _("driver {version}").format(version=found)
        if wanted and release(found) < release(wanted):
            message = _("the vendor asks for driver {wanted}").format(wanted=wanted)
            yield Result("warn", message, installed, _("Upgrade the host's driver."))
        else:
            yield Result("pass", installed)
