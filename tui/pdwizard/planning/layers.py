"""Merges hardware < preset < role < operator, keeping each value's origin."""

from collections.abc import Mapping, Sequence

from pdwizard.base.deployment import Deployment, RoleChanges
from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.fields import Value, no_secrets
from pdwizard.base.plan import Slot
from pdwizard.base.preset import ROUTER, Recipe, Role
from pdwizard.base.settings import Given, Origin
from pdwizard.engines import engine_named
from pdwizard.engines.engine import Engine

Layer = tuple[Origin, Mapping[str, Value]]


def layered_flags(recipe: Recipe, deployment: Deployment, slot: Slot) -> dict[str, Given]:
    role = slot.role
    own = recipe.preset.roles.get(role, Role()).flags
    changed = deployment.roles.get(role, RoleChanges()).flags
    if role == ROUTER:  # Another program: it would reject the workers' flags.
        return _merge([("role", own), ("operator", changed)])
    engine = engine_named(recipe.preset.engine)
    layers: list[Layer] = [
        ("preset", {engine.MODEL_FLAG: "${model_path}"} | recipe.preset.flags),
        ("role", own),
        ("role", slot.own.flags),
        ("operator", deployment.flags),
        ("operator", changed),
    ]
    named = [(origin, dict(_canonical(engine, role, *one) for one in flags.items())) for origin, flags in layers]
    return engine.folded(_merge(named))


def _canonical(engine: Engine, role: str, name: str, value: Value) -> tuple[str, Value]:
    """A short name, such as `hft`, does not show that it holds a secret."""
    main, value = engine.canonical(name, value)
    try:
        no_secrets({main: value})
    except ValueError as error:
        raise InputError(str(error), where=at_setting(role, name)) from None
    return main, value


def layered_env(recipe: Recipe, deployment: Deployment, slot: Slot) -> dict[str, Given]:
    layers: list[Layer] = []
    preset = recipe.preset
    login: Mapping[str, str | None] = {}
    if engine_named(preset.engine).OWN_ENVIRONMENT or (preset.as_written and slot.role != ROUTER):
        layers.append(("preset", preset.env))
    elif slot.role != ROUTER:
        if slot.nodes > 1:
            layers.append(("hardware", dict.fromkeys(recipe.hardware.nic_variables, "${nic}")))
        login = recipe.hardware.engine_env.get(preset.engine, {})
        layers += [("hardware", recipe.hardware.env), ("hardware", login), ("preset", preset.env)]
    layers += [
        ("role", preset.roles.get(slot.role, Role()).env),
        ("role", slot.own.env),
        ("operator", deployment.env),
        ("operator", deployment.roles.get(slot.role, RoleChanges()).env),
    ]
    merged = _merge(layers)
    return merged | {name: _over_login(merged[name], value) for name, value in login.items() if value}


def _over_login(given: Given, login: str) -> Given:
    """An empty entry in a search path stands for the host's own, and so for what the image's login would add too."""
    entries, added = str(given.value).split(":"), login.split(":")
    if not given.value or "" not in entries or set(added) <= set(entries):
        return given
    gap = entries.index("")
    return Given(":".join([*entries[:gap], *added, *entries[gap + 1 :]]), given.origin)


def _merge(layers: Sequence[Layer]) -> dict[str, Given]:
    return {name: Given(value, origin) for origin, values in layers for name, value in values.items()}
