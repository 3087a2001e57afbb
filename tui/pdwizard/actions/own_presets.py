"""Saves a deployment as a preset of the operator's own."""

from pathlib import Path

from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan
from pdwizard.base.preset import Preset
from pdwizard.base.validation import validate
from pdwizard.planning import to_preset
from pdwizard.planning.sizes import hosts_needed, made_up_hosts
from pdwizard.store.presets import as_stored, write_preset


def save_preset(workspace: Workspace, deployment: Deployment, preset_id: str) -> Path:
    """Saves the deployment without its hosts. `not_carried` says what else is left out."""
    workspace.forget_catalog()  # A file may have come since it was read.
    _plan, preset = _folded(workspace, deployment, preset_id)
    for name in workspace.catalog.recipes:
        if name.lower() == preset_id.lower():
            message = _("there is already a preset {name}").format(name=name)
            raise InputError(message, where=_("the preset's id"), fix=_("Choose another id."))
    recipe = workspace.catalog.recipe(preset)
    workspace.sketch(recipe)  # One that cannot stand alone would break the list.
    path = write_preset(preset, workspace.presets)
    workspace.catalog.recipes[preset.id] = recipe
    return path


def not_carried(workspace: Workspace, deployment: Deployment) -> list[str]:
    """Says what a preset saved from this deployment lacks."""
    plan, preset = _folded(workspace, deployment, "saved")
    return to_preset.left_out(plan, workspace.plan(to_preset.bare(plan.answers, preset)))


def _folded(workspace: Workspace, deployment: Deployment, preset_id: str) -> tuple[Plan, Preset]:
    """The deployment's plan, and the preset that gives the same one."""
    recipe = workspace.catalog.recipe(deployment.preset)
    validate(Preset, recipe.preset.model_dump() | {"id": preset_id}, lambda _key: _("the preset's id"))
    if not deployment.hosts:  # Made-up hosts will do: a preset keeps none.
        hosts = made_up_hosts(hosts_needed(recipe.preset, deployment), "127.0.0.1")
        deployment = deployment.model_copy(update={"hosts": hosts})
    plan = workspace.plan(deployment)

    def plan_of(preset: Preset) -> Plan:
        return workspace.plan(to_preset.bare(plan.answers, preset))

    return plan, as_stored(to_preset.fold(recipe, plan, preset_id, plan_of))
