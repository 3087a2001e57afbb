"""The report for a customer: one HTML page that fetches nothing and runs nothing."""

from collections import Counter
from importlib.resources import files

import jinja2

from pdwizard import __version__
from pdwizard.actions.bundle.bug_report import versions_in
from pdwizard.actions.handover import Handover
from pdwizard.base.acceptance import TESTS
from pdwizard.base.facts import ProcessFacts
from pdwizard.base.findings import grouped
from pdwizard.base.history import now
from pdwizard.base.i18n import N_, _, language
from pdwizard.base.run import by_instance
from pdwizard.base.wording import some, when
from pdwizard.parsers.terminal import printable
from pdwizard.reports import acceptance, bench, results, wording
from pdwizard.reports.curves import curves_of
from pdwizard.reports.page.charts import svg_of
from pdwizard.reports.standing import shape

_TEXTS = {
    "title": N_("Deployment report"),
    "simulated": N_("The cards and the servers in this report are simulated. No model ran."),
    "acceptance": N_("Acceptance"),
    "performance": N_("Performance"),
    "hardware": N_("Hardware and versions"),
    "checks": N_("Checks of the hosts"),
    "flags": N_("Flags and variables"),
    "no_acceptance": N_("The acceptance tests have not been run on this version."),
    "no_measurement": N_("This version has not been measured."),
    "passes": N_("Checks that passed"),
    "levels": N_("Every load that was tried"),
}


def page(handover: Handover) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_as_text
    )
    template = environment.from_string(files(__name__).joinpath("report.html").read_text(encoding="utf-8"))
    measurement = handover.measurement
    curves = curves_of(measurement.levels, measurement.limits) if measurement else []
    return template.render(
        handover=handover,
        language=language(),
        text={name: _(text) for name, text in _TEXTS.items()},
        summary=_summary(handover),
        titles={test: _(title) for test, title in TESTS.items()},
        charts=[svg_of(curve) for curve in curves if curve.points],
        hosts=_hosts(handover),
        groups=grouped(handover.findings),
        launches={head.label: "\n".join(head.launch) for head in handover.run.head_by_role.values()},
        footer=_("Made by pdwizard {version}, {time}.").format(version=__version__, time=when(now())),
        some=some,
        wording=wording,
        results=results,
        bench=bench,
    )


def _as_text(value: object) -> object:
    """Every value goes through here, so none can hold a secret. Only a macro's own output is markup."""
    if hasattr(value, "__html__"):
        return value
    return "\n".join(map(printable, str(value).split("\n")))


def _summary(handover: Handover) -> list[tuple[str, str]]:
    run = handover.run
    rows = [
        (_("Model"), _(run.model)),
        (_("Hardware"), _(handover.hardware)),
        (_("Engine"), f"{run.engine}, {shape(run)}"),
        (_("Endpoint"), run.endpoint),
        (_("Version"), str(run.version)),
    ]
    if handover.acceptance:
        rows.append((_("Acceptance"), acceptance.tally(handover.acceptance.tests)))
    if handover.measurement and handover.measurement.capacity:
        rows.append((_("Performance"), bench.findings(handover.measurement.capacity)[0]))
    if handover.findings:
        rows.append((_("Checks of the hosts"), wording.tally(handover.findings)))
    return rows


def _hosts(handover: Handover) -> list[list[str]]:
    rows = [[_("host"), _("runs"), _("cards"), _("software")]]
    for label in dict.fromkeys(member.host.label for member in handover.run.members):
        here = by_instance(member for member in handover.run.members if member.host.label == label)
        facts = handover.facts.get(label, ProcessFacts())
        cards = Counter(device.name for device in facts.devices or ())
        versions = (f"{_(name)} {number}" for name, number in versions_in(facts).items())
        kinds = (f"{count} × {name}" for name, count in cards.items())
        rows.append([label, ", ".join(here), ", ".join(kinds) or "-", ", ".join(versions) or "-"])
    return rows
