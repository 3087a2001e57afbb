"""A run record as text: the same on this machine and on the hosts, in every format that was released."""

import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.run import Member, Run
from pdwizard.base.validation import validate
from pdwizard.files import strict_yaml

FORMAT = 2
_LASTING_KEYS = {
    *("name", "id", "lineage", "model", "hardware", "engine", "ssh_port", "ssh_config", "entry", "endpoint"),
    *("model_name", "own_containers", "playbook", "api_key", "card_tool", "idle_mib", "stopped", "revision"),
}
"""With `members`, enough to show and stop a deployment. No later format may change their meaning."""


def record_text(run: Run) -> str:
    """`revision` is the last line, so a copy that was cut short lacks it."""
    if run.later_text:
        return run.later_text
    data = {"format": FORMAT} | run.model_dump(exclude_defaults=True, exclude={"revision"})
    return strict_yaml.dump(data | {"revision": run.revision})


def read_record(text: str, path: Path) -> Run:
    """Raises `InputError` if the text is damaged."""
    document = strict_yaml.parse(text, path, ours=True)
    data = document.data
    written_as = str(data.get("format", 1))
    if written_as.isdecimal() and int(written_as) > FORMAT:
        return validate(Run, _lasting(data) | {"later_text": text}, document.place)
    if written_as == "1":
        return validate(Run, _from_format_1(data), document.place)
    if "revision" not in data:
        raise InputError(_("it is cut short"), where=str(path))
    return validate(Run, data | {"format": FORMAT}, document.place)


@lru_cache(maxsize=4)
def read_copy(text: str) -> Run | None:
    """None if it is damaged. Most hosts hold the same text, and a large one parses slowly."""
    with suppress(InputError):
        return read_record(text, Path("record"))
    return None


def _from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had no history. It kept the present answers, and the last before them that had not failed."""
    data = data | {"format": FORMAT, "lineage": data.get("id")}
    has_answered = data.get("answer") is not None
    versions = []
    if previous := data.pop("previous", None):
        versions.append({"number": 1, "time": "", "deployment": previous, "served": True})
    if present := data.get("deployment"):
        started = _time_of(str(data.get("id")))
        versions.append({"number": len(versions) + 1, "time": started, "deployment": present, "served": has_answered})
    members = [member | {"proved": has_answered} for member in _mappings(data.get("members"))]
    return data | {"members": members or None, "versions": versions, "version": len(versions)}


def _time_of(run_id: str) -> str:
    with suppress(ValueError):
        return time.strftime("%Y-%m-%dT%H:%M:%S", time.strptime(run_id[:15], "%Y%m%d-%H%M%S"))
    return ""


def _lasting(data: dict[str, Any]) -> dict[str, Any]:
    members = []
    for written in _mappings(data.get("members")):
        member = _only(written, Member.model_fields)
        if isinstance(member.get("host"), dict):
            member["host"] = _only(member["host"], Host.model_fields)
        members.append(member)
    return {"lineage": data.get("id")} | _only(data, _LASTING_KEYS) | {"members": members or None}


def _only(data: dict[str, Any], keys: Any) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key in keys}


def _mappings(value: object) -> list[dict[str, Any]]:
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, dict)]
