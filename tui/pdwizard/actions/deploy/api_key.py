"""Gets the API key that a launch will hand to its servers."""

import os
import re

from pdwizard.actions.workspace import Workspace
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.run import Run
from pdwizard.base.secrets import SHORTEST_KEY, remember


def key_for(workspace: Workspace, run: Run, running: str | None) -> str | None:
    """The key to start with, or None if the hosts need none from us. `running` is the one that its servers have now."""
    kind, _colon, variable = (run.api_key or "").partition(":")
    if kind == "env":
        key = _from_environment(variable or "PDWIZARD_API_KEY", running)
    elif kind == "prompt":
        key = running or _from_prompt(workspace)
    else:
        return None
    _refuse_unfit(key)
    remember(key)
    return key


def _from_environment(variable: str, running: str | None) -> str:
    key = os.environ.get(variable) or running
    if not key:
        raise _no_key(_("Set {name}.").format(name=variable))
    return key


def _from_prompt(workspace: Workspace) -> str:
    key = workspace.credentials.ask(_("API key:"))
    if not key:
        raise _no_key(_("Use a terminal, or --api-key env."))
    return key


def _no_key(fix: str) -> InputError:
    return InputError(_("there is no API key"), where="api_key", fix=fix)


def _refuse_unfit(key: str) -> None:
    if len(key) < SHORTEST_KEY or not re.fullmatch(r"(?a)\w[\w.~+/=-]*", key):
        fix = _("Use {n} or more letters, digits and . _ ~ + / = -, starting with a letter or digit.")
        raise InputError(_("this API key cannot be used"), where="api_key", fix=fix.format(n=SHORTEST_KEY))
