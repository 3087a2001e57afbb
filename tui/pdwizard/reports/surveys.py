"""What a scan found on each host."""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import indent

from pdwizard.base.facts import Device, Python
from pdwizard.base.i18n import _
from pdwizard.base.preset import Recipe
from pdwizard.base.survey import Survey
from pdwizard.base.wording import bar, some
from pdwizard.engines import ENGINES
from pdwizard.reports.layout import table

_NOTABLE = (
    *(package for engine in ENGINES.values() for package in engine.PACKAGES),
    "torch",
    "torch-npu",
    "torch-musa",
    "transformers",
    "triton",
    "triton-ascend",
)


def notable_packages(python: Python) -> dict[str, str]:
    return {name: python.packages[name] for name in _NOTABLE if name in python.packages}


def _device(device: Device) -> list[str]:
    used = device.memory_used_mib or 0
    total = device.memory_total_mib
    memory = (
        f"{bar({'█': used}, total, 12)} {used:>6}/{total} MiB" if total and device.memory_used_mib is not None else "?"
    )
    holders = some([f"{holder.name or '?'} ({holder.pid})" for holder in device.holders], 2)
    return [str(device.id), device.name, memory, device.health or "", holders]


def _survey(survey: Survey) -> str:
    states: dict[str, list[str]] = {}
    for name, state in survey.network.items():
        states.setdefault(state, []).append(name)
    rows = [
        (_("hardware"), survey.hardware or (_("no profile is for these cards") if survey.devices else "")),
        (_("software"), ", ".join(f"{_(name)} {version}" for name, version in survey.software.items())),
        (_("NIC"), survey.nic or ""),
        (_("network"), "; ".join(f"{', '.join(names)}: {state}" for state, names in states.items())),
    ]
    for python in survey.pythons:
        packages = ", ".join(f"{name} {version}" for name, version in notable_packages(python).items())
        rows += [(_("interpreter"), f"{python.executable} ({python.version})"), ("", packages)]
    rows.append((_("programs"), ", ".join(survey.programs)))
    rows += [(_("models") if n == 0 else "", folder) for n, folder in enumerate(survey.model_folders)]
    error = "✗ " + survey.error if survey.error else ""
    blocks = [error, table([_device(device) for device in survey.devices]), table([row for row in rows if row[1]])]
    return survey.host + "\n" + indent("\n".join(filter(None, blocks)), "  ")


def surveys(found: Sequence[Survey]) -> str:
    return "\n\n".join(map(_survey, found))


def brief(found: Iterable[Survey]) -> str:
    """A line for the hosts that answered, and one for the first that did not."""
    kinds: dict[str, list[str]] = {}
    failed = []
    for survey in found:
        if survey.error:
            failed.append(survey)
        else:
            kinds.setdefault(
                f"{len(survey.devices)} x {survey.devices[0].name}" if survey.devices else _("no cards"), []
            ).append(survey.host)
    listed = "; ".join(f"{some(hosts, 3)} ({kind})" for kind, hosts in kinds.items())
    lines = [_("Scanned: {hosts}").format(hosts=listed)] if kinds else []
    if failed:
        lines.append(f"✗ {some([survey.host for survey in failed], 3)}: " + str(failed[0].error).partition("\n")[0])
    return "\n".join(lines)


def advice(recipe: Recipe, found: Sequence[Survey], suggested: Mapping[str, str]) -> str:
    lines = [
        "▲ "
        + _("{host} looks like {theirs}, but this preset is for {ours}.").format(
            host=survey.host, theirs=survey.hardware, ours=recipe.hardware.id
        )
        for survey in found
        if recipe.hardware.cards and survey.hardware not in (None, recipe.hardware.id)
    ]
    rows = indent(table(list(suggested.items())), "  ")
    return "\n".join(
        [*lines, _("Suggested:") + "\n" + rows if suggested else _("The scan suggests no change to your answers.")]
    )
