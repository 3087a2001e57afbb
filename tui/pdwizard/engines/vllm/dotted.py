"""Flags such as `kv-transfer-config.kv_port`, which set one key of a JSON flag."""

import json
from typing import Any

from pdwizard.base.settings import Given
from pdwizard.engines.vllm import connector


def folded(flags: dict[str, Given]) -> dict[str, Given]:
    """A key goes into the JSON that is there, so that the plan and vLLM read the same value."""
    flags = dict(flags)
    for name in [name for name in flags if "." in name]:
        flag, *path, last = name.split(".")
        whole = flags[flag].value if flag in flags else None
        config = {} if whole is None and flag == connector.FLAG else _read(whole)
        if not isinstance(section := config, dict):
            continue
        for key in path:
            if not isinstance(section.get(key), dict):
                section[key] = {}
            section = section[key]
        if (given := flags.pop(name)).value is None:
            section.pop(last, None)
        else:
            section[last] = _read(given.value)
        flags[flag] = Given(json.dumps(config, ensure_ascii=False), given.origin)
    return flags


def _read(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_read, value))
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value
