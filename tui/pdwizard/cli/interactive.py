"""The wizard and the demo."""

import sys
from argparse import Namespace
from pathlib import Path

from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.prompts.steps import has_terminal, open_workspace
from pdwizard.store.deployments import load_deployment


def wizard(args: Namespace) -> int:
    _need_terminal()
    workspace, opened = open_workspace(args), None
    if args.open:
        opened, document = load_deployment(Path(args.open))
        workspace.catalog.recipe(opened.preset, document.place(("preset",)))
    return _ask(workspace, args.plain, opened)


def demo(args: Namespace) -> int:
    from pdwizard.demo.cluster import practice_cluster

    _need_terminal()
    with practice_cluster() as workspace:
        return _ask(workspace, args.plain, None)


def _need_terminal() -> None:
    if not (has_terminal() and sys.stdout.isatty()):
        fix = _("Run it in a terminal, or use `pdwizard up TARGET --yes`; `pdwizard --help` lists the commands.")
        raise InputError(_("the wizard needs a terminal"), fix=fix)


def _ask(workspace: Workspace, plain: bool, opened: Deployment | None) -> int:
    if plain:
        from pdwizard.prompts.wizard import run

        return run(workspace, opened)
    from pdwizard.ui.app import WizardApp

    return WizardApp(workspace, opened=opened).run_to_end()
