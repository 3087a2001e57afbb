"""Ansible inventories, in YAML or INI."""

import ast
import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from typing import Any

from pdwizard.base.deployment import Host
from pdwizard.base.errors import InputError, suggest
from pdwizard.base.fields import Unquoted, twice
from pdwizard.base.host_ranges import expand
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_BYTES, MOST_HOSTS, MOST_LEVELS, MOST_VALUES, lines_of, past_limit, too_many_hosts
from pdwizard.base.spelling import loose, plain, short
from pdwizard.base.validation import Key, dotted, validate
from pdwizard.files.host_lines import host_line, lone_value, written_lines
from pdwizard.files.inventory_templates import resolved

_SSH = ("ansible_host", "ansible_port", "ansible_user")
_OLD_NAMES = {name.replace("_", "_ssh_"): name for name in _SSH}
_KNOWN = {*_SSH, *_OLD_NAMES, "host_ip", "node_rank", "kv_rank", "api_port", "node_port", "ascend_rt_visible_devices"}
_KNOWN |= {"global_port_base", "base_api_port", "proxy_port", "port_offset", "role", "ansible_ssh_common_args"}
_KINDS = ("hosts", "vars", "children")
# `[910b]` is a group, but `[192.0.2.1]` is not.
_HEADER = re.compile(r"\[ *((?![0-9]+\.)\w[\w.-]*) *(?:: *(\w+) *)?\] *(?:[#;].*)?")

Variables = dict[str, tuple[Any, str]]
"""Each with its `file:line`."""


@dataclass(frozen=True)
class Listed:
    name: str
    groups: frozenset[str]
    """In lower case."""
    variables: dict[str, Any]
    place: str
    places: dict[str, str]

    def get(self, variable: str) -> str | None:
        try:
            return resolved(self.variables, variable) if self.variables.get(variable) is not None else None
        except ValueError as error:
            message = _("pdwizard cannot work out this value: {reason}").format(reason=short(str(error)))
            raise InputError(message, where=self.where(variable), fix=_("Write the value itself.")) from None

    def where(self, variable: str) -> str:
        return f"{self.places.get(variable, self.place)}: {dotted((self.name, variable))}"


def host_of(entry: Listed, variables: dict[str, Any] | None = None) -> Host:
    """The host that Ansible would log in to. It carries `variables` along."""
    name = entry.get("ansible_host") or entry.name
    data = validate(Host, name, lambda _key: entry.where("ansible_host")).model_dump()
    for field_name in ("user", "port"):
        value = entry.get(f"ansible_{field_name}")
        if value:
            data[field_name] = value
    data["vars"] = variables or {}

    def place(key: Key) -> str:
        if key[0] == "vars":
            return entry.where(str(key[-1]))
        return entry.where(f"ansible_{key[0]}")

    return validate(Host, data, place)


def form_of(text: str, path: str) -> str:
    """`yaml`, `ini`, or `plain` for a file that is no inventory."""
    written = (line for line in lines_of(text, path) if line.strip() and not line.lstrip().startswith(("#", ";")))
    for line in islice(written, MOST_HOSTS):
        line = " ".join(plain(line[:200]).partition("#")[0].split())
        if re.search(r"""(?i)(^|[{,] *)["']?(hosts|children|vars)["']? *:(?![0-9])""", line):
            return "yaml"
        if _HEADER.fullmatch(line) or re.search(r"(?i) ansible[_-]\w+ ?=", line):
            return "ini"
    return "plain"


@dataclass
class _Group:
    place: str
    variables: Variables = field(default_factory=dict)
    parents: set[str] = field(default_factory=set)


@dataclass
class _Member:
    place: str
    variables: Variables = field(default_factory=dict)
    groups: set[str] = field(default_factory=set)


class _Inventory:
    """What both forms fill in."""

    def __init__(self, path: str) -> None:
        self.groups = {"all": _Group(f"{path}:1")}
        self.hosts: dict[str, _Member] = {}
        self._spellings = {"all": "all"}
        self._values = 0

    def group(self, name: str, place: str, parent: str | None = None) -> str:
        name = self._spellings.setdefault(plain(name).lower(), plain(name))
        self.groups.setdefault(name, _Group(place)).parents.update([parent] if parent else [])
        if len(self.groups) > MOST_HOSTS:
            raise past_limit(_("it has more than {n} groups").format(n=MOST_HOSTS), place)
        return name

    def add_hosts(self, pattern: str, group: str, variables: Variables, place: str) -> None:
        try:
            names = expand(plain(pattern).strip())
        except ValueError as error:
            raise InputError(str(error), where=place) from None
        self.count(len(names) * (1 + len(variables)), place)
        for name in names:
            port: Variables = {}
            # The port stays in the name, since one address may hold several SSH servers.
            if match := re.fullmatch(r"(?:\[.+\]|[^:]+):([0-9]+)", name):
                port = {"ansible_port": (match[1], place)}
            member = self.hosts.setdefault(name, _Member(place))
            member.variables |= port | variables
            member.groups.add(group)
        if len(self.hosts) > MOST_HOSTS:
            raise InputError(too_many_hosts(), where=place)

    def count(self, values: int, place: str) -> None:
        self._values += values
        if self._values > MOST_VALUES:
            raise past_limit(_("it gives its hosts more than {n} values").format(n=MOST_VALUES), place)

    def listed(self) -> list[Listed]:
        """In the order written. As in Ansible, groups' variables lie by depth, then by name, under the host's own."""
        if not self.hosts:
            fix = _("List the hosts under a group's `hosts`.")
            raise InputError(_("it names no host"), where=self.groups["all"].place, fix=fix)
        depths, found, size, self._values = self._depths(), [], 0, 0
        for name, member in self.hosts.items():
            groups, above = {"all"}, member.groups
            while above:
                groups |= above
                above = {parent for one in above for parent in self.groups[one].parents} - groups
            variables: Variables = {}
            for one in sorted(groups, key=lambda one: (depths[one], one)):
                variables |= self.groups[one].variables
                self.count(1 + len(self.groups[one].variables), member.place)
            variables |= member.variables
            values = {key: value for key, (value, _place) in variables.items()}
            if (size := size + len(str(values))) > MOST_BYTES:
                raise past_limit(_("it gives its hosts more than 4 MiB of variables"), member.place)
            places = {key: place for key, (_value, place) in variables.items()}
            found.append(Listed(name, frozenset(map(str.lower, groups)), values, member.place, places))
        return found

    def _depths(self) -> dict[str, int]:
        depths = {"all": 0}

        def depth(name: str, below: int) -> int:
            if below > MOST_LEVELS:
                message = _("groups hold one another, or nest more than {n} levels deep").format(n=MOST_LEVELS)
                raise InputError(message, where=self.groups[name].place, fix=_("Check their children."))
            if name not in depths:
                depths[name] = 1 + max((depth(one, below + 1) for one in self.groups[name].parents), default=0)
            return depths[name]

        return {name: depth(name, 0) for name in self.groups}


