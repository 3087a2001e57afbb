"""Folds a deployment's answers into its preset, so that the preset alone gives the same launch."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from pdwizard.base.deployment import Deployment, Host, RoleChanges
from pdwizard.base.errors import InputError
from pdwizard.base.fields import Value
from pdwizard.base.i18n import _
from pdwizard.base.plan import Plan, Process
from pdwizard.base.preset import ROUTER, Preset, Recipe
from pdwizard.base.settings import Given, Kind
from pdwizard.base.validation import validate
from pdwizard.base.wording import some
from pdwizard.engines import engine_named
from pdwizard.planning.layout import with_counts
from pdwizard.planning.placeholders import Placeholders
from pdwizard.planning.sizes import sizes

_FOLDED = ("model_path", "draft_path", "python", "nic", "image")
_SITE_ONLY = (
    "source",
    "container",
    "runtime",
    "mounts",
    "container_options",
    "playbook",
    "api_key",
    "ssh_port",
    "ssh_config",
    "ignore",
)
"""A preset has no key for these."""
_KINDS: tuple[Kind, ...] = ("flags", "env")


def bare(deployment: Deployment, preset: Preset) -> Deployment:
    """The new preset, with only those answers that it cannot hold."""
    router = deployment.roles.get(ROUTER, RoleChanges()).host
    kept = {name: getattr(deployment, name) for name in ("hosts", "instances", "name", *_SITE_ONLY)}
    image = deployment.image if deployment.container else None  # Else it would name a running container.
    return Deployment(preset=preset, image=image, roles={ROUTER: RoleChanges(host=router)} if router else {}, **kept)


def fold(recipe: Recipe, plan: Plan, preset_id: str, replan: Callable[[Preset], Plan]) -> Preset:
    base, deployment, escaped = recipe.preset, with_counts(plan.answers), _escaper(recipe, plan)
    data = base.model_dump()
    data |= {name: value for name in _FOLDED if (value := _shared(plan, name) or getattr(deployment, name))}
    for name, on in deployment.options.items():
        data["options"][name]["default"] = on
    for role in dict.fromkeys(process.role for process in plan.processes):
        if (folded := _role(base, deployment, role, escaped)) != {"flags": {}, "env": {}}:
            data["roles"][role] = data["roles"].get(role, {}) | folded
    data |= _provenance(base, plan, preset_id)
    for cargo, key in (("weights", "model_path"), ("draft", "draft_path")):
        if PurePosixPath(data[key] or "").name.lower() != PurePosixPath(getattr(base, key) or "").name.lower():
            data["published"][cargo] = None  # They may be the operator's own.
    # An engine derives some values from one that the operator set, and would not from the same one in a preset.
    for role, kind, name, given in _changed(plan, replan(validate(Preset, data))):
        if given and given.origin in ("derived", "site") and role != ROUTER:
            data["roles"][role][kind][name] = escaped(given.value)
    return validate(Preset, data)


def left_out(plan: Plan, again: Plan) -> list[str]:
    """`again` is the plan of the saved preset."""
    deployment = plan.answers
    keys = [name for name in _SITE_ONLY if getattr(deployment, name) != Deployment.model_fields[name].default]
    keys += ["roles.router.host"] * bool(deployment.roles.get(ROUTER, RoleChanges()).host)
    for name in ("model_path", "python", "nic", "container", "vars"):
        if any(getattr(host, name) for host in plan.hosts) and not (name in _FOLDED and _shared(plan, name)):
            keys.append(_("a host's own {key}").format(key=name))
    lines = [_("Not carried, so give it again with the hosts: {keys}.").format(keys=", ".join(keys))] if keys else []
    if names := [f"{role}.{name}" for role, _kind, name, _given in _changed(plan, again, every=True)]:
        lines.append(
            _("Not carried exactly, so check in the plan: {names}.").format(names=some([*dict.fromkeys(names)], 8))
        )
    return lines


def _shared(plan: Plan, name: str) -> str | None:
    """A host's own setting, if every host has the same."""
    values = {getattr(host, name) for host in plan.hosts} if name in Host.model_fields else set()
    return values.pop() if len(values) == 1 else None


def _escaper(recipe: Recipe, plan: Plan) -> Callable[[Value], Value]:
    """An unknown `${x}` is text when the operator writes it, and an error in a preset."""
    first = plan.processes[0]
    placeholders = Placeholders(recipe, Deployment(preset=recipe.preset.id), first.slot, first.host)

    def one(found: re.Match[str]) -> str:
        try:
            placeholders.fill("", Given(found[0], "preset"))
        except InputError:
            return "$" + found[0]
        return found[0]

    def escaped(value: Value) -> Value:
        if isinstance(value, list):
            return [str(escaped(word)) for word in value]
        return re.sub(r"\$?\$\{[\w.]+\}", one, value) if isinstance(value, str) else value

    return escaped


def _role(base: Preset, deployment: Deployment, role: str, escaped: Callable[[Value], Value]) -> dict[str, Any]:
    """All changes go into the roles, whose values are the last of a preset's: that keeps the flags' order too."""
    engine, changes = engine_named(base.engine), deployment.roles.get(role, RoleChanges())
    own = base.roles[role].model_dump() if role in base.roles else {"flags": {}, "env": {}}

    def theirs(*layers: Mapping[str, Value]) -> list[tuple[str, Value]]:
        return [(name, escaped(value)) for layer in layers for name, value in layer.items()]

    own["env"] |= theirs(deployment.env, changes.env)
    if role == ROUTER:
        own["flags"] |= theirs(changes.flags)
    else:
        own |= vars(sizes(base, deployment)[role])
        if edits := theirs(deployment.flags, changes.flags):
            own["flags"] = dict(engine.canonical(*flag) for flag in [*own["flags"].items(), *edits])
            if own["flags"].get(engine.NODES_FLAG):  # So that it follows the count from now on.
                own["flags"][engine.NODES_FLAG] = "${nodes}"
    return own | ({"program": changes.program} if changes.program else {})


def _provenance(base: Preset, plan: Plan, preset_id: str) -> dict[str, Any]:
    edited = {
        one.name
        for process in plan.processes
        for one in (*process.flags, *process.env)
        if one.given.origin == "operator"
    }
    resized = sizes(base, plan.answers) != sizes(base, Deployment(preset=base.id))
    words = [
        word
        for word in base.summary.split(", ")
        if word and not word.endswith(f" {base.id}") and not (resized and re.search(r"\dP\d+D|\d nodes", word))
    ]
    return {
        "id": preset_id,
        "summary": ", ".join([*words, _("saved as {id}").format(id=preset_id)]),
        "source": _("Based on {id}, changed by the operator. Before that: {source}").format(
            id=base.id, source=base.source
        ),
        "tested": None,
        "warnings": [doubt.model_dump() for doubt in base.warnings if not edited.intersection(doubt.about)],
    }


def _changed(plan: Plan, again: Plan, *, every: bool = False) -> Iterator[tuple[str, Kind, str, Given | None]]:
    """What `again` gives differently, with how `plan` had it; for each role's first process, or for `every` one."""
    pairs: list[tuple[Process, Process]] = list(zip(plan.processes, again.processes, strict=True))
    for before, after in pairs if every else {one.role: (one, other) for one, other in reversed(pairs)}.values():
        for kind in _KINDS:
            old, new = ({one.name: one for one in getattr(process, kind)} for process in (before, after))
            for name in old | new:
                texts = [
                    [*map(str, one[name].words)] if name in one and one[name].words is not None else None
                    for one in (old, new)
                ]
                if texts[0] != texts[1]:
                    yield before.role, kind, name, old[name].given if name in old else None
