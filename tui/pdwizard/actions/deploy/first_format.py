"""A record of format 1 kept no preset. This finds one that starts its processes as the record says they were."""

import re
from contextlib import suppress

from pdwizard.actions.deploy.new_record import launch_lines
from pdwizard.actions.deploy.versions import launch_of
from pdwizard.actions.workspace import Workspace
from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.fields import Value
from pdwizard.base.preset import Preset
from pdwizard.base.run import Run
from pdwizard.base.validation import validate
from pdwizard.base.wording import digest

_ONE_WORD = re.compile(r"[\w.,/+-]*")  # The record does not show how any other value was quoted.


def with_its_preset(workspace: Workspace, run: Run) -> Run:
    """Completes the present version, if the first release recorded it."""
    version = run.version_numbered(run.version)
    if version is None or version.launch:
        return run
    completed = version.model_copy(update={"launch": launch_of(run)})
    presets = dict(run.presets)
    preset = _as_started(workspace, run, version.deployment.model_copy(update={"ssh_config": run.ssh_config}))
    if preset:
        key = digest(preset.model_dump_json())
        presets[key] = preset
        completed = completed.model_copy(update={"preset": key})
    versions = [completed if other is version else other for other in run.versions]
    return run.model_copy(update={"versions": versions, "presets": presets})


def _as_started(workspace: Workspace, run: Run, answers: Deployment) -> Preset | None:
    """Today's preset with its corrected flags set back. None unless that gives exactly what was started."""
    if not isinstance(answers.preset, str):
        return None
    recorded = {member.id: member.launch for member in run.members}
    with suppress(InputError):
        today = _launches(workspace, answers)
        data = workspace.catalog.recipe(answers.preset).preset.model_dump()
        for member in run.members:
            if flags := _flags_back(today.get(member.id, []), member.launch):
                data["roles"].setdefault(member.role, {"flags": {}})["flags"] |= flags
        preset = validate(Preset, data)
        if _launches(workspace, answers.model_copy(update={"preset": preset})) == recorded:
            return preset
    return None


def _launches(workspace: Workspace, answers: Deployment) -> dict[str, list[str]]:
    plan = workspace.plan(answers)
    return {process.id: launch_lines(plan, process) for process in plan.processes}


def _flags_back(today: list[str], recorded: list[str]) -> dict[str, Value]:
    flags: dict[str, Value] = dict.fromkeys(_flags_only_in(today, recorded))
    for name, text in _flags_only_in(recorded, today).items():
        if _ONE_WORD.fullmatch(text):
            flags[name] = text or True
    return flags


def _flags_only_in(lines: list[str], others: list[str]) -> dict[str, str]:
    flags = {}
    for line in lines:
        if line.startswith("--") and line not in others:
            name, _space, text = line.removeprefix("--").partition(" ")
            flags[name] = text
    return flags
