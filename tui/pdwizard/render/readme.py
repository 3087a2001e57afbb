"""An export's README.txt: the one file of it that is for people, and so in their language."""

from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.wording import provenance


def readme(plan: Plan, usage: str) -> str:
    blocks = [f"{plan.name}: {_(plan.preset.model)}, {plan.entry.url}", provenance(plan.preset), usage]
    return "\n\n".join([*blocks, *(_("Warning: {text}").format(text=_(text)) for text in plan.warnings)]) + "\n"
