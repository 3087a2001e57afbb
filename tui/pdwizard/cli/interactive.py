"""The wizard and the demo."""

import sys
from argparse import Namespace
from pathlib import Path

from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.planning.build import sketch
from pdwizard.prompts.steps import ask_secret, has_terminal
from pdwizard.store.deployments import open_deployment
from pdwizard.store.places import PresetFile, Source, placing


class _PlacingWorkspace(Workspace):
    """Its planning errors give the file and line, for as long as the value is the one that was written there."""

    _opened: tuple[Source, PresetFile | None] | None = None

    def open(self, path: Path) -> Deployment:
        source, file = self._opened = open_deployment(path, self.catalog)
        recipe = self.catalog.recipe(source.deployment.preset)
        with placing(recipe.preset, file):
            sketch(recipe)  # The wizard's questions need it, and no answer mends a preset.
        return source.deployment

    def plan(self, deployment: Deployment) -> Plan:
        preset = self.catalog.recipe(deployment.preset).preset
        sources, file = [], self.catalog.files.get(preset.id)
        if self._opened and self._opened[0].deployment.preset == deployment.preset:
            sources, file = [self._opened[0]], self._opened[1]
        with placing(preset, file, deployment, sources):
            return super().plan(deployment)


def wizard(args: Namespace) -> int:
    _need_terminal()
    workspace = _PlacingWorkspace(accept_new_keys=getattr(args, "accept_new_host_keys", False), ask_secret=ask_secret)
    return _ask(workspace, args.plain, workspace.open(Path(args.open)) if args.open else None)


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
