"""MindIE's config.json as a deployment."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.secrets import is_secret
from pdwizard.base.validation import validate
from pdwizard.engines.mindie import keys
from pdwizard.importing.outcome import HARDWARE, MODEL_PATH, Imported, ImportInput, ImportNotes, ImportQuestion, Source
from pdwizard.importing.roles import written


def is_config(text: str) -> bool:
    return text.lstrip().startswith("{") and '"BackendConfig"' in text


def _leaves(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in section.items():
        if key == "ModelConfig" and isinstance(value, list) and len(value) == 1:
            value = value[0]
        if isinstance(value, dict) and value and prefix != keys.MODEL:
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def from_config(source: Source, given: ImportInput) -> Imported:
    def place(name: str) -> str:
        found = re.search(f'"{re.escape(name.rpartition(".")[2])}"', source.text)
        return f"{source.name}:{source.text.count(chr(10), 0, found.start()) + 1}" if found else source.name

    try:
        values = dict(_leaves(json.loads(source.text)))
    except (ValueError, RecursionError) as error:
        where = f"{source.name}:{getattr(error, 'lineno', 1)}"
        message = _("this is not valid JSON: {problem}").format(problem=getattr(error, "msg", "-"))
        raise InputError(message, where=where, fix=_("Check the commas, quotes and brackets on this line.")) from None
    if not isinstance(weights := values.pop(keys.WEIGHTS, None), str):
        message = _("it must have one ModelConfig, with a modelWeightPath")
        raise InputError(message, where=place("ModelConfig"), fix=_("Start from MindIE's own conf/config.json."))
    findings, flags = ImportNotes(), {}
    for name, value in values.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        if is_secret(name, text):
            findings.add(
                "warning", place(name), _("{name} is a secret, and is left as the host has it").format(name=name)
            )
        else:
            flags[name] = written(text)
    chips = tuple(one.id for one in given.hardware.values() if one.toolkit == "CANN")
    question = ImportQuestion(HARDWARE, _("Which chips is it for?"), source.name, chips)
    nodes = max(len(given.hosts), 2) if values.get(keys.MULTI_NODE) is True else 1
    if nodes > max(len(given.hosts), 1):
        findings.add("assumed", place(keys.MULTI_NODE), _("it spans 2 nodes; for more, import it with --hosts"))
    preset = {
        "format": 1,
        "id": given.name,
        "model": str(values.get(keys.NAME) or "MindIE"),
        "hardware": given.answers.get(HARDWARE, "").lower() or findings.assume(question),
        "engine": "mindie",
        "engine_version": _("(the file names no version)"),
        "source": _("imported from {files}").format(files=source.name.rpartition("/")[2]),
        "model_path": given.answers.get(MODEL_PATH) or weights,
        "nic": "eth0" if nodes > 1 else None,
        "flags": flags,
        "roles": {"server": {"nodes": nodes}},
    }
    data = {"name": given.name, "preset": preset, "hosts": given.hosts}
    return Imported(validate(Deployment, data, lambda key: place(str(key[-1]))), findings)
