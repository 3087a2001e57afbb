"""Ansible inventories, in YAML or INI."""

import ast
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pdwizard.base.errors import InputError
from pdwizard.base.fields import Unquoted
from pdwizard.base.i18n import _
from pdwizard.base.templates import resolved


@dataclass(frozen=True)
class Listed:
    name: str
    groups: frozenset[str]
    variables: dict[str, Any]
    path: str

    def get(self, variable: str) -> str | None:
        try:
            return resolved(self.variables, variable) if self.variables.get(variable) is not None else None
        except ValueError as error:
            message = _("pdwizard cannot work out this value: {reason}").format(reason=error)
            raise InputError(message, where=self.where(variable), fix=_("Write the value itself.")) from None

    def where(self, variable: str) -> str:
        return f"{self.path}: {self.name}.{variable}"


def is_ini(text: str) -> bool:
    return bool(re.search(r"^\s*\[[A-Za-z_][\w-]*(:vars|:children)?\]\s*([#;].*)?$|\sansible_\w+=", text, re.MULTILINE))


def is_yaml(text: str) -> bool:
    return bool(re.search(r"^\s+(hosts|children):(\s|$)", text, re.MULTILINE))


def ini_groups(text: str, path: str) -> dict[str, Any]:
    """In the shape of the YAML form."""
    groups: dict[str, Any] = {}
    group, kind = "ungrouped", "hosts"
    for number, line in enumerate(text.splitlines(), 1):
        if header := re.match(r"\s*\[([\w-]+)(?::(vars|children))?\]", line):
            group, kind = header[1], header[2] or "hosts"
            continue
        try:
            words = [] if line.lstrip().startswith(";") else shlex.split(line, comments=True)
        except ValueError:
            raise InputError(_("a quote is not closed"), where=f"{path}:{number}", fix=_("Close it.")) from None
        if words:
            section = groups.setdefault(group, {}).setdefault(kind, {})
            if kind == "vars":
                name, _equals, value = " ".join(words).partition("=")
                section[name.strip()] = _literal(value.strip())
            else:
                pairs = (word.partition("=")[::2] for word in words[1:] if kind == "hosts")
                section[words[0]] = {name: _literal(value) for name, value in pairs}
    return groups


def _literal(text: str) -> Any:
    """Ansible reads an INI value as Python, if it can."""
    if re.fullmatch(r"True|False|0|[1-9][0-9]*|\[.*\]|\{(?!\{).*\}", text):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(text)
    return text


def _mapping(value: Any, path: str) -> Mapping[str, Any]:
    if value is not None and not isinstance(value, dict):
        message = _("this is not an Ansible inventory: {value!r} should be `key: value` lines")
        raise InputError(message.format(value=str(value)[:40]), where=path, fix=_("Check its indentation."))
    return value or {}


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_typed, value))
    if not isinstance(value, Unquoted):
        return value
    if value.lower() in ("true", "yes", "on", "false", "no", "off"):  # Ansible reads YAML 1.1.
        return value.lower() in ("true", "yes", "on")
    return int(value) if re.fullmatch("0|[1-9][0-9]{0,8}", value) else value


def listed_hosts(top: Mapping[str, Any], path: str) -> list[Listed]:
    """In the order written. A group's variables lie under its children's, and those under the host's own."""
    groups: dict[str, dict[str, dict[str, Any]]] = {}

    def gather(name: str, body: Any) -> None:
        group = groups.setdefault(name, {"hosts": {}, "vars": {}, "children": {}})
        for kind, section in group.items():
            section.update(_mapping(_mapping(body, path).get(kind), path))
        for child in _mapping(_mapping(body, path).get("children"), path).items():
            gather(*child)

    def above(name: str) -> Iterator[str]:
        found = [name]
        for lower in found:
            found += [parent for parent, body in groups.items() if lower in body["children"] and parent not in found]
        return reversed(found)

    for item in top.items():
        gather(*item)
    hosts: dict[str, Listed] = {}
    for name, group in groups.items():
        for host, own in group["hosts"].items():
            earlier, chain = hosts.get(host, Listed(host, frozenset(), {}, path)), ["all", *above(name)]
            inherited = {key: value for one in chain for key, value in groups.get(one, {}).get("vars", {}).items()}
            variables = inherited | earlier.variables | dict(_mapping(own, path))
            hosts[host] = Listed(host, earlier.groups.union(chain), _typed(variables), path)
    if not hosts:
        raise InputError(_("it names no host"), where=path, fix=_("List the hosts under a group's `hosts`."))
    return list(hosts.values())
