"""The acceptance tests in words."""

import shlex
from collections.abc import Sequence
from textwrap import indent

from pdwizard.actions.verify.orders import Orders
from pdwizard.base.acceptance import Acceptance, Outcome
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.reports.layout import table
from pdwizard.reports.results import kept
from pdwizard.reports.wording import badge, counted


def intention(orders: Orders) -> str:
    text = _("Testing with at most {concurrency} requests at a time, for at most {seconds} s.")
    return text.format(concurrency=orders.concurrency, seconds=orders.seconds)


def tally(outcomes: Sequence[Outcome]) -> str:
    return counted(outcome.status for outcome in outcomes)


def fix_of(outcome: Outcome) -> str:
    return _("Fix: {fix}").format(fix=outcome.fix) if outcome.fix else ""


def acceptance(result: Acceptance, run: Run) -> str:
    rows = table([(badge(outcome.status), outcome.test, str(outcome.message)) for outcome in result.tests])
    lines = []
    for row, outcome in zip(rows.split("\n"), result.tests, strict=True):
        lines.append(row)
        if outcome.status in ("fail", "warn"):
            lines += [indent(text, "    ") for text in (outcome.evidence, fix_of(outcome)) if text]
    notes = [f"▲ {note}" for note in result.notes]
    return "\n".join([*lines, "", tally(result.tests), *notes, kept(result), "", published(run)])


def published(run: Run) -> str:
    words = ["evalscope", "eval", "--model", run.model_name, "--eval-type", "openai_api"]
    command = shlex.join([*words, "--api-url", f"{run.endpoint}/v1", "--datasets", "gsm8k", "--limit", "200"])
    if run.api_key:
        command += ' --api-key "$PDWIZARD_API_KEY"'
    return _("For a published benchmark, run this where evalscope can get its data set:") + f"\n  {command}"
