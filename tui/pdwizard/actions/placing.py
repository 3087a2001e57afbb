"""The wizard's workspace, which can start from a file."""

from pathlib import Path

from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.plan import Plan
from pdwizard.planning.build import sketch
from pdwizard.store.deployments import open_deployment
from pdwizard.store.locations import FileOrigin, PresetFile, with_locations


class PlacingWorkspace(Workspace):
    """Its planning errors give the file and line, for as long as the value is the one that was written there."""

    _opened: tuple[FileOrigin, PresetFile | None] | None = None

    def open(self, path: Path) -> Deployment:
        source, file = self._opened = open_deployment(path, self.catalog)
        recipe = self.catalog.recipe(source.deployment.preset)
        with with_locations(recipe.preset, file):
            sketch(recipe)  # The wizard's questions need it, and no answer mends a preset.
        return source.deployment

    def plan(self, deployment: Deployment) -> Plan:
        preset = self.catalog.recipe(deployment.preset).preset
        sources, file = [], self.catalog.files.get(preset.id)
        if self._opened and self._opened[0].deployment.preset == deployment.preset:
            sources, file = [self._opened[0]], self._opened[1]
        with with_locations(preset, file, deployment, sources):
            return super().plan(deployment)
