"""Presets and plans."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import indent

from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.base.wording import provenance, some, title
from pdwizard.checks import check_plan
from pdwizard.render.preview import container_texts, playbook_texts, process_texts
from pdwizard.reports.layout import table
from pdwizard.reports.wording import badge, finding_text, origin_name, placement, settings


def notes(plan: Plan) -> list[str]:
    """The plan's own faults, then the preset's warnings."""
    faults = [f"{badge(one.status)}: {finding_text(one)} ({one.evidence}). {one.fix}" for one in check_plan(plan)]
    return [*faults, *plan.warnings]


def presets(sketches: Sequence[Plan]) -> str:
    rows = [
        (s.preset.id, title(s.preset), s.hardware.id, str(len(s.hosts)), str(s.card_count or "-")) for s in sketches
    ]
    return table([(_("PRESET"), _("MODEL"), _("HARDWARE"), _("HOSTS"), _("CARDS")), *rows])


def warnings(plan: Plan) -> str:
    return "\n".join(_("Warning: {text}").format(text=text) for text in notes(plan))


def _process(process: Process) -> str:
    rows = [(origin_name(origin), f"{name} {value}") for name, value, origin in settings(process, "flags")]
    rows += [(origin_name(origin), f"{name}={value}") for name, value, origin in settings(process, "env")]
    rows += [("source", str(file)) for file in process.source]
    rows += [(_("tuning"), f"{file} = {value}") for file, value in process.tuning.items()]
    heading = f"{process.id} @ {process.place.title}: {' '.join(map(str, process.command))}"
    return heading + "\n" + indent(table(rows), "  ")


def _processes(plan: Plan) -> Iterator[str]:
    """A node's further processes are shown by how they differ from its first."""
    for process in plan.processes:
        first = plan.probed_as(process)
        if first is process:
            yield _process(process)
        elif not plan.playbook:
            own = {
                kind: tuple(one for one in getattr(process, kind) if one not in getattr(first, kind))
                for kind in ("flags", "env")
            }
            differences = replace(process, flags=own["flags"], env=own["env"], source=(), tuning={})
            yield _process(differences).replace("\n", "  " + _("(as {first}, but:)").format(first=first.id) + "\n", 1)


def _titled(texts: Iterable[tuple[str, str, str]]) -> list[str]:
    return list(dict.fromkeys(f"# {title}\n{text.rstrip()}\n" if title else text for title, _language, text in texts))


def plan(plan: Plan) -> str:
    options = [
        f"{name}: {_('on') if on else _('off')}. {_(plan.preset.options[name].summary)}"
        for name, on in plan.options.items()
    ]
    blocks = [
        f"{plan.name}: {title(plan.preset)}, {_(plan.hardware.title)}\n{provenance(plan.preset)}",
        *_processes(plan),
        *(text.rstrip() for text in _titled(playbook_texts(plan))),
        *(text.rstrip() for text in _titled(text for one in plan.processes for text in container_texts(plan, one))),
        table([(_("PROCESS"), _("HOST"), _("CARDS"), _("PORT")), *map(placement, plan.processes)]),
        "\n".join(_("Option {text}").format(text=option) for option in options),
        "\n".join(_("Differs from its source: {text}").format(text=_(note)) for note in plan.preset.notes),
        warnings(plan),
        _("Endpoint: {url}").format(url=plan.entry.url),
    ]
    return "\n\n".join(filter(None, blocks))


def scripts(plan: Plan) -> str:
    return "\n".join(_titled(text for process in plan.processes for text in process_texts(plan, process)))


def launch_summary(plan: Plan) -> str:
    say = {
        "hosts": ", ".join(place.title for place in plan.places),
        "processes": some([process.id for process in plan.processes], 8),
        "image": plan.image,
    }
    if plan.playbook:
        return _("This runs the vendor's playbook, which replaces containers and kills by name in {hosts}.").format(
            **say
        )
    if plan.image:
        return _("This creates the containers {hosts} from {image}, and starts {processes} in them.").format(**say)
    return _("This copies the scripts to {hosts} and starts {processes}.").format(**say)
