"""Lists of hosts: typed on one line, or in a hostfile."""

import re
from collections.abc import Iterator
from typing import Any

from pdwizard.base.deployment import Host, spread
from pdwizard.base.errors import InputError
from pdwizard.base.i18n import _
from pdwizard.base.limits import MOST_HOSTS, too_many_hosts
from pdwizard.base.spelling import loose, plain
from pdwizard.base.validation import validate
from pdwizard.files.host_lines import host_line, written_lines

# A comma inside brackets belongs to a range.
_HOST = re.compile(r"(?:\[[^][]*\]|[^\s,;])+")
_ADDRESS = re.compile(r"(?:[^@]*@)?(?:[0-9]+\.[0-9]+\.|\[?[0-9a-fA-F]*:[0-9a-fA-F]*:)")
_HEADING = re.compile(
    r"(?i)(?:(?:host|node|server|machine|ip)[_-]?)?(?:host|node|server|machine|name|ip|addr|address)(?:e?s)?"
    r"|(?:主机|节点|服务器|机器|管理|业务)?(?:主机|节点|服务器|机器|名称?|ip|(?:ip)?地址|列表)"
)
_MPI_KEYS = ("slots", "max_slots")
_MOST_SLOTS = 16


def parse_hosts(text: str, where: str) -> list[Host]:
    hosts: list[Host] = []
    for word in _words(text):
        hosts += _hosts(word, {}, where)
        _refuse_too_many(len(hosts), where)
    return hosts


def parse_hostfile(text: str, path: str) -> list[Host]:
    return [host for host, _place in placed_hosts(text, path)]


def placed_hosts(text: str, path: str) -> list[tuple[Host, str]]:
    """Reads a hostfile: one host a line, then optional `key=value` words. Each host comes with its `file:line`."""
    found: list[tuple[Host, str]] = []
    for number, line in written_lines(text, path):
        where = f"{path}:{number}"
        names, pairs = host_line(line, where, {*Host.model_fields, *_MPI_KEYS})
        keys = {key: _narrow(value) for key, value in pairs.items() if key not in _MPI_KEYS}
        words = _host_words(names, where)
        if not found and not pairs:
            _refuse_heading(words, where)
        _refuse_columns(words, where)
        for word in words:
            _refuse_slots_as_port(word, where)
            found += [(host, where) for host in _hosts(word, keys, where)]
            _refuse_too_many(len(found), where)
    if not found:
        raise InputError(_("it names no host"), where=f"{path}:1", fix=_("Write one host on each line."))
    return found


def _host_words(names: str, where: str) -> list[str]:
    if ";" in names:
        message = _("this ; could stand between two hosts, or start a comment")
        fix = _("Write one host on each line, or put a space before the comment.")
        raise InputError(message, where=where, fix=fix)
    words = list(_words(names))
    if not words:
        raise InputError(_("this line starts with no host"), where=where, fix=_("Write one host on each line."))
    return words


def _refuse_heading(words: list[str], where: str) -> None:
    """A column that is copied from a spreadsheet brings its heading along."""
    if _HEADING.fullmatch(words[0]):
        message = _("{word!r} could be a column's heading, or a host").format(word=words[0])
        fix = _("Put # before a heading. If it is a host, write {word} slots=1.").format(word=words[0])
        raise InputError(message, where=where, fix=fix)


def _refuse_columns(words: list[str], where: str) -> None:
    """A list of hosts is written in one way. An address beside a name or a number is likelier a row of a table."""
    if len({_form(word) for word in words}) > 1:
        message = _("this line could be several hosts, or the columns of one")
        raise InputError(message, where=where, fix=_("Write one host on each line, as NAME or NAME=ADDRESS."))


def _form(word: str) -> str:
    if word.isdecimal():
        return "number"
    if _ADDRESS.match(word):
        return "address"
    return "name"


def _narrow(value: str) -> str:
    """Full-width letters or slashes are a slip of the input method. A path in Chinese keeps its punctuation."""
    return plain(value) if plain(value).isascii() else value


def _words(text: str) -> Iterator[str]:
    return (match[0].strip("\"'") for match in _HOST.finditer(plain(text)))


def _refuse_too_many(count: int, where: str) -> None:
    if count > MOST_HOSTS:
        raise InputError(too_many_hosts(), where=where)


def _refuse_slots_as_port(word: str, where: str) -> None:
    """MPICH and hccl_test write `HOST:8` for eight processes."""
    match = re.fullmatch(r"[^:]+:([0-9]{1,2})", word)
    if match and 0 < int(match[1]) <= _MOST_SLOTS:
        message = _(":{n} could be MPI's number of processes, or an SSH port").format(n=match[1])
        fix = _("Write slots={n} or port={n} after the host and a space.").format(n=match[1])
        raise InputError(message, where=where, fix=fix)


def _hosts(word: str, keys: dict[str, str], where: str) -> list[Host]:
    keys = dict(keys)
    if "=" not in word and keys.get("address"):  # It may be a range too.
        word += "=" + keys.pop("address")
    try:
        names = spread(word)
    except ValueError as error:
        raise InputError(str(error), where=where) from None
    return [_with_keys(validate(Host, name, lambda _key: where), keys, where) for name in names]


def _with_keys(host: Host, keys: dict[str, str], where: str) -> Host:
    if not keys:
        return host
    data: dict[str, Any] = host.model_dump(exclude_defaults=True)
    for key, value in keys.items():
        if key in data and loose(str(data[key])) != loose(value):
            raise InputError(_("{key!r} appears twice").format(key=key), where=where, fix=_("Keep one of them."))
    return validate(Host, data | keys, lambda key: f"{where}: {key[0]}" if key else where)
