"""The planner's errors name a key. This finds the file and the line where that key was written."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, SERVER, Preset
from pdwizard.base.validation import Key
from pdwizard.engines import engine_named
from pdwizard.files.strict_yaml import Document

_UNSET = object()


@dataclass(frozen=True)
class PresetFile:
    """Where a preset was written. A variant's own keys come before those that its file shares."""

    document: Document
    roots: tuple[Key, ...] = ((),)

    def written(self, key: Key) -> Key:
        """At the root under which most of this key was written."""
        parts = range(len(key), 0, -1)
        roots = (root for n in parts for root in self.roots if self.document.line(root + key[:n]))
        return next(roots, self.roots[0]) + key

    def place(self, key: Key) -> str:
        return self.document.place(self.written(key))


@dataclass(frozen=True)
class FileOrigin:
    """A deployment file or a hostfile."""

    deployment: Deployment
    """As it stood once this file was read."""
    place: Callable[[Key], str]
    start: str
    """The `file:line` for an error about something that the file leaves out. A hostfile has none."""
    hosts: Mapping[str, str] = field(default_factory=dict)
    """Each host's `file:line`, by its label."""


@dataclass(frozen=True)
class Origins:
    """The files that a deployment was read from."""

    preset: Preset
    preset_file: PresetFile | None
    """None for a shipped preset, which is not the operator's to mend."""
    files: tuple[FileOrigin, ...] = ()
    """In the order read."""


@contextmanager
def with_locations(origins: Origins, deployment: Deployment | None = None) -> Iterator[None]:
    """Adds the file and the line to an `InputError` that is raised inside."""
    try:
        yield
    except InputError as error:
        error.where = _placed(error, origins.preset, origins.preset_file, deployment, origins.files) or error.where
        raise


def _placed(
    error: InputError,
    preset: Preset,
    file: PresetFile | None,
    deployment: Deployment | None,
    sources: Sequence[FileOrigin],
) -> str | None:
    where = error.where.removeprefix(f"{preset.id}: ")
    if re.search(r":[0-9]+(: |$)", where):
        return None
    answers = deployment.model_dump(exclude_defaults=True) if deployment else {}
    path_keys = [(key,) for key in ("ssh_config", "playbook") if where.startswith(answers.get(key) or "\0")]
    for key in path_keys or _keys(where, preset, answers):
        if (value := _at(answers, key)) is _UNSET:
            continue
        # What differs from every file came from an option, or was typed in the wizard.
        if source := next(
            (s for s in sources if _at(s.deployment.model_dump(exclude_defaults=True), key) == value), None
        ):
            named = [source.hosts[word] for word in error.message.split() if word in source.hosts]
            if key == ("hosts",) and named:
                return f"{named[-1]}: hosts"
            return source.place(key) + (f": {where}" if path_keys else "")
        return None
    if file:
        data = preset.model_dump(exclude_defaults=True)
        keys = [("engine",)] if where == preset.id else _keys(where, preset, data)
        if key := next((key for key in keys if _at(data, key) is not _UNSET), ()):
            return f"{file.document.at(file.written(key))}: {error.where}"
    if sources and sources[0].start:
        return f"{sources[0].start}: {error.where}"
    return f"{file.document.at(file.written(('id',)))}: {error.where}" if file and where != "hosts" else None


def _at(data: Any, key: Key) -> Any:
    for part in key:
        data = data.get(part, _UNSET) if isinstance(data, dict) else _UNSET
    return data


def _keys(where: str, preset: Preset, data: dict[str, Any]) -> Iterator[Key]:
    """The keys that may have given what the planner calls `where`, those that win first."""
    role, _dot, name = where.partition(".")
    if role not in (SERVER, PREFILL, DECODE, ROUTER):
        yield tuple(where.split(".", 1 if role == "options" else 2))
        yield from (("roles", name),) if role == "roles" else ()
        if where == "image":
            yield from (("mounts",), ("container_options",))
        roles, name = list(data.get("roles", ())), where
    elif name:
        roles = [role]
    else:
        yield from (("roles", role, "nodes"), ("roles", role, "flags"), ("flags",))
        return
    for layer in (*(("roles", one) for one in roles), ()):
        yield (*layer, "env", name)
        if isinstance(flags := _at(data, (*layer, "flags")), dict) and (layer or role != ROUTER):
            yield from (
                (*layer, "flags", flag) for flag in reversed(flags) if name in (flag, *_main_names(preset, flag))
            )


def _main_names(preset: Preset, flag: str) -> tuple[str, ...]:
    try:
        main = engine_named(preset.engine).canonical(flag, None)[0]
    except InputError:
        return ()
    return main, main.partition(".")[0]