def _variables(written: Mapping[str, tuple[Any, str]]) -> Variables:
    """Those that pdwizard reads may be in any letter case, and under Ansible's older names."""
    found: Variables = {}
    spelt: dict[str, str] = {}
    for key, (value, place) in written.items():
        name = _OLD_NAMES.get(loose(key), loose(key)) if loose(key) in _KNOWN else key
        if name not in _KNOWN and name.startswith("ansi") and (meant := get_close_matches(name[:40], _SSH, 1, 0.9)):
            raise InputError(_("unknown key"), where=f"{place}: {dotted((key,))}", fix=suggest(key, meant))
        if name in _KNOWN and isinstance(value, str) and not value.isascii():
            value = _typed(Unquoted(plain(value)))
        if name in found and found[name][0] != value:
            raise InputError(twice(spelt[name], key), where=place)
        found[name], spelt[name] = (value, place), key
    return found


def ini_hosts(text: str, path: str) -> list[Listed]:
    inventory = _Inventory(path)
    group, kind = inventory.group("ungrouped", f"{path}:1"), "hosts"
    defined = {"all", group}
    for number, line in written_lines(text, path):
        place = f"{path}:{number}"
        if header := _HEADER.fullmatch(plain(line).replace("\t", " ")):
            group, kind = inventory.group(header[1], place), _kind(header[2] or "hosts", place)
            defined |= set() if kind == "vars" else {group}
        elif kind == "vars":
            name, *value = re.split("[=＝]", line, maxsplit=1)
            if not value:
                raise InputError(_("this is not name=value"), where=place, fix=_("Write it like ansible_user=root."))
            pair = {plain(name).strip(): (_literal(lone_value(value[0], place)), place)}
            inventory.groups[group].variables |= _variables(pair)
            inventory.count(1, place)
        else:
            name, pairs = host_line(line, place, _KNOWN)
            if kind == "children":
                defined.add(inventory.group(name, place, group))
            else:
                variables = _variables({key: (_literal(value), place) for key, value in pairs.items()})
                inventory.add_hosts(name, group, variables, place)
    _refuse_lost_variables(inventory.groups, defined)
    return inventory.listed()


def _refuse_lost_variables(groups: Mapping[str, _Group], defined: set[str]) -> None:
    """Under a misspelt `[name:vars]`, a port or a user would reach no host."""
    for name, group in groups.items():
        if name not in defined and group.variables.keys() & _KNOWN:
            message = _("these variables are for {name!r}, but no group has that name").format(name=short(name))
            raise InputError(message, where=group.place, fix=suggest(name, defined))


def _kind(word: str, place: str) -> str:
    if loose(word) not in _KINDS:
        raise InputError(_("unknown key"), where=f"{place}: {dotted((word,))}", fix=suggest(word, _KINDS))
    return loose(word)


def _literal(text: str) -> Any:
    """Ansible reads an INI value as Python, if it can."""
    if re.fullmatch(r"True|False|0|[1-9][0-9]*|\[.*\]|\{(?!\{).*\}", text):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.literal_eval(text)
    return text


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


def yaml_hosts(top: Mapping[str, Any], path: str, at: Callable[[Key], str]) -> list[Listed]:
    """`at` gives a key's `file:line`."""
    inventory = _Inventory(path)

    def mapping(value: Any, key: Key) -> Mapping[str, Any]:
        if value is not None and not isinstance(value, dict):
            message = _("this is not an Ansible inventory: {value!r} should be `key: value` lines")
            fix = _("Check its indentation, and that each name ends in a colon.")
            raise InputError(message.format(value=str(value)[:40]), where=at(key), fix=fix)
        return value or {}

    def variables(body: Any, key: Key) -> Variables:
        return _variables({name: (_typed(value), at((*key, name))) for name, value in mapping(body, key).items()})

    def gather(name: str, body: Any, key: Key, parent: str | None) -> None:
        group = inventory.group(name, at(key), parent)
        for word, section in mapping(body, key).items():
            inside = (*key, word)
            if (kind := _kind(word, at(inside))) == "vars":
                inventory.groups[group].variables |= variables(section, inside)
                continue
            for entry, own in mapping(section, inside).items():
                if kind == "children":
                    gather(entry, own, (*inside, entry), group)
                else:
                    inventory.add_hosts(entry, group, variables(own, (*inside, entry)), at((*inside, entry)))

    for name, body in top.items():
        gather(name, body, (name,), None)
    return inventory.listed()
