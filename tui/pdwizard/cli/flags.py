"""`pdwizard flags`: looks flags up in the reference. It contacts no host."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from difflib import get_close_matches

from pdwizard.base.errors import InputError, suggest
from pdwizard.base.flags import Entry
from pdwizard.base.i18n import _
from pdwizard.engines import ENGINES, engine_named, reference
from pdwizard.reports.flags import matches, written


def flags(args: Namespace) -> int:
    engine = _engine(args.engine)
    found = reference.search(engine, args.words)
    if not found:
        print(_no_match(engine, args.words), file=sys.stderr)
    if args.json:
        print(json.dumps(list(map(_as_json, found)), indent=2))
    elif found:
        exact = len(found) == 1 or found[0] is reference.find(engine, "-".join(args.words))
        print(matches(engine, found, exact=exact))
    return 0


def _engine(name: str) -> str:
    def letters(text: str) -> str:
        return re.sub("[-_. ]", "", text.casefold())

    for engine in reference.ENGINES:
        if letters(engine) == letters(name):
            return engine
    if name in ENGINES:
        raise InputError(_("{name} has no flag reference").format(name=name), fix=suggest(name, reference.ENGINES))
    raise InputError(_("unknown engine {name!r}").format(name=name), fix=suggest(name, reference.ENGINES))


def _no_match(engine: str, words: Sequence[str]) -> str:
    said = _("No flag of {engine} matches {words!r}.").format(engine=engine, words=" ".join(words))
    elsewhere = engine_named(engine).flag_elsewhere(words)
    if elsewhere:
        return said + "\n" + elsewhere
    known = {spelling.casefold(): name for spelling, name in reference.names(engine).items()}
    if engine_named(engine).FLAGS_ARE_KEYS:
        known |= {spelling.rpartition(".")[2]: name for spelling, name in known.items()}
    close = get_close_matches("-".join(words).lstrip("-").casefold(), known)
    if names := dict.fromkeys(written(engine, known[spelling]) for spelling in close):
        return said + "\n" + _("Did you mean {name}?").format(name=", ".join(names))
    return said + "\n" + _("`pdwizard flags {engine}` lists them all.").format(engine=engine)


def _as_json(entry: Entry) -> dict[str, object]:
    flag = entry.flag
    return {
        "name": flag.name,
        "type": flag.type,
        "default": flag.default,
        "choices": flag.choices,
        "description": entry.description,
        "aliases": flag.aliases,
        "opposites": flag.opposites,
        "versions": entry.versions,
        "deprecated": flag.deprecated,
        "removed": entry.removed_in,
    }
