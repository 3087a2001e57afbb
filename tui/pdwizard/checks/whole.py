"""A plan that is only some of a deployment's processes."""

from collections.abc import Iterator

from pdwizard.base.findings import Result
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan


def whole(plan: Plan) -> Iterator[Result]:
    """An imported deployment has all its roles and ranks. A part cannot give the answer that `up` waits for."""
    if plan.missing:
        fix = _("Import all its scripts together. To start this part alone: up --skip-checks --keep.")
        yield Result("fail", _("a part of a deployment cannot answer"), ", ".join(plan.missing), fix)
