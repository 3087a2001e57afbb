"""`build_plan`: the one path from answers to processes."""

from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, at_key, in_preset, suggest
from pdwizard.base.i18n import _
from pdwizard.base.plan import Container, Plan, Process
from pdwizard.base.preset import Preset, Recipe
from pdwizard.engines import engine_named
from pdwizard.planning.cards import inside_container
from pdwizard.planning.containers import containers
from pdwizard.planning.processes import build_processes
from pdwizard.planning.review import container_warnings, missing_parts, refuse_impossible, warnings_for
from pdwizard.planning.sizes import hosts_needed, made_up_hosts
from pdwizard.planning.topology import place


def build_plan(recipe: Recipe, answers: Deployment) -> Plan:
    engine = engine_named(recipe.preset.engine, recipe.preset.id)
    engine.refuse_answers(recipe.preset, answers)
    recipe, deployment = engine.adapt(recipe, answers)
    options = _options(recipe.preset, deployment)
    slots = place(recipe.preset, deployment)
    processes = build_processes(recipe, deployment, options, slots)
    refuse_impossible(recipe, processes)
    created = containers(recipe, deployment, processes)
    warnings = (*warnings_for(recipe, deployment, options, processes), *container_warnings(recipe, created))
    processes = [_as_seen_inside(recipe, process, created.get(process.host)) for process in processes]
    return Plan(
        name=deployment.name or recipe.preset.id,
        answers=answers,
        preset=recipe.preset,
        hardware=recipe.hardware,
        processes=tuple(processes),
        options=options,
        warnings=tuple(dict.fromkeys(warnings)),
        ssh_port=deployment.ssh_port,
        ssh_config=deployment.ssh_config,
        image=deployment.image,
        containers=created,
        creates_containers=deployment.image is not None and not engine.OWN_CONTAINERS,
        missing=missing_parts(recipe, processes),
        playbook=engine.playbook(recipe, deployment, processes),
    )


def sketch(recipe: Recipe) -> Plan:
    """A preset as it stands, on made-up hosts: enough to count hosts and cards."""
    deployment = Deployment(preset=recipe.preset.id, nic="nic")
    try:
        hosts = made_up_hosts(hosts_needed(recipe.preset, deployment))
        return build_plan(recipe, deployment.model_copy(update={"hosts": hosts}))
    except InputError as error:
        error.where = in_preset(recipe.preset.id, error.where)
        raise


def _options(preset: Preset, deployment: Deployment) -> dict[str, bool]:
    """Whether each of the preset's options is on."""
    for name in sorted(deployment.options):
        if name not in preset.options:
            message = _("{preset} has no option {name!r}").format(preset=preset.id, name=name)
            raise InputError(message, where=at_key("options", name), fix=suggest(name, preset.options))
    defaults = {name: option.default for name, option in preset.options.items()}
    return defaults | deployment.options


def _as_seen_inside(recipe: Recipe, process: Process, container: Container | None) -> Process:
    kind = recipe.hardware.cards
    if not (kind and process.cards and container and container.renumbered):
        return process
    return inside_container(process, container.renumbered, kind, engine_named(recipe.preset.engine))
