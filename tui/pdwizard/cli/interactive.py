"""The wizard and the demo. What they need is imported late, so that the first frame comes sooner."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.console.terminal import has_terminal, is_dumb

if TYPE_CHECKING:
    from pdwizard.actions.workspace import Workspace
    from pdwizard.base.deployment import Deployment


def wizard(args: Namespace) -> int:
    def load() -> Workspace:
        from pdwizard.actions.workspace import Workspace

        return Workspace(accept_new_keys=getattr(args, "accept_new_host_keys", False))

    _need_terminal()
    if not args.open:
        return _ask(load, args.plain)
    workspace = load()
    deployment = workspace.open(Path(args.open))
    recipe = workspace.catalog.recipe(deployment.preset)
    workspace.sketch(recipe)  # The questions need it, and no answer mends a preset.
    return _ask(workspace, args.plain, deployment)


def demo(args: Namespace) -> int:
    from pdwizard.demo.cluster import practice_cluster

    _need_terminal()
    with practice_cluster() as workspace:
        return _ask(workspace, args.plain)


def _need_terminal() -> None:
    if not (has_terminal() and sys.stdout.isatty()):
        fix = _("Run it in a terminal, or use `pdwizard up TARGET --yes`; `pdwizard --help` lists the commands.")
        raise InputError(_("the wizard needs a terminal"), fix=fix)


def _ask(workspace: Workspace | Callable[[], Workspace], plain: bool, opened: Deployment | None = None) -> int:
    if plain or is_dumb():
        from pdwizard.console.wizard import run

        return run(workspace() if callable(workspace) else workspace, opened)
    from pdwizard.ui.app import WizardApp

    return WizardApp(workspace, opened=opened).run_to_end()
