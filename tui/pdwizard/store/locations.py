"""The planner's errors name a key. This finds the file and the line where that key was written."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, Where, as_where
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, SERVER, Preset
from pdwizard.base.validation import Key
from pdwizard.engines import engine_named
from pdwizard.files.strict_yaml import Document

_UNSET = object()
_HAS_A_LINE = re.compile(r":[0-9]+(: |$)")
_WHOLE_ROLES = [(role,) for role in (SERVER, PREFILL, DECODE, ROUTER)]


@dataclass(frozen=True)
class PresetFile:
    """Where a preset was written. A variant's own keys come before those that its file shares."""

    document: Document
    roots: tuple[Key, ...] = ((),)

    def written(self, key: Key) -> Key:
        """Gives the key's whole path, from the root under which most of it was written."""
        for length in range(len(key), 0, -1):
            for root in self.roots:
                if self.document.line(root + key[:length]):
                    return root + key
        return self.roots[0] + key

    def line(self, key: Key) -> str:
        """Gives the key's `file:line`."""
        return self.document.at(self.written(key))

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
        if not _HAS_A_LINE.search(error.where):
            error.where = _located(as_where(error.where), origins, deployment)
        raise


def _located(where: Where, origins: Origins, deployment: Deployment | None) -> str:
    """Looks in the answers, then in the preset, since the answers win."""
    answers = _data(deployment) if deployment else {}
    for name in ("ssh_config", "playbook"):
        if answers.get(name) and where.startswith(answers[name]):  # The fault is in the file that this key names.
            file = _file_that_gave((name,), answers, origins)
            return f"{file.place((name,))}: {where}" if file else where
    if key := _winning_key(where, origins.preset, answers):
        return _in_answers(where, key, answers, origins)
    preset_file = origins.preset_file
    if preset_file and (key := _key_in_preset(where, origins.preset)):
        return f"{preset_file.line(key)}: {where}"
    # Nobody wrote it, so the file that should have is named.
    if origins.files and origins.files[0].start:
        return f"{origins.files[0].start}: {where}"
    if preset_file and where.key != ("hosts",):
        return f"{preset_file.line(('id',))}: {where}"
    return where


def _in_answers(where: Where, key: Key, answers: dict[str, Any], origins: Origins) -> str:
    file = _file_that_gave(key, answers, origins)
    if file is None:
        return where
    if where.host in file.hosts:
        return f"{file.hosts[where.host]}: hosts"
    return file.place(key)


def _file_that_gave(key: Key, answers: dict[str, Any], origins: Origins) -> FileOrigin | None:
    """None if the value differs from every file's: it came from an option, or was typed in the wizard."""
    for file in origins.files:
        if _at(_data(file.deployment), key) == _at(answers, key):
            return file
    return None


def _key_in_preset(where: Where, preset: Preset) -> Key | None:
    if where.key == (preset.id,) and not where.role:  # Only an unknown engine is reported at the id alone.
        return ("engine",)
    return _winning_key(where, preset, _data(preset))


def _winning_key(where: Where, preset: Preset, data: dict[str, Any]) -> Key | None:
    for key in _keys(where, preset, data):
        if _at(data, key) is not _UNSET:
            return key
    return None


def _data(layer: Deployment | Preset) -> dict[str, Any]:
    return layer.model_dump(exclude_defaults=True)


def _at(data: Any, key: Key) -> Any:
    for part in key:
        if not isinstance(data, dict):
            return _UNSET
        data = data.get(part, _UNSET)
    return data


def _keys(where: Where, preset: Preset, data: dict[str, Any]) -> Iterator[Key]:
    """The keys that may have given what the error is about, those that win first."""
    name = where.key[0]
    if where.role:
        yield from _keys_of_setting(name, [where.role], preset, data)
        return
    if where.key in _WHOLE_ROLES:  # Its number of nodes and its flags disagree.
        yield from (("roles", name, "nodes"), ("roles", name, "flags"), ("flags",))
        return
    yield where.key
    if where.key == ("image",):  # It is missing, and these need one.
        yield from (("mounts",), ("container_options",))
    if len(where.key) == 1:
        yield from _keys_of_setting(name, list(data.get("roles", ())), preset, data)


def _keys_of_setting(name: str, roles: list[str], preset: Preset, data: dict[str, Any]) -> Iterator[Key]:
    for role in roles:
        yield ("roles", role, "env", name)
        yield from _keys_of_flag(name, ("roles", role, "flags"), preset, data)
    yield ("env", name)
    if roles != [ROUTER]:  # The router gets none of the shared flags.
        yield from _keys_of_flag(name, ("flags",), preset, data)


def _keys_of_flag(name: str, section: Key, preset: Preset, data: dict[str, Any]) -> Iterator[Key]:
    """Each spelling of the flag in this section, the last first."""
    flags = _at(data, section)
    if not isinstance(flags, dict):
        return
    for flag in reversed(flags):
        if name in (flag, *_main_names(preset, flag)):
            yield (*section, flag)


def _main_names(preset: Preset, flag: str) -> tuple[str, ...]:
    try:
        main = engine_named(preset.engine).canonical(flag, None)[0]
    except InputError:
        return ()
    return main, main.partition(".")[0]
