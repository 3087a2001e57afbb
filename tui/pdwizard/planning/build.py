"""`build_plan`: the one path from answers to processes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pdwizard.base.deployment import Deployment, RoleChanges
from pdwizard.base.errors import InputError, at_key, in_preset, suggest
from pdwizard.base.fields import Value
from pdwizard.base.i18n import _
from pdwizard.base.plan import Container, Plan, Process, Slot
from pdwizard.base.preset import ROUTER, Recipe, Role
from pdwizard.base.settings import Given, Word
from pdwizard.engines import engine_named
from pdwizard.engines.engine import Draft, Engine
from pdwizard.engines.flags import FlagReader
from pdwizard.planning.cards import assign_cards, inside_container
from pdwizard.planning.containers import containers, place_of
from pdwizard.planning.flag_values import refuse_mistyped
from pdwizard.planning.layers import layered_env, layered_flags
from pdwizard.planning.placeholders import Placeholders
from pdwizard.planning.review import container_warnings, missing_parts, refuse_impossible, warnings_for
from pdwizard.planning.topology import hosts_needed, made_up_hosts, place


def build_plan(recipe: Recipe, deployment: Deployment) -> Plan:
    engine = engine_named(recipe.preset.engine, recipe.preset.id)
    answers = deployment
    recipe, deployment = engine.adapt(recipe, deployment)
    preset = recipe.preset
    if deployment.playbook and not preset.playbook:
        message = _("{preset} uses no playbook").format(preset=preset.id)
        raise InputError(message, where="playbook", fix=_("Remove it."))
    for name in sorted(deployment.options.keys() - preset.options.keys()):
        message = _("{preset} has no option {name!r}").format(preset=preset.id, name=name)
        raise InputError(message, where=at_key("options", name), fix=suggest(name, preset.options))
    options = {name: option.default for name, option in preset.options.items()} | deployment.options
    processes: list[Process] = []
    slots = place(preset, deployment)
    firsts = {slot.role: slot for slot in reversed(slots) if slot.role != ROUTER}
    roles = {role: _draft(recipe, deployment, firsts[role]) for role in reversed(firsts)}
    for slot in slots:
        processes.append(_process(recipe, deployment, options, _draft(recipe, deployment, slot), roles, processes))
    refuse_impossible(recipe, processes)
    refuse_mistyped(preset, processes)
    created = containers(recipe, deployment, processes)
    warnings = (*warnings_for(recipe, deployment, options, processes), *container_warnings(recipe, created))
    processes = [_placed(recipe, process, created.get(process.host)) for process in processes]
    return Plan(
        name=deployment.name or preset.id,
        answers=answers,
        preset=preset,
        hardware=recipe.hardware,
        processes=tuple(processes),
        options=options,
        warnings=tuple(dict.fromkeys(warnings)),
        ssh_port=deployment.ssh_port,
        ssh_config=deployment.ssh_config,
        image=deployment.image,
        containers=created,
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


def _placed(recipe: Recipe, process: Process, container: Container | None) -> Process:
    kind = recipe.hardware.cards
    if not (kind and process.cards and container and container.renumbered):
        return process
    return inside_container(process, container.renumbered, kind, engine_named(recipe.preset.engine))


def _draft(recipe: Recipe, deployment: Deployment, slot: Slot) -> Draft:
    return Draft(slot, layered_flags(recipe, deployment, slot), layered_env(recipe, deployment, slot))


def _spellings(engine: Engine, name: str, role: Role) -> tuple[tuple[str, str], ...]:
    """Each must be the same flag, or the preview would show one and the script run another."""
    for flag, spelling in role.spellings.items():
        if engine.main_name(spelling, is_router=name == ROUTER) != flag:
            message = _("{spelling} is not a spelling of this flag").format(spelling=spelling)
            raise InputError(message, where=at_key("roles", name, "spellings", flag), fix=_("Remove it."))
    return tuple(role.spellings.items())


def _process(
    recipe: Recipe,
    deployment: Deployment,
    options: Mapping[str, bool],
    draft: Draft,
    roles: Mapping[str, Draft],
    workers: Sequence[Process],
) -> Process:
    engine, hardware, as_written = engine_named(recipe.preset.engine), recipe.hardware, recipe.preset.as_written
    slot, given_env = draft.slot, draft.env
    role, other_program = (
        recipe.preset.roles.get(slot.role, Role()),
        deployment.roles.get(slot.role, RoleChanges()).program,
    )
    program = other_program or role.program
    wiring: list[tuple[str, Value]] = []
    if slot.role == ROUTER and workers and (role.wired or not as_written):
        program, wiring = engine.route(program, workers)
    elif not as_written:
        engine.complete(draft, roles)
    if deployment.api_key:
        engine.add_key(draft, program)
    given_flags = [(name, Given(value, "derived")) for name, value in wiring if name not in draft.flags]
    given_flags += draft.flags.items() if slot.role == ROUTER else (engine.spelt(*flag) for flag in draft.flags.items())

    files, tuning = {}, {}
    for name, option in recipe.preset.options.items():
        if options[name] and slot.role != ROUTER and option.role in (None, slot.role):
            tuning.update(option.tuning)
            if option.sitecustomize:
                files[f"{name}/sitecustomize.py"] = recipe.hooks[option.sitecustomize]
                rest = given_env.get("PYTHONPATH", Given("", "derived"))
                # In front of the operator's own PYTHONPATH, so that setting one does not drop the hook.
                tail = "" if rest.value is None else f":{rest.value}".replace(":~/", ":${home}/", 1)
                given_env["PYTHONPATH"] = Given("${run_dir}/" + name + tail, rest.origin)

    placeholders = Placeholders(recipe, deployment, slot, workers[0].host if workers else slot.host)
    flags = tuple(placeholders.fill(name, given) for name, given in given_flags)
    env = {name: placeholders.fill(name, given) for name, given in given_env.items()}
    needs = engine.needs(
        slot,
        program,
        FlagReader(slot.role, {flag.name: flag for flag in flags if flag.words is not None}),
        FlagReader(slot.role, {name: one for name, one in env.items() if one.words}),
    )
    if needs.sizing.graph_bytes and recipe.preset.graph_mib:
        needs = replace(needs, sizing=replace(needs.sizing, graph_bytes=recipe.preset.graph_mib << 20))
    rivals = () if as_written else workers  # Its own flags and variables say which cards it takes.
    cards = (
        needs.cards
        if engine.OWN_ENVIRONMENT
        else assign_cards(hardware.cards, slot, needs.cards, env, rivals, as_written=as_written)
    )
    shared = () if slot.role == ROUTER else (recipe.preset.source_files, None if as_written else hardware.source)
    source = next((files for files in (deployment.source, role.source_files, *shared) if files is not None), [])
    starter = placeholders.fill("command", Given(None if other_program else role.command, "role"))
    return Process(
        slot=slot,
        place=place_of(deployment, slot.host, needs),
        python=placeholders.python,
        starter=starter.words or (),
        workdir=Word.path(role.workdir) if role.workdir else None,
        spellings=_spellings(engine, slot.role, role),
        flags=flags,
        env=tuple(env.values()),
        needs=needs,
        cards=cards,
        source=tuple(map(Word.path, source)),
        folders=tuple(word for name in recipe.preset.folders if name in env for word in env[name].words or ()),
        tuning=tuning,
        files=files | dict(needs.program.files),
    )
