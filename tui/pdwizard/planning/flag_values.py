"""Values that people write in good faith, and that the engine's parser would stop at."""

import re
from collections.abc import Sequence

from pdwizard.base.flags import FlagType
from pdwizard.base.i18n import _
from pdwizard.base.plan import Process
from pdwizard.base.preset import ROUTER, Preset
from pdwizard.engines import reference
from pdwizard.engines.flags import FlagReader

_YES_OR_NO = re.compile("(?i)yes|no|on|off|y|n")
_WITH_COMMAS = re.compile("[0-9]+([,，][0-9]+)+")


def refuse_mistyped(preset: Preset, processes: Sequence[Process]) -> None:
    """Raises for `yes` or `no` after a switch, and for a number with commas.

    Only the flag reference can tell, since llama.cpp does take `--flash-attn on` and `--tensor-split 100,100`.
    """
    if preset.as_written:
        return
    workers = {process.role: process for process in processes if process.role != ROUTER}
    for role, process in workers.items():
        for flag in process.written_flags:
            if fix := _fix(preset.engine, flag.name, flag.text):
                raise FlagReader(role, {}).refuse(flag.name, flag.text, fix)


def _fix(engine: str, name: str, value: str) -> str:
    if _YES_OR_NO.fullmatch(value) and _is_always(engine, name, "switch"):
        return _("This flag is a switch: write true or false.")
    if _WITH_COMMAS.fullmatch(value) and _is_always(engine, name, "int", "float"):
        return _("Write the number without commas.")
    return ""


def _is_always(engine: str, name: str, *types: FlagType) -> bool:
    """Whether each version that has the flag gives it one of these types."""
    forms = reference.forms(engine, name)
    return bool(forms) and all((form.usual_type or form.type) in types for form in forms)
