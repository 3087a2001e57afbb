"""The part of a bundle that lets the checks run again: the answers, and what each host printed."""

import json
import tarfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from pdwizard.base.deployment import Deployment
from pdwizard.base.errors import InputError, reason_of
from pdwizard.base.evidence import Evidence
from pdwizard.base.fields import Format, Schema
from pdwizard.base.i18n import _
from pdwizard.base.limits import past_limit
from pdwizard.base.preset import Recipe
from pdwizard.base.secrets import is_secret, masked
from pdwizard.base.validation import dotted, validate
from pdwizard.parsers.terminal import stripped

FILE = "checks.json"
_MOST_BYTES = 256 << 20


class SavedChecks(Schema):
    format: Format
    pdwizard: str
    """The version that made it."""
    time: str
    deployment: Deployment
    """With each host's address, as the SSH config gave it."""
    recipe: Recipe | None = None
    """For a preset that does not ship with pdwizard."""
    playbook: str | None = None
    hosts: list[Evidence]


def as_json(saved: SavedChecks) -> bytes:
    """Secrets are masked value by value, since masking the finished text could break its JSON."""
    data = saved.model_dump(mode="json", exclude_defaults=True)
    data["hosts"] = _with_texts(data["hosts"], _masked_output)
    if saved.playbook:
        data["playbook"] = _masked_yaml(saved.playbook)
    return json.dumps(data, indent=1, ensure_ascii=False).encode()


def _masked_yaml(text: str) -> str:
    """Scalar by scalar, so that it stays valid, and a value on lines of its own goes too."""
    pieces, end, key = [], 0, ""
    for before, token in pairwise(yaml.scan(text)):
        if not isinstance(token, yaml.ScalarToken):
            continue
        assert token.start_mark and token.end_mark  # The scanner sets both.
        hidden = _masked_value("" if isinstance(before, yaml.KeyToken) else key, token.value)
        written = text[token.start_mark.index : token.end_mark.index]
        if hidden != token.value:
            written = json.dumps(hidden) + written[len(written.rstrip()) :]
        pieces += [masked(text[end : token.start_mark.index]), written]  # Comments are between the scalars.
        end = token.end_mark.index
        if isinstance(before, yaml.KeyToken):
            key = token.value
    return "".join([*pieces, masked(text[end:])])


def _masked_output(name: str, text: str) -> str:
    return "\n".join(map(_masked_line, text.split("\n")))


def _masked_line(line: str) -> str:
    if line.startswith("{"):  # The report of one of our programs.
        with suppress(ValueError, RecursionError):
            return json.dumps(_with_texts(json.loads(line), _masked_value))
    return masked(line)


def _masked_value(name: str, text: str) -> str:
    if masked(text) == text and is_secret(name, text):
        return "***"
    return masked(text)


def _with_texts(data: Any, change: Callable[[str, str], str], name: str = "") -> Any:
    """`change` gets each text in the data, after the key that it stands under."""
    if isinstance(data, dict):
        return {key: _with_texts(value, change, key) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_texts(value, change, name) for value in data]
    return change(name, data) if isinstance(data, str) else data


def read_saved_checks(path: Path) -> SavedChecks:
    """From a bundle, the folder that it was unpacked into, or its checks.json alone."""
    fix = _("Name a file that `pdwizard bundle` made, or have it made again.")
    not_a_bundle = InputError(_("this is not a bundle, or it is damaged"), where=str(path), fix=fix)
    try:
        data = json.loads(_read(path))
        # It may come from anyone, and must not steer the terminal.
        data = _with_texts(data, lambda name, text: text if name == "playbook" else stripped(text))
    except json.JSONDecodeError as error:
        not_a_bundle.where += f":{error.lineno}"
        raise not_a_bundle from None
    except (ValueError, RecursionError, EOFError, zlib.error, tarfile.TarError):
        raise not_a_bundle from None
    except OSError as error:
        raise InputError(reason_of(error), where=str(path), fix=fix) from None
    if not (isinstance(data, dict) and "pdwizard" in data):
        raise not_a_bundle
    return validate(SavedChecks, data, lambda key: f"{path}: {dotted(key)}")


def _read(path: Path) -> bytes:
    if path.is_dir():
        path = next(path.glob(f"*/{FILE}"), path / FILE)
    if not tarfile.is_tarfile(path):
        _refuse_large(path, path.stat().st_size)
        return path.read_bytes()
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and PurePosixPath(member.name).name == FILE and (file := archive.extractfile(member)):
                _refuse_large(path, member.size)
                return file.read()
    fix = _("An earlier pdwizard made it, or it could not read the plan. Run `pdwizard bundle` again.")
    raise InputError(_("this bundle has no {file}").format(file=FILE), where=str(path), fix=fix)


def _refuse_large(path: Path, size: int) -> None:
    if size > _MOST_BYTES:
        raise past_limit(_("it holds more than {n} MiB of facts").format(n=_MOST_BYTES >> 20), str(path))
