"""Gets the API key that a launch will hand to its servers."""

import os
import re

from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.secrets import SHORTEST_KEY, remember


def key_for(workspace: Workspace, run: Run, running: str | None) -> str | None:
    """`running` is the key that its servers have now. None means that the hosts need none from us."""
    kind, _colon, name = (run.api_key or "").partition(":")
    if kind not in ("env", "prompt"):
        return None
    name = name or "PDWIZARD_API_KEY"
    key = os.environ.get(name) if kind == "env" else None
    key = key or running or (workspace.credentials.ask(_("API key:")) if kind == "prompt" else None)
    if not key:
        fix = _("Set {name}.").format(name=name) if kind == "env" else _("Use a terminal, or --api-key env.")
        raise InputError(_("there is no API key"), where="api_key", fix=fix)
    if len(key) < SHORTEST_KEY or not re.fullmatch(r"(?a)\w[\w.~+/=-]*", key):
        fix = _("Use {n} or more letters, digits and . _ ~ + / = -, starting with a letter or digit.").format(
            n=SHORTEST_KEY
        )
        raise InputError(_("this API key cannot be used"), where="api_key", fix=fix)
    remember(key)
    return key
