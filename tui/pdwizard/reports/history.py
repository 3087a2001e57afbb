"""A deployment's versions."""

from textwrap import indent

from pdwizard.base.history import Version
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.wording import when


def versions_of(run: Run) -> str:
    """Oldest first, so that the latest is next to the prompt."""
    blocks = [heading(run, version) + "\n" + indent(difference(version), "  ") for version in run.versions]
    return "\n".join(blocks) or _("Its record holds no versions that this release can read.")


def heading(run: Run, version: Version) -> str:
    served = _("served") if version.served else _("never served")
    words = [str(version.number), when(version.time), version.user or "?", served]
    if version.number == run.version:
        words.append(_("(present)"))
    elif run.intent and version.number == run.intent.version:
        words.append(_("(not reached)"))
    return "  ".join(words)


def difference(version: Version) -> str:
    if version.diff:
        return version.diff
    return _("From the preset {preset}.").format(preset=version.deployment.preset_id)
