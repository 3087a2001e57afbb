"""What an import found."""

from itertools import groupby

from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.secrets import masked
from pdwizard.importing.outcome import ImportNotes
from pdwizard.parsers.terminal import printable
from pdwizard.reports.layout import table
from pdwizard.reports.wording import placement


def rows(findings: ImportNotes) -> list[tuple[str, str, str]]:
    """Kind, place and text, the gravest first."""
    assumed = [
        (
            "assumed",
            one.place,
            _("{question} Taken as {answer}; else pass {option}").format(
                question=one.text, answer=one.choices[0], option=one.option
            ),
        )
        for one in findings.assumed
    ]
    found = [row for row in (*assumed, *findings.notes) if row[0] != "kept"]
    order = ("fault", "warning", "assumed", "mended", "left out")
    return [
        (kind, place, printable(masked(text)))
        for kind, place, text in sorted(dict.fromkeys(found), key=lambda row: order.index(row[0]))
    ]


def report(findings: ImportNotes, plan: Plan) -> str:
    headings = {
        "fault": "✗ " + _("Faults in the script:"),
        "warning": "▲ " + _("For you to see to:"),
        "assumed": "? " + _("Assumed:"),
        "mended": "· " + _("Mended while reading:"),
        "left out": "· " + _("Left out:"),
    }
    lead = _("{model}, with {engine} on {hardware}").format(
        model=plan.preset.model, engine=plan.preset.engine, hardware=_(plan.hardware.title)
    )
    blocks = [
        printable(lead)
        + "\n"
        + table([(_("PROCESS"), _("HOST"), _("CARDS"), _("PORT")), *map(placement, plan.processes)])
    ]
    if plan.missing:
        blocks.append("▲ " + plan.warnings[0])
    for kind, group in groupby(rows(findings), lambda row: row[0]):
        blocks.append(
            "\n".join(
                [
                    headings[kind],
                    *(f"  {printable(place)}: {text}" if place else f"  {text}" for _kind, place, text in group),
                ]
            )
        )
    return "\n\n".join(blocks)
