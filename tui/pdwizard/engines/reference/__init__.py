"""Every flag of several versions of each engine.

`<engine>.json` comes from the engines' own parsers, by `tests/generated_flags.py`. Each of its rows is one flag: under
`history`, the fields that each version changed, oldest first, and null for a version that dropped it.
`<engine>.yaml` has a line of help for each, and is written, not generated.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import resources
from types import MappingProxyType
from typing import Any

from pdwizard.base.flags import Accepted, Entry, Flag
from pdwizard.base.i18n import _

ENGINES = ("sglang", "vllm", "llama.cpp", "llama-box", "mindie")


def _read(file: str) -> str:
    return resources.files(__name__).joinpath(file).read_text(encoding="utf-8")


@cache
def _data(engine: str) -> Any:
    return json.loads(_read(f"{engine}.json")) if engine in ENGINES else {"versions": {}, "flags": []}


def _descriptions(engine: str) -> dict[str, str]:
    import yaml  # Every plan asks for `names`, and few for this.

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(_read(f"{engine}.yaml"), Loader=loader) or {}) if engine in ENGINES else {}


def _history(engine: str, row: Any) -> Iterator[tuple[str, Flag]]:
    """The flag in each version that lists it."""
    fields: dict[str, Any] = {"name": row["name"]}
    flag = None
    for version in versions(engine):
        if (change := row["history"].get(version)) is not None:
            fields |= {key: tuple(value) if isinstance(value, list) else value for key, value in change.items()}
            flag = Flag(**fields)
        elif version in row["history"]:
            flag = None
        if flag:
            yield version, flag


def versions(engine: str) -> tuple[str, ...]:
    """Oldest first."""
    return tuple(_data(engine)["versions"])


@cache
def names(engine: str) -> Mapping[str, str]:
    """Every spelling, to its main name. Those in `Flag.opposites` are among them, and mean the reverse."""
    rows, order = _data(engine)["flags"], versions(engine)
    # Where a spelling has passed from one flag to another, as vLLM's -O did, the later use wins.
    uses = sorted(
        (order.index(version), spelling, row["name"])
        for row in rows
        for version, change in row["history"].items()
        if change
        for spelling in (change.get("name", row["name"]), *change.get("aliases", ()))
    )
    return MappingProxyType({use[1]: use[2] for use in uses} | {row["name"]: row["name"] for row in rows})


@cache
def short_names(engine: str) -> Mapping[str, str]:
    """Each spelling of one dash, without it, to the long one that means the same."""
    known = names(engine)
    changes = (change for row in _data(engine)["flags"] for change in row["history"].values() if change)
    opposites = {spelling for change in changes for spelling in change.get("opposites", ())}
    return MappingProxyType(
        {
            short[1:]: f"no-{name}" if short in opposites else name
            for short, name in known.items()
            if short.startswith("-") and short[1:] not in known
        }
    )


@cache
def forms(engine: str, name: str) -> tuple[Flag, ...]:
    """The flag of this spelling, in each version that takes it."""
    rows = (row for row in _data(engine)["flags"] if row["name"] == names(engine).get(name))
    return tuple(flag for row in rows for _version, flag in _history(engine, row) if not flag.refusal)


@cache
def accepted_by(engine: str, version: str) -> Accepted:
    """That version's own spellings, types, choices and refusals. KeyError unless it is one of `versions`."""
    program = _data(engine)["versions"][version]
    listed = (dict(_history(engine, row)).get(version) for row in _data(engine)["flags"])
    return Accepted(tuple(filter(None, listed)), program["abbreviates"])


@cache
def entries(engine: str) -> tuple[Entry, ...]:
    descriptions, order = _descriptions(engine), versions(engine)
    histories = {row["name"]: dict(_history(engine, row)) for row in _data(engine)["flags"]}
    taken = {
        (version, spelling)
        for history in histories.values()
        for version, flag in history.items()
        if not flag.refusal
        for spelling in flag.spellings
    }

    def entry(name: str, history: dict[str, Flag]) -> Entry:
        own = [version for version, flag in history.items() if not flag.refusal]
        # A version may take the name as an alias of another flag.
        taking = tuple(version for version in order if version in own or (version, name) in taken)
        later = order[order.index(taking[-1]) + 1 :] if taking else order
        flag = history[own[-1]] if own else next(iter(history.values()))
        shown = replace(
            flag,
            name=name,
            aliases=tuple(spelling for spelling in flag.spellings if spelling != name),
            type=flag.usual_type or flag.type,
            choices=flag.usual_choices or flag.choices,
        )
        refusal = next((history[version].refusal for version in later if version in history), "")
        return Entry(shown, taking, later[0] if later else None, descriptions.get(name, ""), refusal)

    return tuple(entry(name, history) for name, history in histories.items())


def _plain(name: str) -> str:
    return name.strip().lstrip("-").replace("_", "-").replace("[0]", "").casefold()


@cache
def _index(engine: str) -> dict[str, Entry]:
    """Each spelling as it is, and made plain. The exact ones come last, because llama's -c and -C differ."""
    by_name = {entry.flag.name: entry for entry in entries(engine)}
    exact = {spelling: by_name[name] for spelling, name in names(engine).items()}
    loose = {_plain(spelling): entry for spelling, entry in exact.items()}
    return loose | {spelling.lstrip("-"): entry for spelling, entry in exact.items()} | exact


def find(engine: str, name: str) -> Entry | None:
    index = _index(engine)
    return index.get(name) or index.get(name.lstrip("-")) or index.get(_plain(name))


def search(engine: str, words: Sequence[str]) -> list[Entry]:
    """The flags that match every word: by exact name, then by a name's start, part of a name, and description."""
    terms = [term for word in words for term in map(_plain, word.split()) if term]
    if not terms:
        return list(entries(engine))
    phrase, exact = "-".join(terms), find(engine, "-".join(words))
    # "tp" starts a word in enable-dense-mlp-attn-tp, and is only an accident in "output".
    starts = [re.compile(r"(?<![a-z0-9])" + re.escape(term)) for term in terms]
    spellings: dict[str, list[str]] = {}
    for spelling, name in names(engine).items():
        spellings.setdefault(name, []).append(_plain(spelling))

    def rank(entry: Entry) -> int | None:
        own = spellings[entry.flag.name]
        keys = [spelling.rpartition(".")[2] for spelling in own] if engine == "mindie" else own
        text = " ".join([*own, entry.description, _(entry.description)]).replace("_", "-").casefold()
        tests = (
            entry is exact,
            phrase in keys,
            any(spelling.startswith(phrase) for spelling in own + keys),
            any(all(start.search(spelling) for start in starts) for spelling in own),
            any(all(term in spelling for term in terms) for spelling in own),
            all(start.search(text) for start in starts),
        )
        return tests.index(True) if any(tests) else None

    ranked = [(place, entry) for entry in entries(engine) if (place := rank(entry)) is not None]
    return [entry for _place, entry in sorted(ranked, key=lambda pair: (pair[0], pair[1].removed_in is not None))]
